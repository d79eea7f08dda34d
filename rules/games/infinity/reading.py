"""Reading d20s: high but not over, alone or face to face."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.ui.controls import percent

SIDES = 20
PER_LEVEL = 3


@dataclass(frozen=True)
class Throw:
    die: int
    target: int
    criticals: bool = False

    @property
    def succeeds(self) -> bool:
        return self.die <= self.target

    @property
    def value(self) -> int:
        """With criticals, a target's excess over 20 is added to the die."""
        return self.die + max(0, self.target - SIDES) if self.criticals else self.die

    @property
    def critical(self) -> bool:
        return self.criticals and (self.value >= SIDES if self.target > SIDES else self.die == self.target)

    @property
    def level(self) -> int:
        """Of Effect, or of Failure."""
        return (self.value if self.succeeds else self.die - self.target) // PER_LEVEL

    @property
    def rank(self) -> tuple[int, int]:
        """Every miss ranks alike, and so does every critical."""
        return (2, 0) if self.critical else (1, self.value) if self.succeeds else (0, 0)

    def beats(self, others: Sequence["Throw"]) -> bool:
        return self.succeeds and all(self.rank > other.rank for other in others)


def wins(mine: Sequence[Throw], theirs: Sequence[Throw]) -> list[int]:
    """The Level of Effect of each die of mine that beats all of theirs. A miss takes nothing off."""
    successes = [throw for throw in theirs if throw.succeeds]
    best = max(successes, key=lambda throw: (throw.rank, throw.level), default=None)
    off = best.level if best else 0
    return [max(0, throw.level - off) for throw in mine if throw.beats(theirs)]


def chance(target: int, dice: int = 1) -> Fraction:
    return 1 - (1 - Fraction(max(0, min(SIDES, target)), SIDES)) ** dice


@lru_cache(maxsize=4096)
def odds(
    target: int, opposing: int, *, dice: int = 1, criticals: bool = False
) -> tuple[Fraction, Fraction, Fraction]:
    """Of winning, of losing and of neither, with that many dice against one."""
    mine = [Throw(die, target, criticals).rank for die in range(1, SIDES + 1)]
    win = lose = Fraction(0)
    for theirs in (Throw(die, opposing, criticals).rank for die in range(1, SIDES + 1)):
        win += 1 - Fraction(sum(rank <= theirs for rank in mine), SIDES) ** dice
        lose += Fraction(sum(rank < theirs for rank in mine), SIDES) ** dice
    return win / SIDES, lose / SIDES, 1 - (win + lose) / SIDES


def odds_in_words(win: Fraction, lose: Fraction, neither: Fraction) -> str:
    """The three add up to 100: the last that can absorb the rounding does."""
    shown = [percent(win), percent(lose), percent(neither)]
    excess = sum(shown) - 100
    if excess:
        place = max(place for place, share in enumerate(shown) if share > max(0, excess))
        shown[place] -= excess
    return f"win {shown[0]}% · lose {shown[1]}% · neither {shown[2]}%"


def wounds_from(die: int, arm: int, against: int) -> int:
    return max(0, ceil(Fraction(against - die - arm, PER_LEVEL)))
