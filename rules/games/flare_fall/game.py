from rules.common.turns.holding import HoldTurn
from rules.common.turns.initiative import TurnBegan
from rules.common.turns.moves import EndTurn, EndTurns, GiveTurn, Reorder, SitOut
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.flare_fall import scene
from rules.games.flare_fall.actions import attribute_rolls
from rules.games.flare_fall.on_a_map import FlareGround
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sample import SAMPLE
from rules.games.flare_fall.sheet import FlareNpc, FlarePc
from rules.games.flare_fall.ui import tracker
from rules.games.flare_fall.ui.buttons import actions, row
from rules.games.flare_fall.ui.chart import chart
from rules.games.flare_fall.ui.dock import dock
from rules.games.flare_fall.ui.glossary import GLOSSARY
from rules.games.flare_fall.ui.offers import OFFERS
from rules.games.flare_fall.ui.palette import palette
from rules.games.flare_fall.ui.settings import action_table

_TURNS = Vocabulary(moves=(EndTurn, GiveTurn, Reorder, SitOut, EndTurns, HoldTurn), events=(TurnBegan,))

GAME = Game(
    slug="flare-fall",
    name="Flare Fall",
    tagline="Tactical science fiction, with Action Points, reactions and exploding damage.",
    pc_noun="character",
    options=FlareOptions,
    scene=scene.FlareScene,
    pc=FlarePc,
    npc=FlareNpc,
    vocabulary=COMMON + _TURNS + Vocabulary.declared_in(__package__) + Vocabulary(offers=OFFERS),
    turn=tracker.turn,
    panels={
        "tracker": tracker.tracker,
        "dock": dock,
        "palette": palette,
        "actions": actions,
        "settings": action_table,
        "chart": lambda view: chart(view.state),
    },
    seatless=("tracker",),
    menu=tracker.menu,
    row=row,
    check=attribute_rolls.AttributeRoll,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    ground=FlareGround(),
    npc_essentials=(
        "hp.maximum",
        "threshold",
        "actions",
        "attributes.speed",
        "attributes.vigor",
        "electronic",
        "enemy",
    ),
)
