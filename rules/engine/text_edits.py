"""A change to a long text, stored as only what differs."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.core.past import Change, Path
from rules.values.model import Value

# A shorter text is stored whole.
SHORTEST = 200
# Enough to tell one place in a text from another.
PROBE = 40
# Each level of splitting reads the texts once, and doubles the edits that can be told apart.
DEEPEST = 8

Place = Annotated[int, Field(ge=0)]
# From where to where in the later text, and what stood there before.
Span = tuple[Place, Place, str]


class TextEdit(Value):
    """In place of a `Change`. The text that it left is the document's, less any later edits."""

    kind: str
    path: Path
    spans: tuple[Span, ...]

    @property
    def document(self) -> str:
        return self.path[0]

    def in_full(self, after: str) -> Change:
        pieces, place = [], 0
        for start, end, earlier in self.spans:
            pieces += [after[place:start], earlier]
            place = end
        return Change(kind=self.kind, path=self.path, before="".join(pieces) + after[place:], after=after)


def compact(change: Change) -> Change | TextEdit:
    before, after = change.before, change.after
    if not (isinstance(before, str) and isinstance(after, str) and len(before) + len(after) > SHORTEST):
        return change
    return TextEdit(kind=change.kind, path=change.path, spans=tuple(_spans(before, after, 0, DEEPEST)))


def _spans(before: str, after: str, offset: int, depth: int) -> Iterator[Span]:
    """Trims what both start and end with, then splits them at a piece that they share."""
    head = _alike(before, after)
    tail = _alike(before[head:][::-1], after[head:][::-1])
    before, after, offset = before[head : len(before) - tail], after[head : len(after) - tail], offset + head
    if depth and (shared := _shared_place(before, after)):
        old, new = shared
        yield from _spans(before[:old], after[:new], offset, depth - 1)
        yield from _spans(before[old:], after[new:], offset + new, depth - 1)
    elif before or after:
        yield offset, offset + len(after), before


def _alike(one: str, other: str) -> int:
    """How many characters they start with in common."""
    return bisect_left(
        range(min(len(one), len(other))), True, key=lambda end: one[: end + 1] != other[: end + 1]
    )


def _shared_place(before: str, after: str) -> tuple[int, int] | None:
    """Where a piece from the middle of one stands in the other. Text may repeat, so the nearest counts."""
    if len(before) < SHORTEST:
        return None
    for old in (len(before) // 2, len(before) // 4, len(before) * 3 // 4):
        probe = before[old : old + PROBE]
        places = [new for new in (after.find(probe, old), after.rfind(probe, 0, old + PROBE)) if new >= 0]
        if places:
            return old, min(places, key=lambda new: abs(new - old))
    return None
