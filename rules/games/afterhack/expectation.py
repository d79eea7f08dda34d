"""How many periods a task can be expected to take."""

from functools import lru_cache

from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.reading import SIDES, probability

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
