"""The strip under the board: who is acting, with what, and at whom."""

from dataclasses import dataclass, replace
from itertools import chain

from rules.anesidora import enemies
from rules.anesidora.acting import RUNNING_DICE, has_action
from rules.anesidora.attack import Attack, weapons_at_hand
from rules.anesidora.movement import Escape, Run, may_escape, may_start_running
from rules.anesidora.scene import AnesidoraScene, foes, is_beaten
from rules.anesidora.sheet import AnesidoraNpc, Hero, Weapon
from rules.anesidora.staging import band
from rules.characters import Character
from rules.controls import Control, button, form_button
from rules.view import View
from rules.words import dotted


@dataclass(frozen=True)
class Hand:
    title: str
    note: str
    controls: tuple[Control, ...] = ()
    # Other uses of a Hero's Turn. They stay in sight while aiming, since a target outlasts the Turn.
    instead: tuple[Control, ...] = ()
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
    character, scene = view.character, view.state.current(AnesidoraScene)
    if character not in view.state.present(Character):
        character = None
    if view.seat.is_gm and scene.phase == "enemies" and isinstance(character, Hero):
        character = None
    if character is None and view.seat.is_gm and scene.phase == "enemies":
        waiting = (npc for npc in view.state.present(AnesidoraNpc) if _awaits_orders(scene, npc))
        character = next(waiting, None)
    if character is None and view.seat.is_gm and scene.drawn:
        ours = (c for c in scene.drawn.characters(view.state) if not c.owners or c.played_by(view.seat))
        character = next(ours, None)
    return character


def _awaits_orders(scene: AnesidoraScene, npc: AnesidoraNpc) -> bool:
    return npc.enemy and not (npc.hidden or is_beaten(npc) or scene.doings_of(npc).acted)


def together(view: View, npc: Character) -> bool:
    return bool(view.dial("group", 1, 0, 1) and band(view.state, npc, view.state.current(AnesidoraScene))[1:])


def hand(view: View, character: Character | None) -> Hand | None:
    if isinstance(character, Hero):
        return _hero(view, character)
    if isinstance(character, AnesidoraNpc) and view.seat.is_gm:
        return _npc(view, character)
    if view.seat.is_gm and view.state.present(Character):
        drag = ", or drag it to a Zone" if view.state.current(AnesidoraScene).zones else ""
        return Hand("", f"Tap a token to act for it{drag}.")
    return None


def _hero(view: View, hero: Hero) -> Hand | None:
    scene, picked = view.state.current(AnesidoraScene), view.seat.is_gm and view.character == hero
    title = hero.name if view.seat.is_gm else ""
    if not (has_action(view.state, hero) and foes(view.state, hero)):
        return Hand(title, "", picked=picked) if picked else None
    target = next(
        (npc for npc in view.state.present(AnesidoraNpc) if npc.id == view.dials.get("target")), None
    )
    weapon = _weapon(view, hero, target)
    ready = Hand(
        title,
        "Tap an enemy to attack.",
        instead=_instead(view, scene, hero),
        weapons=tuple((one.id, one.name) for one in weapons_at_hand(hero)),
        weapon=weapon.id,
        picked=picked,
    )
    if target is None:
        return ready
    chance = Attack(target=target.id, weapon=weapon.id).preview(view.turned_to({"character": hero.id}))
    return replace(
        ready,
        title=dotted(title, target.name),
        note=chance.working[0].text if chance else "Its numbers are not known.",
        controls=_attacks(view, hero, weapon, target),
        target=target.id,
    )


def _weapon(view: View, hero: Hero, target: AnesidoraNpc | None) -> Weapon:
    """The one that the player chose, or else the first that reaches."""
    weapons = weapons_at_hand(hero)
    chosen = (one for one in weapons if one.id == view.dials.get("weapon"))
    reaching = (
        one
        for one in weapons
        if target and not Attack(target=target.id, weapon=one.id).obstacle(view.state, hero, target)
    )
    return next(chain(chosen, reaching, weapons))


def _attacks(view: View, hero: Hero, weapon: Weapon, target: AnesidoraNpc) -> tuple[Control, ...]:
    attack = Attack(target=target.id, weapon=weapon.id)
    args, ask = attack.model_dump(exclude_unset=True), "" if weapon.ranged else "ambush modifier"
    if weapon.ranged and not view.state.current(AnesidoraScene).zones:
        # The shot needs its distance and threat stated.
        return (form_button("Attack", Attack, args=args, character=hero.id, style="primary", icon="swords"),)
    adjust = form_button("Adjust", Attack, args=args, character=hero.id, ask=ask, style="quiet")
    if attack.obstacle(view.state, hero, target):
        return (adjust,) if weapon.ranged else ()

    def hint(move: Attack) -> str:
        chance = move.preview(view.turned_to({"character": hero.id}))
        return chance.hint if chance else ""

    ambush = Attack(target=target.id, weapon=weapon.id, ambush=True)
    return (
        button("Attack", attack, character=hero.id, hint=hint(attack), style="primary", icon="swords"),
        button("Ambush", ambush, character=hero.id, hint=hint(ambush)),
        adjust,
    )


def _instead(view: View, scene: AnesidoraScene, hero: Hero) -> tuple[Control, ...]:
    controls = []
    if not scene.zones and may_start_running(scene, hero):
        controls.append(button("Run", Run(), character=hero.id, hint=f"−{-RUNNING_DICE} dice", style="quiet"))
    if scene.phase == "turns" and may_escape(view.state, hero):
        controls.append(button("Escape", Escape(), character=hero.id, style="quiet"))
    return tuple(controls)


def _npc(view: View, npc: AnesidoraNpc) -> Hand:
    scene, as_one = view.state.current(AnesidoraScene), together(view, npc)
    mates = band(view.state, npc, scene)
    ready = any(not scene.doings_of(one).acted for one in (mates if as_one else [npc]))
    strikes = ready and enemies.may_strike(scene, npc)
    weapon = f"Range {npc.range}" if npc.ranged else "Melee"
    how = "tap a Zone or a target" if scene.zones else "tap a target"
    return Hand(
        npc.name,
        dotted(f"Damage {enemies.damage_of(scene, npc)}", weapon, how if strikes else ""),
        (
            button(
                "Group flees" if as_one else "Flee",
                enemies.Flee(group=as_one),
                character=npc.id,
                style="quiet",
            ),
        ),
        strikes=strikes,
        group=npc.group if mates[1:] else "",
        together=as_one,
        picked=view.character == npc,
    )
