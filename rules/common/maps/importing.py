"""Bringing a map from a file in one step."""

from typing import Annotated

from pydantic import Field

from rules.common.maps.drawing import SMALLEST_SQUARE, blank_map, require_on_the_map, with_grid, with_picture
from rules.common.maps.walls import require_room_for
from rules.common.pictures import PictureName
from rules.common.scenes import Staging
from rules.core.characters import Pc
from rules.core.maps import Map
from rules.core.table import Table
from rules.formats.universal_vtt import PlannedWall
from rules.maps.geometry import LONGEST_SIDE, Length, Point
from rules.maps.walls import MOST_SEGMENTS, Wall
from rules.values.audience import GMS
from rules.values.refusal import Refusal


class ImportMap(Staging):
    """Make an uploaded picture a scene's map. Its `walls` replace any others, and turn sight on."""

    slug = "import_map"
    caption = "Bring a map"

    picture: PictureName
    width: Length
    height: Length
    # The side of a square in pixels, if the file says.
    square: Annotated[float, Field(ge=SMALLEST_SQUARE, le=LONGEST_SIDE)] | None = None
    walls: Annotated[tuple[PlannedWall, ...], Field(max_length=MOST_SEGMENTS)] = ()
    fogged: bool = False

    def play(self, table: Table) -> None:
        scene = self.staged(table)
        earlier = table.state.get(Map, scene.map)
        map = earlier or blank_map(table, table.game.ground.unit, 16, 10)
        map = map.but(**with_picture(map, self.picture, self.width, self.height))
        if self.square:
            map = map.but(**with_grid(map, self.square, Point(x=0, y=0)))
        if self.fogged:
            map = map.but(fog=(map.bounds,), covered="")
        if self.walls:
            map = self._walled(table, map)
        if self.walls or (self.fogged and map.sight):
            # The party sees nothing until the GM has said where it stands.
            tokens = tuple(token.but(unplaced=bool(table.state.get(Pc, token.id))) for token in map.tokens)
            map = map.but(entrance=None, tokens=tokens)
        table.put(map, scene := scene.but(map=map.id))
        if earlier:
            table.note(f"{self.caption}.", to=GMS)
        else:
            table.tell(f"{scene.name} has a map.", about=[scene])

    def _walled(self, table: Table, map: Map) -> Map:
        require_on_the_map(map, *(point for wall in self.walls for point in wall.points))
        if any(wall.door and len(wall.points) > 2 for wall in self.walls):
            raise Refusal("invalid", "A door runs between two points.", field="walls")
        # One command can draw only so many ids.
        stem = table.new_id()
        walls = tuple(Wall(id=f"{stem}-{n}", **dict(wall)) for n, wall in enumerate(self.walls))
        require_room_for(walls)
        return map.but(walls=walls, sight=True)
