"""The chance of a check, by its goal."""

from rules.core.state import State
from rules.games.astro_inferno.reading import Reading
from rules.ui.chart import Chart, Series

_GOALS = range(2, 31, 2)
_CASES = {"Success": {}, "With 1 story point": {"required": 1}, "With 3, for a truth": {"required": 3}}


def chart(state: State) -> Chart:
    series = [
        Series(name, tuple(Reading(goal=goal).but(**case).chance for goal in _GOALS))
        for name, case in _CASES.items()
    ]
    return Chart(
        title="The chance that a check succeeds",
        axis="Goal",
        steps=tuple(map(str, _GOALS)),
        series=(*series, Series("In panic", tuple(Reading.of(goal, panic=True).chance for goal in _GOALS))),
        note="With no modifier, claim or strain.",
    )
