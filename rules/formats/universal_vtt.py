"""Universal VTT files (.dd2vtt, .df2vtt and .uvtt): a picture with its scale, walls and doors."""

import json
from base64 import b64decode
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.maps import regions
from rules.maps.geometry import Point
from rules.maps.libraries import shapely
from rules.maps.walls import MOST_SEGMENTS
from rules.values.model import Value
from rules.values.refusal import Refusal
from rules.values.words import clipped

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
# Each becomes an object in memory. The picture is one value, and has none of the marks that are counted.
MOST_VALUES = 600_000
# In pixels. Curves and furniture come as hundreds of tiny pieces, and are smoothed until they fit.
_TOLERANCES = (1, 2, 4, 8)
# The share by which the picture's shape may differ from the map's.
_SAME_SHAPE = 0.02


class PlannedWall(Value):
    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=MOST_SEGMENTS + 1)]
    door: bool = False
    open: bool = False


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Place(_Part):
    """In squares."""

    x: Annotated[float, Field(ge=-1e6, le=1e6)]
    y: Annotated[float, Field(ge=-1e6, le=1e6)]


class _Extent(_Part):
    x: Annotated[float, Field(ge=1, le=1_000)]
    y: Annotated[float, Field(ge=1, le=1_000)]


class _Resolution(_Part):
    map_size: _Extent
    map_origin: _Place = _Place(x=0, y=0)


class _Portal(_Part):
    bounds: tuple[_Place, _Place]
    closed: bool = True


class VttFile(_Part):
    resolution: _Resolution
    image: str = Field(min_length=1, repr=False)
    line_of_sight: list[list[_Place]] | None = None
    objects_line_of_sight: list[list[_Place]] | None = None
    portals: list[_Portal] | None = None

    def picture(self) -> bytes:
        try:
            # Some programs write a data URL.
            return b64decode(self.image.rpartition(",")[2])
        except ValueError:
            raise Refusal("not_a_picture", "The picture in that map file is damaged or incomplete.") from None

    def square(self, width: int, height: int) -> float:
        """Its side, on the picture at the size that it was stored in."""
        size = self.resolution.map_size
        if abs(width / size.x / (height / size.y) - 1) > _SAME_SHAPE:
            raise Refusal(
                "invalid",
                f"That file says it is {size.x:g} by {size.y:g} squares, but its picture has another shape.",
            )
        return width / size.x

    def walls(self, width: int, height: int) -> list[PlannedWall]:
        doors = [
            PlannedWall(points=(points[0], points[-1]), door=True, open=not portal.closed)
            for portal in self.portals or ()
            for points in self._lines(portal.bounds, width, height, 0)
        ]
        lines = [*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())]
        for tolerance in _TOLERANCES:
            runs = [points for line in lines for points in self._lines(line, width, height, tolerance)]
            if (count := len(doors) + sum(len(points) - 1 for points in runs)) <= MOST_SEGMENTS:
                return [*(PlannedWall(points=points) for points in runs), *doors]
        raise Refusal(
            "limit",
            f"That map has {count:,} straight pieces of wall, and the limit is {MOST_SEGMENTS:,}. "
            "Export it again with fewer objects that block light.",
        )

    def _lines(
        self, line: Sequence[_Place], width: int, height: int, tolerance: int
    ) -> Iterator[tuple[Point, ...]]:
        """In pixels, and without what lies off the picture."""
        origin, size = self.resolution.map_origin, self.resolution.map_size
        places = [((at.x - origin.x) * width / size.x, (at.y - origin.y) * height / size.y) for at in line]
        if len(set(places)) < 2:
            return
        # A wall along the very edge is still on the map.
        inside = shapely.clip_by_rect(shapely.LineString(places), -0.4, -0.4, width + 0.4, height + 0.4)
        for run in regions.runs(regions.lines_of(inside.simplify(tolerance))):
            yield tuple(Point(x=x, y=y) for x, y in regions.places_in(run))


def is_one(name: str, content: bytes) -> bool:
    """A browser or a chat program may have changed its name. No picture starts with a brace."""
    return name.lower().endswith((*SUFFIXES, ".json")) or b"{" in content[:4]


def read(content: bytes) -> VttFile:
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal("limit", f"That map file has over {MOST_VALUES:,} values, which is too many to read.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f", at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        sentence = f"That map file is damaged or incomplete: it is not whole JSON{where}."
        raise Refusal("malformed", sentence) from None
    if not isinstance(data, dict) or "resolution" not in data:
        raise Refusal("malformed", "That is not a Universal VTT file: it has no “resolution”.")
    if not data.get("image"):
        raise Refusal("malformed", "That map file has no picture in it. Export it again with its image.")
    try:
        return VttFile.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = clipped(".".join(map(str, first["loc"])), 60)
        raise Refusal(
            "malformed", f"That map file is damaged at “{field}”: {first['msg'].lower()}."
        ) from None
