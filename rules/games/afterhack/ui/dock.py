"""The first weapon against the target, on a character's own count."""

from dataclasses import replace

from rules.common.ui.dock import Dock, acting_for, aiming, dock_of
from rules.common.ui.targets import chosen_of, targets
from rules.core.view import View
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import Sheet
from rules.games.afterhack.ui.buttons import actions
from rules.games.afterhack.ui.palette import actor_of, arms, can_act, spared
from rules.games.afterhack.ui.tracker import joining
from rules.values.words import dotted


def dock(view: View) -> Dock:
    actor = actor_of(view)
    if actor is None or not can_act(view, actor):
        return Dock(others=joining(view))
    if view.state.current(AfterhackScene).now:
        view = aiming(view, actor, Sheet, lambda other: True)
    own, tokens = actions(acting_for(view, actor)), targets(view, actor)
    assert own
    who, rolls, late = view.who(actor), (*own.skills, *own.abilities), joining(view)
    chosen = chosen_of(tokens)
    hindrance = spared(view, chosen) if chosen else ""
    if chosen is None or hindrance:
        return dock_of(who, rolls, note=hindrance, marks=tokens, others=late)
    first, *rest = arms(view, actor, chosen.who.character or "")
    attack, *aim = first.controls
    lead = replace(
        attack, label=f"{attack.label} {chosen.who.short_name}", hint=dotted(first.name, attack.hint)
    )
    others = [*late, *aim, *(replace(arm.controls[0], label=arm.name) for arm in rest)]
    # Beside an attack, a plain roll of the same skill would be taken for one.
    skills = (roll for roll in rolls if not first.skill.startswith(f"{roll.name} "))
    return dock_of(who, skills, marks=tokens, lead=lead, others=others)
