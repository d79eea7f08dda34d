"""What follows from any move, whichever game made it."""

from rules.core.characters import Character
from rules.core.game import Vocabulary
from rules.core.prompts import OpenRoll, Pending, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.values import limits


def tidy(table: Table, before: State) -> None:
    for step in table.game.vocabulary.after_move:
        step(table, before)
    # Talk moves nothing on. The server's own commands may follow a change of seats.
    if table.state is not before or table.dice.faces or not table.seat.id:
        table.state.scene.reconcile(table)


def settle(table: Table, pending: Pending) -> None:
    """End unfinished business by default, unless something has ended it already."""
    if pending.id in table.state.documents:
        pending.settle(table)


def _close_for_the_departed(table: Table, before: State) -> None:
    left_cast = (
        before.scene.by_id("cast").keys() - table.state.scene.by_id("cast") if before.documents else ()
    )
    for pending in (*table.state.all(OpenRoll), *table.state.all(Prompt)):
        if pending.character:
            character = table.state.get(Character, pending.character)
            brought_back = table.ledger.undone and pending.id not in before.documents
            left = pending.character in left_cast and not brought_back
            if character is None or character.archived or character.status == "dead" or left:
                settle(table, pending)


def _close_the_oldest(table: Table, before: State) -> None:
    for roll in table.state.all(OpenRoll)[: -limits.OPEN_ROLLS]:
        roll.settle(table)
    table.remove(*table.state.all(Prompt)[: -limits.OPEN_ROLLS * 2])


VOCABULARY = Vocabulary(after_move=(_close_for_the_departed, _close_the_oldest))
