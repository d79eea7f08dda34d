"""The chance of an attribute roll."""

from rules.core.state import State
from rules.games.flare_fall.advantage import stated_advantage
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.rolls import Test
from rules.ui.chart import Chart, Series

_SCORES = range(6)
_EDGES = {"Double advantage": 2, "Advantage": 1, "Plain": 0, "Disadvantage": -1}


def chart(state: State) -> Chart:
    dc = state.one(FlareOptions).numbers.medium
    return Chart(
        title=f"The chance of an attribute roll at DC {dc}",
        axis="Attribute",
        steps=tuple(map(str, _SCORES)),
        series=tuple(
            Series(
                name,
                tuple(Test(None, "", score, dc, tuple(stated_advantage(net))).chance for score in _SCORES),
            )
            for name, net in _EDGES.items()
        ),
        note="Pushing your luck is not counted.",
    )
