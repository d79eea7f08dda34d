"""What a player chooses after a Fate Roll: Hubris, Sacrifice and Heroic Successes."""

from typing import Annotated, Literal

from rules.core.characters import Character
from rules.core.events import Noted, Remark
from rules.core.moves import Move, Proposal
from rules.core.prompts import Prompt
from rules.core.table import Table
from rules.games.anesidora.events import HubrisRolled
from rules.games.anesidora.fate_rolls import (
    HeroicPrompt,
    HubrisPrompt,
    OpenFateRoll,
    Price,
    PriceKind,
    SacrificePrompt,
    choose_sacrifice,
    decide,
    judge,
    price_choices,
    roll_pool,
    take_defaults,
)
from rules.values.model import Count, Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted


class Bargain(Move):
    roll: Id
    words: Annotated[Phrase, Edit("The price", help="Optional. Say it aloud and tap “As we said”.")] = ""
    price: Annotated[PriceKind, Edit("Price", control="buttons", choices=price_choices)] = "as_we_said"

    def bargain(self, table: Table, prompt: type[Prompt]) -> tuple[OpenFateRoll, Price]:
        roll = table.owed(OpenFateRoll, self.roll)
        table.answer(prompt, roll)
        price = Price(kind=self.price, words=self.words)
        affordable = price.affordable(table.state.get(Character, roll.character))
        table.require(affordable, "no_supply", f"{roll.who.name} has no Supply to lose. Name another price.")
        return roll, price


class Hubris(Bargain):
    """Roll a failed pool again. The price is paid only if this roll fails too."""

    slug = "hubris"
    caption = "Give in to Hubris"

    def proposal(self, table: Table) -> Proposal:
        roll, price = self.bargain(table.trial(), HubrisPrompt)
        return Proposal(
            "Price of Hubris", str(price), f"{roll.who.name} rolls again", "words", "price", roll.id
        )

    def play(self, table: Table) -> None:
        roll, price = self.bargain(table, HubrisPrompt)
        reading = roll_pool(table, roll.pool)
        table.follow_up(roll, HubrisRolled(who=roll.who, price=str(price), **HubrisRolled.facts(reading)))
        judge(table, roll.but(reading=reading, hubris=price))


class Sacrifice(Bargain):
    """Pay a price, and count every valknut as a Circle."""

    slug = "sacrifice"
    caption = "Make the Sacrifice"

    def proposal(self, table: Table) -> Proposal:
        roll, price = self.bargain(table.trial(), SacrificePrompt)
        return Proposal(
            "Price of a Sacrifice", str(price), f"{roll.who.name} succeeds", "words", "price", roll.id
        )

    def play(self, table: Table) -> None:
        decide(table, choose_sacrifice(table, *self.bargain(table, SacrificePrompt)))


class AcceptFailure(Move):
    """Turn down Hubris or a Sacrifice. With `at_once`, an attack's damage all goes to its target."""

    slug = "accept_failure"
    caption = "Accept failure"

    roll: Id
    at_once: bool = False

    def play(self, table: Table) -> None:
        roll = table.owed(OpenFateRoll, self.roll)
        if roll.reading.outcome == "pending":
            table.answer(SacrificePrompt, roll)
            roll = choose_sacrifice(table, roll, None)
        else:
            table.answer(HubrisPrompt, roll)
            table.follow_up(roll, Noted(text=f"{roll.who.name} accepts the failure."))
        decide(table, roll)
        if self.at_once:
            take_defaults(table, roll)


HeroicUse = Literal["achieve_more", "help_for_later", "carry_another"]
HEROIC_USES: dict[HeroicUse, tuple[str, str]] = {
    "achieve_more": ("Achieve more", "Achieves more"),
    "help_for_later": ("Help for later", "Help for later"),
    "carry_another": ("Carry another", "One more character counts as having succeeded"),
}


class SpendHeroic(Move):
    """Spend one Heroic Success. `spent` is how many you saw spent already."""

    slug = "spend_heroic"
    caption = "Spend a Heroic Success"

    roll: Id
    on: HeroicUse
    words: Phrase = ""
    spent: Count | None = None

    def play(self, table: Table) -> None:
        roll = table.owed(OpenFateRoll, self.roll)
        if self.spent not in (None, roll.spent):
            raise Refusal("settled", "That Heroic Success has already been spent.")
        table.answer(HeroicPrompt, roll)
        table.follow_up(roll, Remark(label="Heroic", text=dotted(HEROIC_USES[self.on][1], self.words)))
        roll = roll.but(spent=roll.spent + 1)
        if roll.spent < roll.reading.heroic:
            table.ask(HeroicPrompt, roll)
        else:
            table.close(roll)
