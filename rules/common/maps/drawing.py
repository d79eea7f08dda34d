"""The GM's moves that make a map and draw on it."""

from typing import Annotated, Any

from pydantic import Field

from rules.common.pictures import PictureName
from rules.common.scenes import Staging
from rules.core.documents import Scene
from rules.core.maps import MOST_AREAS, MOST_FOG, Area, AreaKind, Map
from rules.core.table import Table
from rules.maps.geometry import LONGEST_SIDE, Box, Length, box_between, without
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


class AddMap(Staging):
    """Give a scene a blank grid, with a token for everyone in it. A picture can then be laid on it."""

    slug = "add_map"
    caption = "Add a map"

    columns: Annotated[Squares, Edit("Squares across", help="You can lay a picture on it next.")] = 16
    rows: Annotated[Squares, Edit("Squares down")] = 10
    # By default, the game's own.
    unit: Annotated[Unit | None, UNIT] = None
    fogged: Annotated[bool, Edit("Start under fog", help="Players see only what you then uncover.")] = False

    def play(self, table: Table) -> None:
        scene, unit = self.staged(table), self.unit or table.game.ground.unit
        if scene.map:
            raise Refusal("already_there", f"{scene.name} already has a map.")
        map = Map(
            id=table.new_id(),
            width=self.columns * BLANK_SQUARE,
            height=self.rows * BLANK_SQUARE,
            unit=unit,
            pixels_per_unit=BLANK_SQUARE / IN_A_SQUARE[unit],
        )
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

    def play(self, table: Table) -> None:
        map = map_of(table, self.staged(table))
        table.put(map.but(**self.drawn(table, map)))
        table.note(f"{self.caption}.", to=GMS)


class SetMapPicture(Drawing):
    """Lay an uploaded picture of that size on the map. Tokens, areas and fog stretch to fit it."""

    slug = "set_map_picture"
    caption = "Change the map’s picture"

    picture: PictureName
    width: Length
    height: Length

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        across, down = self.width / map.width, self.height / map.height
        bounds = Box(x=0, y=0, width=self.width, height=self.height)

        def stretched(box: Box) -> Box | None:
            edges = box.x * across, box.y * down, box.right * across, box.bottom * down
            return box_between(*(round(edge) for edge in edges))

        return {
            **self.model_dump(exclude={"scene"}),
            "pixels_per_unit": max(map.pixels_per_unit * across, SMALLEST_SQUARE / IN_A_SQUARE[map.unit]),
            "grid": False,
            "entrance": None,
            "tokens": tuple(t.but(at=bounds.nearest(t.at.x * across, t.at.y * down)) for t in map.tokens),
            "areas": tuple(area.but(box=box) for area in map.areas if (box := stretched(area.box))),
            "fog": tuple(filter(None, (stretched(box) for box in map.fog))),
        }


class SetMapScale(Drawing):
    """Say that so many `pixels` of the map are that `distance`."""

    slug = "set_map_scale"
    caption = "Set the scale"

    pixels: Annotated[float, Field(ge=1, le=2 * LONGEST_SIDE)]
    distance: Annotated[float, Field(ge=0.01, le=100_000), Edit("That line is")]
    unit: Annotated[Unit, Edit("Unit")] = "metres"

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        scale = self.pixels / self.distance
        if not SMALLEST_SQUARE <= scale * IN_A_SQUARE[self.unit] <= max(map.width, map.height):
            raise Refusal(
                "invalid",
                f"That would make a square smaller than {SMALLEST_SQUARE} pixels, or larger than the map.",
                field="distance",
            )
        return {"pixels_per_unit": scale, "unit": self.unit}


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
        box = _on_the_map(self.box or map.bounds, map)
        fog = (*without(map.fog, [box]), *([box] if self.fogged else []))
        if len(fog) > MOST_FOG:
            raise Refusal("limit", f"The fog is in over {MOST_FOG} pieces. Cover or uncover a larger part.")
        return {"fog": fog}
