"""A Fate Roll from the dice to its end, with its prices and the choices that it leaves."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.events import Remark
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Approval
from rules.games.anesidora.events import FateRolled, SacrificeChosen
from rules.games.anesidora.faces import Effect, Pool, Reading
from rules.games.anesidora.late_reveals import as_first_rolled
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.sheet import Hero
from rules.ui.cards import Line, Who
from rules.ui.controls import percent
from rules.values import limits
from rules.values.audience import GMS, PUBLIC
from rules.values.model import Item, Phrase, Value
from rules.values.refusal import Refusal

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


MOST_WAITING = 6


class DivinePrompt(Prompt):
    kind = "divine"
    for_gm = True
    fleeting = True

    punishment: bool = False


def ask_the_gm(table: Table, roll: OpenRoll, effect: Effect | None) -> None:
    if effect not in ("intervention", "punishment"):
        return
    prompt = DivinePrompt(id=table.new_id(), card=roll.id, character=roll.character, audience=GMS)
    table.put(prompt.but(punishment=effect == "punishment"))
    table.remove(*table.state.all(DivinePrompt)[:-MOST_WAITING])


_UNPAID = Remark(label="Price not paid", text="There was no Supply left to lose")


class OpenFateRoll(OpenRoll):
    kind = "fate_roll"

    who: Annotated[Who, PUBLIC]
    pool: Annotated[Pool, PUBLIC]
    reading: Annotated[Reading, PUBLIC] = Reading()
    hubris: Annotated[Price | None, PUBLIC] = None
    # No Hubris or Sacrifice can change the outcome any more.
    decided: Annotated[bool, PUBLIC] = False
    spent: Annotated[int, PUBLIC] = 0
    chance_known: Annotated[bool, PUBLIC] = True
    # It answered the GM's request, or Difficult Terrain.
    forced: Annotated[bool, PUBLIC] = False

    def conclude(self, table: Table) -> None:
        """What the decided roll does. Attacks and healing do something else."""
        if self.reading.heroic:
            table.ask(HeroicPrompt, self)
        else:
            table.close(self)

    def at_last_card(self, table: Table) -> None:
        """Called when the Round's last Turn ends. Most rolls can stay open."""

    def outlasts_the_night(self, state: State) -> bool:
        """A player who has named a price has chosen, and must not be taken to have refused."""
        return state.prompt(Approval, self.id) is not None

    def settle(self, table: Table) -> None:
        table.close(self)
        if self.decided:
            return
        decide(table, choose_sacrifice(table, self, None) if self.reading.outcome == "pending" else self)
        take_defaults(table, self)


def chance_hint(view: View, pool: Pool) -> str:
    chance = view.state.one(AnesidoraOptions).chance(pool)
    return "" if chance is None else f"{percent(chance)}%"


def throw(
    table: Table, roll: OpenFateRoll, title: str, working: tuple[Line, ...], about: Iterable[Document] = ()
) -> None:
    """Roll the pool and open the card. The roller's earlier choices, left untaken, lapse."""
    if first := as_first_rolled(table):
        pool = Pool(fate=len(first.reading.fate), runes=len(first.reading.runes))
        roll, working = roll.but(pool=pool), first.working
    if roll.pool.size > limits.DICE_PER_POOL:
        size = f"{roll.pool.size:,} dice" if roll.chance_known else "too many dice"
        raise Refusal("limit", f"That is {size}, over the limit of {limits.DICE_PER_POOL} in a pool.")
    reading = roll_pool(table, roll.pool)
    event = FateRolled(
        who=roll.who,
        roll=roll.id,
        title=title,
        working=working,
        forced=roll.forced,
        **FateRolled.facts(reading),
    )
    table.emit(event, card=roll.id, about=about)
    roll = roll.but(
        reading=reading,
        character=table.attempt.order.character,
        seat=table.seat.id,
        audience=table.ledger.posted[-1].audience,
    )
    for earlier in table.state.all(OpenFateRoll):
        same_roller = (earlier.character or earlier.seat) == (roll.character or roll.seat)
        if same_roller and earlier.audience == roll.audience and earlier.reading.outcome != "pending":
            earlier.settle(table)
    judge(table, roll)


def roll_pool(table: Table, pool: Pool) -> Reading:
    options = table.state.one(AnesidoraOptions)
    return Reading(
        fate=tuple(options.fate_die[side - 1] for side in table.dice.roll_many(options.fate, pool.fate)),
        runes=tuple(options.rune_die[side - 1] for side in table.dice.roll_many(options.rune, pool.runes)),
    )


def judge(table: Table, roll: OpenFateRoll) -> None:
    reading = roll.reading
    ask_the_gm(table, roll, reading.effect)
    if reading.outcome == "pending":
        table.ask(SacrificePrompt, roll)
    elif reading.outcome == "failure" and reading.symbols and not reading.effect and not roll.hubris:
        table.ask(HubrisPrompt, roll)
    else:
        decide(table, roll)


def decide(table: Table, roll: OpenFateRoll) -> None:
    if roll.hubris and roll.reading.outcome == "failure":
        paid = roll.hubris.pay(table, roll.character)
        table.follow_up(roll, Remark(label="Price paid", text=str(roll.hubris)) if paid else _UNPAID)
    roll.but(decided=True).conclude(table)


def take_defaults(table: Table, roll: OpenFateRoll) -> None:
    if still_open := table.state.get(OpenFateRoll, roll.id):
        still_open.settle(table)


def choose_sacrifice(table: Table, roll: OpenFateRoll, price: Price | None) -> OpenFateRoll:
    reading = roll.reading.but(sacrificed=price is not None)
    table.follow_up(
        roll, SacrificeChosen(who=roll.who, price=str(price or ""), **SacrificeChosen.facts(reading))
    )
    if price and not price.pay(table, roll.character):
        table.follow_up(roll, _UNPAID)
    return roll.but(reading=reading)


class HubrisPrompt(Prompt):
    kind = "hubris"


class SacrificePrompt(Prompt):
    kind = "sacrifice"


class HeroicPrompt(Prompt):
    kind = "heroic"
    optional = True
