"""A Fate Roll against a Difficulty, from a Hero's skill or from plain numbers."""

from typing import Annotated

from rules.anesidora.faces import Pool
from rules.anesidora.fate import OpenFateRoll, chance_hint, throw
from rules.anesidora.fate_card import pool_in_words
from rules.anesidora.sheet import Hero, SkillName
from rules.cards import Line
from rules.characters import Character
from rules.command import Move
from rules.common.status import require_in_play
from rules.controls import Preview
from rules.model import Count, Edit, Number, Phrase, Value
from rules.refusal import Refusal
from rules.table import Table
from rules.view import View
from rules.words import dotted, signed


class Sum(Value):
    """The terms that make up a pool."""

    skill: str
    total: int
    difficulty: int
    # Each is a number of dice and the reason for it.
    modifiers: tuple[tuple[int, str], ...] = ()

    @property
    def pool(self) -> Pool:
        return Pool.of(self.total - self.difficulty + sum(dice for dice, _ in self.modifiers))

    @property
    def working(self) -> tuple[Line, ...]:
        terms = [f"{signed(dice)} {reason}" for dice, reason in self.modifiers if dice]
        text = " ".join((f"{self.skill} {self.total} − Difficulty {self.difficulty}", *terms))
        return (Line(label="Pool", text=f"{text} = {pool_in_words(self.pool)}"),)


class FateRoll(Move):
    """A Fate Roll of a Hero's `skill` or a `skill_total`. Typed dice are side numbers, Fate Dice first."""

    slug = "fate_roll"
    caption = "Fate Roll"
    rolls = True

    skill: Annotated[SkillName | None, Edit("Skill", needs="character")] = None
    skill_total: Annotated[Number | None, Edit("Skill Total", needs="nobody")] = None
    difficulty: Annotated[Count, Edit("Difficulty", presets=("0", "1", "2", "3", "4"), suggests=2)]
    modifier: Annotated[Number, Edit("Extra dice")] = 0
    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        return f"{(self.skill or 'fate').capitalize()} at Difficulty {self.difficulty}"

    def _sum(self, hero: Character | None) -> Sum:
        total = self.skill_total
        if total is None and self.skill and isinstance(hero, Hero):
            total = hero.skills.total(self.skill)
        if total is None:
            raise Refusal(
                "invalid", "Give a Skill Total, or a Hero and one of their skills.", field="skill_total"
            )
        skill = (self.skill or "skill").capitalize()
        return Sum(
            skill=skill, total=total, difficulty=self.difficulty, modifiers=((self.modifier, "modifier"),)
        )

    def preview(self, view: View) -> Preview:
        terms = self._sum(view.character)
        return Preview(chance_hint(view, terms.pool), terms.working)

    def play(self, table: Table) -> None:
        require_in_play(table)
        terms = self._sum(table.character)
        title = dotted(terms.skill if self.skill else "Fate Roll", self.note)
        throw(table, OpenFateRoll(id=table.new_id(), who=table.who, pool=terms.pool), title, terms.working)
