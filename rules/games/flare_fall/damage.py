"""Rolling an attack's damage, and weighing it against a threshold."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules import dice
from rules.common.rolling import handfuls
from rules.core.events import Event
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.advantage import chance_with, times_rolled
from rules.games.flare_fall.damage_dice import DamageDice
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.rolls import RollEvent
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlarePc, Sheet
from rules.games.flare_fall.wounds import lose_hp
from rules.ui.cards import Card, Gauge, Handful, Line, Who
from rules.ui.controls import percent
from rules.values.audience import EVERYONE, KNOWN, PUBLIC
from rules.values.model import Count, Edit
from rules.values.words import counted, dotted

Cover = Literal["none", "light", "heavy"]


def threshold_of(state: State, sheet: Sheet, cover: Cover = "none") -> int:
    numbers = state.one(FlareOptions).numbers
    braced = sum(tag.amount for tag in sheet.tags if tag.condition == "braced")
    covered = {"none": 0, "light": numbers.light_cover, "heavy": numbers.heavy_cover}[cover]
    return sheet.threshold + braced + covered


def can_be_harmed(sheet: Sheet) -> bool:
    """At 0 HP a player character takes wounds, and an NPC has nothing left to lose."""
    return not sheet.downed or isinstance(sheet, FlarePc)


def next_hp(state: State, sheet: Sheet, cover: Cover, weapon: DamageDice | None, net: int) -> tuple[int, str]:
    """How much more damage the next HP needs, and the chance that one attack deals it."""
    need = max(1, threshold_of(state, sheet, cover) - sheet.running_damage)
    once = weapon.chance(need) if weapon else None
    return need, "" if once is None else f"{percent(chance_with(once, net))}%"


class DamageRolled(RollEvent):
    kind = "damage"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    dice: Annotated[tuple[Handful, ...], PUBLIC]
    total: Annotated[int, PUBLIC]
    working: Annotated[tuple[Line, ...], KNOWN] = ()

    def sentence(self) -> str:
        shots = (line.text for line in self.working if line.label == "Called Shot")
        return f"{self.who.name} rolled {self.total} damage: {dotted(self.title, *shots)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=self.dice,
            outcome=f"{self.total} damage",
            working=self.working,
        )


class Hit(Event):
    kind = "hit"

    name: Annotated[str, PUBLIC]
    damage: Annotated[int, PUBLIC]
    hp_lost: Annotated[int, PUBLIC]
    # For the HP that a player character did not have.
    wounds: Annotated[int, PUBLIC] = 0
    downed: Annotated[bool, PUBLIC]
    meter: Annotated[Gauge | None, KNOWN] = None

    def _result(self) -> str:
        changes = [f"loses {self.hp_lost or 'no'} HP"] if self.hp_lost or not self.wounds else []
        if self.wounds:
            changes.append(f"takes {counted(self.wounds, 'wound')}")
        return f"{self.name} {' and '.join(changes)}{', and is downed' if self.downed else ''}"

    def sentence(self) -> str:
        return f"{self.damage} damage: {self._result()}."

    def draw(self, card: Card) -> Card:
        if card.look != "roll":
            return super().draw(card)
        detail = "; ".join(filter(None, (card.detail, self._result())))
        return card.but(
            detail=detail,
            # Whoever is hurt reads this card too, so it is never green.
            tone="accent" if self.hp_lost or self.wounds else "",
            gauges=(*card.gauges, *filter(None, [self.meter])),
        )


def roll_damage(table: Table, weapon: DamageDice, net: int) -> tuple[tuple[Handful, ...], int]:
    """Advantage repeats the whole roll, explosions included."""
    rolls = [dice.roll(str(weapon), table.dice, None) for _ in range(times_rolled(net))]
    pick = max if net > 0 else min
    kept = pick(rolls, key=lambda rolled: rolled.total)
    shown = tuple(
        Handful(
            faces=tuple(face for handful in handfuls(rolled) for face in handful.faces),
            replaced=rolled is not kept,
        )
        for rolled in rolls
    )
    return shown, max(0, int(kept.total))


@dataclass(frozen=True)
class Blow:
    damage: int
    cover: Cover = "none"
    # What another attack like it would roll, and with what net advantage.
    weapon: DamageDice | None = None
    net: int = 0
    # For one that belongs to a turn that has ended: the running damage then.
    earlier: int | None = None


def suffer(table: Table, sheet: Sheet, blow: Blow) -> Hit:
    """Damage adds up within a turn, and each full threshold costs 1 HP. Outside combat it stands alone."""
    threshold, before = threshold_of(table.state, sheet, blow.cover), sheet
    earlier = sheet.running_damage if blow.earlier is None else blow.earlier
    lost, left = divmod(earlier + blow.damage, threshold)
    in_combat = bool(table.state.current(FlareScene).round)
    if in_combat and blow.earlier is None:
        sheet = sheet.but(running_damage=left)
    sheet = lose_hp(table, sheet, lost)
    need, chance = next_hp(table.state, sheet, blow.cover, blow.weapon, blow.net)
    odds = f": {chance} with another attack" if chance else ""
    meter = Gauge(
        label=f"{sheet.name}: threshold {threshold}",
        before=0 if lost else earlier,
        now=left,
        size=threshold,
        note=f"{earlier} + {blow.damage} this turn" if earlier else "",
        text=f"The next HP needs {need}{' more' if in_combat else ''}{odds}.",
    )
    return Hit(
        name=sheet.name,
        damage=blow.damage,
        hp_lost=before.hp.current - sheet.hp.current,
        wounds=sheet.wounds - before.wounds
        if isinstance(sheet, FlarePc) and isinstance(before, FlarePc)
        else 0,
        downed=bool(before.hp.current and not sheet.hp.current),
        meter=meter if sheet.hp.current or isinstance(sheet, FlarePc) else None,
    )


class Inflict(Move):
    """Deal the character some damage that comes from no attack, such as a fall."""

    slug = "inflict"
    caption = "Deal damage"
    by = GM_ONLY

    damage: Annotated[Count, Edit("Damage", suggests=5)]

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        table.emit(suffer(table, sheet, Blow(self.damage)), to=EVERYONE, about=[sheet])
