"""Divine Intervention and Divine Punishment, which the GM has to narrate."""

from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Dismiss
from rules.games.anesidora.faces import Effect
from rules.ui.controls import Offer, button
from rules.values.audience import GMS

MOST_WAITING = 6


class DivinePrompt(Prompt):
    kind = "divine"
    for_gm = True
    fleeting = True

    punishment: bool = False

    def offer(self, view: View) -> Offer:
        done = (button("Said it", Dismiss(prompt=self.id)),)
        if self.punishment:
            return Offer("Divine Punishment", done, note="Make things worse for them.")
        return Offer("Divine Intervention", done, note="Make things better for them.")


def ask_the_gm(table: Table, roll: OpenRoll, effect: Effect | None) -> None:
    if effect not in ("intervention", "punishment"):
        return
    punishment = effect == "punishment"
    table.put(
        DivinePrompt(
            id=table.new_id(), card=roll.id, character=roll.character, audience=GMS, punishment=punishment
        )
    )
    table.remove(*table.state.all(DivinePrompt)[:-MOST_WAITING])
