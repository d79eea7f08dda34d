"""A scene's map. Positions are in the pixels of its picture, or of the blank grid."""

from collections.abc import Container
from hashlib import blake2b
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from rules.core.documents import Record
from rules.maps.geometry import Box, Length, Point, without
from rules.maps.units import IN_A_SQUARE, METRES_IN, Unit, whole
from rules.values.art import art_file
from rules.values.audience import PUBLIC, Guarded, Seat, Secrecy
from rules.values.model import Id, Value

if TYPE_CHECKING:
    from rules.core.state import State

AreaKind = Literal["light_cover", "heavy_cover", "difficult_terrain"]
MOST_AREAS = 100
MOST_FOG = 400


class Token(Guarded):
    """Where a character stands; `id` is the character's."""

    id: Annotated[Id, PUBLIC]
    at: Annotated[Point, PUBLIC]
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


class Map(Record):
    kind = "map"

    width: Annotated[Length, PUBLIC]
    height: Annotated[Length, PUBLIC]
    unit: Annotated[Unit, PUBLIC] = "metres"
    pixels_per_unit: Annotated[float, Field(ge=0.5), PUBLIC]
    # Whether squares are drawn, and tokens snap to them.
    grid: Annotated[bool, PUBLIC] = True
    picture: str = ""
    # Names the picture with its fog painted out. It is filled in for a player's view and never stored.
    fogged_picture: Annotated[str, PUBLIC] = ""
    tokens: Annotated[tuple[Token, ...], PUBLIC] = ()
    areas: Annotated[tuple[Area, ...], PUBLIC] = ()
    # Where the party arrives, if not at the left edge.
    entrance: Box | None = None
    # Boxes that never overlap.
    fog: Annotated[tuple[Box, ...], PUBLIC] = ()

    @property
    def at_hand(self) -> bool:
        return False

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        return PUBLIC if state.scene.map == self.id else None

    def for_viewer(self, visible: Container[str]) -> Self:
        tokens = (token for token in self.tokens if token.id in visible and not self.in_fog(token.at))
        return self.but(tokens=tuple(tokens), areas=self.areas_in_sight, fogged_picture=self._fogged_name())

    def _fogged_name(self) -> str:
        """It changes with the picture or the fog, so a browser never shows an older copy."""
        # Anyone can fetch a sample's picture whole, so the page only draws the fog over it.
        if art_file(self.picture):
            return self.picture
        digest = blake2b(repr((self.picture, self.width, self.height, self.fog)).encode(), digest_size=12)
        return self.picture and f"{self.picture.partition('/')[0]}/{digest.hexdigest()}"

    @property
    def bounds(self) -> Box:
        return Box(x=0, y=0, width=self.width, height=self.height)

    @property
    def square(self) -> float:
        """The side of a square, in pixels."""
        return self.pixels_per_unit * IN_A_SQUARE[self.unit]

    @property
    def areas_in_sight(self) -> tuple[Area, ...]:
        """Their pieces outside the fog. Rules read only these, so a price gives nothing away."""
        return tuple(area.but(box=box) for area in self.areas for box in without([area.box], self.fog))

    def boxes(self, kind: AreaKind) -> list[Box]:
        return [area.box for area in self.areas_in_sight if area.kind == kind]

    def in_fog(self, point: Point) -> bool:
        return any(box.holds(point) for box in self.fog)

    def place_of(self, id: str | None) -> Point | None:
        token: Token | None = self.by_id("tokens").get(id or "")
        return token.at if token else None

    def seen_at(self, id: str | None) -> Point | None:
        """Nothing is measured to a token in the fog, since the answer would say where it is."""
        place = self.place_of(id)
        return place if place and not self.in_fog(place) else None

    def pixels(self, distance: float, unit: Unit) -> float:
        return distance * METRES_IN[unit] / METRES_IN[self.unit] * self.pixels_per_unit

    def distance(self, start: Point, end: Point, unit: Unit) -> float:
        return start.distance_to(end) / self.pixels(1, unit)

    def between(self, one: str | None, other: str | None, unit: Unit) -> int | None:
        start, end = self.seen_at(one), self.seen_at(other)
        return whole(self.distance(start, end, unit)) if start and end else None

    def moving(self, id: str, to: Point) -> Self:
        return self.but(tokens=tuple(token.but(at=to) if token.id == id else token for token in self.tokens))
