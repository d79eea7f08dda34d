"""A large part that has changed a little is sent as the difference from its last version."""

import re
from functools import lru_cache
from typing import Any

# Below these sizes, a reference saves too little to be worth reading.
SMALLEST_PART = 400
SMALLEST_COPY = 24

_ID = re.compile(r' id="([^"]+)"')
_AFTER_A_TAG = re.compile(r"(?<=>)")
Piece = str | tuple[int, int]


class Patcher:
    """Remembers what one page holds. `static/js/patches.js` does the same at the other end."""

    def __init__(self) -> None:
        self._held: dict[str, str] = {}

    def shrunk(self, frame: dict[str, Any]) -> dict[str, Any]:
        if frame.get("whole"):
            self._held.clear()
        for id in frame.get("gone", ()):
            self._held.pop(id, None)
        return frame | {"parts": list(map(self._part, frame["parts"]))} if frame.get("parts") else frame

    def _part(self, html: str) -> str | dict[str, Any]:
        (id,) = _ID.findall(html[: html.index(">")])
        old, self._held[id] = self._held.get(id, ""), html
        return html if min(len(old), len(html)) < SMALLEST_PART else {"id": id, "pieces": pieces(old, html)}


# Only the pages of one table share a result, and they ask one after another.
@lru_cache(maxsize=16)
def pieces(old: str, new: str) -> tuple[Piece, ...]:
    """New text, and runs to copy. A run is a start and an end in the old text, split after each ">"."""
    before, after = _AFTER_A_TAG.split(old), _AFTER_A_TAG.split(new)
    # Tags repeat, so a run is looked for first where the last one ended, then by two tags at a time.
    starts = {"".join(before[place : place + 2]): place for place in reversed(range(len(before)))}
    found: list[Piece] = []
    place = expected = 0
    while place < len(after):
        guesses = (expected, starts.get("".join(after[place : place + 2]), expected))
        length, start = max((_shared(before, start, after, place), start) for start in dict.fromkeys(guesses))
        if sum(map(len, after[place : place + min(length, SMALLEST_COPY)])) >= SMALLEST_COPY:
            found.append((start, start + length))
            place, expected = place + length, start + length
        else:
            earlier = found.pop() if found and isinstance(found[-1], str) else ""
            found.append(f"{earlier}{after[place]}")
            place, expected = place + 1, expected + 1
    return tuple(found)


def _shared(before: list[str], start: int, after: list[str], place: int) -> int:
    length, most = 0, min(len(before) - start, len(after) - place)
    while length < most and before[start + length] == after[place + length]:
        length += 1
    return length
