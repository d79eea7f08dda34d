"""Hand to hand, aiming and shooting. The formulas for damage are provisional."""

from typing import Annotated

from rules.afterhack import reading
from rules.afterhack.checks import Chance, Checked
from rules.afterhack.contests import Contested, Entry, Ranked
from rules.afterhack.countdown import Aim, Countdown
from rules.afterhack.effect_dice import PlainDice
from rules.afterhack.options import AfterhackOptions
from rules.afterhack.sheet import UNARMED, AfterhackNpc, Sheet, Weapon
from rules.audience import KNOWN, PUBLIC, SHEET
from rules.cards import Card, Who
from rules.command import Move
from rules.common.status import require_in_play
from rules.controls import Offer, Preview, button, form_button, percent
from rules.events import Event, Remark
from rules.game import Vocabulary
from rules.model import Edit, Id, Number, Value
from rules.prompts import OpenRoll, Prompt
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import dotted, signed


def hand_weapons(sheet: Sheet) -> list[Weapon]:
    return [*(weapon for weapon in sheet.weapons if weapon.dice is None), UNARMED]


class Damaged(Event):
    kind = "damaged"

    name: Annotated[str, PUBLIC]
    out: Annotated[bool, PUBLIC]
    damage: Annotated[int | None, KNOWN] = None
    working: Annotated[str, KNOWN] = ""

    def _result(self) -> str:
        return f"{self.name} {'is hit' if self.damage is None else f'takes {self.damage}'}{', and is out' * self.out}"

    def sentence(self) -> str:
        return f"{self._result()}."

    def draw(self, card: Card) -> Card:
        if card.look != "roll":
            return super().draw(card)
        working = self.working and f"{self.working} (provisional)"
        return card.but(detail=dotted(card.detail, self._result())).noting("Damage", working)


def hurt(table: Table, victim: Sheet, rolled: tuple[int, str], *terms: tuple[int, str]) -> Damaged:
    terms = (*terms, (-victim.armour, "armour"))
    damage = max(0, rolled[0] + sum(amount for amount, _ in terms))
    table.put(victim := victim.but(hit_points=victim.hit_points.plus(-damage)))
    words = " ".join((rolled[1], *(f"{signed(amount)} {reason}" for amount, reason in terms if amount)))
    return Damaged(
        name=victim.name, out=not victim.hit_points.current, damage=damage, working=f"{words} = {damage}"
    )


class Armed(Move):
    weapon: Id = UNARMED.id
    modifier: Annotated[Number, Edit("Modifier", presets=("-4", "-2", "0", "2", "4"))] = 0

    def held(self, sheet: Sheet) -> Weapon:
        for weapon in (*sheet.weapons, UNARMED):
            if weapon.id == self.weapon:
                return weapon
        raise Refusal("not_found", f"{sheet.name} has no such weapon.")

    def chance(self, state: State, sheet: Sheet) -> Chance:
        return Chance.of(
            [sheet.skill_with(self.held(sheet), state.one(AfterhackOptions))], (self.modifier, "")
        )

    def preview(self, view: View) -> Preview | None:
        return self.chance(view.state, view.character).preview if isinstance(view.character, Sheet) else None


class CombatAction(Armed):
    rolls = True

    target: Id

    def take_action(self, table: Table, *, missile: bool, loud: bool = True) -> tuple[Sheet, Sheet]:
        """Check and spend the action. Attacking gives a hidden NPC away."""
        sheet, target, scene = (
            table.actor(Sheet),
            table.find(Sheet, self.target),
            table.state.current(Countdown),
        )
        if target == sheet or target not in table.state.present(Sheet) or not table.aware_of(target).everyone:
            raise Refusal("not_there", f"{target.name} cannot be attacked now.")
        if (self.held(sheet).dice is not None) != missile:
            raise Refusal("wrong_weapon", f"{self.held(sheet).name} is {'not ' * missile}a missile weapon.")
        require_in_play(table)
        table.require(
            sheet in table.state.present(Sheet) and sheet.status == "active",
            "out",
            f"{sheet.name} is out of the fight.",
        )
        table.require(
            not scene.round or scene.is_up(sheet.id),
            "not_your_count",
            f"{sheet.name} has no action on this count.",
        )
        if isinstance(sheet, AfterhackNpc) and loud:
            sheet = sheet.but(hidden=False, targeted=True)
        target = target.but(targeted=True) if isinstance(target, AfterhackNpc) else target
        table.put(sheet, target, scene.spending(sheet.id))
        return sheet, target


