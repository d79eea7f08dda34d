"""Circles and cones, which show whom an effect would catch."""

from math import atan2, pi, sin
from typing import Literal

from rules.maps.geometry import Point
from rules.maps.sketches import Colour
from rules.values.model import Id, Value

Shape = Literal["circle", "cone"]
# A cone is a sixth of a circle.
HALF_A_CONE = pi / 6


class Template(Value):
    """Each character has one at most, and so has each seat for when it acts as nobody. `id` is theirs."""

    id: Id
    shape: Shape
    origin: Point
    # A point on its rim, in the middle of a cone's.
    edge: Point
    character: Id | None = None
    by_gm: bool = False
    colour: Colour = "gm"

    @property
    def radius(self) -> float:
        return self.origin.distance_to(self.edge)

    @property
    def heading(self) -> float:
        return atan2(self.edge.y - self.origin.y, self.edge.x - self.origin.x)

    def catches(self, point: Point, bulk: float) -> bool:
        """Whether it covers the middle of a token, or comes within `bulk` of it."""
        distance = self.origin.distance_to(point)
        # Its edge was rounded to a pixel.
        slack = bulk + 1
        if distance > self.radius + slack:
            return False
        if self.shape == "circle":
            return True
        bearing = atan2(point.y - self.origin.y, point.x - self.origin.x)
        beside = abs((bearing - self.heading + pi) % (2 * pi) - pi) - HALF_A_CONE
        return distance * sin(min(beside, pi / 2)) <= slack
