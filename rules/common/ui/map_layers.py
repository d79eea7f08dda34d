"""What lies on a map besides its tokens, as paths to draw. Each layer changes apart from the others."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, degrees, sin

from rules.core.maps import Map
from rules.core.view import View
from rules.maps import regions, tiles
from rules.maps.geometry import Box, Point
from rules.maps.rooms import floors
from rules.maps.templates import HALF_A_CONE, Template
from rules.maps.units import measure
from rules.maps.walls import Wall
from rules.values.art import art_file

# A key and the path that is drawn for it.
Paths = tuple[tuple[str, str], ...]
# Fog is drawn tile by tile, and most tiles are as they were.
_path = lru_cache(maxsize=4096)(regions.svg_path)


@dataclass(frozen=True)
class Picture:
    map: str
    width: int
    height: int
    # The whole of it, for a GM or from a sample.
    whole: str
    # Otherwise each tile's id, the name of its picture and its edges.
    tiles: tuple[tuple[str, str, tuple[int, int, int, int]], ...]


def picture(view: View, map: Map) -> Picture:
    if view.seat.is_gm or not map.fogged_picture or art_file(map.fogged_picture):
        return Picture(map.id, map.width, map.height, map.picture or map.fogged_picture, ())
    boxes = tiles.boxes(map.extent)
    seen = tuple((tile.id, tile.picture, boxes[tile.id].edges) for tile in map.tiles if tile.id in boxes)
    return Picture(map.id, map.width, map.height, "", seen)


@dataclass(frozen=True)
class Fog:
    # A GM sees through it.
    gm: bool
    unknown: Paths
    # All but what the party sees now, on a map with sight.
    dimmed: str
    # What a player's page opens on, unless that is the whole map.
    seen: Box | None


def fog(view: View, map: Map) -> Fog:
    known, whole = map.known, tiles.everything(map.extent)
    unknown = tuple(
        (id, _path(tile) + _path(known.get(id, ""))) for id, tile in whole.items() if known.get(id) != tile
    )
    dimmed, seen = "", None
    if map.sight:
        in_view = map.region_in_view
        dimmed = f"M0 0H{map.width}V{map.height}H0Z{regions.svg_path(in_view)}"
        seen = regions.box_around([in_view])
    elif unknown:
        seen = regions.box_around(known.values())
    return Fog(view.seat.is_gm, unknown, dimmed, None if view.seat.is_gm else seen)


def _line(wall: Wall) -> str:
    return "M" + " ".join(f"{point.x} {point.y}" for point in wall.points)


def walls(view: View, map: Map) -> Paths:
    if view.seat.is_gm:
        return (("all", "".join(_line(wall) for wall in map.walls if not wall.door)),) if map.walls else ()
    return tuple((tile.id, _path(tile.walls)) for tile in map.tiles if tile.walls)


@dataclass(frozen=True)
class Door:
    id: str
    path: str
    x: int
    y: int
    open: bool
    locked: bool
    secret: bool

    @property
    def label(self) -> str:
        marks = (("Open" if self.open else "Shut", True), ("locked", self.locked), ("secret", self.secret))
        return f"{' '.join(word for word, applies in marks if applies)} door"


def doors(view: View, map: Map) -> tuple[Door, ...]:
    found = []
    for wall in [wall for wall in map.walls if wall.door]:
        start, end = wall.points
        x, y = (start.x + end.x) // 2, (start.y + end.y) // 2
        found.append(Door(wall.id, _line(wall), x, y, wall.open, wall.locked, wall.secret))
    return tuple(found)


@dataclass(frozen=True)
class RoomOutline:
    id: str
    name: str
    path: str
    middle: Point
    covered: bool


def rooms(view: View, map: Map) -> tuple[RoomOutline, ...]:
    """A room counts as covered until the party knows its middle."""
    if not map.rooms:
        return ()
    found, known = floors(map.rooms), map.known
    outlines = ((room, *found[room.id]) for room in map.rooms if room.id in found)
    return tuple(
        RoomOutline(room.id, room.name, _path(floor), middle, not tiles.holds(known, middle))
        for room, floor, middle in outlines
    )


@dataclass(frozen=True)
class Drawn:
    id: str
    path: str
    text: str
    at: Point | None
    colour: str
    secret: bool


def drawings(view: View, map: Map) -> tuple[Drawn, ...]:
    return tuple(
        Drawn(one.id, _path(one.lines), one.text, one.at, one.colour, one.secret) for one in map.drawings
    )


@dataclass(frozen=True)
class Aimed:
    id: str
    origin: Point
    # Pointing to the right from the origin, and then turned by `heading` degrees.
    path: str
    heading: int
    # Where its label goes.
    middle: tuple[int, int]
    label: str
    colour: str
    caught: tuple[str, ...]


def templates(view: View, map: Map) -> tuple[Aimed, ...]:
    return tuple(
        Aimed(
            id=one.id,
            origin=one.origin,
            path=_outline(one),
            heading=round(degrees(one.heading)),
            middle=((one.origin.x + one.edge.x) // 2, (one.origin.y + one.edge.y) // 2),
            label=f"{measure(map.distance(one.origin, one.edge, map.unit), map.unit)} {one.shape}",
            colour=one.colour,
            caught=map.caught_by(one),
        )
        for one in map.templates
    )


def _outline(template: Template) -> str:
    r = round(template.radius)
    if template.shape == "circle":
        return f"M{r} 0A{r} {r} 0 0 0 {-r} 0A{r} {r} 0 0 0 {r} 0"
    x, y = round(r * cos(HALF_A_CONE)), round(r * sin(HALF_A_CONE))
    return f"M0 0L{x} {-y}A{r} {r} 0 0 1 {x} {y}Z"