def _aiming(table: Table, sheet: Sheet, aim: Aim | None) -> None:
    scene = table.state.current(Countdown)
    table.put(scene.but(aims=(*(old for old in scene.aims if old.id != sheet.id), *filter(None, [aim]))))


class TakeAim(CombatAction):
    """Roll the weapon's skill. A success adds its effect number to the next shot at that target."""

    slug = "aim"
    caption = "Aim"

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=True, loud=False)
        chance = self.chance(table.state, sheet)
        rolled = chance.roll(table)
        _aiming(
            table,
            sheet,
            Aim(id=sheet.id, target=target.id, bonus=rolled.effect_number) if rolled.succeeded else None,
        )
        card = table.emit(Checked.of(table.who, dotted("Aim", target.name), chance, rolled))
        text = (
            "Its effect number adds to the next shot (provisional)."
            if rolled.succeeded
            else "Any earlier aim is lost."
        )
        table.emit(Remark(label="Aim", text=text), card=card)


class Shoot(CombatAction):
    """Roll the weapon's skill, with any aim at that target. A hit deals the weapon's dice."""

    slug = "shoot"
    caption = "Shoot"

    def _aim(self, state: State, sheet: Sheet) -> Aim | None:
        return next(
            (aim for aim in state.current(Countdown).aims if (aim.id, aim.target) == (sheet.id, self.target)),
            None,
        )

    def chance(self, state: State, sheet: Sheet) -> Chance:
        aim, rating = self._aim(state, sheet), sheet.skill_with(self.held(sheet), state.one(AfterhackOptions))
        return Chance.of([rating], (aim.bonus if aim else 0, "aim"), (self.modifier, ""))

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=True)
        chance, weapon = self.chance(table.state, sheet), self.held(sheet)
        rolled = chance.roll(table)
        if self._aim(table.state, sheet):
            _aiming(table, sheet, None)
        event = Checked.of(table.who, dotted(weapon.name, target.name), chance, rolled)
        if not rolled.succeeded:
            table.emit(event)
            return
        total, faces = PlainDice.read(weapon.dice or "").roll(table.dice)
        card = table.emit(event.but(more_dice=faces))
        extra = rolled.effect_number // table.state.one(AfterhackOptions).effect_per_damage
        table.emit(
            hurt(table, target, (total, f"{total} on {weapon.dice}"), (extra, "for the effect number")),
            card=card,
            about=[target],
        )


class Fighter(Value):
    id: Id
    entry: Entry
    effect_die: str
    bonus: int


