"""The chance of a Fate Roll with the campaign's dice."""

from rules.core.state import State
from rules.games.anesidora.faces import Pool
from rules.games.anesidora.options import AnesidoraOptions
from rules.ui.chart import Chart, Series
from rules.values.words import in_figures

_NETS = range(-4, 9)


def chart(state: State) -> Chart:
    options = state.one(AnesidoraOptions)
    return Chart(
        title="The chance that a Fate Roll succeeds",
        axis="Skill Total − Difficulty ± modifiers",
        steps=tuple(in_figures(net, plus=True) for net in _NETS),
        series=(Series("Success", tuple(options.chance(Pool.of(net)) for net in _NETS)),),
        note="It rests on the provisional faces. Insight counts as a success; Sacrifice and Hubris do not.",
    )
