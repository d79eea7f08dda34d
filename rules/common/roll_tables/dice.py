"""The dice of a table. They are plain enough that every total they can give is known."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from math import prod

from rules.dice.sums import Sum, plain_sum
from rules.values.refusal import Refusal
from rules.values.words import clipped

MOST_SIDES = 1_000
MOST_DICE = 54
LARGEST_PLUS = 999
MOST_WAYS = 1_000_000
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100, 1000)

_DIGITS = ("d66", "d666")


@dataclass(frozen=True)
class Throw:
    name: str
    # Each die's sides, and what its face is multiplied by.
    dice: tuple[tuple[int, int], ...]
    plus: int = 0
    # A table that runs from 0 to 9 or from 00 to 99 reads the highest face as 0, as real dice print it.
    from_zero: bool = False

    @classmethod
    def read(cls, text: str) -> "Throw":
        name = "".join(text.lower().split()).replace("d%", "d100").replace("−", "-")
        name = re.sub(r"\b1d", "d", name)
        if name in _DIGITS:
            places = reversed(range(name.count("6")))
            return cls(name, tuple((6, 10**place) for place in places))
        dice = plain_sum(text)
        if not (dice and _is_small(dice)) or dice.explodes:
            raise Refusal(
                "invalid",
                f"A table cannot be rolled with “{clipped(text, 30)}”. "
                f"Use a few plain dice of up to {MOST_SIDES:,} sides, such as d20, 2d6, d8+d12 or d66.",
                field="dice",
            )
        return cls(name, tuple((sides, 1) for sides in dice.sides), dice.bonus)

    def for_range(self, lowest: int, highest: int) -> "Throw":
        return replace(self, from_zero=(lowest, self.plus, self.dice) == (0, 0, ((highest + 1, 1),)))

    def total(self, faces: tuple[int, ...]) -> int:
        total = self.plus + sum(face * worth for face, (_, worth) in zip(faces, self.dice, strict=True))
        return total % self.dice[0][0] if self.from_zero else total

    def ways(self) -> Counter[int]:
        """In how many ways each total can come up."""
        if self.from_zero:
            return Counter(range(self.dice[0][0]))
        ways = Counter({self.plus: 1})
        for sides, worth in self.dice:
            before, ways = ways, Counter()
            for total in range(min(before) + worth, max(before) + sides * worth + 1):
                # The die's faces reach the same earlier totals as for one face less, but for the two ends.
                count = ways[total - worth] + before[total - worth] - before[total - (sides + 1) * worth]
                if count:
                    ways[total] = count
        return ways


def _is_small(dice: Sum) -> bool:
    few = len(dice.sides) <= MOST_DICE and prod(dice.sides) <= MOST_WAYS
    return few and max(dice.sides) <= MOST_SIDES and abs(dice.bonus) <= LARGEST_PLUS


def guess(lowest: int, highest: int, *, open_ended: bool) -> str:
    """The dice that a table from `lowest` to `highest` is most likely meant for, or ""."""
    if (lowest, highest) in ((11, 66), (111, 666)):
        return f"d{highest}"
    if lowest == 0:
        return f"d{highest + 1}" if highest + 1 in USUAL_SIDES else ""
    if lowest == 1 and not open_ended:
        return f"d{highest}" if highest <= MOST_SIDES else ""
    for sides in USUAL_SIDES:
        fits = lowest * sides >= highest if open_ended else lowest * sides == highest
        if fits and 1 <= lowest <= 4:
            return f"{lowest if lowest > 1 else ''}d{sides}"
    return ""
