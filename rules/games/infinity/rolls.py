"""Normal rolls and face-to-face rolls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from rules.common.rolling import numbered
from rules.common.sheets.status import require_in_play
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import Die, d
from rules.games.infinity import reading
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.reading import SIDES, Throw
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import SKILLS, SkillName, name_of
from rules.ui.cards import Card, Face, Handful, Line, Who
from rules.ui.controls import Preview, percent
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures, signed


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


MODIFIERS = ("-6", "-3", "0", "3", "6")
MODIFIER = Edit("Modifier", presets=MODIFIERS)


def d20(purpose: str) -> Die:
    """The purpose tells someone with real dice whose die is wanted."""
    return replace(d(SIDES), purpose=purpose)


def throw(table: Table, target: int, purpose: str, dice: int = 1) -> list[Throw]:
    criticals = table.state.one(InfinityOptions).criticals
    return [Throw(die, target, criticals) for die in table.dice.roll_many(d20(purpose), dice)]


def summed(target: int, words: str, *modifiers: tuple[int, str]) -> tuple[int, str]:
    total = target + sum(amount for amount, _ in modifiers)
    terms = [f"{signed(amount)} {reason}".strip() for amount, reason in modifiers if amount]
    text = " ".join((words, *terms))
    is_a_sum = "+" in text or "−" in text
    return total, f"{text} = {total}" if is_a_sum else text


_NAMES: dict[str, str] = {**{skill: name_of(skill) for skill in SKILLS}, "ph": "Physique", "wip": "Willpower"}


class NormalRoll(Move):
    """Roll a d20 against a `target`, or against the character's attribute + `skill`."""

    slug = "normal_roll"
    caption = "Normal roll"
    rolls = True

    skill: Annotated[
        SkillName | Literal["ph", "wip"] | None,
        Edit("Skill", needs="character", choices=lambda view: _NAMES.items()),
    ] = None
    target: Annotated[Number | None, Edit("Target", needs="nobody")] = None
    modifier: Annotated[Number, MODIFIER] = 0
    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        name = _NAMES[self.skill] if self.skill else f"target {self.target}"
        return f"{name} {in_figures(self.modifier, plus=True)}" if self.modifier else name

    def sum(self, sheet: object) -> tuple[int, str]:
        if self.target is not None:
            return summed(self.target, str(self.target), (self.modifier, ""))
        if not (self.skill and isinstance(sheet, Sheet)):
            raise Refusal("invalid", "Give a target, or a character and a skill.", field="target")
        return summed(*sheet.target(self.skill), (self.modifier, ""))

    def preview(self, view: View) -> Preview:
        target, words = self.sum(view.character)
        return Preview(f"{percent(reading.chance(target))}%", (Line(label="Target", text=words),))

    def play(self, table: Table) -> None:
        require_in_play(table)
        target, words = self.sum(table.character)
        title = dotted(_NAMES.get(self.skill or "", "Normal roll"), self.note)
        table.emit(RolledNormally.of(table.who, title, throw(table, target, table.who.name), words))


class FaceToFace(NormalRoll):
    """Roll against an `opposing_target`. The higher success wins."""

    slug = "face_to_face"
    caption = "Face to face"

    opposing_target: Annotated[Number, Edit("The opponent’s target", suggests=10)]

    def preview(self, view: View) -> Preview:
        target, words = self.sum(view.character)
        odds = reading.odds(target, self.opposing_target, criticals=view.state.one(InfinityOptions).criticals)
        return Preview(
            working=(
                Line(label="Target", text=words),
                Line(label="Chances", text=reading.odds_in_words(*odds)),
            )
        )

    def play(self, table: Table) -> None:
        require_in_play(table)
        target, words = self.sum(table.character)
        mine = (table.who.short_name, throw(table, target, table.who.name), words)
        theirs = (
            "The opponent",
            throw(table, self.opposing_target, "the opponent"),
            str(self.opposing_target),
        )
        table.emit(face_off(table.who, dotted(self.caption, self.note), (mine, theirs)))
