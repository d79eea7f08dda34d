"""The GM's side of a Combat: NPCs attack and flee, and the Combat ends."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.common.targeting import give_away
from rules.core.characters import Character
from rules.core.events import Event
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.attacks import after_armor
from rules.games.anesidora.challenges import require_present, scene_of
from rules.games.anesidora.events import symbol_face
from rules.games.anesidora.faces import Sides
from rules.games.anesidora.fate_rolls import OpenFateRoll
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.scene import AnesidoraScene, foes, is_beaten
from rules.games.anesidora.sheet import FATAL_WOUNDS, AnesidoraNpc, Hero
from rules.ui.cards import Card, Handful, Who
from rules.values import limits
from rules.values.audience import EVERYONE, KNOWN, PUBLIC
from rules.values.model import Edit, Id, Item
from rules.values.refusal import Refusal
from rules.values.words import clipped, counted, dotted, listed, possessive


class Struck(Event):
    kind = "npc_attack"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    target: Annotated[str, PUBLIC]
    morale_lost: Annotated[int, PUBLIC]
    dice: Annotated[Sides, PUBLIC]
    wounds: Annotated[int, PUBLIC]
    injuries: Annotated[int, PUBLIC]
    beaten: Annotated[bool, PUBLIC]
    working: Annotated[str, KNOWN] = ""

    def _harm(self) -> str:
        wounds = counted(self.wounds, "Wound") if self.wounds else ""
        injuries = counted(self.injuries, "Injury", "Injuries") if self.injuries else ""
        return ", ".join(filter(None, (wounds, injuries, "no Morale left" if self.beaten else "")))

    def _outcome(self) -> str:
        if self.morale_lost:
            return f"−{self.morale_lost} Morale"
        return "Hit" if self.dice else "No harm"

    def sentence(self) -> str:
        return f"{self.who.name} attacks {self.target}: {dotted(self._outcome(), self._harm())}."

    def draw(self, card: Card) -> Card:
        harming = ("circle", "infinity")
        faces = tuple(
            symbol_face(side, "counts") if side in harming else symbol_face(side) for side in self.dice
        )
        return Card(
            look="roll",
            who=self.who,
            title=f"attacks {self.target}",
            dice=(Handful(faces=faces),) if faces else (),
            outcome=self._outcome(),
            tone="bad" if self.morale_lost or self.dice else "",
            detail=self._harm(),
        ).noting("Damage", self.working)


def damage_of(scene: AnesidoraScene, npc: AnesidoraNpc) -> int:
    return max(0, npc.damage - scene.doings_of(npc).weakened)


def reaches(scene: AnesidoraScene, npc: AnesidoraNpc, target: Character) -> bool:
    distance = scene.distance(npc, target) if scene.zones else 0
    return distance is not None and distance <= reach_of(npc)


def reach_of(npc: AnesidoraNpc) -> int:
    return npc.range if npc.ranged else 0


def may_strike(scene: AnesidoraScene, npc: AnesidoraNpc) -> bool:
    """In Combat enemies act after the last card. Otherwise an NPC acts on its own."""
    if scene.phase == "idle" or (scene.phase == "enemies" and npc.enemy):
        return True
    return not (scene.combat and npc.enemy) and scene.is_turn_of(npc)


def strikers(state: State, npc: AnesidoraNpc, target: Character) -> list[AnesidoraNpc]:
    """Those of the NPC's group who are in reach and have not acted. The beaten do not join in."""
    scene = state.current(AnesidoraScene)
    mates = [mate for mate in scene.group_of(state, npc) if isinstance(mate, AnesidoraNpc)]
    acted = {target.id, *(done.id for done in scene.doings if done.acted)}
    in_reach = (mate for mate in _near_enough(scene, mates, target) if mate.id not in acted)
    return [mate for mate in in_reach if mate.id == npc.id or not is_beaten(mate)]


def _near_enough(scene: AnesidoraScene, mates: list[AnesidoraNpc], target: Character) -> list[AnesidoraNpc]:
    """Those in one Zone who have the same weapon are measured once."""
    if not scene.zones:
        return [mate for mate in mates if reaches(scene, mate, target)]
    zones, answers, found = scene.zones_of((mate.id for mate in mates), enemies=mates[0].enemy), {}, []
    for mate, zone in zip(mates, zones, strict=True):
        if (alike := (zone.id, reach_of(mate))) not in answers:
            answers[alike] = reaches(scene, mate, target)
        if answers[alike]:
            found.append(mate)
    return found


def _targets(view: View) -> Iterable[tuple[str, str]]:
    npc, scene = view.character, view.state.current(AnesidoraScene)
    if not isinstance(npc, AnesidoraNpc):
        return ()
    ranked = sorted(foes(view.state, npc), key=lambda foe: not reaches(scene, npc, foe))
    return [(foe.id, dotted(foe.name, "" if reaches(scene, npc, foe) else "out of reach")) for foe in ranked]


