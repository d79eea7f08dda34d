"""Earlier commands, as undo, amend and reveal need them."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import JsonValue

from rules.core.commands import Order
from rules.core.events import Posted
from rules.values.model import Value

Path = tuple[str, ...]


class Change(Value):
    """`before` is None for a document or item that was added, and `after` for one removed."""

    kind: str
    path: Path
    before: JsonValue = None
    after: JsonValue = None
    # Where in its list a removed item stood.
    place: int | None = None

    @property
    def document(self) -> str:
        return self.path[0]

    @property
    def earlier_ids(self) -> set[str]:
        """Every text that reversing it brings back and that could be the id of a document."""
        return set(_ids(self.before))

    def overlaps(self, other: "Change") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


def _ids(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str) and len(value) <= 64:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _ids(part)


# How far back the toolbar's undo, and an undo of everything in the way, will look.
RECENT = 50
# Moves that only take others back or bring them back, and so are never in an undo's way.
LOOKING_BACK = ("undo", "redo", "amend")


@dataclass(frozen=True)
class Summary:
    seq: int
    seat: str
    # The move's caption, which its sender may see, and the first event as the GM reads it.
    caption: str
    sentence: str
    diceless: bool
    undone: bool = False
    # The undo that took it back: its number, and its sender.
    undone_by: int = 0
    undoer: str = ""


@dataclass(frozen=True)
class PastCommand:
    # The number of its first event.
    seq: int
    seat: str
    order: Order
    # The move that `order` came down to, if it only passed on to another.
    core: Order
    faces: tuple[int, ...]
    typed: bool
    posted: tuple[Posted, ...]
    changes: tuple[Change, ...]
    undoable: bool
    # Undone or, for a blind roll, revealed.
    closed: bool
    # It only saved text that someone was typing.
    typing: bool = False

    def named_ids(self) -> set[str]:
        """The documents needed to undo it or to run it again."""
        return self.core.named_ids().union(*({c.document, *c.earlier_ids} for c in self.changes))


@dataclass(frozen=True)
class Past:
    recent: tuple[Summary, ...] = ()
    recalled: PastCommand | None = None
    # Standing commands after the recalled one that changed something, oldest first.
    later: tuple[PastCommand, ...] = ()
    # If the recalled command is an undo that stands: what it took back, oldest first.
    taken_back: tuple[PastCommand, ...] = ()
    # The recalled command is a blind roll, and is being played again for its reveal. Its turn may be over.
    revealing: bool = False

    def last_undone(self) -> Summary | None:
        """What the latest undo took back, unless something has been done since."""
        undone = max(self.recent, key=lambda summary: summary.undone_by, default=None)
        last = self.last()
        return undone if undone and undone.undone_by > (last.seq if last else 0) else None

    def last(self, seat: str | None = None) -> Summary | None:
        """The latest command that still stands, of one seat or of any."""
        for summary in reversed(self.recent):
            if (seat is None or seat == summary.seat) and not summary.undone:
                return summary
        return None
