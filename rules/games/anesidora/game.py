from rules.common.turns.holding import HoldTurn
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.anesidora import challenges
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.sample import SAMPLE
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.ui import tracker
from rules.games.anesidora.ui.board import board
from rules.games.anesidora.ui.buttons import actions, row
from rules.games.anesidora.ui.chart import chart
from rules.games.anesidora.ui.dock import dock
from rules.games.anesidora.ui.glossary import GLOSSARY
from rules.games.anesidora.ui.offers import OFFERS
from rules.games.anesidora.ui.settings import dice_editor, layout
from rules.games.anesidora.ui.toolbar import toolbar

GAME = Game(
    slug="anesidora",
    name="Anesidora",
    tagline="Mythic science fiction, with symbol dice, Hubris and the Chaos Deck.",
    pc_noun="Hero",
    options=AnesidoraOptions,
    scene=AnesidoraScene,
    pc=Hero,
    npc=AnesidoraNpc,
    vocabulary=COMMON + Vocabulary.declared_in(__package__) + Vocabulary(moves=(HoldTurn,), offers=OFFERS),
    turn=tracker.turn,
    panels={
        "tracker": tracker.deck,
        "board": board,
        "dock": dock,
        "palette": toolbar,
        "actions": actions,
        "layout": layout,
        "settings": dice_editor,
        "chart": lambda view: chart(view.state),
    },
    seatless=("tracker",),
    row=row,
    check=challenges.FateRoll,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    npc_essentials=("morale.maximum", "to_hit", "damage", "armor", "penetration", "ranged", "enemy", "group"),
)