class NpcAttack(Move):
    """The NPC deals its fixed Damage; with `group`, so does each of its group who is in reach."""

    slug = "npc_attack"
    caption = "Attack"
    by = GM_ONLY
    rolls = True

    target: Annotated[Id, Edit("Target", control="buttons", choices=_targets)]
    group: bool = False

    def play(self, table: Table) -> None:
        npc, target, scene = table.actor(AnesidoraNpc), table.find(Character, self.target), scene_of(table)
        if target.id == npc.id or not table.state.is_present(target):
            raise Refusal("not_there", f"{target.name} cannot be attacked now.")
        require_present(table, npc)
        when = "In Combat, enemies act at the end of the Round." if scene.combat and npc.enemy else ""
        table.require(
            may_strike(scene, npc), "not_your_turn", when or f"It is not {possessive(npc.name)} Turn."
        )
        attackers = strikers(table.state, npc, target) if self.group else []
        if not attackers:
            table.require(not scene.doings_of(npc).acted, "action_used", f"{npc.name} has acted this Round.")
            reach = f"has a Range of {npc.range}" if npc.ranged else "reaches only its own Zone"
            table.require(reaches(scene, npc, target), "out_of_reach", f"{npc.name} {reach}.")
        for attacker in attackers or [npc]:
            # Each attack is told as its own attacker's, who may be less of a secret than the one tapped.
            own = table.relay(table.attempt.order.but(character=attacker.id))
            _strike(own, attacker, table.find(Character, target.id))


def _strike(table: Table, npc: AnesidoraNpc, target: Character) -> None:
    assert isinstance(target, Hero | AnesidoraNpc)
    scene, options = scene_of(table), table.state.one(AnesidoraOptions)
    damage, working = after_armor(damage_of(scene, npc), target.armor, npc.penetration)
    rolled = table.dice.roll_many(options.fate, damage if isinstance(target, Hero) else 0)
    dice = tuple(options.fate_die[side - 1] for side in rolled)
    wounds, injuries = dice.count("circle"), dice.count("infinity")
    lost = min(damage, target.morale.current)
    target = target.but(morale=target.morale.plus(-lost))
    if isinstance(target, Hero):
        wounds = min(wounds, FATAL_WOUNDS - target.wounds)
        name = clipped(f"Injury from {npc.name}", limits.NAME)
        new = (Item(id=table.new_id(), name=name) for _ in range(injuries))
        target = target.but(wounds=target.wounds + wounds, injuries=(*target.injuries, *new))
    npc = give_away(table, npc)
    # With no Rounds to count, a Maneuver weakens just this attack.
    done = {"weakened": 0} if scene.phase == "idle" else {"acted": True}
    table.put(target, scene.noting(npc, **done))
    event = Struck(
        who=Who.of(npc, table.state),
        target=target.name,
        # What a secret NPC had left is one of its numbers.
        morale_lost=damage if target.is_secret else lost,
        dice=dice,
        wounds=wounds,
        injuries=injuries,
        beaten=is_beaten(target),
        working=working if target.armor or lost < damage else "",
    )
    table.emit(event, about=[npc, target])


class Flee(Move):
    """The NPC, or with `group` its whole group, leaves the fight at once."""

    slug = "flee"
    caption = "Flee"
    by = GM_ONLY

    group: bool = False

    def play(self, table: Table) -> None:
        npc = table.actor(AnesidoraNpc)
        if not table.state.is_present(npc):
            raise Refusal("not_there", f"{npc.name} is not in the fight.")
        fleeing = scene_of(table).group_of(table.state, npc) if self.group else [npc]
        table.put(*(one.but(status="fled") for one in fleeing))
        table.tell(f"{listed(one.name for one in fleeing)} {'flee' if fleeing[1:] else 'flees'}.")


class EndCombat(Move):
    """Declare victory, when beaten enemies flee, or falling back. Morale refills; Escaped Heroes rejoin."""

    slug = "end_combat"
    caption = "End the Combat"
    by = GM_ONLY

    result: Annotated[Literal["victory", "falling_back"], Edit("Result", control="buttons")] = "victory"

    def play(self, table: Table) -> None:
        if not scene_of(table).combat:
            raise Refusal("no_combat", "No Combat is under way.")
        table.notice("The Heroes win" if self.result == "victory" else "The Heroes fall back")
        if self.result == "victory":
            _rout(table)
        scene_of(table).put_away(table)


def _rout(table: Table) -> None:
    """Enemies with no Morale flee before it refills. An attack that is still open lands first."""
    for roll in table.state.all(OpenFateRoll):
        roll.settle(table)
    enemies = (npc for npc in table.state.present(AnesidoraNpc) if npc.enemy and npc.status == "active")
    for npc in filter(is_beaten, enemies):
        table.put(npc.but(status="fled"))
        table.tell(f"{npc.name} has fled.", to=EVERYONE, about=[npc])
