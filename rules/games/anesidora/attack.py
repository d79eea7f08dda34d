"""A Hero attacks: the pool comes from the weapon, the target and the Zones."""

from typing import Annotated

from rules.common.targeting import make_known
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.acting import (
    Modifiers,
    circumstances,
    face_challenge,
    require_turn,
    scene_of,
    take_action,
)
from rules.games.anesidora.challenge import Sum
from rules.games.anesidora.damage import AttackRoll
from rules.games.anesidora.fate import chance_hint, throw
from rules.games.anesidora.options import Small
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero, Weapon
from rules.ui.cards import Line
from rules.ui.controls import Preview
from rules.values.audience import KNOWN
from rules.values.model import Edit, Id, Number
from rules.values.refusal import Refusal
from rules.values.words import dotted

UNARMED = Weapon(id="unarmed", name="Unarmed")


def weapons_at_hand(hero: Hero) -> tuple[Weapon, ...]:
    return (*(weapon for weapon in hero.weapons if weapon.at_hand), UNARMED)


class Attack(Move):
    """Attack an NPC. Without Zones, state the `distance`, the `cover` and whether `threatened`."""

    slug = "attack"
    caption = "Attack"
    rolls = True

    target: Id
    weapon: Id = UNARMED.id
    ambush: Annotated[bool, Edit("Ambush", help="The enemy is unaware: +1 die.")] = False
    distance: Annotated[Small | None, Edit("Zones away")] = None
    cover: Annotated[Small | None, Edit("Cover")] = None
    modifier: Annotated[Number, Edit("Extra dice")] = 0
    threatened: Annotated[
        bool,
        Edit("Threatened", help="Shared a Zone with a melee-armed enemy this Turn."),
    ] = False
    in_sight: Annotated[bool, Edit("Line of sight")] = True

    def _weapon(self, hero: Hero) -> Weapon:
        for weapon in (*hero.weapons, UNARMED):
            if weapon.id == self.weapon:
                return weapon
        raise Refusal("not_found", f"{hero.name} has no such weapon.")

    def _distance(self, scene: AnesidoraScene, hero: Hero, target: AnesidoraNpc) -> int | None:
        # A shot can cross a wall or a chasm, but only the Zones say who is within arm's reach.
        if self.distance is not None and (self._weapon(hero).ranged or not scene.zones):
            return self.distance
        return scene.distance(hero, target) if scene.zones else 0

    def obstacle(self, state: State, hero: Hero, target: AnesidoraNpc) -> str:
        """Why the weapon cannot reach the target, if it cannot."""
        distance = self._distance(state.current(AnesidoraScene), hero, target)
        if not self._weapon(hero).ranged:
            return "" if distance == 0 else "Melee reaches only the same Zone."
        if distance is None:
            return "No way joins those Zones. If there is line of sight, state the distance."
        return "" if self.in_sight else "Shooting needs line of sight."

    def _sum(self, state: State, hero: Hero, target: AnesidoraNpc) -> Sum:
        scene, weapon = state.current(AnesidoraScene), self._weapon(hero)
        modifiers: Modifiers = ((int(self.ambush), "Ambush"),)
        if weapon.ranged:
            there = scene.zone_of(target)
            cover = self.cover if self.cover is not None else there.cover if there else 0
            beyond = max(0, (self._distance(scene, hero, target) or 0) - weapon.range)
            threatened = self.threatened or scene.engaged(state, hero) or scene.doings_of(hero).threatened
            modifiers += ((-cover, "Cover"), (-beyond, "beyond Range"), (-threatened, "threatened"))
        return Sum(
            skill="Shooting" if weapon.ranged else "Melee",
            total=hero.skills.total("shooting" if weapon.ranged else "melee"),
            difficulty=target.to_hit,
            modifiers=(*modifiers, *circumstances(state, hero), (self.modifier, "modifier")),
        )

    def preview(self, view: View) -> Preview | None:
        hero, target = view.character, view.state.get(AnesidoraNpc, self.target)
        if not (isinstance(hero, Hero) and target):
            return None
        if obstacle := self.obstacle(view.state, hero, target):
            return Preview(working=(Line(label="", text=obstacle),))
        if not view.knows(target, KNOWN):
            return None
        terms = self._sum(view.state, hero, target)
        return Preview(chance_hint(view, terms.pool), terms.working)

    def play(self, table: Table) -> None:
        hero, target = table.actor(Hero), table.find(AnesidoraNpc, self.target)
        weapon = self._weapon(hero)
        if target not in table.state.present(AnesidoraNpc):
            raise Refusal("not_there", f"{target.name} is not in the fight.")
        require_turn(table, hero)
        table.require(
            weapon.at_hand, "not_at_hand", f"{weapon.name} is not at hand. Spend Supply on it first."
        )
        obstacle = self.obstacle(table.state, hero, target)
        table.require(not obstacle, "out_of_reach", obstacle)
        terms = self._sum(table.state, hero, target)
        take_action(table, hero)
        face_challenge(table, hero)
        others = _within_the_blow(table, target)
        make_known(table, target, *others)
        roll = AttackRoll(
            id=table.new_id(),
            who=table.who,
            pool=terms.pool,
            chance_known=not target.secret,
            target=target.id,
            others=tuple(npc.id for npc in others),
            penetration=weapon.penetration,
        )
        throw(table, roll, dotted(weapon.name, target.name), terms.working, about=[target])


def _within_the_blow(table: Table, target: AnesidoraNpc) -> list[AnesidoraNpc]:
    """Those who can take a share: in the target's Zone, and no harder to hit.

    A secret NPC is left out, since offering it or not would tell how hard it is to hit.
    """
    scene = scene_of(table)
    return [
        npc
        for npc in table.state.present(AnesidoraNpc)
        if npc.id != target.id and npc.enemy == target.enemy and not (npc.hidden or npc.secret)
        if scene.zone_of(npc) == scene.zone_of(target) and npc.to_hit <= target.to_hit
    ]
