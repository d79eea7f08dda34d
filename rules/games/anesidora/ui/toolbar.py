"""Who is acting, with what, and at whom: all that is under the dock’s More."""

from dataclasses import dataclass, replace
from itertools import chain

from rules.common.ui.acting import acting_as
from rules.common.ui.targets import is_opponent
from rules.core.characters import Character
from rules.core.view import View
from rules.games.anesidora import enemies
from rules.games.anesidora.attacks import Attack, weapons_at_hand
from rules.games.anesidora.challenges import RUNNING_COST, has_action
from rules.games.anesidora.movement import Escape, MoveToZone, Run, may_escape, may_start_running, ways
from rules.games.anesidora.scene import AnesidoraScene, foes, is_beaten
from rules.games.anesidora.sheet import AnesidoraNpc, Hero, Weapon
from rules.games.anesidora.supplies import ProduceItem, in_transport
from rules.ui.controls import Control, button, form_button
from rules.values.words import dotted


@dataclass(frozen=True)
class Toolbar:
    title: str
    note: str
    controls: tuple[Control, ...] = ()
    menu: tuple[Control, ...] = ()
    # A Hero who can attack: the ids and names of their weapons, the one chosen, and the target.
    weapons: tuple[tuple[str, str], ...] = ()
    weapon: str = ""
    target: str = ""
    # An NPC: whether it can attack, its group if others share it, and whether they act together.
    strikes: bool = False
    group: str = ""
    together: bool = False
    # The GM has picked this character, and can put them down again.
    picked: bool = False


def actor(view: View) -> Character | None:
    """Whom the board moves. While the enemies act, the GM is handed each one that is still to attack."""
    state, scene = view.state, view.state.current(AnesidoraScene)
    candidates = [one for one in filter(None, [view.character]) if state.is_present(one)]
    if view.seat.is_gm and scene.phase == "enemies":
        candidates = [one for one in candidates if not isinstance(one, Hero)]
        awaiting = (npc for npc in state.present(AnesidoraNpc) if _awaits_orders(scene, npc))
        return acting_as(view, Character, chain(candidates, awaiting))
    if view.seat.is_gm and scene.drawn:
        candidates += scene.drawn.characters(state)
    return acting_as(view, Character, candidates)


def _awaits_orders(scene: AnesidoraScene, npc: AnesidoraNpc) -> bool:
    return npc.enemy and not (npc.hidden or is_beaten(npc) or scene.doings_of(npc).acted)


def together(view: View, npc: Character) -> bool:
    return bool(
        view.dial("group", 1, 0, 1) and view.state.current(AnesidoraScene).group_of(view.state, npc)[1:]
    )


def toolbar(view: View) -> Toolbar | None:
    return toolbar_of(view, actor(view))


def toolbar_of(view: View, character: Character | None) -> Toolbar | None:
    if isinstance(character, Hero):
        return _hero(view, character)
    if isinstance(character, AnesidoraNpc) and view.seat.is_gm:
        return _npc(view, character)
    if view.seat.is_gm and view.state.present(Character):
        drag = ", or drag it to a Zone" if view.state.current(AnesidoraScene).zones else ""
        return Toolbar("", f"Tap a token to act for it{drag}.")
    return None


def _hero(view: View, hero: Hero) -> Toolbar | None:
    scene, picked = view.state.current(AnesidoraScene), view.seat.is_gm and view.character == hero
    title = hero.name if view.seat.is_gm else ""
    # The GM can aim for a Hero who has no Action, and then overrule the refusal.
    if not ((picked or has_action(view.state, hero)) and foes(view.state, hero)):
        return Toolbar(title, "", picked=picked) if picked else None
    chosen = view.state.get(AnesidoraNpc, view.dials.get("target"))
    target = chosen if chosen and view.state.is_present(chosen) else None
    weapon = weapon_against(view, hero, target)
    ready = Toolbar(
        title,
        "Tap an enemy to attack.",
        (*_arming(view, hero), *_instead(view, scene, hero)),
        weapons=tuple((one.id, one.name) for one in weapons_at_hand(hero)),
        weapon=weapon.id,
        picked=picked,
    )
    if target is None:
        return ready
    attack = Attack(target=target.id, weapon=weapon.id)
    chance = attack.preview(view.turned_to({"character": hero.id}))
    in_full = _attack_form(scene, hero, weapon, target)
    controls: tuple[Control, ...]
    if weapon.ranged and not scene.zones:
        # The shot needs its distance and threat stated.
        controls, menu = (replace(in_full, label="Attack", style="primary", icon="swords"),), ready.controls
    elif attack.obstacle(view.state, hero, target):
        controls, menu = _closing_in(view, hero, target), (in_full, *ready.controls)
    else:
        controls, menu = _attacks(view, hero, attack), (in_full, *ready.controls)
    return replace(
        ready,
        title=dotted(title, target.name),
        note=chance.working[0].text if chance else "Its numbers are not known.",
        controls=controls,
        menu=menu,
        target=target.id,
    )


