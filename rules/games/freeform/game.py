from rules.common.rolling import Roll
from rules.common.turns import moves
from rules.common.ui import tracker
from rules.common.vocabulary import COMMON
from rules.core.characters import Character
from rules.core.game import Game, Row
from rules.core.view import View
from rules.games.freeform.actions import actions
from rules.games.freeform.chart import chart
from rules.games.freeform.sample import SAMPLE
from rules.games.freeform.sheet import FreeformNpc, FreeformOptions, FreeformPc, FreeformScene, Sheet


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    return Row(counters=("hit_points", *(f"tracks.{track.id}" for track in sheet.tracks)))


GAME = Game(
    slug="freeform",
    name="Freeform",
    tagline="Any other RPG: your own sheets, any dice and an initiative order.",
    pc_noun="character",
    options=FreeformOptions,
    scene=FreeformScene,
    pc=FreeformPc,
    npc=FreeformNpc,
    vocabulary=COMMON + moves.VOCABULARY,
    turn=tracker.turn,
    panels={"tracker": tracker.lineup, "actions": actions},
    row=row,
    check=Roll,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("hit_points.maximum", "initiative", "enemy"),
)
