"""A Hero attacks: the pool, then Maneuvers, splitting the damage, and Armor."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.common.targeting import make_known
from rules.core.events import Event, Remark
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Approval
from rules.games.anesidora.challenges import (
    Modifiers,
    Sum,
    circumstances,
    face_challenge,
    require_turn,
    scene_of,
    take_action,
)
from rules.games.anesidora.fate_rolls import OpenFateRoll, chance_hint, throw
from rules.games.anesidora.options import AnesidoraOptions, Small
from rules.games.anesidora.scene import AnesidoraScene, is_beaten
from rules.games.anesidora.sheet import MOST_NPC_WOUNDS, AnesidoraNpc, Hero, Weapon
from rules.ui.cards import Card, Line
from rules.ui.controls import Preview
from rules.ui.forms import Field as FormField
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Count, Edit, Id, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import counted, dotted

MANEUVER_DAMAGE = 2
ManeuverKind = Literal["wound", "weaken", "damage", "objective", "describe"]


def after_armor(damage: int, armor: int, penetration: int) -> tuple[int, str]:
    """The damage that gets through, and the sum that gives it."""
    pierced = min(armor, penetration)
    taken = max(0, damage - armor + pierced)
    if not armor:
        return taken, str(taken)
    return taken, f"{damage} − Armor {armor}{f' + Penetration {pierced}' if pierced else ''} = {taken}"


def still_there(state: State, *ids: str) -> list[AnesidoraNpc]:
    """The GM can take an NPC out of the Scene while an attack on it is open."""
    return [npc for id in ids if state.scene.has(id) and (npc := state.get(AnesidoraNpc, id))]


class Damaged(Event):
    kind = "damaged"

    name: Annotated[str, PUBLIC]
    damage: Annotated[int, PUBLIC]
    beaten: Annotated[bool, PUBLIC]
    taken: Annotated[int | None, KNOWN] = None
    working: Annotated[str, KNOWN] = ""

    def _result(self) -> str:
        return f"{self.working or self.damage} to {self.name}{', who is beaten' if self.beaten else ''}"

    def sentence(self) -> str:
        return f"Damage: {self._result()}."

    def draw(self, card: Card) -> Card:
        return super().draw(card) if card.look == "quiet" else card.noting("Damage", self._result())


class AttackRoll(OpenFateRoll):
    kind = "attack_roll"

    target: Annotated[Id, PUBLIC]
    # Those among whom the damage may be split.
    others: Annotated[tuple[Id, ...], PUBLIC] = ()
    penetration: Annotated[int, PUBLIC] = 0
    # Maneuvers spent on something other than damage.
    diverted: Annotated[int, PUBLIC] = 0

    @property
    def maneuvers(self) -> int:
        return self.reading.heroic + 1 if self.reading.outcome == "success" else 0

    @property
    def damage(self) -> int:
        """With every Maneuver that is not spent otherwise."""
        if self.reading.sacrificed is False:
            return 0
        return self.reading.circles + MANEUVER_DAMAGE * (self.maneuvers - self.diverted)

    def for_viewer(self, visible: Container[str]) -> Self:
        others = tuple(id for id in self.others if id in visible)
        return self.but(target=self.target if self.target in visible else "-", others=others)

    def conclude(self, table: Table) -> None:
        if self.spent < self.maneuvers or (self.damage > 1 and still_there(table.state, *self.others)):
            table.ask(DamagePrompt, self)
        else:
            self.deal(table, {})

    def settle(self, table: Table) -> None:
        if self.decided:
            self.deal(table, {})
        else:
            super().settle(table)

    def at_last_card(self, table: Table) -> None:
        """Damage lands before the enemies act, unless a Sacrifice or the GM's word is still owed."""
        if self.reading.outcome != "pending" and not table.state.prompt(Approval, self.id):
            self.settle(table)

    def deal(self, table: Table, shares: Mapping[str, int]) -> None:
        """The Primary Target takes whatever is not shared out."""
        table.close(self)
        if unspent := self.maneuvers - self.spent:
            text = f"+{MANEUVER_DAMAGE * unspent} Morale damage"
            table.follow_up(self, Remark(label=counted(unspent, "Maneuver"), text=text))
        for id, share in {self.target: self.damage - sum(shares.values()), **shares}.items():
            if share and not table.state.scene.has(id):
                table.follow_up(self, Remark(label="Damage", text=f"{share} to a target that has left"))
            elif share:
                npc = table.state.needed(AnesidoraNpc, id)
                taken, working = after_armor(share, npc.armor, self.penetration)
                table.put(npc := npc.but(morale=npc.morale.plus(-taken)))
                event = Damaged(
                    name=npc.name, damage=share, beaten=is_beaten(npc), taken=taken, working=working
                )
                table.follow_up(self, event, about=[npc])


