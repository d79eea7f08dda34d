"""The chances of a roll, alone and face to face."""

from rules.core.state import State
from rules.games.infinity import reading
from rules.games.infinity.options import InfinityOptions
from rules.ui.chart import Chart, Series

_TARGETS = range(2, 21, 2)
_OPPOSING = 12


def chart(state: State) -> Chart:
    criticals = state.one(InfinityOptions).criticals
    win, lose, neither = zip(
        *(reading.odds(target, _OPPOSING, criticals=criticals) for target in _TARGETS), strict=True
    )
    return Chart(
        title=f"A normal roll, and face to face against a target of {_OPPOSING}",
        axis="Your target",
        steps=tuple(map(str, _TARGETS)),
        series=(
            Series("Normal roll", tuple(map(reading.chance, _TARGETS))),
            Series("Win", win),
            Series("Lose", lose),
            Series("Neither", neither),
        ),
    )
