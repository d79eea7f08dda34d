"""For a game's rules: a blind roll is played again when it is revealed, which may be after its turn."""

from typing import TypeVar

from rules.core.documents import Document
from rules.core.events import Event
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


def has_changed(table: Table, document: Document, field: str) -> bool:
    """Whether that field has changed since the blind roll that is being revealed."""
    past = table.sources.past
    changes = (change for command in past.later for change in command.changes)
    return past.revealing and any(change.path[:2] == (document.id, field) for change in changes)
