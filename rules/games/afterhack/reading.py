"""Reading a d20 against a chance, and comparing several."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rules.values.model import Value

Outcome = Literal["critical", "success", "failure", "fumble"]
SIDES = 20


class Reading(Value):
    chance: int
    die: int

    @property
    def outcome(self) -> Outcome:
        if self.die in (1, SIDES):
            return "critical" if self.die == 1 else "fumble"
        return "success" if self.die <= self.chance else "failure"

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("critical", "success")

    @property
    def effect_number(self) -> int:
        effect = self.chance - self.die
        return {"critical": max(0, effect), "fumble": min(-1, effect)}.get(self.outcome, effect)

    @property
    def rank(self) -> tuple[int, int]:
        return {"critical": 1, "fumble": -1}.get(self.outcome, 0), self.effect_number


def all_readings(chance: int) -> list[Reading]:
    return [Reading(chance=chance, die=die) for die in range(1, SIDES + 1)]


def probability(chance: int) -> Fraction:
    return Fraction(max(1, min(SIDES - 1, chance)), SIDES)


def winner(readings: Sequence[Reading]) -> int | None:
    ranks = [reading.rank for reading in readings]
    return ranks.index(max(ranks)) if ranks and ranks.count(max(ranks)) == 1 else None


@lru_cache(maxsize=1024)
def winning(chances: tuple[int, ...], *, succeeding: bool = False) -> Fraction:
    """The first contestant's chance of winning outright, and if need be with a success."""
    total = Fraction(0)
    others = [[reading.rank for reading in all_readings(chance)] for chance in chances[1:]]
    for mine in all_readings(chances[0]):
        ways = Fraction(mine.succeeded or not succeeding)
        for ranks in others:
            ways *= Fraction(sum(rank < mine.rank for rank in ranks), SIDES)
        total += ways / SIDES
    return total
