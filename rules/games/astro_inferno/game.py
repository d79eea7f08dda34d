from rules.common.tasks import VOCABULARY as TASKS
from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.astro_inferno import checks
from rules.games.astro_inferno.claims import drop_refused_claims
from rules.games.astro_inferno.options import AstroOptions
from rules.games.astro_inferno.sample import SAMPLE
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroNpc, AstroPc
from rules.games.astro_inferno.ui import tracker
from rules.games.astro_inferno.ui.buttons import actions, row
from rules.games.astro_inferno.ui.chart import chart
from rules.games.astro_inferno.ui.dock import dock
from rules.games.astro_inferno.ui.glossary import GLOSSARY
from rules.games.astro_inferno.ui.offers import OFFERS
from rules.games.astro_inferno.ui.stakes import stakes

OWN = Vocabulary.declared_in(__package__) + Vocabulary(offers=OFFERS, after_move=(drop_refused_claims,))

GAME = Game(
    slug="astro-inferno",
    name="Astro Inferno",
    tagline="Mythic space horror, where good rolls let players add to the story.",
    pc_noun="character",
    options=AstroOptions,
    scene=AstroScene,
    pc=AstroPc,
    npc=AstroNpc,
    vocabulary=COMMON + TASKS + OWN,
    turn=tracker.turn,
    panels={"tracker": tracker.circle, "stakes": stakes, "dock": dock, "actions": actions},
    seatless=("tracker",),
    row=row,
    check=checks.Check,
    sample=SAMPLE,
    glossary=GLOSSARY,
    chart=chart,
    npc_essentials=("life.maximum", "enemy"),
)
