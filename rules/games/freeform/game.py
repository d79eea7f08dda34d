from rules.common.rolling import Roll
from rules.common.turns import moves
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Page, Vocabulary
from rules.games.freeform import game_file
from rules.games.freeform.definition import OWN_GAME
from rules.games.freeform.editing import STARTERS
from rules.games.freeform.following import fit_the_named, follow
from rules.games.freeform.options import FreeformOptions
from rules.games.freeform.rolling import own_check
from rules.games.freeform.sample import SAMPLE
from rules.games.freeform.scene import FreeformScene
from rules.games.freeform.sheet import FreeformNpc, FreeformPc
from rules.games.freeform.ui import turns
from rules.games.freeform.ui.buttons import actions, row
from rules.games.freeform.ui.chart import chart
from rules.games.freeform.ui.dock import dock
from rules.games.freeform.ui.editor import your_game
from rules.games.freeform.ui.glossary import GLOSSARY
from rules.games.freeform.ui.rulebook import rulebook

OWN = Vocabulary.declared_in(__package__) + Vocabulary(before_move=(fit_the_named,), after_move=(follow,))

GAME = Game(
    slug="freeform",
    name="Freeform",
    tagline="Any other RPG: your own sheet, rolls with outcomes, turns and cards.",
    pc_noun="character",
    options=FreeformOptions,
    scene=FreeformScene,
    pc=FreeformPc,
    npc=FreeformNpc,
    vocabulary=COMMON + moves.VOCABULARY + OWN,
    turn=turns.turn,
    panels={
        "tracker": turns.lineup,
        "actions": actions,
        "dock": dock,
        "your_game": your_game,
        "rulebook": rulebook,
    },
    seatless=("tracker",),
    menu=turns.menu,
    row=row,
    check=Roll,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    npc_essentials=("hit_points.maximum", "initiative", "enemy"),
    pages=(Page("your_game", "Your game", OWN_GAME, gm_only=True),),
    own_check=own_check,
    own_rules=game_file.written,
    starters=STARTERS,
)
