"""The symbol dice: building a pool, reading it, and its exact chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from operator import add
from typing import Literal, Self

from rules.values.model import Value

Symbol = Literal["blank", "half", "circle", "infinity", "lightning", "valknut", "wadjet", "biohazard"]
Effect = Literal["insight", "sacrifice", "intervention", "punishment"]
Outcome = Literal["success", "failure", "pending"]
Sides = tuple[Symbol, ...]

FATE_DICE = 7
TO_SUCCEED = 4
TO_TRIGGER = 4
HALVES: dict[Symbol, int] = {"half": 1, "circle": 2, "infinity": 4}
# In the order that settles a tie between them.
EFFECTS: dict[Symbol, Effect] = {
    "lightning": "insight",
    "valknut": "sacrifice",
    "wadjet": "intervention",
    "biohazard": "punishment",
}


class Pool(Value):
    fate: int
    runes: int

    @classmethod
    def of(cls, net: int) -> Self:
        """`net` is Skill Total − Difficulty ± modifiers. A shortfall comes off the Fate Dice."""
        return cls(fate=max(0, FATE_DICE + min(0, net)), runes=max(0, net))

    @property
    def size(self) -> int:
        return self.fate + self.runes


def triggered(counts: Sequence[int]) -> Symbol | None:
    """The Fate symbol that takes effect, given how many there are of each."""
    most = max(counts)
    return list(EFFECTS)[counts.index(most)] if most >= TO_TRIGGER else None


class Reading(Value):
    """A rolled pool, and what the player chose if it called for a Sacrifice."""

    fate: Sides = ()
    runes: Sides = ()
    sacrificed: bool | None = None

    @property
    def symbols(self) -> Sides:
        return self.fate + self.runes

    @property
    def fated(self) -> Symbol | None:
        return triggered(list(map(self.symbols.count, EFFECTS)))

    @property
    def effect(self) -> Effect | None:
        return EFFECTS[fated] if (fated := self.fated) else None

    @property
    def promoted(self) -> int:
        """Fate symbols that count as Circles."""
        return self.symbols.count(self.fated) if self.effect == "insight" or self.sacrificed else 0

    @property
    def circles(self) -> int:
        return sum(HALVES.get(symbol, 0) for symbol in self.symbols) // 2 + self.promoted

    @property
    def outcome(self) -> Outcome:
        if self.effect == "sacrifice" and not self.sacrificed:
            return "pending" if self.sacrificed is None else "failure"
        return "success" if self.circles >= TO_SUCCEED else "failure"

    @property
    def heroic(self) -> int:
        return (self.circles - TO_SUCCEED) // 2 if self.outcome == "success" else 0


_ENOUGH = 2 * TO_SUCCEED
# Fate symbols on the Rune Die multiply the cases. Past this many, no chance is shown.
_MOST_CASES = 40_000


@lru_cache(maxsize=1024)
def chance(fate_die: Sides, rune_die: Sides, pool: Pool) -> Fraction | None:
    if _cases(fate_die, pool.fate) * _cases(rune_die, pool.runes) > _MOST_CASES:
        return None
    wins = 0
    runes = list(_fate_symbols(rune_die, pool.runes))
    for fate_counts, fate_ways, fate_rest in _fate_symbols(fate_die, pool.fate):
        for rune_counts, rune_ways, rune_rest in runes:
            fated = triggered(list(map(add, fate_counts, rune_counts)))
            if fated != "valknut":
                halves = _halves(fate_die, fate_rest, rune_die, rune_rest)
                wins += fate_ways * rune_ways * (sum(halves) if fated == "lightning" else halves[_ENOUGH])
    return Fraction(wins, len(fate_die) ** pool.fate * len(rune_die) ** pool.runes)


def _cases(die: Sides, dice: int) -> int:
    return comb(dice + len(EFFECTS.keys() & set(die)), dice)


def _fate_symbols(die: Sides, dice: int, index: int = 0) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """Each count of the four Fate symbols, the ways to roll it, and how many dice show something else."""
    if index == len(EFFECTS):
        yield (), 1, dice
        return
    sides = die.count(list(EFFECTS)[index])
    for count in range(dice + 1 if sides else 1):
        for counts, ways, rest in _fate_symbols(die, dice - count, index + 1):
            yield (count, *counts), ways * comb(dice, count) * sides**count, rest


@lru_cache(maxsize=4096)
def _halves(fate_die: Sides, fate: int, rune_die: Sides, runes: int) -> tuple[int, ...]:
    """The ways for dice that show no Fate symbol to total each number of halves, up to enough."""
    if not fate and not runes:
        return (1,) + (0,) * _ENOUGH
    earlier = (
        _halves(fate_die, fate - 1, rune_die, runes) if fate else _halves(fate_die, 0, rune_die, runes - 1)
    )
    totals = [0] * (_ENOUGH + 1)
    for symbol in fate_die if fate else rune_die:
        if symbol not in EFFECTS:
            for total, ways in enumerate(earlier):
                totals[min(_ENOUGH, total + HALVES.get(symbol, 0))] += ways
    return tuple(totals)
