"""A Fate Roll from the dice to its end: Hubris, Sacrifice and Heroic Successes."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.events import Noted, Remark
from rules.core.game import Vocabulary
from rules.core.moves import Move, Proposal
from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.divine import DivinePrompt, ask_the_gm
from rules.games.anesidora.faces import Pool, Reading
from rules.games.anesidora.fate_card import FateRolled, HubrisRolled, SacrificeChosen
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.prices import Price, PriceKind, price_choices
from rules.ui.cards import Line, Who
from rules.ui.controls import Control, Offer, button, form_button, percent
from rules.values import limits
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import counted, dotted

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

    def acceptances(self) -> tuple[Control, ...]:
        """The buttons that turn Hubris down."""
        return (button("Accept failure", AcceptFailure(roll=self.id)),)

    def conclude(self, table: Table) -> None:
        """What the decided roll does. Attacks and healing do something else."""
        table.ask(HeroicPrompt, self) if self.reading.heroic else table.close(self)

    def at_last_card(self, table: Table) -> None:
        """Called when the Round's last Turn ends. Most rolls can stay open."""

    def settle(self, table: Table) -> None:
        table.close(self)
        if self.decided:
            return
        _decide(table, _choose(table, self, None) if self.reading.outcome == "pending" else self)
        _take_defaults(table, self)


def chance_hint(view: View, pool: Pool) -> str:
    chance = view.state.one(AnesidoraOptions).chance(pool)
    return "" if chance is None else f"{percent(chance)}%"


def throw(
    table: Table, roll: OpenFateRoll, title: str, working: tuple[Line, ...], about: Iterable[Document] = ()
) -> None:
    """Roll the pool and open the card. The roller's earlier choices, left untaken, lapse."""
    if roll.pool.size > limits.DICE_PER_POOL:
        size = f"{roll.pool.size:,} dice" if roll.chance_known else "too many dice"
        raise Refusal("limit", f"That is {size}, over the limit of {limits.DICE_PER_POOL} in a pool.")
    reading = _read(table, roll.pool)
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
    _judge(table, roll)


def _read(table: Table, pool: Pool) -> Reading:
    options = table.state.one(AnesidoraOptions)
    return Reading(
        fate=tuple(options.fate_die[side - 1] for side in table.dice.roll_many(options.fate, pool.fate)),
        runes=tuple(options.rune_die[side - 1] for side in table.dice.roll_many(options.rune, pool.runes)),
    )


def _judge(table: Table, roll: OpenFateRoll) -> None:
    reading = roll.reading
    ask_the_gm(table, roll, reading.effect)
    if reading.outcome == "pending":
        table.ask(SacrificePrompt, roll)
    elif reading.outcome == "failure" and reading.symbols and not reading.effect and not roll.hubris:
        table.ask(HubrisPrompt, roll)
    else:
        _decide(table, roll)


def _decide(table: Table, roll: OpenFateRoll) -> None:
    if roll.hubris and roll.reading.outcome == "failure":
        paid = roll.hubris.pay(table, roll.character)
        table.follow_up(roll, Remark(label="Price paid", text=str(roll.hubris)) if paid else _UNPAID)
    roll.but(decided=True).conclude(table)


def _take_defaults(table: Table, roll: OpenFateRoll) -> None:
    if still_open := table.state.get(OpenFateRoll, roll.id):
        still_open.settle(table)


def _choose(table: Table, roll: OpenFateRoll, price: Price | None) -> OpenFateRoll:
    reading = roll.reading.but(sacrificed=price is not None)
    table.follow_up(
        roll, SacrificeChosen(who=roll.who, price=str(price or ""), **SacrificeChosen.facts(reading))
    )
    if price and not price.pay(table, roll.character):
        table.follow_up(roll, _UNPAID)
    return roll.but(reading=reading)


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
        reading = _read(table, roll.pool)
        table.follow_up(roll, HubrisRolled(who=roll.who, price=str(price), **HubrisRolled.facts(reading)))
        _judge(table, roll.but(reading=reading, hubris=price))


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
        _decide(table, _choose(table, *self.bargain(table, SacrificePrompt)))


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
            roll = _choose(table, roll, None)
        else:
            table.answer(HubrisPrompt, roll)
            table.follow_up(roll, Noted(text=f"{roll.who.name} accepts the failure."))
        _decide(table, roll)
        if self.at_once:
            _take_defaults(table, roll)


HeroicUse = Literal["achieve_more", "help_for_later", "carry_another"]
_USES: dict[HeroicUse, tuple[str, str]] = {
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
        table.follow_up(roll, Remark(label="Heroic", text=dotted(_USES[self.on][1], self.words)))
        roll = roll.but(spent=roll.spent + 1)
        table.ask(HeroicPrompt, roll) if roll.spent < roll.reading.heroic else table.close(roll)


class HubrisPrompt(Prompt):
    kind = "hubris"

    def offer(self, view: View) -> Offer:
        roll = view.state.needed(OpenFateRoll, self.card)
        hint = chance_hint(view, roll.pool) if roll.chance_known or view.seat.is_gm else ""
        controls = (
            form_button(
                "Give in to Hubris",
                Hubris,
                args={"roll": roll.id},
                character=roll.character,
                hint=hint,
                style="primary",
            ),
            *roll.acceptances(),
        )
        return Offer("Hubris", controls, note="Name a price and reroll. Pay only if you fail again.")


class SacrificePrompt(Prompt):
    kind = "sacrifice"

    def offer(self, view: View) -> Offer:
        roll = view.state.needed(OpenFateRoll, self.card)
        hint = counted(roll.reading.but(sacrificed=True).circles, "Circle")
        controls = (
            form_button(
                "Sacrifice",
                Sacrifice,
                args={"roll": roll.id},
                character=roll.character,
                hint=hint,
                style="primary",
            ),
            button("Fail outright", AcceptFailure(roll=roll.id)),
        )
        return Offer("Sacrifice", controls, note="Pay a price, and every valknut counts as a Circle.")


class HeroicPrompt(Prompt):
    kind = "heroic"
    optional = True

    def offer(self, view: View) -> Offer:
        roll = view.state.needed(OpenFateRoll, self.card)
        left = counted(roll.reading.heroic - roll.spent, "Heroic Success", "Heroic Successes")
        controls = tuple(
            button(label, SpendHeroic(roll=roll.id, on=use, spent=roll.spent))
            for use, (label, _) in _USES.items()
        )
        return Offer("Heroic Success", controls, note=f"{left} to spend.")


VOCABULARY = Vocabulary(
    moves=(Hubris, Sacrifice, AcceptFailure, SpendHeroic),
    events=(FateRolled, HubrisRolled, SacrificeChosen),
    documents=(OpenFateRoll, HubrisPrompt, SacrificePrompt, HeroicPrompt, DivinePrompt),
)
