"""A character's best skills, and in a conflict their best attack."""

from dataclasses import replace

from rules.common.ui.dock import Dock, dock_of
from rules.core.view import View
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroPc
from rules.games.astro_inferno.skills import Warfare
from rules.games.astro_inferno.ui.buttons import actions
from rules.ui.rolls import likeliest
from rules.values.words import dotted


def dock(view: View) -> Dock:
    own = actions(view)
    if own is None or view.character is None:
        return Dock()
    rolls = (*own.best, *own.skills, *own.qualities)
    if all(roll.barred for roll in rolls):
        return Dock(note=_after_the_main_check(view))
    who, note = view.who(view.character), dotted(*(toggle.control.label for toggle in own.planned))
    attacks = [roll for roll in rolls if roll.key in Warfare.model_fields]
    scene, best = view.state.current(AstroScene), likeliest(attacks, 1)
    if not (scene.verse and scene.step == "main" and best):
        return dock_of(who, rolls, note=note)
    lead = replace(best[0].roll, label="Attack", hint=dotted(best[0].name, f"{best[0].chance}%"))
    return dock_of(who, (roll for roll in rolls if roll not in attacks), note=note, lead=lead)


def _after_the_main_check(view: View) -> str:
    scene = view.state.current(AstroScene)
    if all(scene.has_acted(pc.id) for pc in view.state.present(AstroPc)):
        return "Your main check is made. Defence checks come next."
    return "Your main check is made. The others make theirs."
