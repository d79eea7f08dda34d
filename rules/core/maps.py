"""A scene's map. Positions are in the pixels of its picture, or of the blank grid."""

from collections.abc import Container, Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field

from rules.core.documents import Record
from rules.core.party_map import Tile, explored_after_an_undo, fields_for_the_party
from rules.core.past import Change
from rules.maps import regions, sight, tiles
from rules.maps.geometry import Box, Length, Point, without
from rules.maps.regions import Region
from rules.maps.rooms import Room
from rules.maps.sight import Eye, Segments
from rules.maps.sketches import Sketch
from rules.maps.templates import Template
from rules.maps.tiles import Explored, Known, Size
from rules.maps.units import IN_A_SQUARE, METRES_IN, Unit, whole
from rules.maps.walls import Remembered, Wall, floorplan
from rules.values.audience import PUBLIC, Guarded, Seat, Secrecy
from rules.values.model import Id, Value

if TYPE_CHECKING:
    from rules.core.state import State

AreaKind = Literal["light_cover", "heavy_cover", "difficult_terrain"]
MOST_AREAS = 100
MOST_FOG = 400
TokenSize = Annotated[int, Field(ge=1, le=6)]
SightRange = Annotated[float, Field(gt=0, le=100_000)]


class Token(Guarded):
    """Where a character stands; `id` is the character's."""

    id: Annotated[Id, PUBLIC]
    at: Annotated[Point, PUBLIC]
    # In squares across.
    size: Annotated[TokenSize, PUBLIC] = 1
    # A hero whom nobody has placed on a walled picture sees nothing, since they may be in any room.
    unplaced: bool = False
    # Whether it was in the fog after the last move, and whether that is why its NPC is hidden.
    fogged: bool = False
    hidden_by_fog: bool = False


class Area(Value):
    id: Id
    kind: AreaKind
    box: Box

    @property
    def label(self) -> str:
        return self.kind.replace("_", " ").capitalize()


class Watcher(Value):
    """A PC whose sight uncovers the map."""

    id: Id
    # How far they see in the dark, in the map's unit, if a rule of the game says.
    range: Annotated[float, Field(ge=0)] = 0


