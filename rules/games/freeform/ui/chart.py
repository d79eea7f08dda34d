"""How some common rolls compare."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import product

from rules.core.state import State
from rules.games.freeform.definition import OwnGame, OwnRoll
from rules.games.freeform.faults import starting_numbers, values_tried
from rules.games.freeform.outcomes import Try, chances
from rules.ui.chart import Chart, Series
from rules.values.words import in_figures

_TARGETS = range(2, 21, 2)


@cache
def _series(name: str, dice: int, sides: int, total: Callable[[Iterable[int]], int]) -> Series:
    totals = [total(faces) for faces in product(range(1, sides + 1), repeat=dice)]
    return Series(name, tuple(Fraction(sum(t >= target for t in totals), len(totals)) for target in _TARGETS))


def chart(state: State) -> Chart:
    game = OwnGame.of(state)
    roll = next((roll for roll in game.rolls if roll.outcomes), None) if game else None
    return _of_a_roll(game, roll) if game and roll else _of_common_rolls()


def _of_a_roll(game: OwnGame, roll: OwnRoll) -> Chart:
    values, sheet = values_tried(game, roll), starting_numbers(game)
    found = [dict(chances(Try.of(roll, sheet, value))) for value in values]
    return Chart(
        title=f"{roll.name}: the chance of each outcome",
        axis="Value",
        steps=tuple(map(in_figures, values)),
        series=tuple(Series(one.name, tuple(each.get(one) for each in found)) for one in roll.outcomes[:4]),
        note=f"At the usual difficulty of {roll.difficulty}." if "difficulty" in roll.keys else "",
    )


def _of_common_rolls() -> Chart:
    return Chart(
        title="The chance of reaching a target",
        axis="Target",
        steps=tuple(map(str, _TARGETS)),
        series=(
            _series("1d20", 1, 20, sum),
            _series("2d20kh1", 2, 20, max),
            _series("2d20kl1", 2, 20, min),
            _series("3d6", 3, 6, sum),
        ),
        note="A roll reaches the target when its total is that number or more.",
    )
