from rules.common.tasks import VOCABULARY as TASKS
from rules.common.turns.holding import HoldTurn
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.afterhack.checks import Check
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sample import SAMPLE
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import AfterhackNpc, Survivor
from rules.games.afterhack.ui import tracker
from rules.games.afterhack.ui.buttons import actions, row
from rules.games.afterhack.ui.chart import chart
from rules.games.afterhack.ui.dock import dock
from rules.games.afterhack.ui.glossary import GLOSSARY
from rules.games.afterhack.ui.offers import OFFERS
from rules.games.afterhack.ui.palette import palette
from rules.games.afterhack.ui.stakes import stakes

GAME = Game(
    slug="afterhack",
    name="Afterhack",
    tagline="Life after the end, with effect numbers, long tasks and a countdown.",
    pc_noun="survivor",
    options=AfterhackOptions,
    scene=AfterhackScene,
    pc=Survivor,
    npc=AfterhackNpc,
    vocabulary=COMMON
    + TASKS
    + Vocabulary.declared_in(__package__)
    + Vocabulary(moves=(HoldTurn,), offers=OFFERS),
    turn=tracker.turn,
    panels={
        "tracker": tracker.ladder,
        "stakes": stakes,
        "dock": dock,
        "palette": palette,
        "actions": actions,
    },
    seatless=("tracker",),
    menu=tracker.menu,
    row=row,
    check=Check,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    npc_essentials=(
        "armour",
        "attributes.health",
        "attributes.deftness",
        "attributes.speed",
        "fighting",
        "enemy",
    ),
)
