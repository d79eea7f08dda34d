"""An attack under way: it waits for reactions, then for its Lucky or Called Shot, then rolls damage."""

from collections.abc import Container
from typing import Annotated, Self

from rules.core.commands import Order
from rules.core.events import Remark
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.actions.base import OpenAction
from rules.games.flare_fall.advantage import Reason, net_advantage, on_an_attack, reasons_in_words, use_up
from rules.games.flare_fall.conditions import afflict
from rules.games.flare_fall.damage import Blow, Cover, DamageRolled, roll_damage, suffer, threshold_of
from rules.games.flare_fall.damage_dice import DamageDice
from rules.games.flare_fall.options import FlareOptions, Shot
from rules.games.flare_fall.scene import FlareScene, Owed, Remainder, Unfolding
from rules.games.flare_fall.sheet import Sheet, Weapon
from rules.ui.cards import Line, Who
from rules.values.audience import PUBLIC, Audience, Seat, Secrecy
from rules.values.model import Id
from rules.values.refusal import Refusal
from rules.values.words import dotted, listed, possessive

# Circumstances that another attack like this one would not have.
ONE_OFF = ("Sidestep", "Fumble")
STEPS = {
    "attempt_attack": "Roll to attack",
    "lucky_shot": "Roll the Lucky Shot",
    "called_shot": "Roll the Called Shot",
}


def dice_of(attacker: Sheet, weapon: Weapon) -> DamageDice:
    return DamageDice.read(weapon.damage).plus(attacker.attributes.vigor if weapon.melee else 0)


class OpenAttack(Unfolding, Owed):
    kind = "attack"

    # The first is the one whose conditions count.
    targets: Annotated[tuple[Id, ...], PUBLIC]
    weapon: Weapon | None = None
    cover: Cover = "none"
    # Of other targets, where a map gave each its own.
    covers: tuple[tuple[Id, Cover], ...] = ()
    # Beyond those that follow from the two sheets: each a sign and a name.
    circumstances: tuple[tuple[int, str], ...] = ()
    # What is still to be rolled before damage.
    below_threshold: Annotated[bool, PUBLIC] = False
    lucky: Annotated[bool, PUBLIC] = False
    part: Annotated[str, PUBLIC] = ""
    # The Called Shot that has succeeded.
    shot: Shot | None = None
    # The same attack again, without its Called or Lucky Shot.
    again: Order | None = None
    # Whether Roll again is ruled out.
    once: bool = False
    # Declared by someone who rolls their own dice.
    real_dice: bool = False
    # Its turn has ended, with this running damage on each character.
    late: Annotated[bool, PUBLIC] = False
    earlier_damage: tuple[tuple[Id, int], ...] = ()
    # Rolled blind in the attacker's last turn, so the scene has its running damage.
    revealed_late: bool = False

    def debt(self, state: State) -> str:
        return "" if self.late else f"{possessive(state.needed(Sheet, self.character).name)} attack"

    def settle(self, table: Table) -> None:
        table.close(self)
        table.follow_up(self, Remark(label="Attack", text="Called off before its damage was rolled."))

    def outlasts_the_night(self, state: State) -> bool:
        return bool(state.current(FlareScene).round)

    def outlast_the_turn(self, table: Table) -> None:
        if not self.late:
            hurt = (sheet for sheet in table.state.present(Sheet) if sheet.running_damage)
            table.put(self.but(late=True, earlier_damage=tuple((one.id, one.running_damage) for one in hurt)))

    @property
    def step(self) -> str:
        """The move that is to be rolled next, or nothing if damage is."""
        due = zip(STEPS, (self.below_threshold, self.lucky, self.part), strict=True)
        return next((move for move, is_due in due if is_due), "")

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        """It shows no numbers, so players see it, and can react, even if the attacker is kept secret."""
        return PUBLIC if self.audience.includes(seat) and state.sees(seat, self.character or "") else None

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(targets=tuple(id for id in self.targets if id in visible))

    def cover_for(self, target: str) -> Cover:
        return dict(self.covers).get(target, self.cover)

    def parties(self, state: State) -> tuple[Sheet | None, list[Sheet]]:
        present = {sheet.id: sheet for sheet in state.present(Sheet)}
        return present.get(self.character or ""), [present[id] for id in self.targets if id in present]

    def reasons(self, state: State) -> list[Reason]:
        attacker, targets = self.parties(state)
        own = on_an_attack(state, attacker, targets[0]) if attacker and targets else ()
        return [*own, *(Reason(*pair) for pair in self.circumstances)]

    def waits(self, state: State) -> bool:
        asked = any(
            p.card == self.id and isinstance(p, Waiting) and not p.optional for p in state.all(Prompt)
        )
        return asked or any(action.attack == self.id for action in state.all(OpenAction))

    def follow_the_scene(self, table: Table) -> None:
        here = {None, *(sheet.id for sheet in table.state.present(Sheet))}
        table.remove(*(p for p in table.state.all(Waiting) if p.card == self.id and p.character not in here))
        if not (self.waits(table.state) or table.state.prompt(NextStep, self.id)):
            self.carry_on(table, dice_at_hand=False)

    def _is_for_the_sender_to_roll(self, table: Table) -> bool:
        """A GM's answer for an NPC does not have the server roll in place of the attacker's real dice."""
        by_the_way = table.seat.id != self.seat and table.attempt.order.move != GoOn.slug
        if by_the_way and self.real_dice and not table.dice.typed:
            return False
        return self.answerable_by(table.seat, table.state)

    def carry_on(self, table: Table, *, dice_at_hand: bool = True) -> None:
        """Take the next step, or leave it to the attacker if the dice are not theirs."""
        table.put(self)
        if self.waits(table.state):
            return
        table.remove(*(prompt for prompt in table.state.all(Prompt) if prompt.card == self.id))
        attacker, targets = self.parties(table.state)
        if not (attacker and targets):
            table.follow_up(self, Remark(label="Attack", text="There is nobody left to hit."))
            table.close(self)
        elif not (dice_at_hand and self._is_for_the_sender_to_roll(table)):
            table.ask(NextStep, self)
        elif self.step:
            step = Order(move=self.step, args={"attack": self.id}, character=attacker.id)
            table.game.read(step).play(table.relay(step))
        else:
            self._hit(table, attacker, targets)

    def _earlier_damage(self, state: State, attacker: Sheet, target: Sheet) -> int | None:
        """The running damage of the turn that it belongs to, if that has ended."""
        if self.revealed_late:
            return state.current(FlareScene).remainder(attacker.id, target.id)
        return dict(self.earlier_damage).get(target.id, 0) if self.late else None

    def _hit(self, table: Table, attacker: Sheet, targets: list[Sheet]) -> None:
        assert self.weapon
        table.close(self)
        weapon, reasons = dice_of(attacker, self.weapon), self.reasons(table.state)
        critical = max(weapon.sides) if self.shot and self.shot.critical else 0
        handfuls, total = roll_damage(table, weapon.plus(critical), net_advantage(reasons))
        use_up(table, reasons)
        extra = f"+{critical} critical" if critical else ""
        shot = dotted(self.shot.name, self.shot.effect, extra) if self.shot else ""
        lines = {"Dice": str(weapon), **reasons_in_words(reasons), "Called Shot": shot}
        rolled = DamageRolled(
            who=Who.of(attacker, table.state),
            title=dotted(self.weapon.name, listed(target.name for target in targets)),
            dice=handfuls,
            total=total,
            once=self.once,
            working=tuple(Line(label=label, text=text) for label, text in lines.items() if text),
        )
        hidden = [sheet for sheet in targets if sheet.is_hidden]
        card = table.emit(rolled, to=self.audience, about=[attacker, *hidden])
        audience = table.ledger.posted[-1].audience
        if self.shot:
            afflict(table, targets[0].id, self.shot.condition)
        lasting = net_advantage(
            Reason(r.sign, r.name) for r in reasons if not r.uses and r.name not in ONE_OFF
        )
        for target in targets:
            earlier = self._earlier_damage(table.state, attacker, target)
            blow = Blow(total, self.cover_for(target.id), weapon, lasting, earlier)
            if self.revealed_late:
                left = ((earlier or 0) + total) % threshold_of(table.state, target, blow.cover)
                remainder = Remainder(attacker=attacker.id, target=target.id, damage=left)
                table.put(table.state.current(FlareScene).with_remainder(remainder))
            hit = suffer(table, table.state.needed(Sheet, target.id), blow)
            table.emit(hit, card=card, to=audience, about=[target])
            # Those who are hit by someone unseen still know that they are.
            if not audience.everyone and not table.aware_of(attacker).everyone:
                others = tuple(seat.id for seat in table.state.seats if not audience.includes(seat))
                table.emit(hit.but(meter=None), to=Audience(gms=False, seats=others), about=[target])
        self._offer_another(table, card, audience)

    def _offer_another(self, table: Table, card: str, audience: Audience) -> None:
        assert self.weapon
        table.remove(*(old for old in table.state.all(FireAgain) if old.audience == audience))
        if self.again:
            again = FireAgain(
                id=table.new_id(), card=card, character=self.character, audience=audience, order=self.again
            )
            ap = self.weapon.ap + table.state.one(FlareOptions).actions.attack.ap
            table.put(again.but(ap=ap, round=table.state.current(FlareScene).round))


