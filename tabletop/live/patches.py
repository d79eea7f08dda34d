"""A part with many rows is sent as the rows that differ from its last version."""

from functools import lru_cache
from typing import Any

# Each row, token or button of a list is marked with this, by which the page keeps it in place too.
ROW = ' data-key="'
FEWEST_ROWS = 3

Piece = str | list[int]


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
        start = html.index(' id="') + len(' id="')
        id = html[start : html.index('"', start)]
        old, self._held[id] = self._held.get(id, ""), html
        return _patch(id, old, html)


# The seats of an audience come one after another, with the same few parts.
@lru_cache(maxsize=16)
def _patch(id: str, old: str, new: str) -> str | dict[str, Any]:
    if old.count(ROW) < FEWEST_ROWS:
        return new
    return {"id": id, "pieces": pieces(old.split(ROW), new.split(ROW))}


def pieces(old: list[str], new: list[str]) -> list[Piece]:
    """New rows, and runs of old ones, each as its start and its end."""
    places = {row: place for place, row in enumerate(old)}
    found: list[Piece] = []
    run: list[int] | None = None
    for row in new:
        if (place := places.get(row)) is None:
            found.append(row)
            run = None
        elif run and run[1] == place:
            run[1] += 1
        else:
            found.append(run := [place, place + 1])
    return found
