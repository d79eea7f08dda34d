"""Asking each player, and the GM, whether they react."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Remark
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.games.infinity.attempts import usual_reactions
from rules.games.infinity.exchange import Awaited, OpenAction, RollAction
from rules.games.infinity.ground import inches_between, standing
from rules.games.infinity.reactions import CHANCES, React, lying_in_wait
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.taking_part import obstacles_to_reacting
from rules.ui.controls import Control, Offer, Preview, Style, button, form_button
from rules.values.audience import PUBLIC
from rules.values.model import Id
from rules.values.words import listed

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

    def dismiss(self, table: Table) -> None:
        table.close(self)
        names = listed(sheet.name for sheet in self.sheets(table.state))
        table.follow_up(self, Remark(label="No Reaction", text=names))
        table.state.needed(OpenAction, self.card).carry_on(table)

    def offer(self, view: View) -> Offer:
        """The two usual Reactions of whoever is first in line are one tap. A form has the rest."""
        first = self.sheets(view.state)[:1] if view.may(self) else []
        for sheet in first:
            for obstacle in obstacles_to_reacting(view.state, sheet):
                declining = button("No Reaction", LetPass(prompt=self.id))
                return Offer("Reaction", (declining,), quote=self.what, note=obstacle.message)
        controls = [control for sheet in first for control in self._controls(view, sheet)]
        rule = self._on_the_map(view) or "React only with Line of Fire, or within the Zone of Control."
        return Offer("Reaction", tuple(controls), quote=self.what, note=rule)

    def _on_the_map(self, view: View) -> str:
        """The nearest few. Whether there is Line of Fire is still the table's call."""
        action = view.state.get(OpenAction, self.card)
        return " ".join(
            f"{view.who(sheet).short_name} is {standing(view.state, inches)}."
            for sheet in self.sheets(view.state)[:MOST_PLACED]
            if action and (inches := inches_between(view.state, action.character, sheet.id)) is not None
        )

    def _controls(self, view: View, sheet: Sheet) -> Iterator[Control]:
        yield from self._answers(view, sheet, "", "No Reaction")
        args = self._form_args(view, sheet)
        yield form_button("Another Reaction", React, args=args, character=sheet.id, style="quiet")
        if view.seat.is_gm:
            yield button("Roll now", RollAction(action=self.card), style="quiet")

    def _answers(self, view: View, sheet: Sheet, prefix: str, declining: str) -> Iterator[Control]:
        """The first that would do some good stands out. A bystander's Dodge would not."""
        leading: Style = "primary"
        for skill in usual_reactions(view.state, sheet):
            react = React(action=self.card, skill=skill.id)
            chance = view.preview(react.order(character=sheet.id)) or Preview()
            opposed = next((line.text for line in chance.working if line.label == CHANCES), "")
            style = leading if opposed or skill.rolls in ATTACKS else ""
            leading = "" if style else leading
            hint = opposed or chance.hint
            yield button(prefix + skill.name, react, character=sheet.id, hint=hint, style=style)
        yield button(declining, LetPass(prompt=self.id), style=leading)

    def _form_args(self, view: View, sheet: Sheet) -> dict[str, str]:
        usual = usual_reactions(view.state, sheet)
        return {"action": self.card, **({"skill": usual[0].id} if usual else {})}


class NpcsMayReact(MayReact):
    """However many NPCs there are, the GM gets one question and a few buttons."""

    kind = "npcs_may_react"
    for_gm = True

    def _controls(self, view: View, sheet: Sheet) -> Iterator[Control]:
        action = view.state.needed(OpenAction, self.card)
        declining = "No more Reactions" if action.reactions else "No Reaction"
        yield from self._answers(view, sheet, f"{view.who(sheet).short_name}: ", declining)
        yield self._form("Another Reaction", view, sheet)
        for npc in lying_in_wait(view.state, action)[:1]:
            yield self._form("Ambush", view, npc)

    def _form(self, label: str, view: View, sheet: Sheet) -> Control:
        args = {**self._form_args(view, sheet), "reactor": sheet.id}
        return form_button(label, React, args=args, style="quiet")


VOCABULARY = Vocabulary(moves=(LetPass,), documents=(MayReact, NpcsMayReact))