class Bout(OpenRoll):
    """A blow that waits for its defence, and then for its damage."""

    kind = "bout"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    # The attacker, and then the defender.
    fighters: tuple[Fighter, ...] = ()

    def victor(self, options: AfterhackOptions) -> tuple[Fighter, Fighter] | None:
        """The winner and the loser, if anybody is harmed."""
        place = reading.winner([fighter.entry.reading for fighter in self.fighters])
        if place is None or (
            options.winner_must_succeed and not self.fighters[place].entry.reading.succeeded
        ):
            return None
        return self.fighters[place], self.fighters[1 - place]

    def land(self, table: Table) -> None:
        options = table.state.one(AfterhackOptions)
        table.close(self)
        won, lost = self.victor(options) or (None, None)
        victim = table.state.get(Sheet, lost.id) if lost else None
        if not (won and lost and victim):
            table.follow_up(self, Remark(label="Damage", text="Nobody is harmed."))
            return
        die, mine = PlainDice.read(won.effect_die), won.entry.reading
        total = die.maximum if mine.outcome == "critical" else die.roll(table.dice)[0]
        margin = max(0, mine.effect_number - lost.entry.reading.effect_number)
        words = f"{'A counter: ' * (won is self.fighters[1])}{total} on {die}{', its most for a critical' * (mine.outcome == 'critical')}"
        event = hurt(
            table,
            victim,
            (total, words),
            (won.bonus, "weapon"),
            (margin // options.margin_per_damage, f"for a margin of {margin}"),
        )
        table.follow_up(self, event, about=filter(None, (victim, table.state.get(Sheet, won.id))))


def _fighter(table: Table, move: Armed, sheet: Sheet) -> Fighter:
    chance = move.chance(table.state, sheet)
    return Fighter(
        id=sheet.id,
        entry=Entry.of(sheet, chance, chance.roll(table)),
        effect_die=str(chance.effect_die),
        bonus=move.held(sheet).bonus,
    )


class Strike(CombatAction):
    """Attack hand to hand. It is a contest, and a defender who wins counters."""

    slug = "strike"
    caption = "Strike"

    def preview(self, view: View) -> Preview | None:
        sheet, target = view.character, view.state.get(Sheet, self.target)
        if not isinstance(sheet, Sheet):
            return None
        chance, options = self.chance(view.state, sheet), view.state.one(AfterhackOptions)
        if not (target and view.knows(target, SHEET)):
            return Preview(f"chance {chance.value}", chance.preview.working)
        theirs = max(target.skill_with(weapon, options).value for weapon in hand_weapons(target))
        odds = reading.winning((chance.value, theirs), succeeding=options.winner_must_succeed)
        return Preview(f"{percent(odds)}%", chance.preview.working)

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=False)
        if not table.audience.everyone:
            raise Refusal("not_in_the_open", "The defender must see the blow, so strike in the open.")
        mine = _fighter(table, self, sheet)
        bout = Bout(
            id=table.new_id(),
            who=table.who,
            title=dotted(self.held(sheet).name, target.name),
            fighters=(mine,),
            seat=table.seat.id,
        )
        table.emit(Contested.of(bout.who, bout.title, [mine.entry], [target.name]), card=bout.id)
        table.put(bout, Defence(id=table.new_id(), card=bout.id, character=target.id))


class Defend(Armed):
    """Defend against a blow, which spends no action."""

    slug = "defend"
    caption = "Defend"

    prompt: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(Defence, self.prompt)
        sheet, bout = table.find(Sheet, prompt.character), table.state.needed(Bout, prompt.card)
        if self.held(sheet) not in hand_weapons(sheet):
            raise Refusal("wrong_weapon", f"{self.held(sheet).name} is a missile weapon.")
        table.close(prompt)
        bout = bout.but(fighters=(*bout.fighters, _fighter(table, self, sheet)))
        table.follow_up(bout, Ranked.of(bout.who, bout.title, [fighter.entry for fighter in bout.fighters]))
        pair = bout.victor(table.state.one(AfterhackOptions))
        winner = (
            table.state.get(Sheet, pair[0].id)
            if pair and pair[0].entry.reading.outcome != "critical"
            else None
        )
        if winner and not winner.editable_by(table.seat):
            table.put(bout, DamageDue(id=table.new_id(), card=bout.id, character=winner.id))
        else:
            bout.land(table)


class RollDamage(Move):
    """Roll the effect die of a blow that has won."""

    slug = "roll_damage"
    caption = "Roll damage"

    prompt: Id

    def play(self, table: Table) -> None:
        table.state.needed(Bout, table.owed(DamageDue, self.prompt).card).land(table)


class Defence(Prompt):
    kind = "defence"

    def offer(self, view: View) -> Offer | None:
        sheet, options = view.state.get(Sheet, self.character), view.state.one(AfterhackOptions)
        if sheet is None:
            return None
        weapons = sorted(hand_weapons(sheet), key=lambda weapon: -sheet.skill_with(weapon, options).value)
        controls = [
            button(
                f"Defend: {weapon.name}",
                Defend(prompt=self.id, weapon=weapon.id),
                hint=f"chance {sheet.skill_with(weapon, options).value}",
                style="" if place else "primary",
            )
            for place, weapon in enumerate(weapons)
        ]
        args = {"prompt": self.id, "weapon": weapons[0].id}
        controls.append(form_button("With a modifier", Defend, args=args, character=sheet.id, style="quiet"))
        return Offer("Defence", tuple(controls), note="It spends no action, and if you win you counter.")


class DamageDue(Prompt):
    kind = "damage_due"

    def offer(self, view: View) -> Offer:
        return Offer(
            "Damage", (button("Roll damage", RollDamage(prompt=self.id), style="primary", icon="roll"),)
        )


VOCABULARY = Vocabulary(
    moves=(TakeAim, Shoot, Strike, Defend, RollDamage),
    events=(Damaged,),
    documents=(Bout, Defence, DamageDue),
)
