from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.infinity import rolls, scene
from rules.games.infinity.on_a_map import InfinityGround
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.sample import SAMPLE
from rules.games.infinity.sheet import InfinityNpc, InfinityPc
from rules.games.infinity.ui import buttons
from rules.games.infinity.ui.armoury import PAGE, racks
from rules.games.infinity.ui.chart import chart
from rules.games.infinity.ui.dock import dock
from rules.games.infinity.ui.glossary import GLOSSARY
from rules.games.infinity.ui.offers import OFFERS
from rules.games.infinity.ui.palette import palette
from rules.games.infinity.ui.tracker import tracker, turn

GAME = Game(
    slug="infinity",
    name="Infinity RPG",
    tagline="A fan adaptation of the miniatures game, with face-to-face rolls and Reactions.",
    pc_noun="character",
    options=InfinityOptions,
    scene=scene.Conflict,
    pc=InfinityPc,
    npc=InfinityNpc,
    vocabulary=COMMON + Vocabulary.declared_in(__package__) + Vocabulary(offers=OFFERS),
    turn=turn,
    panels={
        "tracker": tracker,
        "dock": dock,
        "palette": palette,
        "actions": buttons.actions,
        "chart": lambda view: chart(view.state),
        "armoury": racks,
    },
    pages=(PAGE,),
    seatless=("tracker",),
    row=buttons.row,
    check=rolls.NormalRoll,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    ground=InfinityGround(),
    npc_essentials=(
        "ph",
        "wip",
        "own_arm",
        "skills.ranged_combat.level",
        "skills.close_combat.level",
        "skills.dodge.level",
        "dam",
        "side",
        "enemy",
    ),
)
