"""Points, boxes and straight paths on a plane."""

from collections.abc import Iterable
from math import hypot
from typing import Annotated

from pydantic import Field

from rules.values.model import Value

LONGEST_SIDE = 12_000
Coordinate = Annotated[int, Field(ge=0, le=LONGEST_SIDE)]
Length = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]


class Point(Value):
    x: Coordinate
    y: Coordinate

    def distance_to(self, other: "Point") -> float:
        return hypot(other.x - self.x, other.y - self.y)


class Box(Value):
    """It holds its left and top edges, but not its right and bottom ones, so neighbours never overlap."""

    x: Coordinate
    y: Coordinate
    width: Length
    height: Length

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def corner(self) -> Point:
        return Point(x=self.x, y=self.y)

    @property
    def middle(self) -> Point:
        return self.nearest(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right, self.bottom

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def nearest(self, x: float, y: float) -> Point:
        """The point in the box that is nearest to any other."""
        return Point(
            x=max(self.x, min(self.right - 1, round(x))), y=max(self.y, min(self.bottom - 1, round(y)))
        )

    def overlap(self, other: "Box") -> "Box | None":
        return box_between(
            max(self.x, other.x),
            max(self.y, other.y),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def without(self, hole: "Box") -> list["Box"]:
        cut = self.overlap(hole)
        if cut is None:
            return [self]
        around = (
            box_between(self.x, self.y, self.right, cut.y),
            box_between(self.x, cut.y, cut.x, cut.bottom),
            box_between(cut.right, cut.y, self.right, cut.bottom),
            box_between(self.x, cut.bottom, self.right, self.bottom),
        )
        return [box for box in around if box]


def box_between(left: int, top: int, right: int, bottom: int) -> Box | None:
    return (
        Box(x=left, y=top, width=right - left, height=bottom - top) if left < right and top < bottom else None
    )


def without(boxes: Iterable[Box], holes: Iterable[Box]) -> list[Box]:
    left = list(boxes)
    for hole in holes:
        left = [piece for box in left for piece in box.without(hole)]
    return left


def share_inside(start: Point, end: Point, boxes: Iterable[Box]) -> float:
    """How much of the straight path lies in at least one of the boxes, from 0 to 1."""
    share = reached = 0.0
    for enters, leaves in sorted(_crossing(start, end, box) for box in boxes):
        share += max(0.0, leaves - max(enters, reached))
        reached = max(reached, leaves) if leaves > enters else reached
    return share


def _crossing(start: Point, end: Point, box: Box) -> tuple[float, float]:
    """The shares of the path at which it enters and leaves. One that misses leaves before it enters."""
    enters, leaves = 0.0, 1.0
    for origin, target, low, high in (start.x, end.x, box.x, box.right), (start.y, end.y, box.y, box.bottom):
        if origin != target:
            first, last = sorted((edge - origin) / (target - origin) for edge in (low, high))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= origin < high:
            return 0.0, 0.0
    return enters, leaves


def in_between(point: Point, one: Point, other: Point, gap: float) -> Point:
    """The spot nearest to `point` on the line between two others, `gap` from each if there is room."""
    length = one.distance_to(other)
    if length <= 2 * gap:
        share = 0.5
    else:
        along = ((point.x - one.x) * (other.x - one.x) + (point.y - one.y) * (other.y - one.y)) / length
        share = max(gap, min(length - gap, along)) / length
    return Point(x=round(one.x + share * (other.x - one.x)), y=round(one.y + share * (other.y - one.y)))


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    across, down, x, y = end.x - start.x, end.y - start.y, point.x - start.x, point.y - start.y
    share = max(0, min(1, (x * across + y * down) / (across * across + down * down or 1)))
    return hypot(x - share * across, y - share * down)


def pushed(point: Point, away_from: Point, distance: float, within: Box) -> Point:
    """Two on one spot are parted to the right."""
    apart = point.distance_to(away_from)
    x, y = ((point.x - away_from.x) / apart, (point.y - away_from.y) / apart) if apart else (1, 0)
    return within.nearest(point.x + x * distance, point.y + y * distance)
