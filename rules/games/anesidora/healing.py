"""Healing Wounds and Injuries in downtime."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.common.sheets.status import require_in_play
from rules.core.events import Remark
from rules.core.moves import Move, Proposal
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.challenges import DIFFICULTY, Sum, circumstances, face_challenge, scene_of
from rules.games.anesidora.fate_rolls import OpenFateRoll, chance_hint, throw
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.sheet import Hero
from rules.games.anesidora.supplies import party
from rules.ui.controls import Preview
from rules.values.audience import PUBLIC, SHEET
from rules.values.model import Count, Edit, Id, Item, Number
from rules.values.refusal import Refusal
from rules.values.words import dotted

WOUND = Item(id="wound", name="a Wound")


def _hurts(hero: Hero) -> list[Item]:
    return [WOUND] * hero.wounds + list(hero.injuries)


def patients(view: View) -> Iterable[tuple[str, str]]:
    """Anyone who is hurt, or who may be for all this seat can tell."""
    return [(hero.id, hero.name) for hero in party(view.state) if _hurts(hero) or not view.knows(hero, SHEET)]


class HealingRoll(OpenFateRoll):
    kind = "healing_roll"

    patient: Annotated[Id, PUBLIC]
    # What the healer can choose between, which they learn even if the sheet is not shared with them.
    hurts: Annotated[tuple[tuple[str, str], ...], PUBLIC] = ()
    cures: Annotated[int, PUBLIC] = 0

    def refers(self) -> Iterable[str]:
        return [*super().refers(), self.patient]

    def conclude(self, table: Table) -> None:
        options = table.state.one(AnesidoraOptions)
        earned = options.healed + options.healed_per_heroic * self.reading.heroic
        roll = self.but(cures=earned - self.spent if self.reading.outcome == "success" else 0)
        hurts = roll._left(table)
        if 0 < roll.cures < len(hurts) and len(set(hurts)) > 1:
            table.ask(CurePrompt, roll.but(hurts=tuple({hurt.id: hurt.name for hurt in hurts}.items())))
        else:
            roll.settle(table)

    def settle(self, table: Table) -> None:
        """Wounds go first, since six of them kill."""
        if not self.decided:
            super().settle(table)
            return
        table.close(self)
        for hurt in self._left(table)[: max(0, self.cures)]:
            self.cure(table, hurt.id)

    def _left(self, table: Table) -> list[Item]:
        patient = table.state.get(Hero, self.patient)
        return _hurts(patient) if patient else []

    def cure(self, table: Table, id: str) -> None:
        hurt = next((hurt for hurt in self._left(table) if hurt.id == id), None)
        if hurt is None:
            raise Refusal("not_found", "That has already been healed.")
        patient = table.state.needed(Hero, self.patient)
        injuries = tuple(injury for injury in patient.injuries if injury != hurt)
        wounds = patient.wounds - 1 if hurt == WOUND else patient.wounds
        table.put(patient.but(wounds=wounds, injuries=injuries))
        table.follow_up(self, Remark(label="Healed", text=hurt.name))


class Heal(Move):
    """Spend downtime healing a Hero, oneself included, at the Difficulty that the GM has set."""

    slug = "heal"
    caption = "Heal"
    rolls = True

    patient: Annotated[Id, Edit("Patient", choices=patients)]
    skill: Annotated[Literal["knowledge", "magic", "wilderness"], Edit("Skill")] = "knowledge"
    difficulty: Annotated[Count, DIFFICULTY]
    modifier: Annotated[Number, Edit("Extra dice")] = 0

    def _sum(self, state: State, healer: Hero) -> Sum:
        return Sum(
            skill=self.skill.capitalize(),
            total=healer.skills.total(self.skill),
            difficulty=self.difficulty,
            modifiers=(*circumstances(state, healer), (self.modifier, "modifier")),
        )

    def preview(self, view: View) -> Preview | None:
        if not isinstance(view.character, Hero):
            return None
        terms = self._sum(view.state, view.character)
        return Preview(chance_hint(view, terms.pool), terms.working)

    def _patient(self, table: Table) -> Hero:
        patient = table.find(Hero, self.patient)
        require_in_play(table)
        table.require(
            not scene_of(table).combat, "in_combat", "Healing takes downtime. End the Combat first."
        )
        table.require(patient.status != "dead", "patient_dead", f"{patient.name} is beyond healing.")
        table.require(_hurts(patient), "unhurt", f"{patient.name} has no Wound or Injury.")
        return patient

    def proposal(self, table: Table) -> Proposal:
        text = f"{table.actor(Hero).name} treats {self._patient(table.trial()).name}"
        return Proposal("Healing", text, f"Difficulty {self.difficulty}", price="difficulty")

    def play(self, table: Table) -> None:
        healer, patient = table.actor(Hero), self._patient(table)
        terms = self._sum(table.state, healer)
        face_challenge(table, healer)
        roll = HealingRoll(id=table.new_id(), who=table.who, pool=terms.pool, patient=patient.id)
        throw(table, roll, dotted(terms.skill, f"healing {patient.name}"), terms.working)


class Cure(Move):
    """Choose what a healing roll removes: "wound", or an Injury's id. `spent` is how many you saw chosen."""

    slug = "cure"
    caption = "Cure"

    roll: Id
    hurt: Id
    spent: Count | None = None

    def play(self, table: Table) -> None:
        roll = table.owed(HealingRoll, self.roll)
        table.answer(CurePrompt, roll)
        if self.spent not in (None, roll.spent):
            raise Refusal("settled", "That has already been chosen.")
        roll.cure(table, self.hurt)
        roll.but(spent=roll.spent + 1).conclude(table)


class CurePrompt(Prompt):
    kind = "cure"
