"""Asking each player, and the GM, whether they react."""

from typing import Annotated

from rules.audience import PUBLIC
from rules.command import Move
from rules.controls import Control, Offer, button, form_button
from rules.events import Remark
from rules.game import Vocabulary
from rules.infinity.attempts import skills_of, weapons_for
from rules.infinity.exchange import Awaited, OpenAction, RollAction
from rules.infinity.ground import inches_between, standing
from rules.infinity.options import ActionSkill
from rules.infinity.reactions import React
from rules.infinity.sheet import Sheet
from rules.infinity.skills import ATTACKS
from rules.model import Id
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import listed

MOST_PLACED = 4


class LetPass(Move):
    """Make no Reaction, or no more of them: the Action is out of sight, or not worth it."""

    slug = "let_pass"
    caption = "No Reaction"

    prompt: Id

    def play(self, table: Table) -> None:
        table.owed(MayReact, self.prompt).dismiss(table)


class MayReact(Awaited):
    kind = "may_react"

    what: Annotated[str, PUBLIC]

    def _sheets(self, state: State) -> list[Sheet]:
        return [sheet for id in self.reactors if (sheet := state.get(Sheet, id))]

    def dismiss(self, table: Table) -> None:
        table.close(self)
        names = listed(sheet.name for sheet in self._sheets(table.state))
        table.follow_up(self, Remark(label="No Reaction", text=names))
        table.state.needed(OpenAction, self.card).carry_on(table)

    def offer(self, view: View) -> Offer:
        controls = []
        for place, sheet in enumerate(self._sheets(view.state) if view.may(self) else ()):
            controls += self._ways(view, sheet, first=not place)
        controls.append(button("No Reaction", LetPass(prompt=self.id)))
        if view.seat.is_gm and not self.for_gm:
            controls.append(button("Roll now", RollAction(action=self.card), style="quiet"))
        rule = self._on_the_map(view) or "React only with Line of Fire, or within the Zone of Control."
        return Offer("Reaction", tuple(controls), note=f"{self.what}. {rule}")

    def _on_the_map(self, view: View) -> str:
        """The nearest few. Whether there is Line of Fire is still the table's call."""
        action = view.state.get(OpenAction, self.card)
        return " ".join(
            f"{view.who(sheet).short_name} is {standing(view.state, inches)}."
            for sheet in self._sheets(view.state)[:MOST_PLACED]
            if action and (inches := inches_between(view.state, action.character, sheet.id)) is not None
        )

    def _ways(self, view: View, sheet: Sheet, *, first: bool) -> list[Control]:
        """For the first to react, the two usual Reactions are one tap. The form has the rest."""
        name, usual = view.who(sheet).short_name, _usual_reactions(view.state, sheet)
        args = {"action": self.card, **({"skill": usual[0].id} if usual else {})}
        if not first:
            return [form_button(f"{name} reacts", React, args=args, character=sheet.id)]
        controls: list[Control] = []
        for skill in usual:
            react = React(action=self.card, skill=skill.id)
            chance = view.preview(react.order(character=sheet.id))
            label = f"{name}: {skill.name}" if self.for_gm else skill.name
            hint = chance.hint if chance else ""
            controls.append(
                button(label, react, character=sheet.id, hint=hint, style="" if controls else "primary")
            )
        label = f"{name}: another way" if self.for_gm else "Another way"
        return [*controls, form_button(label, React, args=args, character=sheet.id, style="quiet")]


def _usual_reactions(state: State, sheet: Sheet) -> list[ActionSkill]:
    """To strike back, at range if they can, and to dodge."""
    skills = [skill for skill in skills_of(state, sheet) if skill.length == "short"]
    armed = [skill for skill in skills if skill.rolls in ATTACKS and weapons_for(sheet, skill)]
    armed.sort(key=lambda skill: skill.rolls != "ranged_combat")
    return armed[:1] + [skill for skill in skills if skill.rolls == "dodge"]


class NpcsMayReact(MayReact):
    kind = "npcs_may_react"
    for_gm = True


VOCABULARY = Vocabulary(moves=(LetPass,), documents=(MayReact, NpcsMayReact))