def weapon_against(view: View, hero: Hero, target: AnesidoraNpc | None) -> Weapon:
    """The one that the player chose, or else the first that reaches."""
    weapons = weapons_at_hand(hero)
    chosen = (one for one in weapons if one.id == view.dials.get("weapon"))
    reaching = (
        one
        for one in weapons
        if target and not Attack(target=target.id, weapon=one.id).obstacle(view.state, hero, target)
    )
    return next(chain(chosen, reaching, weapons))


def _attack_form(scene: AnesidoraScene, hero: Hero, weapon: Weapon, target: AnesidoraNpc) -> Control:
    """It starts from what the Zones say."""
    args: dict[str, object] = {"target": target.id, "weapon": weapon.id}
    ask = "ambush modifier"
    if weapon.ranged:
        there = scene.zone_of(target)
        args |= {
            "distance": scene.distance(hero, target) if there else 0,
            "cover": there.cover if there else 0,
        }
        ask += f" distance cover in_sight{'' if there else ' threatened'}"
    return form_button("Attack with changes", Attack, args=args, character=hero.id, ask=ask)


def _attacks(view: View, hero: Hero, attack: Attack) -> tuple[Control, ...]:
    def hint(move: Attack) -> str:
        return view.hint(move.order(character=hero.id))

    ambush = attack.but(ambush=True)
    return (
        button("Attack", attack, character=hero.id, hint=hint(attack), style="primary", icon="swords"),
        button("Ambush", ambush, character=hero.id, hint=hint(ambush)),
    )


def _closing_in(view: View, hero: Hero, target: AnesidoraNpc) -> tuple[Control, ...]:
    """The move that brings the target within reach, if this Turn allows one."""
    there = view.state.current(AnesidoraScene).zone_of(target)
    way = ways(view.state, hero).get(there.id) if there else None
    if way is None or way.too_far or way.route[-1] != there:
        return ()
    move = MoveToZone(zone=way.route[-1].id, run=way.needs_run)
    terrain = "Difficult way" if any(zone.difficult for zone in way.route) else ""
    cost = dotted(RUNNING_COST if way.needs_run else "", terrain)
    return (button(f"{way.verb} into reach", move, character=hero.id, hint=cost, style="primary"),)


def _arming(view: View, hero: Hero) -> tuple[Control, ...]:
    """A Hero with no weapon at hand is offered those that Supply can produce."""
    if any(weapon.at_hand for weapon in hero.weapons):
        return ()
    purse = hero.supply.current + in_transport(view.state)
    return tuple(
        button(one.name, ProduceItem(item=one.id), character=hero.id, hint=f"{one.cost} Supply", icon="plus")
        for one in hero.weapons
        if one.cost <= purse
    )


def _instead(view: View, scene: AnesidoraScene, hero: Hero) -> tuple[Control, ...]:
    """Other uses of the Turn."""
    controls = []
    if not scene.zones and may_start_running(scene, hero):
        controls.append(button("Run", Run(), character=hero.id, hint=RUNNING_COST, style="quiet"))
    if scene.phase == "turns" and may_escape(view.state, hero):
        controls.append(button("Escape", Escape(), character=hero.id, style="quiet"))
    return tuple(controls)


def _npc(view: View, npc: AnesidoraNpc) -> Toolbar:
    scene, as_one = view.state.current(AnesidoraScene), together(view, npc)
    mates = scene.group_of(view.state, npc)
    # The beaten do not join in.
    joining = (mate.id for mate in mates if as_one and not is_beaten(mate))
    acting = {npc.id, *joining} - {done.id for done in scene.doings if done.acted}
    strikes = bool(acting) and enemies.may_strike(scene, npc)
    weapon = f"Range {npc.range}" if npc.ranged else "Melee"
    in_reach = any(
        one.id in acting for foe in foes(view.state, npc) for one in enemies.strikers(view.state, npc, foe)
    )
    how = "tap a target" if in_reach else "nobody in reach: tap a Zone to move" if scene.zones else ""
    spent = "" if acting else "has acted"
    flee = button(
        "Group flees" if as_one else "Flee", enemies.Flee(group=as_one), character=npc.id, style="quiet"
    )
    anyone = form_button("Attack anyone", enemies.NpcAttack, character=npc.id)
    return Toolbar(
        npc.name,
        dotted(f"Damage {enemies.damage_of(scene, npc)}", weapon, how if strikes else "", spent),
        (flee,),
        menu=(anyone,) if foes(view.state, npc) else (),
        strikes=strikes,
        group=npc.group if mates[1:] else "",
        together=as_one,
        picked=view.character == npc,
    )


def strike(view: View, npc: AnesidoraNpc, target: Character) -> Control | None:
    """The attack of the NPC, or of those of its group who reach the target."""
    attackers = enemies.strikers(view.state, npc, target) if is_opponent(npc, target) else []
    as_one = together(view, npc)
    if not (npc in attackers or (attackers and as_one)):
        return None
    scene, striking = view.state.current(AnesidoraScene), attackers if as_one else [npc]
    least, *others = sorted({enemies.damage_of(scene, one) for one in striking})
    damage = f"{least} to {others[-1]}" if others else str(least)
    return button(
        f"Attack {view.who(target).short_name}",
        enemies.NpcAttack(target=target.id, group=as_one),
        character=npc.id,
        hint=dotted(f"×{len(striking)}" if striking[1:] else "", f"Damage {damage}"),
    )
