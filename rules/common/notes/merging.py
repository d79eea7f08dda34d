"""Two edits of one text, put together line by line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher

# Comparing lines takes more than linear time, so a longer stretch counts as one change.
MOST_COMPARED = 600
# Lines that repeat make it slower still. After this many comparisons, what is left counts as changed.
MOST_COMPARISONS = 100_000
# A blank line, or the start of a list item, a quotation or a heading with no words yet.
_NO_WORDS = re.compile(r"(?:[-*+>#\s]|\d+[.)]|\[ \])*")


@dataclass(frozen=True)
class Merged:
    # Where both changed the same lines, it has their version and then mine.
    text: str
    clashed: bool


@dataclass(frozen=True)
class _Change:
    """Lines that stand in place of the base's from `start` up to `end`."""

    start: int
    end: int
    lines: Sequence[str]
    mine: bool


class _Matcher(SequenceMatcher[str]):
    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        repeats = Counter(new)
        # The matcher passes over the lines that it calls popular, such as the empty ones of a long text.
        popular = vars(self)["bpopular"]
        self._costs = [1 if line in popular else 1 + repeats[line] for line in old]
        self._left = MOST_COMPARISONS

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        self._left -= sum(self._costs[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self._left >= 0 else Match(alo, blo, 0)


def merged(base: str, theirs: str, mine: str) -> Merged:
    lines = base.split("\n")
    changes = [
        *_changes(lines, theirs.split("\n"), mine=False),
        *_changes(lines, mine.split("\n"), mine=True),
    ]
    result: list[str] = []
    place, clashed = 0, False
    for group in _overlapping(changes):
        start, end = group[0].start, max(change.end for change in group)
        old = lines[start:end]
        sides = ([change for change in group if change.mine == side] for side in (False, True))
        first, *others = (_applied(lines, start, end, side) for side in sides if side)
        result += [*lines[place:start], *first]
        if others and others[0] != first:
            result += others[0]
            # Two people who write in the same empty space have not touched each other's words.
            clashed |= not all(map(_NO_WORDS.fullmatch, old))
        place = end
    return Merged("\n".join([*result, *lines[place:]]), clashed)


def _changes(old: list[str], new: list[str], *, mine: bool) -> Iterator[_Change]:
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > MOST_COMPARED:
        yield _Change(head, head + len(old), new, mine)
        return
    for kind, start, end, first, last in _Matcher(old, new).get_opcodes():
        if kind == "replace" and end - start == last - first:
            # Neighbouring lines that were each reworded clash only one at a time.
            for place, line in enumerate(new[first:last], head + start):
                yield _Change(place, place + 1, [line], mine)
        elif kind != "equal":
            yield _Change(head + start, head + end, new[first:last], mine)


def _in_common(old: list[str], new: list[str]) -> int:
    differing = (place for place, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))


def _overlapping(changes: list[_Change]) -> Iterator[list[_Change]]:
    """In order, grouped where they share a line or add lines at the same place."""
    group: list[_Change] = []
    end = 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if group and change.start >= end and (change.start, change.end) != (group[-1].start, group[-1].end):
            yield group
            group = []
        group.append(change)
        end = max(end, change.end)
    if group:
        yield group


def _applied(lines: list[str], start: int, end: int, changes: list[_Change]) -> list[str]:
    result: list[str] = []
    for change in changes:
        result += [*lines[start : change.start], *change.lines]
        start = change.end
    return [*result, *lines[start:end]]
