"""What a character can roll in one tap. Every game lists these alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from rules.ui.controls import Control

LIKELY = 60


@dataclass(frozen=True)
class Chance:
    """Of one named outcome."""

    name: str
    # "bad", "mixed" or "good".
    tone: str
    percent: int


@dataclass(frozen=True)
class Rollable:
    # The game's own name for it, by which a sheet finds it.
    key: str
    # Its label is the name that people read.
    roll: Control
    # In per cent, where the game can tell.
    chance: int | None = None
    # The number or the dice that it is rolled with.
    score: str = ""
    # Why it cannot be rolled now, if it cannot.
    barred: str = ""
    outcomes: tuple[Chance, ...] = ()

    @property
    def name(self) -> str:
        return self.roll.label

    @property
    def laid_end_to_end(self) -> list[tuple[Chance, int]]:
        """Each outcome, and where on a bar of 100 it starts."""
        starts = accumulate((outcome.percent for outcome in self.outcomes), initial=0)
        return list(zip(self.outcomes, starts, strict=False))

    @property
    def likely(self) -> bool:
        return not self.barred and (self.chance or 0) >= LIKELY


def likeliest(rolls: Iterable[Rollable], count: int) -> tuple[Rollable, ...]:
    allowed = (roll for roll in rolls if not roll.barred)
    return tuple(sorted(allowed, key=lambda roll: -(roll.chance or 0))[:count])
