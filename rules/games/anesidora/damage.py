"""What a Hero's attack does once it is decided: Maneuvers, splitting, and Armor."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.core.events import Event, Remark
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Approval
from rules.games.anesidora.acting import scene_of
from rules.games.anesidora.fate import AcceptFailure, OpenFateRoll
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.scene import is_beaten
from rules.games.anesidora.sheet import MOST_NPC_WOUNDS, AnesidoraNpc
from rules.ui.cards import Card, Line
from rules.ui.controls import Control, Offer, Preview, button, form_button
from rules.ui.forms import Field as FormField
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Count, Edit, Id, Phrase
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


def _still_there(state: State, *ids: str) -> list[AnesidoraNpc]:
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

    def acceptances(self) -> tuple[Control, ...]:
        label = f"Deal {self.damage} damage" if self.damage else "Accept the miss"
        whole = button(label, AcceptFailure(roll=self.id, at_once=True))
        split = button("Split it", AcceptFailure(roll=self.id), style="quiet")
        return (whole, split) if self.damage > 1 and self.others else (whole,)

    def for_viewer(self, visible: Container[str]) -> Self:
        others = tuple(id for id in self.others if id in visible)
        return self.but(target=self.target if self.target in visible else "-", others=others)

    def conclude(self, table: Table) -> None:
        if self.spent < self.maneuvers or (self.damage > 1 and _still_there(table.state, *self.others)):
            table.ask(DamagePrompt, self)
        else:
            self.deal(table, {})

    def settle(self, table: Table) -> None:
        self.deal(table, {}) if self.decided else super().settle(table)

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
        roll.but(spent=roll.spent + 1, diverted=roll.diverted + (self.on != "damage")).conclude(table)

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
        others = _still_there(view.state, *roll.others) if roll else []
        return [FormField("number", path=npc.id, label=npc.name, value=0, editable=True) for npc in others]

    def preview(self, view: View) -> Preview | None:
        roll = view.state.get(AttackRoll, self.roll)
        target = view.state.get(AnesidoraNpc, roll.target) if roll else None
        if not (roll and target):
            return None
        rest = roll.damage - sum(self.shares.values())
        text = (
            f"takes the other {rest} of {roll.damage}"
            if rest >= 0
            else f"There is only {roll.damage} to share."
        )
        return Preview(working=(Line(label=target.name if rest >= 0 else "", text=text),))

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

    def offer(self, view: View) -> Offer:
        roll = view.state.needed(AttackRoll, self.card)
        left = roll.maneuvers - roll.spent
        controls = [button(f"Deal {roll.damage} damage", DealDamage(roll=roll.id), style="primary")]
        if _still_there(view.state, *roll.others):
            controls.append(form_button("Split", DealDamage, args={"roll": roll.id}))
        if not left:
            note = "It can be split among enemies in that Zone." if controls[1:] else ""
            return Offer("Damage", tuple(controls), note=note)
        controls.append(
            form_button(counted(left, "Maneuver"), Maneuver, args={"roll": roll.id, "spent": roll.spent})
        )
        note = f"That counts +{MANEUVER_DAMAGE} for each Maneuver that you use no other way."
        return Offer("Damage", tuple(controls), note=note)


VOCABULARY = Vocabulary(moves=(Maneuver, DealDamage), events=(Damaged,), documents=(AttackRoll, DamagePrompt))
