"""The units that maps are measured in."""

from typing import Literal

Unit = Literal["metres", "inches", "feet"]

# Inches are those of a miniatures table, where one stands for five feet.
METRES_IN: dict[Unit, float] = {"metres": 1, "inches": 1.524, "feet": 0.3048}
IN_A_SQUARE: dict[Unit, int] = {"metres": 1, "inches": 1, "feet": 5}
SYMBOLS: dict[Unit, str] = {"metres": " m", "inches": "″", "feet": " ft"}


def whole(distance: float) -> int:
    """Games count in whole units, so the next square is 1 away on the diagonal too."""
    return int(distance + 0.5)


def measure(distance: float, unit: Unit) -> str:
    return f"{whole(distance)}{SYMBOLS[unit]}"
