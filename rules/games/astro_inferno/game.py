from rules.common.vocabulary import COMMON
from rules.core.game import Game
from rules.games.astro_inferno import (
    asked,
    check,
    effects,
    establishing,
    offerings,
    planning,
    research,
    spending,
    strain,
    tasks,
    tracker,
    verses,
)
from rules.games.astro_inferno.actions import actions, row
from rules.games.astro_inferno.board import board
from rules.games.astro_inferno.chart import chart
from rules.games.astro_inferno.sample import SAMPLE
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroNpc, AstroOptions, AstroPc

_CHAPTERS = (
    check,
    planning,
    asked,
    strain,
    spending,
    offerings,
    establishing,
    effects,
    tasks,
    research,
    verses,
)

GAME = Game(
    slug="astro-inferno",
    name="Astro Inferno",
    tagline="Mythic space horror, where good rolls let players add to the story.",
    pc_noun="character",
    options=AstroOptions,
    scene=AstroScene,
    pc=AstroPc,
    npc=AstroNpc,
    vocabulary=sum((chapter.VOCABULARY for chapter in _CHAPTERS), COMMON),
    turn=tracker.turn,
    panels={"tracker": tracker.circle, "board": board, "actions": actions},
    row=row,
    check=check.Check,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("life.maximum", "enemy"),
)
