"""Effect dice and weapon dice, and how long a task takes with them."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator

from rules.common.rolling import numbered
from rules.dice.source import Dice, d
from rules.dice.sums import plain_sum
from rules.games.afterhack.reading import SIDES, probability
from rules.ui.cards import Face

MOST_DICE = 9
MOST_SIDES = 99
LARGEST_BONUS = 999


@dataclass(frozen=True)
class PlainDice:
    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def read(cls, text: str) -> "PlainDice":
        dice = plain_sum(text)
        small = dice and len(dice.sides) <= MOST_DICE and max(dice.sides) <= MOST_SIDES
        if not (dice and small) or dice.explodes or abs(dice.bonus) > LARGEST_BONUS:
            raise ValueError("Write a few plain dice and a bonus, such as d6, 2d6+1 or d10+d2.")
        return cls(dice.sides, dice.bonus)

    def __str__(self) -> str:
        dice = "+".join(
            f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(self.sides).items()
        )
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def maximum(self) -> int:
        return max(0, sum(self.sides) + self.bonus)

    @cached_property
    def ways(self) -> Counter[int]:
        """How many ways there are to roll each total."""
        ways = Counter({self.bonus: 1})
        for sides in self.sides:
            before, ways = ways, Counter()
            for total, count in before.items():
                ways.update({total + face: count for face in range(1, sides + 1)})
        return ways

    def roll(self, dice: Dice, purpose: str) -> tuple[int, tuple[Face, ...]]:
        """Real dice of one kind are asked for together, and nobody is asked to roll a d1."""
        faces: list[int] = []
        for sides, alike in groupby(self.sides):
            count = len(list(alike))
            faces += dice.roll_many(replace(d(sides), purpose=purpose), count) if sides > 1 else [1] * count
        shown = tuple(numbered(f"d{sides}", face) for sides, face in zip(self.sides, faces, strict=True))
        return max(0, sum(faces) + self.bonus), shown


DiceText = Annotated[str, AfterValidator(lambda text: str(PlainDice.read(text)))]

# Past this many steps of arithmetic, no figure is shown.
_BUDGET = 400_000


def _steps(chance: int, die: PlainDice) -> dict[int, float]:
    """The chance of each change in progress that one check can bring."""
    successes, rolls = probability(chance) * SIDES - 1, sum(die.ways.values())
    steps = {die.maximum: 1 / SIDES}
    for total, ways in die.ways.items():
        for step, faces in ((max(0, total), float(successes)), (-max(0, total), 1)):
            steps[step] = steps.get(step, 0) + faces * ways / rolls / SIDES
    return {step: weight for step, weight in steps.items() if step and weight}


@lru_cache(maxsize=512)
def expected_periods(chance: int, die: PlainDice, points: int) -> tuple[float, ...] | None:
    """For one worker, from each amount of progress. None if it is out of reach, or too costly to tell.

    Each amount gives one equation, in the amounts that a check can lead to. They form a band, so
    eliminating them from the top down is cheap.
    """
    if not die.maximum or points * die.maximum**2 > _BUDGET:
        return None
    steps = _steps(chance, die)
    # For each amount: a constant, and weights on the lower amounts.
    solved: dict[int, tuple[float, dict[int, float]]] = {}
    for progress in reversed(range(points)):
        constant, weights = 1.0, {progress: 1 - sum(steps.values())}
        for step, weight in steps.items():
            if (then := max(0, progress + step)) < points:
                weights[then] = weights.get(then, 0) + weight
        while (top := max(weights)) > progress:
            weight, (more, lower) = weights.pop(top), solved[top]
            constant += weight * more
            for amount, share in lower.items():
                weights[amount] = weights.get(amount, 0) + weight * share
        # Never 0, since a critical always adds something.
        moving = 1 - weights.pop(progress)
        solved[progress] = constant / moving, {amount: weight / moving for amount, weight in weights.items()}
    periods: list[float] = []
    for progress in range(points):
        constant, lower = solved[progress]
        periods.append(constant + sum(weight * periods[amount] for amount, weight in lower.items()))
    return tuple(periods)
