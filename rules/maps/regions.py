"""Regions and lines of any shape. They are kept as well-known text (WKT), in whole pixels."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import AfterValidator

from rules.maps.geometry import LONGEST_SIDE, Box, Point, box_between
from rules.maps.libraries import shapely

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from shapely.geometry.base import BaseGeometry

_RUN_OF_POINTS = re.compile(r"\(([^()]+)\)")
_SPELLING = re.compile(r"(MULTI)?(POLYGON|LINESTRING) \([\d (),]+\)")


@lru_cache(maxsize=512)
def shape(text: str) -> "BaseGeometry":
    """Threads share the result, so it must never be prepared."""
    return shapely.from_wkt(text, on_invalid="ignore") or shapely.Polygon()


@lru_cache(maxsize=256)
def _checked(text: str, dimensions: int) -> str:
    if not text:
        return text
    read = shape(text if _SPELLING.fullmatch(text) else "")
    if read.is_empty or shapely.get_dimensions(read) != dimensions:
        raise ValueError("is not a shape that a map can hold")
    if not read.is_valid or max(read.bounds) > LONGEST_SIDE:
        raise ValueError("crosses itself, or lies off the map")
    return text


# The empty text is nothing at all.
Region = Annotated[str, AfterValidator(lambda text: _checked(text, 2))]
Lines = Annotated[str, AfterValidator(lambda text: _checked(text, 1))]


def _text(geometry: "BaseGeometry") -> str:
    """Always from the same corner, so that it says nothing of the order in which things were drawn."""
    if geometry.is_empty:
        return ""
    return shapely.to_wkt(geometry.normalize(), rounding_precision=0).replace("-0", "0")


def _only(geometry: "BaseGeometry", dimensions: int) -> "list[BaseGeometry]":
    """Where two shapes only touch, their overlap has stray lines and points."""
    parts = shapely.get_parts(geometry)
    return list(parts[shapely.get_dimensions(parts) == dimensions])


def region_of(geometry: "BaseGeometry") -> str:
    if geometry.geom_type not in ("Polygon", "MultiPolygon"):
        geometry = shapely.union_all(_only(geometry, 2))
    rounded = shapely.set_precision(geometry, 1, mode="pointwise")
    # The careful way is slower, and is needed only where rounding makes two edges meet.
    if not rounded.is_valid:
        rounded = shapely.set_precision(geometry, 1)
    # Spare corners would show where rooms were joined.
    return _text(rounded.simplify(0, preserve_topology=False))


def roughly(geometry: "BaseGeometry") -> str:
    """For drawing. Its edges may touch, so it is never stored or combined."""
    return _text(shapely.set_precision(geometry, 1, mode="pointwise"))


def mended(polygon: "BaseGeometry") -> "BaseGeometry":
    """An outline that crosses itself still encloses something."""
    return (
        polygon if polygon.is_valid else shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    )


def lines_of(geometry: "BaseGeometry") -> str:
    rounded = shapely.set_precision(_only(geometry, 1), 1, mode="pointwise")
    lines = rounded[shapely.length(rounded) > 0]
    return _text(together(lines)) if len(lines) else ""


def together(lines: "NDArray[Any]") -> "BaseGeometry":
    return cast("BaseGeometry", shapely.multilinestrings(lines))


def rectangle(box: Box) -> "BaseGeometry":
    return shapely.box(box.x, box.y, box.right, box.bottom)


def line_through(points: Sequence[Point]) -> "BaseGeometry":
    places = [(point.x, point.y) for point in points]
    return shapely.LineString(places) if len(set(places)) > 1 else shapely.Point(places[0])


def polygon_around(points: Sequence[Point]) -> "BaseGeometry":
    return mended(shapely.Polygon([(point.x, point.y) for point in points]))


@lru_cache(maxsize=256)
def union(regions: tuple[str, ...]) -> "BaseGeometry":
    return shapely.union_all([shape(region) for region in regions])


@lru_cache(maxsize=1024)
def holds(region: str, x: int, y: int) -> bool:
    return bool(region) and shape(region).intersects(shapely.Point(x, y))


def box_around(regions: Iterable[str]) -> Box | None:
    shapes = [shape(region) for region in regions if region]
    return box_between(*(round(edge) for edge in shapely.total_bounds(shapes))) if shapes else None


def stretched(text: str, across: float, down: float) -> "BaseGeometry":
    return shapely.transform(shape(text), lambda points: points * (across, down))


def runs(text: str) -> list[str]:
    """Each line, or each ring of a region."""
    return _RUN_OF_POINTS.findall(text)


def places_in(run: str) -> list[tuple[int, int]]:
    return [(int(x), int(y)) for x, y in (pair.split() for pair in run.split(","))]


def svg_path(text: str) -> str:
    """A region's holes need the even-odd rule."""
    return "".join(f"M{run}" for run in runs(text)).replace(",", "")
