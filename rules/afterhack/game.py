from rules.afterhack import combat, contests, countdown, tasks, tracker, work
from rules.afterhack.actions import actions, row
from rules.afterhack.board import board
from rules.afterhack.chart import chart
from rules.afterhack.checks import Check, Checked
from rules.afterhack.options import AfterhackOptions
from rules.afterhack.sample import SAMPLE
from rules.afterhack.scene import AfterhackScene
from rules.afterhack.sheet import AfterhackNpc, Survivor
from rules.common.vocabulary import COMMON
from rules.game import Game, Vocabulary

_CHAPTERS = (contests, tasks, work, countdown, combat)

GAME = Game(
    slug="afterhack",
    name="Afterhack",
    tagline="Life after the end, with effect numbers, long tasks and a countdown.",
    pc_noun="survivor",
    options=AfterhackOptions,
    scene=AfterhackScene,
    pc=Survivor,
    npc=AfterhackNpc,
    vocabulary=sum(
        (chapter.VOCABULARY for chapter in _CHAPTERS), COMMON + Vocabulary(moves=(Check,), events=(Checked,))
    ),
    turn=tracker.turn,
    panels={"tracker": tracker.ladder, "board": board, "actions": actions},
    row=row,
    check=Check,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=(
        "armour",
        "attributes.health",
        "attributes.deftness",
        "attributes.speed",
        "fighting",
        "enemy",
    ),
)
