"""The usual attack, for whoever has an Action to take."""

from rules.common.maps.seeing import has_line_of_sight
from rules.common.ui.dock import Dock, acting_for, aiming, dock_of
from rules.common.ui.targets import targets
from rules.core.view import View
from rules.games.infinity.scene import Conflict
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.ui.buttons import actions
from rules.games.infinity.ui.palette import (
    NO_LINE_OF_FIRE,
    actor_of,
    meanwhile,
    target_among,
    usual_attack_on,
)
from rules.values.words import in_figures


def dock(view: View) -> Dock:
    scene, actor = view.state.current(Conflict), actor_of(view)
    if actor is None:
        return Dock(note=meanwhile(view, scene) or (f"Waiting for {scene.side.name}." if scene.side else ""))
    if scene.turn:
        view = aiming(view, actor, Sheet, lambda other: usual_attack_on(view, actor, other) is not None)
    own, tokens = actions(acting_for(view, actor)), targets(view, actor)
    assert own
    target, due = target_among(view, tokens), scene.tally(actor).due
    usual, note = usual_attack_on(view, actor, target), ""
    if target and not has_line_of_sight(view.state, view.seat, actor.id, target.id):
        note = NO_LINE_OF_FIRE
    elif due:
        note = f"The next Action is at {in_figures(due)}."
    return dock_of(
        view.who(actor),
        # Beside a target, a plain roll of an attack's skill would be taken for an attack.
        (roll for roll in own.rolls if not (target and roll.key in ATTACKS)),
        note=note,
        marks=tokens,
        lead=usual[1] if usual else None,
    )
