"""The chance of a check, and of winning a contest."""

from rules.core.state import State
from rules.games.afterhack import reading
from rules.ui.chart import Chart, Series

_CHANCES = range(2, 23, 2)
_OPPOSING = (10, 15)


def chart(state: State) -> Chart:
    contests = (
        Series(f"Win a contest against {theirs}", tuple(reading.winning((mine, theirs)) for mine in _CHANCES))
        for theirs in _OPPOSING
    )
    return Chart(
        title="The chance of a check, and of a contest",
        axis="Chance",
        steps=tuple(map(str, _CHANCES)),
        series=(Series("Succeed", tuple(map(reading.probability, _CHANCES))), *contests),
        note="A natural 1 always succeeds, and a natural 20 always fails.",
    )
