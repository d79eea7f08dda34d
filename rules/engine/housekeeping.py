"""What follows from any move, whichever game made it."""

from rules.common import pictures
from rules.common.maps import following
from rules.common.requests import gather
from rules.common.sheets.status import DeathPrompt
from rules.core.characters import Character
from rules.core.events import Happened
from rules.core.prompts import OpenRoll, Pending, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.values import limits
from rules.values.audience import GMS


def tidy(table: Table, before: State) -> None:
    pictures.leave_out(table, before)
    following.follow(table, before)
    _close_for_the_departed(table, before)
    for roll in table.state.all(OpenRoll)[: -limits.OPEN_ROLLS]:
        roll.settle(table)
    table.remove(*table.state.all(Prompt)[: -limits.OPEN_ROLLS * 2])
    gather(table, before)
    if not table.ledger.undone:
        _ask_about_deaths(table, before)
    table.state.scene.reconcile(table)


def settle(table: Table, pending: Pending) -> None:
    """End unfinished business by default, unless something has ended it already."""
    if pending.id in table.state.documents:
        pending.settle(table) if isinstance(pending, OpenRoll) else table.close(pending)


def _close_for_the_departed(table: Table, before: State) -> None:
    left_cast = (
        {npc.id for npc in before.cast} - {npc.id for npc in table.state.cast} if before.documents else ()
    )
    for pending in (*table.state.all(OpenRoll), *table.state.all(Prompt)):
        if pending.character:
            character = table.state.get(Character, pending.character)
            brought_back = table.ledger.undone and pending.id not in before.documents
            left = pending.character in left_cast and not brought_back
            if character is None or character.archived or character.status == "dead" or left:
                settle(table, pending)


def _ask_about_deaths(table: Table, before: State) -> None:
    for prompt in table.state.all(DeathPrompt):
        if not (character := table.state.get(Character, prompt.character)) or not character.dying:
            table.close(prompt)
    for character in table.state.all(Character):
        earlier = before.get(Character, character.id)
        if character.dying and character.status != "dead" and earlier and not earlier.dying:
            card = table.emit(Happened(text=f"By the rules, {character.name} dies."), to=GMS)
            table.put(DeathPrompt(id=table.new_id(), card=card, character=character.id, audience=GMS))
