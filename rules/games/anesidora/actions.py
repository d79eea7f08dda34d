"""What a Hero can roll and use, with the chances; and what the GM does between fights."""

from dataclasses import dataclass
from functools import lru_cache

from rules.core.view import View
from rules.games.anesidora import items, supplies
from rules.games.anesidora.acting import circumstances
from rules.games.anesidora.faces import Pool
from rules.games.anesidora.healing import Heal, patients
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import SKILLS, Gear, Hero, Kit, Weapon
from rules.ui.controls import Control, button, form_button, percent
from rules.values.words import dotted, in_figures

DIFFICULTIES = range(6)
LIKELY = 60


@dataclass(frozen=True)
class SkillRow:
    name: str
    total: int
    chance: int | None

    @property
    def likely(self) -> bool:
        return (self.chance or 0) >= LIKELY


@dataclass(frozen=True)
class KitRow:
    name: str
    note: str
    at_hand: bool
    controls: tuple[Control, ...]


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
    skills: tuple[SkillRow, ...] = ()
    kit: tuple[KitRow, ...] = ()
    difficulties: range = DIFFICULTIES
    # The Turn's Action is used, so a skill can be rolled only once the player says that it is `forced`.
    spent: bool = False
    forced: bool = False
    can_roll: bool = True

    @property
    def untrained(self) -> bool:
        return not any(skill.total for skill in self.skills)


def actions(view: View) -> Actions | None:
    hero, transport = view.character, supplies.in_transport(view.state)
    if not isinstance(hero, Hero):
        controls = _between_fights(view) if view.seat.is_gm and not hero else ()
        return Actions("", transport, controls) if controls else None
    options = view.state.one(AnesidoraOptions)
    difficulty, modifier = view.dial("difficulty", 2, 0, DIFFICULTIES[-1]), view.dial("modifier", 0, -99, 99)
    extra = circumstances(view.state, hero)
    totals = tuple(map(hero.skills.total, SKILLS))
    kit = sorted((*hero.weapons, *hero.inventory), key=lambda item: not item.at_hand)
    scene = view.state.current(AnesidoraScene)
    spent = scene.is_turn_of(hero) and scene.doings_of(hero).acted
    forced = spent and bool(view.dial("forced", 0, 0, 1))
    # A GM can overrule either.
    alive = view.seat.is_gm or hero.status != "dead"
    return Actions(
        hero=hero.id,
        transport=transport,
        controls=_downtime(view, hero) if alive else (),
        difficulty=difficulty,
        modifier=modifier,
        circumstances=dotted(
            *(
                f"{in_figures(dice, plus=True)} {'die' if dice == 1 else 'dice'} ({reason})"
                for dice, reason in extra
                if dice
            )
        ),
        skills=_skill_rows(options, totals, modifier - difficulty + sum(dice for dice, _ in extra)),
        kit=tuple(_kit_row(hero, item, transport) for item in kit) if alive else (),
        spent=spent,
        forced=forced,
        can_roll=alive and (view.seat.is_gm or forced or not spent),
    )


@lru_cache(maxsize=1024)
def _skill_rows(options: AnesidoraOptions, totals: tuple[int, ...], dice: int) -> tuple[SkillRow, ...]:
    chances = (options.chance(Pool.of(total + dice)) for total in totals)
    percents = (None if chance is None else percent(chance) for chance in chances)
    return tuple(map(SkillRow, SKILLS, totals, percents))


def _kit_row(hero: Hero, item: Kit, transport: int) -> KitRow:
    controls = []
    if not item.at_hand and item.cost <= hero.supply.current + transport:
        controls.append(
            button(f"Spend {item.cost} Supply", items.ProduceItem(item=item.id), character=hero.id)
        )
        if transport:
            shared = items.ProduceItem(item=item.id, source="transport")
            controls.append(button("From the transport", shared, character=hero.id, hint=f"{transport} left"))
    elif isinstance(item, Gear) and item.single_use and item.produced:
        controls.append(button("Use for +1 die", items.UseItem(item=item.id), character=hero.id))
        controls.append(button("Use it up otherwise", items.UseItem(item=item.id, dice=0), character=hero.id))
    reach = (f"Range {item.range}" if item.ranged else "Melee") if isinstance(item, Weapon) else ""
    note = dotted(
        reach, "" if item.at_hand else f"{item.cost} Supply", f"upkeep {item.upkeep}" * bool(item.upkeep)
    )
    return KitRow(item.name, note or "At hand", item.at_hand, tuple(controls))


def _downtime(view: View, hero: Hero) -> tuple[Control, ...]:
    controls = [form_button(items.JustifyItem.caption, items.JustifyItem, character=hero.id, icon="plus")]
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
    return (
        form_button("Travel the Wild", supplies.TravelTheWild),
        button("Resupply", supplies.Resupply()),
        *([button("Charge upkeep", supplies.ChargeUpkeep())] if any(map(supplies.upkeep, party)) else []),
    )
