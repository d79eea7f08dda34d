"""Fog that is prepared as rooms, each of which one tap reveals or covers."""

from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from rules.common.maps import fog
from rules.common.maps.drawing import Drawing
from rules.core.maps import Map
from rules.core.table import Table
from rules.maps import regions
from rules.maps.geometry import Length, Point
from rules.maps.rooms import MOST_ROOMS, Room, floors
from rules.values.model import Edit, Id, Name
from rules.values.refusal import Refusal

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

MOST_CORNERS = 200
# In characters.
_LONGEST_OUTLINE = 4_000


def _room(map: Map, id: str) -> Room:
    room: Room | None = map.by_id("rooms").get(id)
    if room is None:
        raise Refusal("not_found", "That room is no longer on the map.")
    return room


def floor_of(map: Map, room: Room) -> "BaseGeometry":
    return regions.shape(floors(map.rooms)[room.id][0])


class AddRoom(Drawing):
    """Cover a room with fog: a polygon of `points`, a circle from middle to rim, or a brush stroke."""

    slug = "add_room"
    caption = "Add a room"

    points: Annotated[tuple[Point, ...], Field(min_length=1, max_length=MOST_CORNERS)]
    shape: Literal["polygon", "circle", "brush"] = "polygon"
    # Of the brush, in pixels. By default, two squares.
    width: Length | None = None
    name: Name | None = None

    def _outline(self, map: Map) -> "BaseGeometry":
        first, last = self.points[0], self.points[-1]
        if self.shape == "circle":
            return regions.line_through([first]).buffer(first.distance_to(last))
        if self.shape == "brush":
            return regions.line_through(self.points).buffer((self.width or 2 * map.square) / 2).simplify(1)
        if len(self.points) < 3:
            raise Refusal("invalid", "A room needs at least three corners.", field="points")
        return regions.polygon_around(self.points)

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        if len(map.rooms) >= MOST_ROOMS:
            raise Refusal("limit", f"A map has a limit of {MOST_ROOMS} rooms. Erase one first.")
        region = regions.region_of(self._outline(map).intersection(regions.rectangle(map.bounds)))
        if not region:
            raise Refusal("invalid", "That room covers none of the map.", field="points")
        if len(region) > _LONGEST_OUTLINE:
            raise Refusal("limit", "That room has too many corners. Draw it in parts.")
        taken = {room.name for room in map.rooms}
        name = self.name or next(name for number in count(1) if (name := f"Room {number}") not in taken)
        room = Room(id=table.new_id(), name=name, region=region)
        map = map.but(rooms=(*map.rooms, room))
        return {"rooms": map.rooms, **fog.with_shape(map, floor_of(map, room), fogged=True)}


class SetRoom(Drawing):
    """Reveal a room, or cover it again. Smaller rooms inside it stay as they are."""

    slug = "set_room"
    caption = "Reveal or cover a room"

    room: Id
    covered: bool

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        return fog.with_shape(map, floor_of(map, _room(map, self.room)), fogged=self.covered)

    def in_words(self, map: Map) -> str:
        return f"{'Cover' if self.covered else 'Reveal'} {_room(map, self.room).name}"


class NameRoom(Drawing):
    """Give a room a name, which only GMs see."""

    slug = "name_room"
    caption = "Name a room"

    room: Id
    name: Annotated[Name, Edit("Name", help="Only GMs see it.")]

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        named = _room(map, self.room)
        return {"rooms": tuple(room.but(name=self.name) if room is named else room for room in map.rooms)}


class EraseRoom(Drawing):
    """Forget a room's outline. With `uncover`, its fog goes too."""

    slug = "erase_room"
    caption = "Erase a room"

    room: Id
    uncover: bool = False

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        erased = _room(map, self.room)
        cleared = fog.with_shape(map, floor_of(map, erased), fogged=False) if self.uncover else {}
        return {"rooms": tuple(room for room in map.rooms if room is not erased), **cleared}
