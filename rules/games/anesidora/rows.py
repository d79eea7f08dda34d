"""What the dashboard shows beside a character's name."""

from rules.common.sheets.status import SetStatus
from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.anesidora import enemies
from rules.games.anesidora.scene import AnesidoraScene, foes, is_beaten
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.ui.controls import Control, button, form_button
from rules.values.words import dotted


def row(view: View, character: Character) -> Row:
    assert isinstance(character, Hero | AnesidoraNpc)
    scene = view.state.current(AnesidoraScene)
    present = character in view.state.present(Character)
    # The "scene" dial names the Scene that the row is shown for, which may be a prepared one.
    shown = view.state.get(AnesidoraScene, view.dials.get("scene")) or scene
    there = present if shown.playing else shown.has(character.id)
    zone = shown.zone_of(character) if there else None
    where = zone.name if zone else ""
    armor = f"Armor {character.armor}" if character.armor else ""
    if isinstance(character, Hero):
        rejoin = button("Rejoin", SetStatus(status="active"), character=character.id)
        return Row(
            counters=("morale", "wounds", "supply"),
            note=dotted(where, armor),
            tags=tuple(injury.name for injury in character.injuries),
            controls=(rejoin,) if character.status == "fled" else (),
        )
    known = f"To Hit {character.to_hit} · Armor {character.armor}"
    return Row(
        counters=("morale", "wounds"),
        note=dotted(
            f"To Hit {character.to_hit}", armor, f"Range {character.range}" * character.ranged, where
        ),
        known=known,
        controls=_orders(view, scene, character) if present and view.seat.is_gm else (),
    )


def _orders(view: View, scene: AnesidoraScene, npc: AnesidoraNpc) -> tuple[Control, ...]:
    if is_beaten(npc):
        flee = button("Flee", enemies.Flee(), character=npc.id)
        group = button("Group flees", enemies.Flee(group=True), character=npc.id, style="quiet")
        return (flee, group) if scene.group_of(view.state, npc)[1:] else (flee,)
    in_reach = any(enemies.reaches(scene, npc, foe) for foe in foes(view.state, npc))
    if not (enemies.may_strike(scene, npc) and in_reach) or scene.doings_of(npc).acted:
        return ()
    damage = str(enemies.damage_of(scene, npc))
    return (form_button("Attack", enemies.NpcAttack, character=npc.id, hint=damage, icon="swords"),)
