"""A Hero's attack or the move that leads to it, and an enemy's strike."""

from dataclasses import replace
from math import inf

from rules.common.targeting import is_enemy
from rules.common.ui.dock import Dock, acting_for, aiming, dock_of
from rules.common.ui.targets import targets
from rules.core.characters import Character
from rules.core.view import View
from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.challenges import CrossingPrompt, has_action
from rules.games.anesidora.movement import may_escape, ways
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.supplies import ProduceItem
from rules.games.anesidora.turns import owed_on
from rules.games.anesidora.ui import toolbar
from rules.games.anesidora.ui.buttons import actions
from rules.games.anesidora.ui.grid import laying_out
from rules.values.words import dotted


def dock(view: View) -> Dock:
    scene, actor = view.state.current(AnesidoraScene), toolbar.actor(view)
    if isinstance(actor, Hero):
        return _hero(view, scene, actor)
    if isinstance(actor, AnesidoraNpc) and view.seat.is_gm:
        return _npc(view, actor)
    return Dock(others=(laying_out(scene),) if view.seat.is_gm and not scene.zones else ())


def _hero(view: View, scene: AnesidoraScene, hero: Hero) -> Dock:
    if not (view.seat.is_gm or has_action(view.state, hero)):
        return Dock(note=_without_an_action(view, scene, hero))
    crossing = any(prompt.character == hero.id for prompt in view.state.all(CrossingPrompt))
    # A phone has no room for both that roll and an attack.
    if crossing and scene.is_turn_of(hero) and not view.seat.is_gm:
        return Dock(note="You still have your Action.")
    if scene.combat:
        view = aiming(view, hero, Character, lambda other: _reaches(view, hero, other), _in_zones)
    own, hand = actions(acting_for(view, hero)), toolbar.toolbar_of(view, hero)
    assert own
    if not (hand and hand.weapon):
        return dock_of(view.who(hero), own.skills)
    lead = next((control for control in hand.controls if control.style == "primary"), None)
    others = [control for control in hand.controls if control != lead]
    if lead and lead.move == Attack.slug:
        name = view.who(view.state.needed(Character, hand.target)).short_name
        lead = replace(lead, label=f"Attack {name}", hint=dotted(dict(hand.weapons)[hand.weapon], lead.hint))
    if lead:
        arming = [control for control in hand.menu if control.move == ProduceItem.slug]
        others = [*arming[:1], *others]
    elif hand.target:
        others = [control for control in hand.menu if not control.form]
    note = hand.note if hand.target and not lead else ""
    # Beside an attack, a plain roll of the same skill would be taken for one.
    rolls = (roll for roll in own.skills if not (lead and roll.key in ("melee", "shooting")))
    return dock_of(view.who(hero), rolls, note=note, marks=targets(view, hero), lead=lead, others=others)


def _without_an_action(view: View, scene: AnesidoraScene, hero: Hero) -> str:
    can_move = any(not way.too_far for way in ways(view.state, hero).values())
    if scene.must_escape(hero):
        if not may_escape(view.state, hero):
            return "You have no Morale and no way out. You try again next Round."
        return f"You have no Morale. {'Move if you wish, and Escape' if can_move else 'Escape'}."
    if not (scene.drawn and scene.is_turn_of(hero)):
        return ""
    if owed_on(view.state, scene.drawn):
        return "Your Action is used."
    return f"Your Action is used. {'Move if you wish, and end' if can_move else 'End'} your Turn."


def _in_zones(view: View, actor: Character, ids: list[str]) -> list[float]:
    scene = view.state.current(AnesidoraScene)
    if (here := scene.zone_of(actor)) is None:
        return [0] * len(ids)
    steps = {id: len(route) for id, route in scene.routes(here).items()}
    return [steps.get(zone.id, inf) for zone in scene.zones_of(ids, enemies=not is_enemy(actor))]


def _reaches(view: View, hero: Hero, other: Character) -> bool:
    assert isinstance(other, AnesidoraNpc)
    attack = Attack(target=other.id, weapon=toolbar.weapon_against(view, hero, other).id)
    return not attack.obstacle(view.state, hero, other)


def _npc(view: View, npc: AnesidoraNpc) -> Dock:
    hand = toolbar.toolbar_of(view, npc)
    assert hand
    if not hand.strikes:
        return dock_of(view.who(npc), (), note=hand.note, others=hand.controls)
    view = aiming(view, npc, Character, lambda other: bool(toolbar.strike(view, npc, other)), _in_zones)
    target = view.state.get(Character, view.dials.get("target"))
    lead = toolbar.strike(view, npc, target) if target else None
    note = "" if lead else hand.note
    return dock_of(view.who(npc), (), note=note, marks=targets(view, npc), lead=lead, others=hand.controls)
