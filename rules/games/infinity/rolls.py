"""Rolls that are not part of an Action: normal, and face to face."""

from dataclasses import replace
from typing import Annotated, Literal

from rules.common.sheets.status import require_in_play
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import Die, d
from rules.games.infinity import reading
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.reading import SIDES, Throw
from rules.games.infinity.roll_cards import FacedOff, RolledNormally, face_off
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import SKILLS, SkillName, name_of
from rules.ui.cards import Line
from rules.ui.controls import Preview, percent
from rules.values.model import Edit, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, signed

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
    return total, f"{' '.join((words, *terms))} = {total}" if terms or words != str(target) else words


_NAMES: dict[str, str] = {**{skill: name_of(skill) for skill in SKILLS}, "ph": "PH", "wip": "WIP"}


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
        return dotted(name, signed(self.modifier) if self.modifier else "")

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


VOCABULARY = Vocabulary(moves=(NormalRoll, FaceToFace), events=(RolledNormally, FacedOff))
