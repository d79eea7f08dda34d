"""A character's own rolls, on their turn or while nobody has one."""

from rules.common.turns.moves import RollInitiative
from rules.common.ui.acting import acting_as
from rules.common.ui.dock import Dock, acting_for, dock_of
from rules.common.ui.targets import is_opponent
from rules.core.view import View
from rules.games.freeform.scene import FreeformScene, turns_in
from rules.games.freeform.sheet import Sheet
from rules.games.freeform.ui.buttons import actions
from rules.ui.controls import button


def dock(view: View) -> Dock:
    scene = view.state.current(FreeformScene)
    active = view.state.get(Sheet, scene.active)
    sheet = acting_as(view, Sheet, [view.character, active])
    if sheet is None or (scene.round and sheet != active and not view.seat.is_gm):
        return Dock()
    own = actions(acting_for(view, sheet))
    assert own
    place = scene.by_id("order").get(sheet.id)
    others = [] if own.rolls else list(own.others)
    if (
        place
        and place.initiative is None
        and turns_in(view.state) == "rolled"
        and any(is_opponent(sheet, one) for one in view.state.present(Sheet))
    ):
        others.append(button("Roll initiative", RollInitiative(), character=sheet.id))
    return dock_of(view.who(sheet), own.rolls, others=others)
