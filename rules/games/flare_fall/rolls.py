"""An attribute roll: d12 + attribute against a DC, with advantage or disadvantage."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from rules.common.rolling import numbered
from rules.core.events import Event
from rules.dice.source import Dice, d
from rules.games.flare_fall.advantage import (
    Reason,
    chance_with,
    net_advantage,
    on_a_roll,
    reasons_in_words,
    times_rolled,
)
from rules.games.flare_fall.options import Attribute, FlareOptions
from rules.games.flare_fall.sheet import FlareNpc, FlarePc, Sheet
from rules.ui.cards import Card, Handful, Line, Who
from rules.ui.controls import Preview, percent
from rules.values.audience import KNOWN, PUBLIC
from rules.values.words import possessive

SIDES = 12
Outcome = Literal["success", "failure"]


@dataclass(frozen=True)
class Test:
    """A roll that is about to be made."""

    __test__ = False

    roller: Sheet | None
    attribute: str
    score: int
    # None where no roll can succeed: a Called Shot at a part that is no option.
    dc: int | None
    reasons: tuple[Reason, ...] = ()
    opponent: Sheet | None = None
    # The player rolls against an NPC who is the one acting, so success means that the action fails.
    resisting: bool = False
    dc_is_secret: bool = False
    source: str = ""

    @classmethod
    def of(cls, sheet: Sheet, attribute: Attribute, dc: int | None, *reasons: Reason) -> "Test":
        return cls(sheet, attribute, sheet.score(attribute), dc, (*on_a_roll(sheet), *reasons))

    @classmethod
    def contest(
        cls,
        options: FlareOptions,
        sides: tuple[tuple[Sheet, Attribute], tuple[Sheet, Attribute]],
        *reasons: Reason,
    ) -> "Test":
        """The actor's side comes first. Only the player rolls; between equals, the one acting."""
        (roller, attribute), (other, opposed) = sides
        own, others = [*on_a_roll(roller), *reasons], on_a_roll(other)
        resisting = isinstance(roller, FlareNpc) and isinstance(other, FlarePc)
        if resisting:
            (other, opposed), (roller, attribute) = sides
            own, others = others, own
        theirs = (reason.reversed(other.name) for reason in others)
        base, score = options.numbers.contest_dc, other.score(opposed)
        source = f"{base} + {possessive(other.name)} {opposed.capitalize()} {score}"
        return cls(
            roller,
            attribute,
            roller.score(attribute),
            base + score,
            (*own, *theirs),
            other,
            resisting,
            source=source,
        )

    @property
    def net(self) -> int:
        return net_advantage(self.reasons)

    def passes(self, die: int) -> bool:
        return self.dc is not None and die + self.score >= self.dc

    @property
    def chance(self) -> Fraction:
        return chance_with(Fraction(sum(map(self.passes, range(1, SIDES + 1))), SIDES), self.net)

    def roll(self, dice: Dice) -> tuple[tuple[int, ...], int]:
        """The faces, and the one that is kept."""
        faces = dice.roll_many(d(SIDES), times_rolled(self.net))
        return faces, max(faces) if self.net > 0 else min(faces)

    @property
    def dc_in_words(self) -> str:
        if self.dc_is_secret:
            return "Unknown until the target is Analyzed"
        if self.dc is None:
            return "That part is no option"
        return f"{self.source} = {self.dc}" if self.source else str(self.dc)

    @property
    def prospect(self) -> str:
        """The DC and the chance, as far as they may be told."""
        if self.dc_is_secret or self.dc is None:
            return self.dc_in_words
        return f"DC {self.dc}, {self.preview.hint}"

    @property
    def working(self) -> tuple[Line, ...]:
        lines = {
            "Roll": f"d12 + {self.attribute.capitalize()} {self.score}",
            "DC": self.dc_in_words,
            **reasons_in_words(self.reasons),
        }
        return tuple(Line(label=label, text=text) for label, text in lines.items() if text)

    @property
    def preview(self) -> Preview:
        chance = f"{percent(self.chance)}%{' to resist' if self.resisting else ''}"
        return Preview("" if self.dc_is_secret else chance, self.working)


class RollEvent(Event):
    look = "roll"

    # It was made for where people stood then, or was forced by a fumble.
    once: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.once


class Tested(RollEvent):
    kind = "attribute_roll"

    who: Annotated[Who, PUBLIC]
    roll: Annotated[str, PUBLIC]
    title: Annotated[str, PUBLIC]
    dice: Annotated[tuple[int, ...], PUBLIC]
    kept: Annotated[int, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    total: Annotated[int | None, KNOWN] = None
    working: Annotated[tuple[Line, ...], KNOWN] = ()

    def sentence(self) -> str:
        shown = self.kept if self.total is None else self.total
        return f"{self.who.name} rolled {shown} for {self.title}: {self.outcome}."

    def draw(self, card: Card) -> Card:
        place = self.dice.index(self.kept)
        faces = tuple(
            numbered("d12", die, () if n == place else ("dropped",)) for n, die in enumerate(self.dice)
        )
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=(Handful(faces=faces),),
            outcome=self.outcome.capitalize(),
            tone="good" if self.outcome == "success" else "bad",
            detail="" if self.total is None else f"with {self.total}",
            working=self.working,
        )


class PushedLuck(Event):
    kind = "pushed_luck"

    name: Annotated[str, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]

    def sentence(self) -> str:
        coin = "heads, a success" if self.outcome == "success" else "tails, a fumble"
        return f"{self.name} pushed their luck: {coin}."

    def draw(self, card: Card) -> Card:
        if self.outcome == "success":
            return card.but(outcome="Success", tone="good", detail="by luck: heads")
        return card.but(outcome="Fumble", tone="bad", detail="pushed their luck: tails")


class Contested(RollEvent):
    kind = "contested"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    roller: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.who.name}: {self.title}. {self.roller} rolls to resist."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, title=self.title, outcome="Contested", detail=f"{self.roller} rolls"
        )