class Waiting(Prompt):
    """Something that an attack's damage waits for."""

    def dismiss(self, table: Table) -> None:
        table.close(self)
        table.follow_up(self, Remark(label="GM", text="No longer waiting."))
        table.state.needed(OpenAttack, self.card).carry_on(table)


class GoOn(Move):
    """Roll what comes next in an attack. A GM can also use it to skip the wait for reactions."""

    slug = "go_on"
    caption = "Roll damage"

    attack: Id

    def play(self, table: Table) -> None:
        attack = table.owed(OpenAttack, self.attack)
        if table.seat.is_gm:
            table.remove(*(prompt for prompt in table.state.all(Waiting) if prompt.card == attack.id))
        if attack.waits(table.state):
            raise Refusal("waiting", "This attack is waiting for a reaction. The GM can skip the wait.")
        attack.carry_on(table)


class NextStep(Prompt):
    kind = "attack_step"


class FireAgain(Prompt):
    kind = "fire_again"
    optional = True

    order: Annotated[Order, PUBLIC]
    ap: Annotated[int, PUBLIC] = 0
    # It is not offered in a later round, or once the fight is over.
    round: Annotated[int, PUBLIC] = 0

    def for_viewer(self, visible: Container[str]) -> Self:
        return (
            self if self.order.args.get("target") in visible else self.but(order=Order(move=self.order.move))
        )

    def is_outdated_by(self, mover: str) -> bool:
        """A distance or cover that was stated holds only until one of the two moves."""
        stated = self.order.args.keys() & {"distance", "cover"}
        return bool(stated) and mover in (self.character, self.order.args.get("target"))
