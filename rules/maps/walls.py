"""Walls and doors, and the parts of them that lie in a region."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from threading import Lock
from typing import Annotated, Any, Self

from cachetools import LRUCache, cached
from pydantic import Field, model_validator

from rules.maps import regions, sight
from rules.maps.geometry import Point
from rules.maps.libraries import np, shapely
from rules.maps.sight import Segments
from rules.values.model import Id, Value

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

    @model_validator(mode="after")
    def _door_is_straight(self) -> Self:
        if self.door and len(self.points) != 2:
            raise ValueError("A door runs between two points.")
        return self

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


# Hashing thousands of walls would cost more than the plan saves, so the key is the tuples' identity.
floorplan: Callable[[tuple[Wall, ...], tuple[Remembered, ...]], Floorplan] = cached(
    LRUCache[Any, Floorplan](_MOST_WALLS_KEPT, getsizeof=lambda plan: len(plan.walls) + 50),
    key=lambda walls, remembered: (id(walls), id(remembered)),
    lock=Lock(),
)(Floorplan)


def _near(segments: Segments, region: str) -> tuple[Any, Any, Any]:
    """The region with its margin, and the indexes and the lines of the segments that reach into it."""
    inside = regions.shape(region).buffer(_MARGIN, join_style="mitre", mitre_limit=2)
    left, top, right, bottom = inside.bounds
    ends = sight.unpacked(segments).reshape(-1, 2, 2)
    boxed = (ends.max(axis=1) >= (left, top)) & (ends.min(axis=1) <= (right, bottom))
    indexes = np.flatnonzero(boxed.all(axis=1))
    lines = np.asarray(shapely.linestrings(ends[indexes]))
    shapely.prepare(inside)
    touching = shapely.intersects(inside, lines)
    return inside, indexes[touching], lines[touching]


@lru_cache(maxsize=4096)
def seen_lines(segments: Segments, region: str) -> str:
    """Their parts in the region, joined up, so that nothing shows where one ends and the next begins."""
    if not segments:
        return ""
    inside, _, lines = _near(segments, region)
    pieces = shapely.get_parts(shapely.multilinestrings(lines).intersection(inside)) if len(lines) else lines
    seen = pieces[(shapely.length(pieces) >= _SHORTEST_PIECE) | shapely.contains_properly(inside, pieces)]
    return regions.lines_of(shapely.line_merge(shapely.GeometryCollection(list(seen))).simplify(0.8))


@lru_cache(maxsize=4096)
def seen_indexes(segments: Segments, region: str) -> frozenset[int]:
    """Which of them are at least partly in the region."""
    if not (segments and region):
        return frozenset()
    inside, indexes, lines = _near(segments, region)
    lengths = shapely.length(shapely.intersection(lines, inside))
    return frozenset(indexes[lengths >= np.minimum(_SHORTEST_PIECE, shapely.length(lines))].tolist())


def is_seen(wall: Wall, region: str) -> bool:
    return bool(seen_indexes(_packed([wall]), region))
