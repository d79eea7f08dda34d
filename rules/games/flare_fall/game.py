from rules.common.vocabulary import COMMON
from rules.core.game import Game
from rules.games.flare_fall import (
    attack,
    checks,
    damage,
    deeds,
    fumbles,
    harm,
    movement,
    panels,
    reactions,
    scene,
    shots,
    solo,
    tagging,
    targeted,
    technique,
)
from rules.games.flare_fall.chart import chart
from rules.games.flare_fall.ground import FlareGround
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.palette import palette
from rules.games.flare_fall.sample import SAMPLE
from rules.games.flare_fall.sheet import FlareNpc, FlarePc

_CHAPTERS = (
    scene,
    deeds,
    checks,
    movement,
    solo,
    targeted,
    technique,
    attack,
    reactions,
    shots,
    damage,
    harm,
    fumbles,
    tagging,
)

GAME = Game(
    slug="flare-fall",
    name="Flare Fall",
    tagline="Tactical science fiction, with Action Points, reactions and exploding damage.",
    pc_noun="character",
    options=FlareOptions,
    scene=scene.FlareScene,
    pc=FlarePc,
    npc=FlareNpc,
    vocabulary=sum((chapter.VOCABULARY for chapter in _CHAPTERS), COMMON),
    turn=panels.turn,
    panels={
        "tracker": panels.tracker,
        "board": palette,
        "actions": panels.actions,
        "settings": panels.action_table,
        "chart": lambda view: chart(view.state),
    },
    row=panels.row,
    check=checks.AttributeRoll,
    sample=SAMPLE,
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
