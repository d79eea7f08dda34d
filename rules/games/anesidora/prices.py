"""The price of Hubris or a Sacrifice."""

from collections.abc import Iterable
from typing import Literal

from rules.core.characters import Character
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.sheet import Hero
from rules.values.model import Item, Phrase, Value

PriceKind = Literal["as_we_said", "an_injury", "a_broken_item", "lost_supply", "a_damaged_relationship"]
PRICES: dict[PriceKind, str] = {
    "as_we_said": "As we said",
    "an_injury": "An Injury",
    "a_broken_item": "A broken item",
    "lost_supply": "Lost Supply",
    "a_damaged_relationship": "A damaged relationship",
}


class Price(Value):
    kind: PriceKind
    words: Phrase = ""

    def __str__(self) -> str:
        kind = PRICES[self.kind][0].lower() + PRICES[self.kind][1:]
        if not self.words:
            return kind
        return self.words if self.kind == "as_we_said" else f"{kind}, {self.words}"

    def affordable(self, hero: Character | None) -> bool:
        return not (self.kind == "lost_supply" and isinstance(hero, Hero) and not hero.supply.current)

    def pay(self, table: Table, hero_id: str | None) -> bool:
        """An Injury or a point of Supply reaches the sheet, and any other price is the table's to remember.

        Returns whether there was anything to pay it with.
        """
        hero = table.state.get(Hero, hero_id)
        if hero and self.kind == "an_injury":
            injury = Item(id=table.new_id(), name=self.words or "An Injury")
            table.put(hero.but(injuries=(*hero.injuries, injury)))
        elif hero and self.kind == "lost_supply":
            table.put(hero.but(supply=hero.supply.plus(-1)))
        return self.affordable(hero)


def price_choices(view: View) -> Iterable[tuple[str, str]]:
    return [(kind, label) for kind, label in PRICES.items() if Price(kind=kind).affordable(view.character)]
