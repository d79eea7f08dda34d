"""What people draw and write on a map."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import StringConstraints

from rules.maps import regions, tiles
from rules.maps.geometry import Point
from rules.maps.libraries import shapely
from rules.maps.regions import Lines
from rules.maps.tiles import Edges, Known
from rules.values.model import Id, Phrase, Value

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Colour = Annotated[str, StringConstraints(pattern=r"^\w{1,8}$")]


class Sketch(Value):
    """Either `lines`, or `text` at a place."""

    id: Id
    lines: Lines = ""
    text: Phrase = ""
    at: Point | None = None
    # The player who drew it. A GM's has none.
    seat: Id | None = None
    colour: Colour = "gm"
    secret: bool = False

    def outline(self, square: float) -> "BaseGeometry":
        """Roughly what it takes up. Letters are half a square high."""
        if self.at is None:
            return regions.shape(self.lines)
        across, down = len(self.text) * square / 8, square / 4
        return shapely.box(self.at.x - across, self.at.y - down, self.at.x + across, self.at.y + down)

    def for_the_party(self, known: Known) -> "Sketch | None":
        """A GM may have drawn the dungeon itself. What players draw over the fog is only their guess."""
        if self.secret:
            return None
        if self.seat:
            return self
        if self.at:
            return self if tiles.holds(known, self.at) else None
        lines = _inside(self.lines, tiles.regions_under(known, _edges(self.lines)))
        if lines == self.lines:
            return self
        return self.but(lines=lines) if lines else None


@lru_cache(maxsize=4096)
def _edges(lines: str) -> Edges:
    return regions.shape(lines).bounds if lines else (0, 0, 0, 0)


@lru_cache(maxsize=4096)
def _inside(lines: str, known: tuple[str, ...]) -> str:
    drawn, seen = regions.shape(lines), regions.union(known)
    return lines if seen.covers(drawn) else regions.lines_of(drawn.intersection(seen))
