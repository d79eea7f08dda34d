"""A game's odds at a glance, for its reference page and its campaign options."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from rules.ui.controls import percent


@dataclass(frozen=True)
class Point:
    """`x` and `y` are hundredths of the plot, from its top left."""

    x: float
    y: float
    percent: int


@dataclass(frozen=True)
class Series:
    name: str
    # One for each step of the chart. None where the chance is too costly to work out.
    chances: tuple[Fraction | None, ...]

    @property
    def points(self) -> list[Point | None]:
        return [
            None if chance is None else Point(x, round(100 - 100 * float(chance), 2), percent(chance))
            for x, chance in zip(_spread(len(self.chances)), self.chances, strict=True)
        ]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return [(start, end) for start, end in pairwise(self.points) if start and end]


@dataclass(frozen=True)
class Chart:
    title: str
    # What changes from left to right, and its value at each step.
    axis: str
    steps: tuple[str, ...]
    # At most four, or their lines cannot be told apart.
    series: tuple[Series, ...]
    note: str = ""

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return list(zip(_spread(len(self.steps)), self.steps, strict=True))

    @property
    def rows(self) -> list[tuple[str, tuple[Point | None, ...]]]:
        return list(
            zip(self.steps, zip(*(series.points for series in self.series), strict=True), strict=True)
        )

    @property
    def has_gaps(self) -> bool:
        return any(None in series.chances for series in self.series)


def _spread(steps: int) -> list[float]:
    return [round(100 * (step + 0.5) / steps, 2) for step in range(steps)]
