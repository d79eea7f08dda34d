"""The strip under the board: who is acting, with what, and at whom."""

from dataclasses import dataclass

from rules.anesidora import enemies
from rules.anesidora.acting import RUNNING_DICE, has_action
from rules.anesidora.attack import Attack, weapons_at_hand
from rules.anesidora.movement import Escape, Run, may_escape, may_start_running
from rules.anesidora.scene import AnesidoraScene, foes
from rules.anesidora.sheet import AnesidoraNpc, Hero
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
    """Whom the board moves. While the enemies act, the GM's Hero of a moment ago is not in the way."""
    character, scene = view.character, view.state.current(AnesidoraScene)
    if view.seat.is_gm and scene.phase == "enemies" and isinstance(character, Hero):
        return None
    if character is None and view.seat.is_gm and scene.drawn:
        ours = (c for c in scene.drawn.characters(view.state) if not c.owners or c.played_by(view.seat))
        character = next(ours, None)
    return character if character in view.state.present(Character) else None


def together(view: View, npc: Character) -> bool:
    return bool(view.dial("group", 1, 0, 1) and band(view.state, npc, view.state.current(AnesidoraScene))[1:])


def hand(view: View, character: Character | None) -> Hand | None:
    if isinstance(character, Hero):
        return _hero(view, character)
    if isinstance(character, AnesidoraNpc) and view.seat.is_gm:
        return _npc(view, character)
    if view.seat.is_gm and view.state.present(Character):
        return Hand("", "Tap a token to act for it, or drag it to a Zone.")
    return None


def _hero(view: View, hero: Hero) -> Hand | None:
    scene, picked = view.state.current(AnesidoraScene), view.seat.is_gm and view.character == hero
    title = hero.name if view.seat.is_gm else ""
    if not (has_action(view.state, hero) and foes(view.state, hero)):
        return Hand(title, "", picked=picked) if picked else None
    weapons = {weapon.id: weapon for weapon in weapons_at_hand(hero)}
    weapon = weapons.get(view.dials.get("weapon", "")) or next(iter(weapons.values()))
    choices = tuple((id, one.name) for id, one in weapons.items())
    target = next(
        (npc for npc in view.state.present(AnesidoraNpc) if npc.id == view.dials.get("target")), None
    )
    if target is None:
        return Hand(
            title, "Tap an enemy to attack.", _instead(view, scene, hero), choices, weapon.id, picked=picked
        )

    own = view.turned_to({"character": hero.id})
    attack = Attack(target=target.id, weapon=weapon.id)
    ambush = Attack(target=target.id, weapon=weapon.id, ambush=True)
    chance, better = attack.preview(own), ambush.preview(own)
    # Without Zones, a shot needs its distance and threat stated.
    stated = weapon.ranged and not scene.zones
    ask = "" if weapon.ranged else "ambush modifier"
    args = attack.model_dump(exclude_unset=True)
    controls = [
        form_button(
            "Attack" if stated else "Adjust",
            Attack,
            args=args,
            character=hero.id,
            ask=ask,
            style="primary" if stated else "quiet",
        )
    ]
    if not stated and not attack.obstacle(view.state, hero, target):
        controls[:0] = (
            button(
                "Attack",
                attack,
                character=hero.id,
                hint=chance.hint if chance else "",
                style="primary",
                icon="swords",
            ),
            button("Ambush", ambush, character=hero.id, hint=better.hint if better else ""),
        )
    note = chance.working[0].text if chance else "Its numbers are not known."
    return Hand(
        dotted(title, f"Target: {target.name}"),
        note,
        tuple(controls),
        choices,
        weapon.id,
        target.id,
        picked=picked,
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
    return Hand(
        npc.name,
        dotted(
            f"Damage {enemies.damage_of(scene, npc)}", weapon, "tap a Zone or a target" if strikes else ""
        ),
        (button("Flee", enemies.Flee(group=as_one), character=npc.id, style="quiet"),),
        strikes=strikes,
        group=npc.group if mates[1:] else "",
        together=as_one,
        picked=view.character == npc,
    )
