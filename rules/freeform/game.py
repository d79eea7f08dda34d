from rules.characters import Character
from rules.common.order import moves, panel
from rules.common.rolling import Roll
from rules.common.vocabulary import COMMON
from rules.freeform.actions import actions
from rules.freeform.chart import chart
from rules.freeform.sample import SAMPLE
from rules.freeform.sheet import FreeformNpc, FreeformOptions, FreeformPc, FreeformScene, Sheet
from rules.game import Game, Row
from rules.view import View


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
    turn=panel.turn,
    panels={"tracker": panel.lineup, "actions": actions},
    row=row,
    check=Roll,
    sample=SAMPLE,
    chart=chart,
    npc_essentials=("hit_points.maximum", "initiative", "enemy"),
)
