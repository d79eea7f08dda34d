"""Covering and uncovering parts of a map. Each function gives the map's fields that change."""

from typing import TYPE_CHECKING, Any

from rules.core.maps import MOST_FOG, Map
from rules.maps import regions, tiles
from rules.maps.geometry import Box, without
from rules.maps.libraries import shapely
from rules.maps.tiles import Explored, Known
from rules.values.refusal import Refusal

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

# In characters, which is about ten for each corner.
LONGEST_FOG = 100_000


def explored_from(map: Map, known: Known) -> tuple[Explored, ...]:
    """Tiles that have not changed stay the same objects."""
    before = map.by_id("explored")
    return tuple(
        before[id] if id in before and before[id].region == region else Explored(id=id, region=region)
        for id, region in known.items()
    )


def with_box(map: Map, box: Box, *, fogged: bool) -> dict[str, Any]:
    fog = (*without(map.fog, [box]), *([box] if fogged else []))
    if len(fog) > MOST_FOG:
        raise Refusal("limit", f"The fog is in over {MOST_FOG} pieces. Cover or uncover a larger part.")
    changes: dict[str, Any] = {"fog": fog}
    if map.covered:
        changes["covered"] = regions.region_of(regions.shape(map.covered).difference(regions.rectangle(box)))
    if map.sight or map.explored:
        changes |= _explored(map, regions.rectangle(box), fogged=fogged)
    return changes


def with_shape(map: Map, shape: "BaseGeometry", *, fogged: bool) -> dict[str, Any]:
    """Boxes that it meets become part of the shaped fog."""
    met = [box for box in map.fog if shape.intersects(regions.rectangle(box))]
    fog = shapely.union_all([regions.shape(map.covered), *(regions.rectangle(box) for box in met)])
    covered = regions.region_of(fog.union(shape) if fogged else fog.difference(shape))
    if len(covered) > max(LONGEST_FOG, len(map.covered)):
        raise Refusal("limit", "The fog has too many corners. Cover or uncover a larger part.")
    rest = tuple(box for box in map.fog if box not in met)
    return {"fog": rest, "covered": covered, **_explored(map, shape, fogged=fogged)}


def _explored(map: Map, shape: "BaseGeometry", *, fogged: bool) -> dict[str, Any]:
    """What a GM covers, the party forgets, even if its sight is off for now."""
    known = {tile.id: tile.region for tile in map.explored}
    if fogged:
        return {"explored": explored_from(map, tiles.removing(known, map.extent, shape))}
    return {"explored": explored_from(map, tiles.adding(known, map.extent, shape))} if map.sight else {}
