"""Fitting what is on a map to a picture of another size."""

from typing import Any

from rules.core.maps import Map
from rules.maps import regions
from rules.maps.geometry import Box, Point, box_between


def stretched(map: Map, width: int, height: int) -> dict[str, Any]:
    """The map's fields that change. The party has seen nothing of the new picture."""
    across, down = width / map.width, height / map.height
    bounds = Box(x=0, y=0, width=width, height=height)

    def point(old: Point) -> Point:
        return Point(x=min(width, round(old.x * across)), y=min(height, round(old.y * down)))

    def inside(old: Point) -> Point:
        return bounds.nearest(old.x * across, old.y * down)

    def box(old: Box) -> Box | None:
        edges = old.x * across, old.y * down, old.right * across, old.bottom * down
        return box_between(*(round(edge) for edge in edges))

    def region(old: str) -> str:
        return old and regions.region_of(regions.stretched(old, across, down))

    def lines(old: str) -> str:
        return old and regions.lines_of(regions.stretched(old, across, down))

    sketches = (one.but(lines=lines(one.lines), at=one.at and point(one.at)) for one in map.drawings)
    entrance = map.entrance and (
        box(map.entrance) or Box(**dict(inside(map.entrance.corner)), width=1, height=1)
    )
    return {
        "width": width,
        "height": height,
        "grid_origin": point(map.grid_origin),
        "entrance": entrance,
        "tokens": tuple(token.but(at=inside(token.at)) for token in map.tokens),
        "areas": tuple(area.but(box=new) for area in map.areas if (new := box(area.box))),
        "fog": tuple(filter(None, (box(old) for old in map.fog))),
        "covered": region(map.covered),
        "rooms": tuple(room.but(region=outline) for room in map.rooms if (outline := region(room.region))),
        "walls": tuple(wall.but(points=tuple(point(old) for old in wall.points)) for wall in map.walls),
        "drawings": tuple(sketch for sketch in sketches if sketch.lines or sketch.at),
        "templates": (),
        "explored": (),
        "remembered": (),
    }
