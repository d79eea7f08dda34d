"""Regions and lines of any shape. They are kept as well-known text (WKT), in whole pixels."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from rules.maps.geometry import LONGEST_SIDE, Box, Point, box_between
from rules.maps.libraries import shapely

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_RUN_OF_POINTS = re.compile(r"\(([^()]+)\)")
_SPELLING = re.compile(r"(MULTI)?(POLYGON|LINESTRING) \([\d (),]+\)")


@lru_cache(maxsize=512)
def shape(text: str) -> "BaseGeometry":
    """Threads share the result, so it must never be prepared."""
    return shapely.from_wkt(text) if text else shapely.Polygon()


def _checked(text: str, dimensions: int) -> str:
    if not text:
        return text
    read = shapely.from_wkt(text, on_invalid="ignore") if _SPELLING.fullmatch(text) else None
    if read is None or shapely.get_dimensions(read) != dimensions:
        raise ValueError("is not a shape that a map can hold")
    if not read.is_valid or max(read.bounds) > LONGEST_SIDE:
        raise ValueError("crosses itself, or lies off the map")
    return text


# The empty text is nothing at all.
Region = Annotated[str, AfterValidator(lambda text: _checked(text, 2))]
Lines = Annotated[str, AfterValidator(lambda text: _checked(text, 1))]


def _text(geometry: "BaseGeometry") -> str:
    return "" if geometry.is_empty else shapely.to_wkt(geometry, rounding_precision=0).replace("-0", "0")


def _only(geometry: "BaseGeometry", dimensions: int) -> "list[BaseGeometry]":
    """Where two shapes only touch, their overlap has stray lines and points."""
    parts = shapely.get_parts(geometry)
    return list(parts[shapely.get_dimensions(parts) == dimensions])


def region_of(geometry: "BaseGeometry") -> str:
    if geometry.geom_type not in ("Polygon", "MultiPolygon"):
        geometry = shapely.union_all(_only(geometry, 2))
    # Spare corners would show where rooms were joined.
    return _text(shapely.simplify(shapely.set_precision(geometry, 1), 0))


def lines_of(geometry: "BaseGeometry") -> str:
    rounded = shapely.set_precision(_only(geometry, 1), 1, mode="pointwise")
    return _text(shapely.MultiLineString([line for line in rounded if line.length]))


def rectangle(box: Box) -> "BaseGeometry":
    return shapely.box(box.x, box.y, box.right, box.bottom)


def line_through(points: Sequence[Point]) -> "BaseGeometry":
    places = [(point.x, point.y) for point in points]
    return shapely.LineString(places) if len(set(places)) > 1 else shapely.Point(places[0])


def polygon_around(points: Sequence[Point]) -> "BaseGeometry":
    """An outline that crosses itself still encloses something."""
    outline = shapely.Polygon([(point.x, point.y) for point in points])
    return shapely.make_valid(outline, method="structure", keep_collapsed=False)


def union(regions: Iterable[str]) -> "BaseGeometry":
    return shapely.union_all([shape(region) for region in regions])


@lru_cache(maxsize=1024)
def holds(region: str, x: int, y: int) -> bool:
    return bool(region) and shape(region).intersects(shapely.Point(x, y))


def box_around(regions: Iterable[str]) -> Box | None:
    shapes = [shape(region) for region in regions if region]
    return box_between(*(round(edge) for edge in shapely.total_bounds(shapes))) if shapes else None


def stretched(text: str, across: float, down: float) -> "BaseGeometry":
    return shapely.transform(shape(text), lambda points: points * (across, down))


def runs(text: str) -> list[list[tuple[int, int]]]:
    """The points of each line, or of each ring of a region."""
    pairs = ((pair.split() for pair in run.split(",")) for run in _RUN_OF_POINTS.findall(text))
    return [[(int(x), int(y)) for x, y in run] for run in pairs]


def svg_path(text: str) -> str:
    """A region's holes need the even-odd rule."""
    return "".join(f"M{run}" for run in _RUN_OF_POINTS.findall(text)).replace(",", "")
