"""The GM's moves that make a map and draw on it."""

from typing import Annotated, Any

from pydantic import Field

from rules.common.maps import fog
from rules.common.maps.stretching import stretched
from rules.common.pictures import PictureName
from rules.common.scenes import Staging
from rules.core.documents import Scene
from rules.core.maps import MOST_AREAS, Area, AreaKind, Map
from rules.core.table import Table
from rules.maps.geometry import LONGEST_SIDE, Box, Length, Point
from rules.maps.units import IN_A_SQUARE, Unit
from rules.values.audience import GMS
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal

BLANK_SQUARE = 60
SMALLEST_SQUARE = 4
Squares = Annotated[int, Field(ge=2, le=LONGEST_SIDE // BLANK_SQUARE)]
UNIT = Edit(
    "A square is", choices=lambda view: [("metres", "1 metre"), ("inches", "1 inch"), ("feet", "5 feet")]
)


def map_of(table: Table, scene: Scene) -> Map:
    if found := table.state.get(Map, scene.map):
        return found
    raise Refusal("no_map", f"{scene.name} has no map.")


def blank_map(table: Table, unit: Unit, columns: int, rows: int) -> Map:
    return Map(
        id=table.new_id(),
        width=columns * BLANK_SQUARE,
        height=rows * BLANK_SQUARE,
        unit=unit,
        pixels_per_unit=BLANK_SQUARE / IN_A_SQUARE[unit],
    )


def with_picture(map: Map, picture: str, width: int, height: int) -> dict[str, Any]:
    """The fields that change. The grid goes, since the picture's own squares may be of any size."""
    scale = max(map.pixels_per_unit * width / map.width, SMALLEST_SQUARE / IN_A_SQUARE[map.unit])
    return {**stretched(map, width, height), "picture": picture, "pixels_per_unit": scale, "grid": False}


def with_grid(map: Map, side: float, origin: Point) -> dict[str, Any]:
    """The fields that change. Tokens go to the middles of the new squares, unless a wall is in the way."""
    grid = {"pixels_per_unit": side / IN_A_SQUARE[map.unit], "grid_origin": origin, "grid": True}
    lined = map.but(**grid)
    middles = ((token, lined.middle_of_square(token.at)) for token in map.tokens)
    tokens = (one.but(at=at) if one.size % 2 and map.can_step(one.at, at) else one for one, at in middles)
    return {**grid, "tokens": tuple(tokens)}


def require_inside(map: Map, *points: Point) -> None:
    """For a token, which cannot stand on the right or the bottom edge."""
    if not all(map.bounds.holds(point) for point in points):
        raise Refusal("off_the_map", "That is off the map.")


def require_on_the_map(map: Map, *points: Point) -> None:
    """Its right and bottom edges count."""
    if any(point.x > map.width or point.y > map.height for point in points):
        raise Refusal("off_the_map", "That is off the map.")


class AddMap(Staging):
    """Give a scene a blank grid, with a token for everyone in it. A picture can then be laid on it."""

    slug = "add_map"
    caption = "Add a map"

    columns: Annotated[Squares, Edit("Squares across")] = 16
    rows: Annotated[Squares, Edit("Squares down")] = 10
    # By default, the game's own.
    unit: Annotated[Unit | None, UNIT] = None
    fogged: Annotated[bool, Edit("Start under fog", help="Players see only what you then uncover.")] = False

    def play(self, table: Table) -> None:
        scene, unit = self.staged(table), self.unit or table.game.ground.unit
        if scene.map:
            raise Refusal("already_there", f"{scene.name} already has a map.")
        map = blank_map(table, unit, self.columns, self.rows)
        table.put(map.but(fog=(map.bounds,) if self.fogged else ()), scene := scene.but(map=map.id))
        table.tell(f"{scene.name} has a map.", about=[scene])


class RemoveMap(Staging):
    """Take a scene's map away. NPCs that its fog hid stay hidden."""

    slug = "remove_map"
    caption = "Remove the map"

    def play(self, table: Table) -> None:
        table.remove(map_of(table, scene := self.staged(table)))
        table.put(scene.but(map=None))
        table.tell(f"{scene.name} no longer has a map.", about=[scene])


class Drawing(Staging):
    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        """The map's fields that change."""
        raise NotImplementedError

    def in_words(self, map: Map) -> str:
        """What Undo calls it."""
        return self.caption

    def play(self, table: Table) -> None:
        map = map_of(table, self.staged(table))
        table.put(map.but(**self.drawn(table, map)))
        table.note(f"{self.in_words(map)}.", to=GMS)


class SetMapPicture(Drawing):
    """Lay an uploaded picture of that size on the map. Whatever is on the map stretches to fit it."""

    slug = "set_map_picture"
    caption = "Change the map’s picture"

    picture: PictureName
    width: Length
    height: Length

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        return with_picture(map, self.picture, self.width, self.height)


class SetMapScale(Drawing):
    """Say that so many `pixels` of the map are that `distance`."""

    slug = "set_map_scale"
    caption = "Set the scale"

    pixels: Annotated[float, Field(ge=1, le=2 * LONGEST_SIDE)]
    distance: Annotated[float, Field(ge=0.01, le=100_000), Edit("That line is")]
    unit: Annotated[Unit, Edit("Unit")] = "metres"

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        scale = self.pixels / self.distance
        _require_a_usable_square(map, scale * IN_A_SQUARE[self.unit], "distance")
        return {"pixels_per_unit": scale, "unit": self.unit}


def _require_a_usable_square(map: Map, side: float, field: str) -> None:
    if not SMALLEST_SQUARE <= side <= max(map.width, map.height):
        raise Refusal(
            "invalid",
            f"That would make a square smaller than {SMALLEST_SQUARE} pixels, or larger than the map.",
            field=field,
        )


class AlignMapGrid(Drawing):
    """Line the grid up with a picture's own, given a `box` around whole `squares` of it."""

    slug = "align_map_grid"
    caption = "Line up the grid"

    box: Box
    squares: Annotated[
        int,
        Field(ge=1, le=1_000),
        Edit("Squares across that box", presets=("1", "2", "3", "4", "5", "10"), suggests=3),
    ]

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        box = _on_the_map(self.box, map)
        # The height is measured too, if it spans any rows, which halves the error of an unsteady hand.
        rows = round(box.height * self.squares / box.width)
        side = (box.width + (box.height if rows else 0)) / (self.squares + rows)
        _require_a_usable_square(map, side, "squares")
        return with_grid(map, side, box.corner)


class SetMapGrid(Drawing):
    """Draw squares that tokens snap to, or stop."""

    slug = "set_map_grid"
    caption = "Show or hide the grid"

    grid: bool

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        return {"grid": self.grid}


def _on_the_map(box: Box, map: Map) -> Box:
    if inside := box.overlap(map.bounds):
        return inside
    raise Refusal("off_the_map", "That is off the map.")


class MarkArea(Drawing):
    """Mark a box on the map as cover or difficult terrain."""

    slug = "mark_area"
    caption = "Mark an area"

    kind: AreaKind
    box: Box

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        if len(map.areas) >= MOST_AREAS:
            raise Refusal("limit", f"A map has a limit of {MOST_AREAS} areas. Erase one first.")
        return {
            "areas": (*map.areas, Area(id=table.new_id(), kind=self.kind, box=_on_the_map(self.box, map)))
        }


class EraseArea(Drawing):
    """Take a marked area off the map."""

    slug = "erase_area"
    caption = "Erase an area"

    area: Id

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        if not any(area.id == self.area for area in map.areas):
            raise Refusal("not_found", "That area is no longer on the map.")
        return {"areas": tuple(area for area in map.areas if area.id != self.area)}


class SetFog(Drawing):
    """Cover a box with fog, or uncover it. Without a `box`, the whole map."""

    slug = "set_fog"
    caption = "Change the fog"

    fogged: bool
    box: Box | None = None

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        return fog.with_box(map, _on_the_map(self.box or map.bounds, map), fogged=self.fogged)
