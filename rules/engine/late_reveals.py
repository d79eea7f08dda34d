"""For a game's rules: a blind roll is played again when it is revealed, which may be after its turn."""

from typing import TypeVar

from rules.core.documents import Document
from rules.core.events import Event
from rules.core.past import PastCommand
from rules.core.table import Table
from rules.engine.blind import BlindResult

E = TypeVar("E", bound=Event)


def as_rolled_blind(table: Table, kind: type[E]) -> E | None:
    """Its first event of that kind, as it was. None unless a blind roll is being revealed."""
    past = table.sources.past
    posted = past.recalled.posted if past.revealing and past.recalled else ()
    blind = (one.event for one in posted if isinstance(one.event, BlindResult))
    found = (result.data for event in blind for result in event.results if result.kind == kind.kind)
    return next(map(kind.model_validate, found), None)


def first_to_change(table: Table, document: Document, field: str) -> PastCommand | None:
    """The first command to change that field since the blind roll that is being revealed."""
    past = table.sources.past
    for command in past.later if past.revealing else ():
        if any(change.path[:2] == (document.id, field) for change in command.changes):
            return command
    return None


def has_changed(table: Table, document: Document, field: str) -> bool:
    return first_to_change(table, document, field) is not None
