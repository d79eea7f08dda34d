"""What the party knows of a map is kept tile by tile, so that a step changes only the tiles in view."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import StringConstraints

from rules.maps import regions
from rules.maps.geometry import Box, Point, box_between
from rules.maps.libraries import np, shapely
from rules.maps.regions import Region
from rules.values.model import Value

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

SIDE = 512
# In characters. Past it, a tile forgets its finest detail, so that exploring is never refused.
LONGEST_REGION = 6_000
# Rounding to pixels leaves slivers along an edge. Their area is under this share of their outline.
_SLIVER = 0.6

Size = tuple[int, int]
Edges = tuple[float, float, float, float]
# The known region of each tile that has one, by the tile's id.
Known = Mapping[str, str]


class Explored(Value):
    # Its column and row.
    id: Annotated[str, StringConstraints(pattern=r"^\d{1,2}-\d{1,2}$")]
    region: Region


@lru_cache(maxsize=128)
def boxes(size: Size) -> Mapping[str, Box]:
    width, height = size
    return {
        f"{x // SIDE}-{y // SIDE}": Box(x=x, y=y, width=min(SIDE, width - x), height=min(SIDE, height - y))
        for y in range(0, height, SIDE)
        for x in range(0, width, SIDE)
    }


@lru_cache(maxsize=128)
def everything(size: Size) -> Known:
    """A tile that is wholly known is always spelt this way."""
    corners = "POLYGON (({0} {1}, {2} {1}, {2} {3}, {0} {3}, {0} {1}))"
    return {id: corners.format(box.x, box.y, box.right, box.bottom) for id, box in boxes(size).items()}


def edges_of(id: str) -> Edges:
    left, top = (int(number) * SIDE for number in id.split("-"))
    return left, top, left + SIDE, top + SIDE


def under(edges: Edges) -> Iterator[str]:
    """The ids of the tiles between a left, a top, a right and a bottom edge."""
    left, top, right, bottom = (int(max(0, edge) // SIDE) for edge in edges)
    return (f"{column}-{row}" for row in range(top, bottom + 1) for column in range(left, right + 1))


def regions_under(known: Known, edges: Edges) -> tuple[str, ...]:
    return tuple(known[id] for id in under(edges) if id in known)


def holds(known: Known, point: Point) -> bool:
    return regions.holds(known.get(f"{point.x // SIDE}-{point.y // SIDE}", ""), point.x, point.y)


def adding(known: Known, size: Size, seen: "BaseGeometry") -> Known:
    whole = everything(size)
    if not (ids := [id for id in _touched(size, seen) if known.get(id) != whole[id]]):
        return known
    before = np.array([regions.shape(known.get(id, "")) for id in ids])
    pieces = shapely.intersection([regions.shape(whole[id]) for id in ids], seen)
    met = np.flatnonzero(shapely.area(pieces))
    fresh, tile = shapely.get_parts(shapely.difference(pieces[met], before[met]), return_index=True)
    grown = met[np.unique(tile[shapely.area(fresh) > _SLIVER * shapely.length(fresh)])]
    changed = {ids[index]: _kept(size, ids[index], before[index].union(pieces[index])) for index in grown}
    return {id: region for id, region in {**known, **changed}.items() if region}


def removing(known: Known, size: Size, hidden: "BaseGeometry") -> Known:
    changed = dict(known)
    for id in _touched(size, hidden):
        if id in known and hidden.intersects(before := regions.shape(known[id])):
            changed[id] = _kept(size, id, before.difference(hidden))
    return {id: region for id, region in changed.items() if region}


def _touched(size: Size, geometry: "BaseGeometry") -> list[str]:
    return [] if geometry.is_empty else [id for id in under(geometry.bounds) if id in boxes(size)]


def _kept(size: Size, id: str, geometry: "BaseGeometry") -> str:
    box = boxes(size)[id]
    if geometry.area > box.width * box.height - 1:
        return everything(size)[id]
    region, tolerance = regions.region_of(geometry), 1
    while len(region) > LONGEST_REGION:
        # Shrunk first, so that the smoother outline takes in nothing unseen.
        region = regions.region_of(geometry.buffer(-tolerance).simplify(tolerance))
        tolerance *= 2
    return region


@lru_cache(maxsize=128)
def outside(size: Size, fog: tuple[Box, ...], covered: str) -> Known:
    if not (fog or covered):
        return everything(size)
    hidden = shapely.union_all([regions.shape(covered), *map(regions.rectangle, fog)])
    return removing(everything(size), size, hidden)


@lru_cache(maxsize=1024)
def known_part(box: Box, known: tuple[str, ...]) -> Box | None:
    """The smallest box around what is known of another."""
    inside = regions.union(known).intersection(regions.rectangle(box))
    return box_between(*(round(edge) for edge in inside.bounds)) if inside.area else None
