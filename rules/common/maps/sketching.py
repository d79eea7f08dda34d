"""Drawing and writing on a map, and aiming circles and cones."""

from typing import Annotated, Any

from pydantic import Field

from rules.common.maps.drawing import Drawing, map_of, require_on_the_map
from rules.common.targeting import make_known
from rules.core.characters import Character
from rules.core.documents import Scene
from rules.core.maps import Map
from rules.core.moves import Move
from rules.core.table import Table
from rules.maps import regions
from rules.maps.geometry import Length, Point
from rules.maps.sketches import Sketch
from rules.maps.templates import Shape, Template
from rules.values.audience import Audience
from rules.values.model import Edit, Id, Name
from rules.values.refusal import Refusal

MOST_DRAWINGS = 1_000
MOST_DRAWINGS_A_PLAYER = 200
MOST_POINTS = 200
# In characters, which is about ten for each point.
MOST_INK = 500_000
Stroke = Annotated[tuple[Point, ...], Field(min_length=1, max_length=MOST_POINTS)]


class _OnAMap(Move):
    # By default, the scene in play.
    scene: Id | None = None

    def changed(self, table: Table, map: Map) -> Map:
        raise NotImplementedError

    def play(self, table: Table) -> None:
        map = map_of(table, table.find(Scene, self.scene or table.state.scene.id))
        table.put(self.changed(table, map))
        table.note(f"{self.caption}.", to=Audience(seats=() if table.seat.is_gm else (table.seat.id,)))


def _with_a_sketch(table: Table, map: Map, *, secret: bool, **content: Any) -> Map:
    seat = None if table.seat.is_gm else table.seat.id
    if seat and not map.players_draw:
        raise Refusal("forbidden", "The GM has not let players draw on this map.")
    if seat and secret:
        raise Refusal("forbidden", "Only a GM can draw in secret.")
    if seat and sum(sketch.seat == seat for sketch in map.drawings) >= MOST_DRAWINGS_A_PLAYER:
        raise Refusal(
            "limit", f"A player has a limit of {MOST_DRAWINGS_A_PLAYER} drawings. Erase some first."
        )
    if len(map.drawings) >= MOST_DRAWINGS or sum(len(sketch.lines) for sketch in map.drawings) > MOST_INK:
        raise Refusal("limit", f"A map has a limit of {MOST_DRAWINGS:,} drawings, or fewer if they are long.")
    sketch = Sketch(id=table.new_id(), seat=seat, colour=table.seat.colour_name, secret=secret, **content)
    return map.but(drawings=(*map.drawings, sketch))


class DrawLine(_OnAMap):
    """Draw a line through the `points`. A `secret` one is for GMs only."""

    slug = "draw_line"
    caption = "Draw on the map"

    points: Stroke
    secret: bool = False

    def changed(self, table: Table, map: Map) -> Map:
        require_on_the_map(map, *self.points)
        if not (lines := regions.lines_of(regions.line_through(self.points))):
            raise Refusal("invalid", "A line needs two different points.", field="points")
        return _with_a_sketch(table, map, secret=self.secret, lines=lines)


class WriteOnMap(_OnAMap):
    """Write a few words `at` a place. `secret` ones are for GMs only."""

    slug = "write_on_map"
    caption = "Write on the map"

    at: Point
    text: Annotated[Name, Edit("Words")]
    secret: bool = False

    def changed(self, table: Table, map: Map) -> Map:
        require_on_the_map(map, self.at)
        return _with_a_sketch(table, map, secret=self.secret, text=self.text, at=self.at)


class EraseDrawings(_OnAMap):
    """Erase the drawings along some `points`, or without any, all of them. A player erases only their own."""

    slug = "erase_drawings"
    caption = "Erase drawings"

    points: Stroke | None = None
    # In pixels.
    within: Length = 12

    def _touches(self, map: Map, sketch: Sketch) -> bool:
        if self.points is None:
            return True
        return regions.line_through(self.points).distance(sketch.outline(map.square)) <= self.within

    def changed(self, table: Table, map: Map) -> Map:
        own = (sketch for sketch in map.drawings if table.seat.is_gm or sketch.seat == table.seat.id)
        if not (erased := {sketch.id for sketch in own if self._touches(map, sketch)}):
            whose = "" if table.seat.is_gm else " of yours"
            raise Refusal("not_found", f"There is no drawing{whose} to erase.")
        return map.but(drawings=tuple(sketch for sketch in map.drawings if sketch.id not in erased))


class LetPlayersDraw(Drawing):
    """Say whether players may draw and write on the map."""

    slug = "let_players_draw"
    caption = "Let players draw"

    allowed: bool

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        return {"players_draw": self.allowed}

    def in_words(self, map: Map) -> str:
        return self.caption if self.allowed else "Stop players drawing"


class PlaceTemplate(_OnAMap):
    """Aim a circle or a cone from its `origin` to a point on its `edge`, in place of the last one."""

    slug = "place_template"
    caption = "Aim a shape"

    shape: Shape
    origin: Point
    edge: Point

    def changed(self, table: Table, map: Map) -> Map:
        require_on_the_map(map, self.origin, self.edge)
        if self.origin == self.edge:
            raise Refusal("invalid", "A shape needs some size.", field="edge")
        actor = table.character
        if actor and not (map.place_of(actor.id) if table.seat.is_gm else map.seen_at(actor.id)):
            raise Refusal("no_token", f"{actor.name} is not in sight on this map.")
        if not (table.seat.is_gm or map.is_known(self.origin)):
            raise Refusal("in_fog", "The party has not seen that place.")
        template = Template(
            id=actor.id if actor else table.seat.id,
            character=actor.id if actor else None,
            by_gm=table.seat.is_gm,
            colour=table.seat.colour_name,
            **self.model_dump(exclude={"scene"}),
        )
        if actor and not table.seat.is_gm:
            # To aim at someone is to size them up.
            caught = (table.state.get(Character, id) for id in map.caught_by(template) if map.seen_at(id))
            make_known(table, *(one for one in caught if one and not one.is_hidden))
        others = (each for each in map.templates if each.id != template.id)
        return map.but(templates=(*others, template))


class RemoveTemplates(_OnAMap):
    """Take one's own circles and cones off the map. A GM takes everyone's."""

    slug = "remove_templates"
    caption = "Clear the shapes"

    def changed(self, table: Table, map: Map) -> Map:
        def is_own(template: Template) -> bool:
            character = table.state.get(Character, template.character)
            plays = character is not None and character.editable_by(table.seat) and not template.by_gm
            return table.seat.is_gm or plays or template.id == table.seat.id

        return map.but(templates=tuple(template for template in map.templates if not is_own(template)))
