"""Every weapon against the target, contests, and the GM’s tasks to set."""

from dataclasses import dataclass

from rules.common.ui.acting import acting_as
from rules.common.ui.targets import Mark, chosen_of, targets
from rules.core.view import View
from rules.games.afterhack import combat, tasks
from rules.games.afterhack.contests import InviteContest
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import Sheet, hand_weapons
from rules.ui.cards import Who
from rules.ui.controls import Control, Style, button, form_button


@dataclass(frozen=True)
class Arm:
    """A weapon, and what can be done with it to the chosen target."""

    name: str
    # What it rolls, which shows up a weapon whose skill is misspelt.
    skill: str
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]


@dataclass(frozen=True)
class Palette:
    actor: Who | None
    note: str
    weapons: tuple[Arm, ...]
    controls: tuple[Control, ...]
    presets: tuple[Control, ...]


def actor_of(view: View) -> Sheet | None:
    now = view.state.current(AfterhackScene).now
    return acting_as(view, Sheet, [view.state.get(Sheet, now.character) if now else None, view.character])


def palette(view: View) -> Palette:
    actor, gm = actor_of(view), view.seat.is_gm
    tokens = targets(view, actor)
    chosen = chosen_of(tokens)
    target = chosen.who.character if chosen and not spared(view, chosen) else None
    attacker = actor if actor and tokens and can_act(view, actor) else None
    controls = []
    if tokens and (gm or actor):
        starter = actor.id if actor and not actor.is_hidden else None
        args = {"characters": [starter] if starter else []}
        controls.append(
            form_button("Start a contest", InviteContest, args=args, character=None if gm else starter)
        )
    if gm:
        controls.append(form_button("Set a task", tasks.SetTask, icon="plus"))
    return Palette(
        actor=view.who(actor) if actor else None,
        note=_prompt(view, view.who(attacker), chosen) if attacker else "",
        weapons=arms(view, attacker, target) if attacker and target else (),
        controls=tuple(controls),
        presets=_presets() if gm else (),
    )


def can_act(view: View, sheet: Sheet) -> bool:
    scene = view.state.current(AfterhackScene)
    in_play = sheet.status == "active" and view.state.is_present(sheet)
    return in_play and not scene.waits(sheet.id, for_gm=view.seat.is_gm)


def spared(view: View, mark: Mark) -> str:
    """Why they cannot be attacked, if they cannot."""
    sheet = view.state.get(Sheet, mark.who.character or "")
    if not (sheet and sheet.status == "active"):
        return f"{mark.who.short_name} is out of the fight."
    return f"{mark.who.short_name} is hidden, and cannot be attacked until revealed." if mark.hidden else ""


def _prompt(view: View, attacker: Who, chosen: Mark | None) -> str:
    if chosen is None:
        return f"Tap someone for {attacker.short_name} to attack."
    return spared(view, chosen) or f"{attacker.short_name} attacks {chosen.who.short_name}"


def _presets() -> tuple[Control, ...]:
    perimeter = form_button(tasks.SetPerimeter.caption, tasks.SetPerimeter)
    return (*(button(task.name, task) for task in tasks.PRESETS), perimeter)


def arms(view: View, actor: Sheet, target: str) -> tuple[Arm, ...]:
    def attack(move: combat.CombatAction, style: Style = "") -> Control:
        hint = view.hint(move.order(character=actor.id))
        return button(move.caption, move, character=actor.id, hint=hint, style=style)

    def modified(move: combat.CombatAction) -> Control:
        label = f"{move.caption} with a modifier"
        return form_button(label, type(move), args=move.order().args, character=actor.id)

    rows: list[Arm] = []
    for weapon in (*(one for one in actor.weapons if one.dice), *hand_weapons(actor)):
        kinds = (combat.Shoot, combat.TakeAim) if weapon.dice else (combat.Strike,)
        first, *others = moves = [kind(target=target, weapon=weapon.id) for kind in kinds]
        controls = (attack(first, "" if rows else "primary"), *map(attack, others))
        rating = actor.skill_with(weapon, view.state.one(AfterhackOptions))
        rows.append(Arm(weapon.name, f"{rating.name} {rating.value}", controls, tuple(map(modified, moves))))
    return tuple(rows)