class Map(Record):
    kind = "map"
    # It has room for the most walls, rooms, drawings and explored tiles at once.
    largest = 6_000_000
    incidental = frozenset({"watchers", "explored", "remembered"})

    width: Annotated[Length, PUBLIC]
    height: Annotated[Length, PUBLIC]
    unit: Annotated[Unit, PUBLIC] = "metres"
    pixels_per_unit: Annotated[float, Field(ge=0.5), PUBLIC]
    # Whether squares are drawn, and tokens snap to them.
    grid: Annotated[bool, PUBLIC] = True
    # A corner of a square.
    grid_origin: Annotated[Point, PUBLIC] = Point(x=0, y=0)
    picture: str = ""
    tokens: Annotated[tuple[Token, ...], PUBLIC] = ()
    areas: Annotated[tuple[Area, ...], PUBLIC] = ()
    # Where the party arrives, if not at the left edge.
    entrance: Box | None = None
    # Boxes that never overlap.
    fog: Annotated[tuple[Box, ...], PUBLIC] = ()
    # The rest of the fog, which may have any shape.
    covered: Region = ""
    rooms: tuple[Room, ...] = ()
    walls: Annotated[tuple[Wall, ...], PUBLIC] = ()
    drawings: Annotated[tuple[Sketch, ...], PUBLIC] = ()
    players_draw: Annotated[bool, PUBLIC] = False
    templates: Annotated[tuple[Template, ...], PUBLIC] = ()

    # With it on, what the party sees and has `explored` takes the place of the fog.
    sight: Annotated[bool, PUBLIC] = False
    # In the map's unit.
    sight_range: Annotated[SightRange | None, PUBLIC] = None
    watchers: Annotated[tuple[Watcher, ...], PUBLIC] = ()
    explored: tuple[Explored, ...] = ()
    remembered: tuple[Remembered, ...] = ()

    # The rest are filled in for a player's view, and never stored.
    for_players: Annotated[bool, PUBLIC] = False
    tiles: Annotated[tuple[Tile, ...], PUBLIC] = ()
    # The region that each watcher sees.
    in_view: Annotated[tuple[str, ...], PUBLIC] = ()
    # Names the whole picture with its fog painted out.
    fogged_picture: Annotated[str, PUBLIC] = ""

    @property
    def at_hand(self) -> bool:
        return False

    @property
    def words_to_come(self) -> Iterable[str]:
        return [sketch.text for sketch in self.drawings if not sketch.secret]

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        return PUBLIC if state.scene.map == self.id else None

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(**fields_for_the_party(self, visible))

    def as_json(self) -> str:
        """Its walls are most of it and seldom change, so they are written out once."""
        if not self.walls:
            return super().as_json()
        rest = self.model_dump_json(warnings=False, exclude={"walls"})
        return f'{rest[:-1]},"walls":{floorplan(self.walls, ()).json}}}'

    @classmethod
    def finish_undo(cls, data: dict[str, Any], made: Sequence[Change], missed: Sequence[Change]) -> None:
        data["explored"] = explored_after_an_undo(data, made, missed)

    @property
    def extent(self) -> Size:
        return self.width, self.height

    @property
    def bounds(self) -> Box:
        return Box(x=0, y=0, width=self.width, height=self.height)

    @property
    def square(self) -> float:
        """The side of a square, in pixels."""
        return self.pixels_per_unit * IN_A_SQUARE[self.unit]

    def middle_of_square(self, point: Point) -> Point:
        x, y = (
            origin + ((at - origin) // self.square + 0.5) * self.square
            for at, origin in ((point.x, self.grid_origin.x), (point.y, self.grid_origin.y))
        )
        return self.bounds.nearest(x, y)

    @property
    def known(self) -> Known:
        """What the party knows of each tile."""
        if self.for_players:
            return {tile.id: tile.region for tile in self.tiles}
        if self.sight:
            boxes = tiles.boxes(self.extent)
            return {tile.id: tile.region for tile in self.explored if tile.id in boxes}
        return tiles.outside(self.extent, self.fog, self.covered)

    def is_known(self, point: Point) -> bool:
        """Whether the party sees it, or saw it before."""
        return (self.sight and tiles.holds(self.known, point)) or not self.in_fog(point)

    @property
    def areas_in_sight(self) -> tuple[Area, ...]:
        """Their pieces outside the fog. Rules read only these, so a price gives nothing away."""
        if self.for_players or not self.areas:
            return self.areas
        fog = () if self.sight else self.fog
        pieces = [area.but(box=box) for area in self.areas for box in without([area.box], fog)]
        if not (self.sight or self.covered):
            return tuple(pieces)
        known = self.known
        parts = (tiles.known_part(area.box, tiles.regions_under(known, area.box.edges)) for area in pieces)
        return tuple(area.but(box=box) for area, box in zip(pieces, parts, strict=True) if box)

    def boxes(self, kind: AreaKind) -> list[Box]:
        return [area.box for area in self.areas_in_sight if area.kind == kind]

    @property
    def blocking(self) -> Segments:
        """The walls and the shut doors."""
        return floorplan(self.walls, ()).blocking

    @property
    def knows_sight(self) -> bool:
        """On any other map, who sees whom is the table's call."""
        return bool(self.sight or self.walls)

    def reach_of(self, id: str | None) -> float | None:
        """How many pixels a character sees, if the map is dark."""
        if not (self.sight and self.sight_range):
            return None
        own: Watcher | None = self.by_id("watchers").get(id or "")
        return max(self.sight_range, own.range if own else 0) * self.pixels_per_unit

    @property
    def eyes(self) -> tuple[Eye, ...]:
        places = ((watcher.id, self.place_of(watcher.id)) for watcher in self.watchers)
        return tuple(Eye((at.x, at.y), self.reach_of(id)) for id, at in places if at)

    @property
    def regions_in_view(self) -> tuple[str, ...]:
        """What each watcher sees now."""
        if self.for_players or not self.sight:
            return self.in_view
        return tuple(sight.outlook(self.blocking, self.extent, eye).region for eye in self.eyes)

    def in_fog(self, point: Point) -> bool:
        """Whether the party would not see a token there."""
        if self.for_players and self.sight:
            return not any(regions.holds(region, point.x, point.y) for region in self.in_view)
        if self.sight:
            return self.which_in_fog([point])[0]
        if any(box.holds(point) for box in self.fog):
            return True
        if self.for_players:
            return self.known != tiles.everything(self.extent) and not tiles.holds(self.known, point)
        return bool(self.covered) and regions.holds(self.covered, point.x, point.y)

    def which_in_fog(self, points: Sequence[Point]) -> list[bool]:
        if self.for_players or not self.sight:
            foggy = self.for_players or self.fog or self.covered
            return [self.in_fog(point) for point in points] if foggy else [False] * len(points)
        places = [(point.x, point.y) for point in points]
        unseen = sight.out_of_sight(self.blocking, self.extent, self.eyes, places)
        return [place in unseen for place in places]

    def squares_of(self, id: str | None, at: Point) -> list[Point]:
        """The middle of a token there, and of each square that a large one has on its side of the walls."""
        token: Token | None = self.by_id("tokens").get(id or "")
        if token is None or token.size == 1:
            return [at]
        steps = [(step - (token.size - 1) / 2) * self.square for step in range(token.size)]
        squares = (self.bounds.nearest(at.x + across, at.y + down) for across in steps for down in steps)
        return [at, *(square for square in squares if self.is_clear(at, square))]

    def conceals(self, id: str, point: Point) -> bool:
        """Whether that character would be out of sight there. The party always sees its own watchers."""
        if id in self.by_id("watchers"):
            return False
        return all(self.which_in_fog(self.squares_of(id, point))) if self.sight else self.in_fog(point)

    @property
    def tokens_in_fog(self) -> list[bool]:
        fogged = zip(self.tokens, self.which_in_fog([token.at for token in self.tokens]), strict=True)
        return [hidden and (token.size == 1 or self.conceals(token.id, token.at)) for token, hidden in fogged]

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether no wall or shut door lies between two points."""
        return not self.walls or sight.is_clear(self.blocking, (start.x, start.y), (end.x, end.y))

    def can_step(self, start: Point, end: Point) -> bool:
        """Nobody stops on a wall, since from there they could go on to either side."""
        on_a_wall = self.walls and sight.is_on_a_wall(self.blocking, (end.x, end.y))
        return not on_a_wall and self.is_clear(start, end)

    def sees(self, id: str | None, start: Point, end: Point, other: str | None = None) -> bool:
        """Whether a character at one point would see another point, or any of the `other` token there."""
        reach = self.reach_of(id)
        return any(
            (reach is None or here.distance_to(there) <= reach) and self.is_clear(here, there)
            for here, there in product(self.squares_of(id, start), self.squares_of(other, end))
        )

    def place_of(self, id: str | None) -> Point | None:
        token: Token | None = self.by_id("tokens").get(id or "")
        return token.at if token else None

    def seen_at(self, id: str | None) -> Point | None:
        """Nothing is measured to a token in the fog, since the answer would say where it is."""
        place = self.place_of(id)
        return place if place and (self.for_players or not self.conceals(id or "", place)) else None

    def bulk_of(self, id: str | None) -> float:
        """How many pixels a token reaches beyond one of a single square."""
        token: Token | None = self.by_id("tokens").get(id or "")
        return (token.size - 1) * self.square / 2 if token else 0

    def pixels(self, distance: float, unit: Unit) -> float:
        return distance * METRES_IN[unit] / METRES_IN[self.unit] * self.pixels_per_unit

    def distance(self, start: Point, end: Point, unit: Unit) -> float:
        return start.distance_to(end) / self.pixels(1, unit)

    def gap(self, one: str | None, start: Point, other: str | None, end: Point, unit: Unit) -> int:
        """Between two tokens at those points. A large one counts from its nearest square."""
        apart, bulk = start.distance_to(end), self.bulk_of(one) + self.bulk_of(other)
        if bulk:
            longer = max(abs(end.x - start.x), abs(end.y - start.y))
            apart *= max(0, longer - bulk) / (longer or 1)
        return whole(apart / self.pixels(1, unit))

    def between(self, one: str | None, other: str | None, unit: Unit) -> int | None:
        start, end = self.seen_at(one), self.seen_at(other)
        return self.gap(one, start, other, end, unit) if start and end else None

    def caught_by(self, template: Template) -> tuple[str, ...]:
        """The tokens in it that no wall shields, nearest first. A cone spares the one who aims it."""
        spared = template.character if template.shape == "cone" else None
        caught = [
            token
            for token in self.tokens
            if token.id != spared
            and template.catches(token.at, self.bulk_of(token.id))
            and self.is_clear(template.origin, token.at)
        ]
        return tuple(token.id for token in sorted(caught, key=lambda t: template.origin.distance_to(t.at)))

    def moving(self, id: str, to: Point) -> Self:
        """A template that its character had aimed goes too."""
        tokens = (token.but(at=to, unplaced=False) if token.id == id else token for token in self.tokens)
        if any(template.id == id for template in self.templates):
            return self.but(tokens=tuple(tokens), templates=tuple(t for t in self.templates if t.id != id))
        return self.but(tokens=tuple(tokens))
