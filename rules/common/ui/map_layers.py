"""What lies on a map besides its tokens, as paths to draw. Each layer changes apart from the others."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, degrees, sin

from rules.core.maps import Map
from rules.core.view import View
from rules.maps import regions, tiles
from rules.maps.geometry import Box, Point
from rules.maps.regions import svg_path
from rules.maps.rooms import floors
from rules.maps.sketches import Sketch
from rules.maps.templates import HALF_A_CONE, Template
from rules.maps.tiles import Size
from rules.maps.units import measure
from rules.maps.walls import Wall
from rules.values.art import art_file
from rules.values.model import hashed_once


@hashed_once
@dataclass(frozen=True)
class TileOfPicture:
    map: str
    key: str
    name: str
    box: Box


@hashed_once
@dataclass(frozen=True)
class Outline:
    key: str
    path: str


@lru_cache(maxsize=4096)
def _tile_of_picture(map: str, size: Size, id: str, name: str) -> TileOfPicture:
    return TileOfPicture(map, id, name, tiles.boxes(size)[id])


# Most are as they were before the last step, and a row is drawn only once while it lives.
@lru_cache(maxsize=4096)
def _outline(key: str, *shapes: str) -> Outline:
    return Outline(key, "".join(map(svg_path, shapes)))


@dataclass(frozen=True)
class Picture:
    map: str
    width: int
    height: int
    # The whole of it, for a GM or from a sample.
    whole: str
    tiles: tuple[TileOfPicture, ...]


def picture(view: View, map: Map) -> Picture:
    if view.seat.is_gm or not map.fogged_picture or art_file(map.fogged_picture):
        return Picture(map.id, map.width, map.height, map.picture or map.fogged_picture, ())
    id, size = map.id, map.extent
    seen = tuple([_tile_of_picture(id, size, tile.id, tile.picture) for tile in map.tiles])
    return Picture(map.id, map.width, map.height, "", seen)


@dataclass(frozen=True)
class Fog:
    # A GM sees through it.
    gm: bool
    unknown: tuple[Outline, ...]
    # With sight, the whole map, and then the same less what each watcher sees.
    dimmed: str
    unseen: tuple[Outline, ...]
    # What a player's page opens on, unless that is the whole map.
    seen: Box | None


def fog(view: View, map: Map) -> Fog:
    known, whole = map.known, tiles.everything(map.extent)
    unknown = tuple(
        _outline(id, tile, known.get(id, "")) for id, tile in whole.items() if known.get(id) != tile
    )
    right, bottom, in_view = map.width + 1, map.height + 1, map.regions_in_view
    all_of_it = f"POLYGON ((-1 -1, {right} -1, {right} {bottom}, -1 {bottom}, -1 -1))" if map.sight else ""
    unseen = tuple(_outline(f"unseen-{n}", all_of_it, region) for n, region in enumerate(in_view))
    shown = in_view if map.sight else known.values()
    seen = regions.box_around(shown) if (unknown or map.sight) and not view.seat.is_gm else None
    return Fog(view.seat.is_gm, unknown, svg_path(all_of_it), unseen, seen)


def _line(wall: Wall) -> str:
    return "M" + " ".join(f"{point.x} {point.y}" for point in wall.points)


def walls(view: View, map: Map) -> tuple[Outline, ...]:
    if view.seat.is_gm:
        return (
            (Outline("all", "".join(_line(wall) for wall in map.walls if not wall.door)),)
            if map.walls
            else ()
        )
    return tuple(_outline(tile.id, tile.walls) for tile in map.tiles if tile.walls)


@hashed_once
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
    return tuple([_door(wall) for wall in map.walls if wall.door])


@lru_cache(maxsize=4096)
def _door(wall: Wall) -> Door:
    start, end = wall.points[0], wall.points[-1]
    x, y = (start.x + end.x) // 2, (start.y + end.y) // 2
    return Door(wall.id, _line(wall), x, y, wall.open, wall.locked, wall.secret)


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
    outlines = ((room, *found[room.id]) for room in map.rooms)
    return tuple(
        RoomOutline(room.id, room.name, svg_path(floor), middle, not tiles.holds(known, middle))
        for room, floor, middle in outlines
    )


@hashed_once
@dataclass(frozen=True)
class Drawn:
    id: str
    path: str
    text: str
    at: Point | None
    colour: str
    secret: bool


def drawings(view: View, map: Map) -> tuple[Drawn, ...]:
    return tuple([_drawn(sketch) for sketch in map.drawings])


@lru_cache(maxsize=4096)
def _drawn(sketch: Sketch) -> Drawn:
    return Drawn(sketch.id, svg_path(sketch.lines), sketch.text, sketch.at, sketch.colour, sketch.secret)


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
            path=_rim(one),
            heading=round(degrees(one.heading)),
            middle=((one.origin.x + one.edge.x) // 2, (one.origin.y + one.edge.y) // 2),
            label=f"{measure(map.distance(one.origin, one.edge, map.unit), map.unit)} {one.shape}",
            colour=one.colour,
            caught=map.caught_by(one),
        )
        for one in map.templates
    )


def _rim(template: Template) -> str:
    r = round(template.radius)
    if template.shape == "circle":
        return f"M{r} 0A{r} {r} 0 0 0 {-r} 0A{r} {r} 0 0 0 {r} 0"
    x, y = round(r * cos(HALF_A_CONE)), round(r * sin(HALF_A_CONE))
    return f"M0 0L{x} {-y}A{r} {r} 0 0 1 {x} {y}Z"