def _maneuvers(view: View) -> Iterable[tuple[ManeuverKind, str]]:
    return (
        ("wound", "Wound"),
        ("weaken", f"Its Damage −{view.state.one(AnesidoraOptions).weakening}"),
        ("damage", f"+{MANEUVER_DAMAGE} damage"),
        ("objective", "Objective"),
        ("describe", "Something else"),
    )


class Maneuver(Move):
    """Spend one of an attack's Maneuvers. `spent` is how many you saw spent already."""

    slug = "maneuver"
    caption = "Maneuver"

    roll: Id
    on: Annotated[ManeuverKind, Edit("Use", control="buttons", choices=_maneuvers, suggests="wound")]
    words: Annotated[
        Phrase, Edit("What you do", help=f"Optional. A Maneuver left unspent adds {MANEUVER_DAMAGE} damage.")
    ] = ""
    spent: Count | None = None

    def play(self, table: Table) -> None:
        roll = table.owed(AttackRoll, self.roll)
        table.answer(DamagePrompt, roll)
        if self.spent not in (None, roll.spent) or roll.spent >= roll.maneuvers:
            raise Refusal("settled", "That Maneuver has already been spent.")
        target = None
        if self.on in ("wound", "weaken"):
            if not (table.state.scene.has(roll.target) and table.state.sees(table.seat, roll.target)):
                raise Refusal("not_there", "The target is no longer there. Use the Maneuver another way.")
            target = table.state.needed(AnesidoraNpc, roll.target)
        text = self._affect(table, target) if target else _TOLD[self.on]
        table.follow_up(
            roll, Remark(label="Maneuver", text=dotted(text, self.words)), about=filter(None, [target])
        )
        diverted = roll.diverted if self.on == "damage" else roll.diverted + 1
        roll.but(spent=roll.spent + 1, diverted=diverted).conclude(table)

    def _affect(self, table: Table, target: AnesidoraNpc) -> str:
        if self.on == "wound":
            table.put(target.but(wounds=min(MOST_NPC_WOUNDS, target.wounds + 1)))
            return f"A Wound to {target.name}"
        scene, by = scene_of(table), table.state.one(AnesidoraOptions).weakening
        table.put(scene.noting(target, weakened=scene.doings_of(target).weakened + by))
        return f"{target.name} deals {by} less Damage this Round"


_TOLD = {
    "damage": f"+{MANEUVER_DAMAGE} Morale damage",
    "objective": "Completes an objective",
    "describe": "As described",
}


class DealDamage(Move):
    """Apply an attack. Unspent Maneuvers add damage; `shares` gives some, by id, to others in the Zone."""

    slug = "deal_damage"
    caption = "Deal damage"
    carries = "shares"

    roll: Id
    shares: Annotated[dict[Id, Count], Field(max_length=limits.COMBATANTS)] = Field(default_factory=dict)

    @classmethod
    def value_fields(cls, view: View, given: Mapping[str, Any]) -> Iterable[FormField]:
        roll = view.state.get(AttackRoll, str(given.get("roll")))
        others = still_there(view.state, *roll.others) if roll else []
        return [FormField("number", path=npc.id, label=npc.name, value=0, editable=True) for npc in others]

    def preview(self, view: View) -> Preview | None:
        roll = view.state.get(AttackRoll, self.roll)
        target = view.state.get(AnesidoraNpc, roll.target) if roll else None
        if not (roll and target):
            return None
        rest = roll.damage - sum(self.shares.values())
        if rest < 0:
            return Preview(working=(Line(label="", text=f"There is only {roll.damage} to share."),))
        return Preview(working=(Line(label=target.name, text=f"takes the other {rest} of {roll.damage}"),))

    def play(self, table: Table) -> None:
        roll = table.owed(AttackRoll, self.roll)
        table.answer(DamagePrompt, roll)
        shares = {id: share for id, share in self.shares.items() if share and id != roll.target}
        for id in shares:
            table.require(
                table.find(AnesidoraNpc, id).id in roll.others,
                "cannot_split",
                "Damage is split only among enemies in the target’s Zone known to be no harder to hit.",
            )
        if sum(self.shares.values()) > roll.damage:
            raise Refusal("invalid", f"There is only {roll.damage} damage to share.")
        roll.deal(table, shares)


class DamagePrompt(Prompt):
    kind = "damage"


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
        bool, Edit("Threatened", help="Shared a Zone with a melee-armed enemy this Turn.")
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
        modifiers: Modifiers = ((1 if self.ambush else 0, "Ambush"),)
        if weapon.ranged:
            there = scene.zone_of(target)
            cover = self.cover if self.cover is not None else there.cover if there else 0
            beyond = max(0, (self._distance(scene, hero, target) or 0) - weapon.range)
            threatened = self.threatened or scene.engaged(state, hero) or scene.doings_of(hero).threatened
            modifiers += (
                (-cover, "Cover"),
                (-beyond, "beyond Range"),
                (-1 if threatened else 0, "threatened"),
            )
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
        if not table.state.is_present(target):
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
