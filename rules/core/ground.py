"""What a game makes of a map. By default nothing: tokens move freely, and distances are only shown."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from rules.core.characters import Character
from rules.core.maps import Map
from rules.core.moves import Move
from rules.core.state import State
from rules.maps.geometry import Point
from rules.maps.units import Unit, measure
from rules.values.audience import SHEET

if TYPE_CHECKING:
    from rules.core.table import Table
    from rules.core.view import View


# The gait that only corrects where a token stands.
FREE = "free"


@dataclass(frozen=True)
class Walk:
    """A token's way across the map, which bends at each point of `via`."""

    map: Map
    character: Character
    start: Point
    end: Point
    gait: str = ""
    via: tuple[Point, ...] = ()

    @property
    def legs(self) -> list[tuple[Point, Point]]:
        return list(pairwise((self.start, *self.via, self.end)))

    def length(self, unit: Unit) -> float:
        return sum(self.map.distance(start, end, unit) for start, end in self.legs)

    @property
    def in_words(self) -> str:
        return measure(self.length(self.map.unit), self.map.unit)


@dataclass(frozen=True)
class Ring:
    """A distance that is drawn around a chosen token, in the game's unit."""

    label: str
    distance: float


class Ground:
    # What the game's rules measure in, and so what a new map does.
    unit: Unit = "metres"
    # The ways of moving that cost something, each with its label. The first is the usual one.
    gaits: tuple[tuple[str, str], ...] = ()
    # Whether a payment moves the token itself, as one that can fail must.
    payment_moves_token = False

    def charges(self, state: State) -> bool:
        """Whether moving costs anything now."""
        return False

    def payment(self, state: State, walk: Walk, *, by_gm: bool) -> Move | None:
        """The game's own move that the walk amounts to, if it is not free."""
        return None

    def risk(self, table: "Table", payment: Move) -> str:
        """The chance of any roll in a payment that moves the token. It refuses what the payment would."""
        return ""

    def remark(self, view: "View", walk: Walk) -> str:
        """What is shown beside the distance while a token is dragged."""
        return ""

    def rings(self, view: "View", character: Character) -> tuple[Ring, ...]:
        return ()

    def conditions(self, view: "View", character: Character) -> tuple[str, ...]:
        return view.game.row(view, character).tags if view.knows(character, SHEET) else ()

    def dark_sight(self, state: State, character: Character) -> float:
        """How far a rule of the game lets a character see on a dark map, in the game's unit."""
        return 0

    def arrived(self, table: "Table", character: str) -> None:
        """What follows from a token's new place, unless it was only corrected."""
