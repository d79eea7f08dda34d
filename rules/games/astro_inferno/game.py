from rules.common.tasks import VOCABULARY as TASKS
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.astro_inferno import checks
from rules.games.astro_inferno.options import AstroOptions
from rules.games.astro_inferno.sample import SAMPLE
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroNpc, AstroPc
from rules.games.astro_inferno.ui import tracker
from rules.games.astro_inferno.ui.board import board
from rules.games.astro_inferno.ui.buttons import actions, row
from rules.games.astro_inferno.ui.chart import chart
from rules.games.astro_inferno.ui.offers import OFFERS

GAME = Game(
    slug="astro-inferno",
    name="Astro Inferno",
    tagline="Mythic space horror, where good rolls let players add to the story.",
    pc_noun="character",
    options=AstroOptions,
    scene=AstroScene,
    pc=AstroPc,
    npc=AstroNpc,
    vocabulary=COMMON + TASKS + Vocabulary.declared_in(__package__) + Vocabulary(offers=OFFERS),
    turn=tracker.turn,
    panels={"tracker": tracker.circle, "board": board, "actions": actions},
    row=row,
    check=checks.Check,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("life.maximum", "enemy"),
)
