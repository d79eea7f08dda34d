"""How rolls are reported, alone and face to face."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.common.rolling import numbered
from rules.core.events import Event
from rules.games.infinity import reading
from rules.games.infinity.reading import Throw
from rules.ui.cards import Card, Face, Handful, Line, Who
from rules.values.audience import KNOWN, PUBLIC
from rules.values.words import dotted


def faces(throws: Sequence[Throw], against: Sequence[Throw] = ()) -> tuple[Face, ...]:
    def marks(one: Throw) -> tuple[str, ...]:
        critical = ("critical", "exploded") if one.critical else ()
        return critical if one.beats(against) else (*critical, "beaten")

    return tuple(numbered("d20", one.die, marks(one)) for one in throws)


def effect_in_words(levels: Sequence[int]) -> str:
    return f"Level of Effect {', '.join(map(str, levels))}" if levels else ""


class Thrown(Event):
    """A roll as its card shows it. Subclasses add the facts that programs read."""

    look = "roll"

    # An Action's dice are rolled once. Another Action is declared, so that opponents can react.
    in_an_action: bool = False
    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    dice: Annotated[tuple[Handful, ...], PUBLIC]
    verdict: Annotated[str, PUBLIC]
    detail: Annotated[str, PUBLIC] = ""
    good: Annotated[bool | None, PUBLIC] = None
    working: Annotated[tuple[Line, ...], KNOWN] = ()

    @property
    def repeatable(self) -> bool:
        return not self.in_an_action

    def sentence(self) -> str:
        card = self.draw(Card())
        return f"{self.who.name}, {self.title}: {dotted(card.outcome, card.detail)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=self.dice,
            outcome=self.verdict,
            detail=self.detail,
            tone="" if self.good is None else "good" if self.good else "bad",
            working=self.working,
        )


class RolledNormally(Thrown):
    kind = "normal_roll"

    outcome: Annotated[Literal["success", "failure"], PUBLIC]
    # A Level of Failure would give away a secret target.
    level: Annotated[int | None, KNOWN] = None

    @classmethod
    def of(cls, who: Who, title: str, throws: Sequence[Throw], sum: str) -> "RolledNormally":
        best = max(throws, key=lambda one: (one.rank, -one.die))
        return cls(
            who=who,
            title=title,
            dice=(Handful(faces=faces(throws)),),
            verdict="Critical" if best.critical else "Success" if best.succeeds else "Failure",
            detail=effect_in_words(reading.wins(throws, ())),
            good=best.succeeds,
            working=(Line(label="Target", text=sum),),
            outcome="success" if best.succeeds else "failure",
            level=best.level,
        )

    def draw(self, card: Card) -> Card:
        # On the card of an Action, what was declared stays above the dice.
        card = super().draw(card).but(text=card.outcome)
        if self.good or self.level is None:
            return card
        return card.but(detail=f"Level of Failure {self.level}")


class FacedOff(Thrown):
    kind = "face_to_face"

    winner: Annotated[Literal[0, 1] | None, PUBLIC]
    level: Annotated[int, PUBLIC]

    def draw(self, card: Card) -> Card:
        card = super().draw(card)
        # A critical loses only to another, and then nobody wins.
        if any("critical" in face.marks for handful in self.dice for face in handful.faces):
            return card.but(detail="Criticals cancel" if self.winner is None else f"Critical · {self.detail}")
        return card


def face_off(
    who: Who,
    title: str,
    sides: Sequence[tuple[str, Sequence[Throw], str]],
    verbs: tuple[str, str] = ("wins", "wins"),
) -> FacedOff:
    """Each side is a name, its dice and the sum of its target."""
    (my_name, mine, _), (their_name, theirs, _) = sides
    won = reading.wins(mine, theirs), reading.wins(theirs, mine)
    winner: Literal[0, 1] | None = 0 if won[0] else 1 if won[1] else None
    levels = won[0] or won[1]
    why = "Equal successes cancel" if any(one.succeeds for one in mine) else "Both miss"
    return FacedOff(
        who=who,
        title=title,
        dice=(
            Handful(label=my_name, faces=faces(mine, theirs), rival=True),
            Handful(label=their_name, faces=faces(theirs, mine), rival=True),
        ),
        verdict="Nobody wins" if winner is None else f"{sides[winner][0]} {verbs[winner]}",
        detail=effect_in_words(levels) or why,
        good=None if winner is None else not winner,
        working=tuple(Line(label=name, text=sum) for name, _, sum in sides),
        winner=winner,
        level=max(levels, default=0),
    )
