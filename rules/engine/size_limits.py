"""Limits that hold whichever move is made. A campaign that is already past one can only shrink."""

from collections.abc import Iterable

from rules.core.characters import Character, Pc
from rules.core.documents import Document, Scene
from rules.core.prompts import Pending
from rules.core.state import State
from rules.core.table import Table
from rules.values import limits
from rules.values.refusal import Refusal

# A character at the limit can still be imported or duplicated, with other owners or a longer name.
_ROOM_FOR_A_COPY = 1_000

# What a wound or a condition adds, which a full campaign still takes.
_SMALL_CHANGE = 2_000


def require_room(table: Table, before: State, changed: list[Document]) -> None:
    # An undo only brings back what there was room for.
    if table.ledger.undone or not table.seat.id:
        return
    for document in changed:
        _require_small_enough(document, before.documents.get(document.id))
        document.require_room(before.documents.get(document.id))
    if new := [c for c in changed if isinstance(c, Character) and c.id not in before.documents]:
        _count_new_characters(table, new)
    if any(isinstance(document, Scene | Pc) for document in changed):
        _require_room_in_scenes(table.state, before)
    # Open rolls and prompts are few and small, and play must go on.
    if any(not isinstance(document, Pending | Scene) for document in changed):
        _require_room_at_hand(table.state, before, changed)


def _require_room_at_hand(after: State, before: State, changed: list[Document]) -> None:
    earlier = filter(None, (before.documents.get(document.id) for document in changed))
    if _size_at_hand(changed) <= _size_at_hand(earlier) + _SMALL_CHANGE:
        return
    size = _size_at_hand(after.documents.values())
    if size > limits.AT_HAND_SIZE and size > _size_at_hand(before.documents.values()) + _SMALL_CHANGE:
        raise Refusal(
            "limit",
            f"Sheets, scenes and tables in play have a limit of {limits.AT_HAND_SIZE:,} characters. "
            "The GM can archive a character or delete a table.",
        )


def _size_at_hand(documents: Iterable[Document]) -> int:
    return sum(document.size for document in documents if document.at_hand)


def _require_small_enough(document: Document, earlier: Document | None) -> None:
    limit = most = document.largest or limits.DOCUMENT_SIZE
    if earlier is None and isinstance(document, Character):
        most += _ROOM_FOR_A_COPY
    if document.size > max(most, earlier.size if earlier else 0):
        raise Refusal(
            "limit",
            f"{document.caption} would be over the limit of {limit:,} characters in all.",
        )


def _count_new_characters(table: Table, new: list[Character]) -> None:
    seat, most = table.seat, limits.CHARACTERS_A_PLAYER
    if not seat.is_gm and table.sources.count_made_by(seat.id) + len(new) > most:
        raise Refusal(
            "limit",
            f"A player can make {most} characters. "
            "Archive one that you no longer need, and ask the GM to delete it.",
        )
    table.put(*(character.but(made_by=seat.id) for character in new))


def _require_room_in_scenes(after: State, before: State) -> None:
    for scene in after.all(Scene):
        earlier = before.get(Scene, scene.id)
        # A prepared scene is checked when it is worked on, and not each time the party grows.
        if scene.playing or scene is not earlier:
            count = _combatants(after, scene)
            if count > limits.COMBATANTS and earlier and count > _combatants(before, earlier):
                raise Refusal(
                    "limit",
                    f"A scene has a limit of {limits.COMBATANTS} characters, the party included. "
                    "The GM can take someone out of it.",
                )


def _combatants(state: State, scene: Scene) -> int:
    return len(scene.cast) + len(state.party_in(scene))
