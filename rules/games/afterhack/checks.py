"""A check of one skill, or of the average of several."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from rules.common.rolling import numbered
from rules.common.sheets.status import require_in_play
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import d
from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.games.afterhack.reading import SIDES, Outcome, Reading, probability
from rules.games.afterhack.sheet import Rating, Sheet, Survivor
from rules.ui.cards import Card, Face, Handful, Line, Who
from rules.ui.controls import Preview, percent
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Name, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures, listed, signed

MOST_SKILLS = 20


def _split(value: Any) -> Any:
    """A form gives a list of numbers as one text."""
    return re.findall(r"[^\s,;\[\]()]+", value.replace("−", "-")) if isinstance(value, str) else value


Numbers = Annotated[tuple[Number, ...], BeforeValidator(_split), Field(max_length=MOST_SKILLS)]


def skill_names(view: View) -> Iterable[tuple[str, str]]:
    """The chosen character's skills, or else the party's; then the abilities."""
    sheets = [view.character] if isinstance(view.character, Sheet) else view.state.present(Survivor)
    skills = sorted({skill.name for sheet in sheets for skill in sheet.skills})
    return [(name, name) for name in (*skills, *map(view.state.one(AfterhackOptions).name_of, ATTRIBUTES))]


Using = Annotated[tuple[Name, ...], Field(max_length=MOST_SKILLS)]
USING = Edit("Skills", help="Several are averaged.", needs="character", choices=skill_names)


@dataclass(frozen=True)
class Chance:
    value: int
    sum: str
    name: str
    effect_die: PlainDice

    @classmethod
    def of(cls, ratings: Sequence[Rating], *modifiers: tuple[int, str]) -> Self:
        """The average, rounded down, and then the modifiers. The first skill gives the effect die."""
        value = sum(rating.value for rating in ratings) // len(ratings)
        words = listed(f"{rating.name} {rating.value}".strip() for rating in ratings)
        if len(ratings) > 1:
            words += f" average {value}"
        terms = [f"{signed(amount)} {reason}".strip() for amount, reason in modifiers if amount]
        value += sum(amount for amount, _ in modifiers)
        name = listed(rating.name for rating in ratings if rating.name)
        if terms:
            words += f" {' '.join(terms)} = {value}"
        return cls(value, words, name, ratings[0].effect_die)

    def roll(self, table: Table) -> Reading:
        return Reading(chance=self.value, die=table.dice.roll(d(SIDES)))

    @property
    def preview(self) -> Preview:
        return Preview(f"{percent(probability(self.value))}%", (Line(label="Chance", text=self.sum),))


def ratings_of(state: State, sheet: Sheet, names: Iterable[str]) -> list[Rating]:
    ratings = []
    for name in dict.fromkeys(names):
        if (rating := sheet.rating(name, state.one(AfterhackOptions))) is None:
            raise Refusal("no_skill", f"{sheet.name} has no skill called {name}.")
        ratings.append(rating)
    return ratings


class Checked(Event):
    kind = "check"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    die: Annotated[int, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    effect_number: Annotated[int | None, KNOWN] = None
    # Any effect die or weapon's dice that followed.
    more_dice: Annotated[tuple[Face, ...], PUBLIC] = ()
    working: Annotated[tuple[Line, ...], KNOWN] = ()
    # It spent an action or a period.
    once: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.once

    @classmethod
    def of(cls, who: Who, title: str, chance: Chance, reading: Reading) -> Self:
        working = (Line(label="Chance", text=chance.sum),)
        return cls(
            who=who,
            title=title,
            die=reading.die,
            outcome=reading.outcome,
            effect_number=reading.effect_number,
            working=working,
        )

    @property
    def _effect(self) -> str:
        return "" if self.effect_number is None else f"effect number {in_figures(self.effect_number)}"

    def sentence(self) -> str:
        return f"{self.who.name} rolled {self.die} for {self.title}: {dotted(self.outcome, self._effect)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=(Handful(faces=(numbered("d20", self.die), *self.more_dice)),),
            outcome=self.outcome.capitalize(),
            tone="good" if self.outcome in ("critical", "success") else "bad",
            detail=self._effect,
            working=self.working,
        )


class Rolling(Move):
    using: Annotated[Using, USING] = ()
    skills: Annotated[
        Numbers,
        Edit(
            "Skill values", control="text", help="Several, with spaces between, are averaged.", needs="nobody"
        ),
    ] = ()
    modifier: Annotated[Number, Edit("Modifier")] = 0

    def chance(self, state: State, sheet: object) -> Chance:
        named = ratings_of(state, sheet, self.using) if isinstance(sheet, Sheet) else []
        ratings = [*named, *(Rating("", value, PlainDice((1,))) for value in self.skills)]
        if not ratings:
            raise Refusal(
                "invalid", "Give a skill’s value, or a character and one of their skills.", field="skills"
            )
        return Chance.of(ratings, (self.modifier, ""))

    def preview(self, view: View) -> Preview:
        return self.chance(view.state, view.character).preview


class Check(Rolling):
    """Roll a d20 against the average of some `skills` values, or of the skills named in `using`."""

    slug = "check"
    caption = "Check"
    rolls = True

    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        modifier = in_figures(self.modifier, plus=True) if self.modifier else ""
        return dotted(listed((*self.using, *map(str, self.skills))), modifier)

    def play(self, table: Table) -> None:
        require_in_play(table)
        chance = self.chance(table.state, table.character)
        table.emit(
            Checked.of(table.who, dotted(chance.name or "a check", self.note), chance, chance.roll(table))
        )
