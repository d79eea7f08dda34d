"""What a Hero can roll and use, with the chances; and what the GM does between fights."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from rules.common.sheets.status import SetStatus
from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.anesidora import enemies, supplies
from rules.games.anesidora.challenges import FateRoll, Modifiers, circumstances
from rules.games.anesidora.faces import Pool
from rules.games.anesidora.healing import Heal, patients
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.scene import AnesidoraScene, fighting_for, is_beaten
from rules.games.anesidora.sheet import SKILLS, AnesidoraNpc, Gear, Hero, Kit, Weapon
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values.model import hashed_once
from rules.values.words import dotted, in_figures

DIFFICULTIES = range(6)


@dataclass(frozen=True)
class KitRow:
    name: str
    note: str
    at_hand: bool
    controls: tuple[Control, ...]


@hashed_once
@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    hero: str
    transport: int
    controls: tuple[Control, ...]
    difficulty: int = 0
    modifier: int = 0
    # Dice that already count in the chances, in words.
    circumstances: str = ""
    skills: tuple[Rollable, ...] = ()
    kit: tuple[KitRow, ...] = ()
    difficulties: range = DIFFICULTIES
    # The Turn's Action is used, so a skill can be rolled only once the player says that it is `forced`.
    spent: bool = False
    forced: bool = False
    untrained: bool = False

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {roll.key: roll for roll in self.skills}


def actions(view: View) -> Actions | None:
    hero = view.character
    if not isinstance(hero, Hero):
        controls = _between_fights(view) if view.seat.is_gm and not hero else ()
        return Actions("", supplies.in_transport(view.state), controls) if controls else None
    difficulty, modifier = view.dial("difficulty", 2, 0, DIFFICULTIES[-1]), view.dial("modifier", 0, -99, 99)
    scene = view.state.current(AnesidoraScene)
    spent = scene.doings_of(hero).acted and scene.is_turn_of(hero)
    forced = spent and bool(view.dial("forced", 0, 0, 1))
    return view.recall(
        _actions, hero.id, difficulty, modifier, circumstances(view.state, hero), spent, forced
    )


def _actions(
    view: View, id: str, difficulty: int, modifier: int, extra: Modifiers, spent: bool, forced: bool
) -> Actions:
    hero, options = view.state.needed(Hero, id), view.state.one(AnesidoraOptions)
    transport = supplies.in_transport(view.state)
    totals = tuple(map(hero.skills.total, SKILLS))
    kit = sorted((*hero.weapons, *hero.inventory), key=lambda item: not item.at_hand)
    # A GM can overrule either.
    alive = view.seat.is_gm or hero.status != "dead"
    barred = "Your Action is used." if spent and not (forced or view.seat.is_gm) else ""
    chances = _chances(options, totals, modifier - difficulty + sum(dice for dice, _ in extra))

    def rollable(skill: str, total: int, chance: int | None) -> Rollable:
        roll = FateRoll(skill=skill, difficulty=difficulty, modifier=modifier, forced=forced)
        control = button(skill.capitalize(), roll, character=hero.id)
        return Rollable(skill, control, chance, str(total), barred if alive else f"{hero.name} is dead.")

    return Actions(
        hero=hero.id,
        transport=transport,
        controls=_downtime(view, hero) if alive else (),
        difficulty=difficulty,
        modifier=modifier,
        circumstances=dotted(*(_in_words(dice, reason) for dice, reason in extra if dice)),
        skills=tuple(map(rollable, SKILLS, totals, chances)),
        kit=tuple(_kit_row(hero, item, transport) for item in kit) if alive else (),
        spent=spent,
        forced=forced,
        untrained=not any(totals),
    )


def _in_words(dice: int, reason: str) -> str:
    return f"{in_figures(dice, plus=True)} {'die' if dice == 1 else 'dice'} ({reason})"


@lru_cache(maxsize=1024)
def _chances(options: AnesidoraOptions, totals: tuple[int, ...], dice: int) -> tuple[int | None, ...]:
    chances = (options.chance(Pool.of(total + dice)) for total in totals)
    return tuple(None if chance is None else percent(chance) for chance in chances)


def _kit_row(hero: Hero, item: Kit, transport: int) -> KitRow:
    controls = []
    if not item.at_hand and item.cost <= hero.supply.current + transport:
        controls.append(
            button(f"Spend {item.cost} Supply", supplies.ProduceItem(item=item.id), character=hero.id)
        )
        if transport:
            shared = supplies.ProduceItem(item=item.id, source="transport")
            controls.append(button("From the transport", shared, character=hero.id, hint=f"{transport} left"))
    elif isinstance(item, Gear) and item.single_use and item.produced:
        controls.append(button("Use for +1 die", supplies.UseItem(item=item.id), character=hero.id))
        controls.append(
            button("Use it up otherwise", supplies.UseItem(item=item.id, dice=0), character=hero.id)
        )
    reach = (f"Range {item.range}" if item.ranged else "Melee") if isinstance(item, Weapon) else ""
    note = dotted(
        reach, "" if item.at_hand else f"{item.cost} Supply", f"upkeep {item.upkeep}" if item.upkeep else ""
    )
    return KitRow(item.name, note or "At hand", item.at_hand, tuple(controls))


def _downtime(view: View, hero: Hero) -> tuple[Control, ...]:
    controls = [
        form_button(supplies.JustifyItem.caption, supplies.JustifyItem, character=hero.id, icon="plus")
    ]
    hurt = next(iter(patients(view)), None)
    if hurt and not view.state.current(AnesidoraScene).combat:
        best = max(("knowledge", "magic", "wilderness"), key=lambda name: hero.variables()[name])
        controls.append(
            form_button("Heal in downtime", Heal, args={"patient": hurt[0], "skill": best}, character=hero.id)
        )
    return tuple(controls)


def _between_fights(view: View) -> tuple[Control, ...]:
    party = supplies.party(view.state)
    if not party or view.state.current(AnesidoraScene).combat:
        return ()
    controls = [
        form_button("Travel the Wild", supplies.TravelTheWild),
        button("Resupply", supplies.Resupply()),
    ]
    if any(map(supplies.upkeep, party)):
        controls.append(button("Charge upkeep", supplies.ChargeUpkeep()))
    return tuple(controls)


def row(view: View, character: Character) -> Row:
    assert isinstance(character, Hero | AnesidoraNpc)
    # The "scene" dial names the Scene that the row is shown for, which may be a prepared one.
    shown = view.state.get(AnesidoraScene, view.dials.get("scene")) or view.state.current(AnesidoraScene)
    present = view.state.is_present(character)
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
            f"To Hit {character.to_hit}", armor, f"Range {character.range}" if character.ranged else "", where
        ),
        known=known,
        controls=view.recall(_orders, character.id) if present and view.seat.is_gm else (),
    )


def _orders(view: View, id: str) -> tuple[Control, ...]:
    scene, npc = view.state.current(AnesidoraScene), view.state.needed(AnesidoraNpc, id)
    if is_beaten(npc):
        flee = button("Flee", enemies.Flee(), character=id)
        group = button("Group flees", enemies.Flee(group=True), character=id, style="quiet")
        return (flee, group) if scene.group_of(view.state, npc)[1:] else (flee,)
    zone = scene.zone_of(npc)
    in_reach = view.recall(_nearest_foe, npc.enemy, zone and zone.id) <= enemies.reach_of(npc)
    if not (in_reach and enemies.may_strike(scene, npc)) or scene.doings_of(npc).acted:
        return ()
    damage = str(enemies.damage_of(scene, npc))
    return (form_button("Attack", enemies.NpcAttack, character=id, hint=damage, icon="swords"),)


def _nearest_foe(view: View, enemy: bool, zone: str | None) -> float:
    """In steps, for anyone of that side in that Zone."""
    scene, others = view.state.current(AnesidoraScene), view.state.selection(fighting_for, not enemy)
    if (here := scene.zone(zone)) is None:
        return 0 if others else inf
    routes, held = scene.routes(here), scene.zones_of((other.id for other in others), enemies=not enemy)
    return min((len(routes[there.id]) for there in held if there.id in routes), default=inf)
