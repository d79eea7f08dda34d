"""How some common rolls compare."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import product

from rules.core.state import State
from rules.ui.chart import Chart, Series

_TARGETS = range(2, 21, 2)


@cache
def _series(name: str, dice: int, sides: int, total: Callable[[Iterable[int]], int]) -> Series:
    totals = [total(faces) for faces in product(range(1, sides + 1), repeat=dice)]
    return Series(name, tuple(Fraction(sum(t >= target for t in totals), len(totals)) for target in _TARGETS))


def chart(state: State) -> Chart:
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
