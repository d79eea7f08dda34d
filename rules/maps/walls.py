"""Walls and doors, and the parts of them that lie in a region."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from threading import Lock
from typing import TYPE_CHECKING, Annotated, Any

from cachetools import LRUCache, cached
from pydantic import Field

from rules.maps import regions, sight, tiles
from rules.maps.geometry import Point
from rules.maps.libraries import np, shapely
from rules.maps.sight import Segments
from rules.values.model import Id, Value

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from shapely import STRtree
    from shapely.geometry.base import BaseGeometry

MOST_SEGMENTS = 5_000
# In pixels. A wall lies on the edge of what is seen, and rounding may put it just outside.
_MARGIN = 1.5
# A shorter piece is only the tip of a wall that stands behind a seen one.
_SHORTEST_PIECE = 4
_MOST_WALLS_KEPT = 60_000


class Wall(Value):
    id: Id
    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=MOST_SEGMENTS + 1)]
    door: bool = False
    open: bool = False
    locked: bool = False
    secret: bool = False

    @property
    def looks_like_a_door(self) -> bool:
        return self.door and (self.open or not self.secret)

    @property
    def as_it_looks(self) -> "Wall":
        return self.but(door=self.looks_like_a_door, locked=False, secret=False)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """Of a box that has the wall inside it."""
        xs, ys = [point.x for point in self.points], [point.y for point in self.points]
        return min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1

    @property
    def segments(self) -> Iterator[tuple[int, int, int, int]]:
        return ((one.x, one.y, other.x, other.y) for one, other in pairwise(self.points))


class Remembered(Value):
    """A wall that has changed out of the party's sight, as they last saw it. None if they never did."""

    id: Id
    wall: Wall | None = None


def _packed(walls: Iterable[Wall]) -> Segments:
    return sight.packed(segment for wall in walls for segment in wall.segments)


class Floorplan:
    """Some walls, as those who remember some of them differently believe them to be."""

    def __init__(self, walls: tuple[Wall, ...], remembered: tuple[Remembered, ...]) -> None:
        # Held so that their ids, which are the key to this plan, are not given to anything else.
        self._key = walls, remembered
        changed = {each.id for each in remembered}
        self.walls = [wall for wall in walls if wall.id not in changed]
        self.walls += [each.wall for each in remembered if each.wall]

    @cached_property
    def json(self) -> str:
        return f"[{','.join(wall.model_dump_json(warnings=False) for wall in self.walls)}]"

    @cached_property
    def blocking(self) -> Segments:
        return _packed(wall for wall in self.walls if not wall.open)

    @cached_property
    def solid(self) -> Segments:
        """Whatever looks like a wall."""
        return _packed(wall for wall in self.walls if not wall.looks_like_a_door)

    @cached_property
    def doors(self) -> tuple[Wall, ...]:
        return tuple(wall.as_it_looks for wall in self.walls if wall.looks_like_a_door)

    @cached_property
    def doorways(self) -> Segments:
        return _packed(self.doors)

    def lacks(self, wall: Wall) -> "BaseGeometry":
        """The part of a wall along which this plan has none. All of a door."""
        line = regions.line_through(wall.points)
        if wall.looks_like_a_door:
            return line
        ends = sight.unpacked(self.solid)[sight.within(self.solid, *wall.edges)].reshape(-1, 2, 2)
        near = np.asarray(shapely.linestrings(ends))
        # One that only crosses it shares too little of it to count.
        along = shapely.buffer(near, _MARGIN, cap_style="flat")
        along = along[shapely.length(shapely.intersection(along, line)) >= min(_SHORTEST_PIECE, line.length)]
        return line.difference(shapely.union_all(along))


# Hashing thousands of walls would cost more than the plan saves, so the key is the tuples' identity.
floorplan: Callable[[tuple[Wall, ...], tuple[Remembered, ...]], Floorplan] = cached(
    LRUCache[Any, Floorplan](_MOST_WALLS_KEPT, getsizeof=lambda plan: len(plan.walls) + 50),
    key=lambda walls, remembered: (id(walls), id(remembered)),
    lock=Lock(),
)(Floorplan)


@lru_cache(maxsize=2048)
def _in_a_tile(segments: Segments, tile: str) -> "tuple[NDArray[Any], STRtree]":
    """The indexes of the segments that may reach into it, and their lines."""
    left, top, right, bottom = tiles.edges_of(tile)
    indexes = sight.within(segments, left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)
    ends = sight.unpacked(segments)[indexes].reshape(-1, 2, 2)
    return indexes, shapely.STRtree(np.asarray(shapely.linestrings(ends)))


@lru_cache(maxsize=64)
def _with_a_margin(region: str) -> "BaseGeometry":
    return regions.shape(region).buffer(_MARGIN, join_style="bevel")


def _seen_pieces(lines: "STRtree", region: str) -> "tuple[NDArray[Any], NDArray[Any]]":
    """The parts of some lines in a region, and the line that each is of."""
    inside = _with_a_margin(region)
    whole = lines.query(inside, "covers")
    # Each is cut by itself, since cutting them together would work out where any two cross.
    cut = np.setdiff1d(lines.query(inside, "intersects"), whole, assume_unique=True)
    pieces, of = shapely.get_parts(shapely.intersection(lines.geometries[cut], inside), return_index=True)
    long = shapely.length(pieces) >= _SHORTEST_PIECE
    return np.concatenate([lines.geometries[whole], pieces[long]]), np.concatenate([whole, cut[of[long]]])


@lru_cache(maxsize=4096)
def seen_lines(segments: Segments, tile: str, region: str) -> str:
    """Their parts in a tile's region, joined up, so that nothing shows where one ends and the next begins."""
    if not (segments and len(lines := _in_a_tile(segments, tile)[1])):
        return ""
    if not len(pieces := _seen_pieces(lines, region)[0]):
        return ""
    return regions.roughly(
        shapely.line_merge(regions.together(pieces)).simplify(0.8, preserve_topology=False)
    )


@lru_cache(maxsize=4096)
def seen_indexes(segments: Segments, tile: str, region: str) -> list[int]:
    """Which of them are at least partly in a tile's region."""
    if not segments:
        return []
    indexes, lines = _in_a_tile(segments, tile)
    return list(indexes[_seen_pieces(lines, region)[1]]) if len(lines) else []


@lru_cache(maxsize=64)
def _roughly_with_a_margin(region: str) -> "BaseGeometry":
    return regions.mended(regions.shape(region)).buffer(_MARGIN)


def is_seen(line: "BaseGeometry", region: str) -> bool:
    """The region may be a rough one."""
    inside = _roughly_with_a_margin(region)
    return line.intersects(inside) and line.intersection(inside).length >= min(_SHORTEST_PIECE, line.length)


def in_view(walls: Sequence[Wall], views: Iterable[str]) -> set[str]:
    """The ids of those that touch any of some rough regions."""
    lines = shapely.STRtree([regions.line_through(wall.points) for wall in walls])
    return {
        walls[index].id for view in views for index in lines.query(_roughly_with_a_margin(view), "intersects")
    }
