"""Walls, doors, and whether the party's sight uncovers the map."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Annotated, Any

from pydantic import Field

from rules.common.maps.drawing import Drawing, map_of, require_on_the_map
from rules.core.characters import Character
from rules.core.documents import Scene
from rules.core.maps import Map, SightRange
from rules.core.moves import Move
from rules.core.table import Table
from rules.maps.geometry import Length, Point, distance_to_segment, in_between
from rules.maps.walls import MOST_SEGMENTS, Wall
from rules.values.audience import EVERYONE, GMS
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal

# In squares, from the middle of a token to the nearest part of a door.
DOOR_REACH = 1.25
# In pixels. A point that is this near a wall was meant to be on it.
_ON_A_WALL = 1.5


def require_room_for(walls: Sequence[Wall]) -> None:
    if sum(len(wall.points) - 1 for wall in walls) > MOST_SEGMENTS:
        raise Refusal("limit", f"A map has a limit of {MOST_SEGMENTS:,} straight pieces of wall.")


def _pieces(table: Table, wall: Wall, *runs: Sequence[Point]) -> Iterator[Wall]:
    """What is left of a wall. The first piece keeps its id."""
    distinct = (tuple(point for point, _ in groupby(run)) for run in runs)
    for number, points in enumerate(run for run in distinct if len(run) > 1):
        yield wall.but(id=table.new_id() if number else wall.id, points=points)


def _segment_under(wall: Wall, *points: Point) -> int | None:
    for index, (start, end) in enumerate(pairwise(wall.points)):
        if all(distance_to_segment(point, start, end) <= _ON_A_WALL for point in points):
            return index
    return None


def _making_way(table: Table, wall: Wall, new: Wall) -> Iterator[Wall]:
    """A door takes the place of the wall under it. A wall that ends on a slanting one leaves no chink."""
    ends = new.points[0], new.points[-1]
    if wall.door:
        yield wall
    elif new.door and (index := _segment_under(wall, *ends)) is not None:
        near, far = sorted(ends, key=wall.points[index].distance_to)
        yield from _pieces(table, wall, (*wall.points[: index + 1], near), (far, *wall.points[index + 1 :]))
    else:
        for end in ends:
            index = _segment_under(wall, end)
            if index is not None and distance_to_segment(end, *wall.points[index : index + 2]) > 1e-6:
                wall = wall.but(points=(*wall.points[: index + 1], end, *wall.points[index + 1 :]))
        yield wall


class AddWall(Drawing):
    """Add a wall along the `points`, or a shut `door` between two. A `secret` door looks like a wall."""

    slug = "add_wall"
    caption = "Add a wall"

    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=MOST_SEGMENTS + 1)]
    door: bool = False
    locked: bool = False
    secret: bool = False

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        require_on_the_map(map, *self.points)
        points = tuple(point for point, _ in groupby(self.points))
        if len(points) < 2:
            raise Refusal("invalid", "A wall needs two different points.", field="points")
        if self.door and len(points) > 2:
            raise Refusal("invalid", "A door runs between two points.", field="points")
        if (self.locked or self.secret) and not self.door:
            raise Refusal("invalid", "Only a door can be locked or secret.", field="door")
        new = Wall(id=table.new_id(), points=points, door=self.door, locked=self.locked, secret=self.secret)
        walls = (*(piece for wall in map.walls for piece in _making_way(table, wall, new)), new)
        require_room_for(walls)
        return {"walls": walls}

    def in_words(self, map: Map) -> str:
        return "Add a door" if self.door else self.caption


class EraseWall(Drawing):
    """Erase the door, or the straight piece of wall, that is nearest to a point."""

    slug = "erase_wall"
    caption = "Erase a wall"

    at: Point
    # In pixels.
    within: Length = 20

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        segments = (
            (distance_to_segment(self.at, *ends), place, index)
            for place, wall in enumerate(map.walls)
            for index, ends in enumerate(pairwise(wall.points))
        )
        nearest = min(segments, default=None)
        if nearest is None or nearest[0] > self.within:
            raise Refusal("not_found", "There is no wall there.")
        _, place, index = nearest
        wall = map.walls[place]
        left = _pieces(table, wall, wall.points[: index + 1], wall.points[index + 1 :])
        return {"walls": (*map.walls[:place], *left, *map.walls[place + 1 :])}


def _door(map: Map, id: str) -> Wall:
    wall: Wall | None = map.by_id("walls").get(id)
    if wall is None or not wall.door:
        raise Refusal("not_found", "There is no such door on the map.")
    return wall


def _with(map: Map, door: Wall) -> tuple[Wall, ...]:
    return tuple(door if wall.id == door.id else wall for wall in map.walls)


class ChangeDoor(Drawing):
    """Lock or unlock a door, or make it secret or plain."""

    slug = "change_door"
    caption = "Change a door"

    door: Id
    locked: bool | None = None
    secret: bool | None = None

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        changes = self.model_dump(include={"locked", "secret"}, exclude_none=True)
        return {"walls": _with(map, _door(map, self.door).but(**changes))}


class SetDoor(Move):
    """Open or shut a door. A player needs a token beside it, and cannot open one that is locked."""

    slug = "set_door"
    caption = "Open or shut a door"

    door: Id
    open: bool
    # By default, the scene in play.
    scene: Id | None = None

    def play(self, table: Table) -> None:
        map = map_of(table, table.find(Scene, self.scene or table.state.scene.id))
        if table.seat.is_gm:
            table.put(map.but(walls=_with(map, _door(map, self.door).but(open=self.open))))
            table.note("Open a door." if self.open else "Shut a door.", to=GMS)
            return
        opener = self._opener(table, map, _door(map.for_viewer(()), self.door))
        door = _door(map, self.door)
        if door.open == self.open:
            return
        if door.locked and self.open:
            raise Refusal("locked", "That door is locked.")
        # A door that a player has used is no longer a secret.
        table.put(map.but(walls=_with(map, door.but(open=self.open, secret=False))))
        table.tell(f"{opener.name} {'opens' if self.open else 'shuts'} a door.", to=EVERYONE, about=[opener])

    def _opener(self, table: Table, map: Map, door: Wall) -> Character:
        candidates = [table.character] if table.character else table.state.present(Character)
        for character in candidates:
            at = map.seen_at(character.id)
            if at and character.editable_by(table.seat) and _is_beside(map, character, at, door):
                return character
        raise Refusal("out_of_reach", "Move your token next to the door first.")


def _is_beside(map: Map, character: Character, at: Point, door: Wall) -> bool:
    start, end = door.points[0], door.points[-1]
    if distance_to_segment(at, start, end) > DOOR_REACH * map.square + map.bulk_of(character.id):
        return False
    # Just short of the door, and clear of its frame.
    handle = in_between(at, start, end, map.square / 4)
    return map.is_clear(at, in_between(handle, handle, at, 2))


class SetSight(Drawing):
    """Say whether the party's own sight uncovers the map. A `range` in the map's unit is darkness."""

    slug = "set_sight"
    caption = "Sight"

    automatic: Annotated[
        bool,
        Edit(
            "The party’s sight uncovers the map",
            help="Without it, players see everything that you have not covered with fog.",
        ),
    ]
    # Left out, it stays as it is. 0 is no limit.
    range: Annotated[
        Annotated[float, Field(ge=0, le=100_000)] | None,
        Edit("How far they see", help="For darkness, in the map’s unit. 0 for no limit."),
    ] = None

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        reach: SightRange | None = map.sight_range if self.range is None else (self.range or None)
        return {"sight": self.automatic, "sight_range": reach}

    def in_words(self, map: Map) -> str:
        return f"Sight is {'on' if self.automatic else 'off'}"
