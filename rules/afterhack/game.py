from rules.afterhack import combat, contests, countdown, ladder, panels, tasks
from rules.afterhack.chart import chart
from rules.afterhack.checks import Check, Checked
from rules.afterhack.options import AfterhackOptions
from rules.afterhack.sample import SAMPLE
from rules.afterhack.sheet import AfterhackNpc, Survivor
from rules.common.vocabulary import COMMON
from rules.game import Game, Vocabulary

_CHAPTERS = (contests, tasks, countdown, combat)

GAME = Game(
    slug="afterhack",
    name="Afterhack",
    tagline="Life after the end, with effect numbers, long tasks and a countdown.",
    pc_noun="survivor",
    options=AfterhackOptions,
    scene=countdown.Countdown,
    pc=Survivor,
    npc=AfterhackNpc,
    vocabulary=sum(
        (chapter.VOCABULARY for chapter in _CHAPTERS), COMMON + Vocabulary(moves=(Check,), events=(Checked,))
    ),
    turn=ladder.turn,
    panels={"tracker": ladder.ladder, "board": panels.board, "actions": panels.actions},
    row=panels.row,
    check=Check,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=(
        "fighting",
        "armour",
        "attributes.health",
        "attributes.deftness",
        "attributes.speed",
        "enemy",
    ),
)
