from rules.common.vocabulary import COMMON
from rules.core.game import Game, Vocabulary
from rules.games.afterhack import combat, contests, countdown, tasks, tracker, work
from rules.games.afterhack.actions import actions, row
from rules.games.afterhack.board import board
from rules.games.afterhack.chart import chart
from rules.games.afterhack.checks import Check, Checked
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sample import SAMPLE
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import AfterhackNpc, Survivor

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
