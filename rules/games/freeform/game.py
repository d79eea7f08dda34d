from rules.common.rolling import Roll
from rules.common.turns import moves
from rules.common.ui import tracker
from rules.common.vocabulary import COMMON
from rules.core.game import Game
from rules.games.freeform.options import FreeformOptions
from rules.games.freeform.sample import SAMPLE
from rules.games.freeform.scene import FreeformScene
from rules.games.freeform.sheet import FreeformNpc, FreeformPc
from rules.games.freeform.ui.buttons import actions, row
from rules.games.freeform.ui.chart import chart
from rules.games.freeform.ui.dock import dock
from rules.games.freeform.ui.glossary import GLOSSARY

GAME = Game(
    slug="freeform",
    name="Freeform",
    tagline="Any other RPG: your own sheets, any dice and an initiative order.",
    pc_noun="character",
    options=FreeformOptions,
    scene=FreeformScene,
    pc=FreeformPc,
    npc=FreeformNpc,
    vocabulary=COMMON + moves.VOCABULARY,
    turn=tracker.turn,
    panels={"tracker": tracker.lineup, "actions": actions, "dock": dock},
    seatless=("tracker",),
    menu=tracker.menu,
    row=row,
    check=Roll,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    npc_essentials=("hit_points.maximum", "initiative", "enemy"),
)
