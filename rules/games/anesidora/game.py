from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.anesidora import (
    challenge,
    damage,
    enemies,
    fate,
    healing,
    items,
    movement,
    staging,
    supplies,
    tracker,
    turns,
)
from rules.games.anesidora.actions import actions
from rules.games.anesidora.attack import Attack
from rules.games.anesidora.board import board
from rules.games.anesidora.chart import chart
from rules.games.anesidora.dice_editor import SetSide, dice_editor
from rules.games.anesidora.layout import layout
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.rows import row
from rules.games.anesidora.sample import SAMPLE
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero

_CHAPTERS = (challenge, fate, turns, staging, movement, damage, enemies, healing, items, supplies)

GAME = Game(
    slug="anesidora",
    name="Anesidora",
    tagline="Mythic science fiction, with symbol dice, Hubris and the Chaos Deck.",
    pc_noun="Hero",
    options=AnesidoraOptions,
    scene=AnesidoraScene,
    pc=Hero,
    npc=AnesidoraNpc,
    vocabulary=sum(
        (chapter.VOCABULARY for chapter in _CHAPTERS), COMMON + Vocabulary(moves=(Attack, SetSide))
    ),
    turn=tracker.turn,
    panels={
        "tracker": tracker.deck,
        "board": board,
        "actions": actions,
        "layout": layout,
        "settings": dice_editor,
        "chart": lambda view: chart(view.state),
    },
    row=row,
    check=challenge.FateRoll,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("morale.maximum", "to_hit", "damage", "armor", "penetration", "ranged", "enemy", "group"),
)
