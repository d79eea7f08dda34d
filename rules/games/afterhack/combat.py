"""The actions of combat: aiming, shooting and striking. The formulas for damage are provisional."""

from rules.common.sheets.status import require_in_play
from rules.common.targeting import give_away, make_known
from rules.core.events import Remark
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.late_reveals import first_to_change
from rules.games.afterhack import hand_to_hand, reading
from rules.games.afterhack.checks import Chance, Checked
from rules.games.afterhack.contests import Contested
from rules.games.afterhack.countdown import CountDown, NextRound
from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.scene import AfterhackScene, Aim
from rules.games.afterhack.sheet import Sheet, hand_weapons
from rules.games.afterhack.weapons import Armed, hurt
from rules.ui.controls import Preview, percent
from rules.values.audience import SHEET
from rules.values.model import Id
from rules.values.refusal import Refusal
from rules.values.words import dotted


class CombatAction(Armed):
    rolls = True

    target: Id

    def take_action(self, table: Table, *, missile: bool, loud: bool = True) -> tuple[Sheet, Sheet]:
        """Check and spend the action. Attacking gives a hidden NPC away."""
        sheet, target = table.actor(Sheet), table.find(Sheet, self.target)
        scene = table.state.current(AfterhackScene)
        if target == sheet or not table.state.is_present(target) or not table.aware_of(target).everyone:
            raise Refusal("not_there", f"{target.name} cannot be attacked now.")
        if (self.held(sheet).dice is not None) != missile:
            raise Refusal(
                "wrong_weapon", f"{self.held(sheet).name} is {'not ' if missile else ''}a missile weapon."
            )
        if table.attempt.order.audience != "all":
            raise Refusal("not_in_the_open", "Everyone sees a fight, so roll for it in the open, or blind.")
        require_in_play(table)
        table.require(
            table.state.is_present(sheet) and sheet.status == "active",
            "out",
            f"{sheet.name} is out of the fight.",
        )
        table.require(
            not scene.waits(sheet.id, for_gm=table.seat.is_gm),
            "not_your_count",
            f"{sheet.name} has no action on this count.",
        )
        table.require(target.status == "active", "target_out", f"{target.name} is already out.")
        if not _was_counted_down(table, scene):
            table.put(scene.spending(sheet.id))
        if loud:
            make_known(table, sheet := give_away(table, sheet))
        if table.aware_of(sheet).everyone:
            make_known(table, target)
        return table.actor(Sheet), table.find(Sheet, target.id)


def _was_counted_down(table: Table, scene: AfterhackScene) -> bool:
    """Whether this is a blind roll, revealed after the count passed on. That used up its action."""
    command = first_to_change(table, scene, "now")
    return command is not None and command.core.move in (CountDown.slug, NextRound.slug)


def _aiming(table: Table, sheet: Sheet, aim: Aim | None) -> None:
    scene = table.state.current(AfterhackScene)
    table.put(scene.but(aims=(*(old for old in scene.aims if old.id != sheet.id), *filter(None, [aim]))))


class TakeAim(CombatAction):
    """Roll the weapon's skill. A success adds its effect number to the next shot at that target."""

    slug = "aim"
    caption = "Aim"

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=True, loud=False)
        chance = self.chance(table.state, sheet)
        rolled = chance.roll(table)
        aim = Aim(id=sheet.id, target=target.id, bonus=max(0, rolled.effect_number), secret=sheet.is_secret)
        _aiming(table, sheet, aim if rolled.succeeded else None)
        card = table.emit(Checked.of(table.who, dotted("Aim", target.name), chance, rolled).but(once=True))
        text = "Any earlier aim is lost."
        if rolled.succeeded:
            text = "Its effect number adds to the next shot (provisional)."
        table.emit(Remark(label="Aim", text=text), card=card)


class Shoot(CombatAction):
    """Roll the weapon's skill, with any aim at that target. A hit deals the weapon's dice."""

    slug = "shoot"
    caption = "Shoot"

    def _aim(self, state: State, sheet: Sheet) -> Aim | None:
        aims = state.current(AfterhackScene).aims
        return next((aim for aim in aims if (aim.id, aim.target) == (sheet.id, self.target)), None)

    def chance(self, state: State, sheet: Sheet) -> Chance:
        aim, rating = self._aim(state, sheet), sheet.skill_with(self.held(sheet), state.one(AfterhackOptions))
        return Chance.of([rating], (aim.bonus if aim else 0, "aim"), (self.modifier, ""))

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=True)
        chance, weapon = self.chance(table.state, sheet), self.held(sheet)
        rolled = chance.roll(table)
        if self._aim(table.state, sheet):
            _aiming(table, sheet, None)
        event = Checked.of(table.who, dotted(weapon.name, target.name), chance, rolled).but(once=True)
        if not rolled.succeeded:
            table.emit(event)
            return
        total, faces = PlainDice.read(weapon.dice or "").roll(table.dice, "the damage")
        card = table.emit(event.but(more_dice=faces))
        extra = rolled.effect_number // table.state.one(AfterhackOptions).effect_per_damage
        table.emit(
            hurt(table, target, (total, f"{total} on {weapon.dice}"), (extra, "for the effect number")),
            card=card,
            about=[target],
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
            return Preview(f"{chance.preview.hint} if unopposed", chance.preview.working)
        theirs = max(target.skill_with(weapon, options).value for weapon in hand_weapons(target))
        odds = reading.winning((chance.value, theirs), succeeding=options.winner_must_succeed)
        return Preview(f"{percent(odds)}%", chance.preview.working)

    def play(self, table: Table) -> None:
        sheet, target = self.take_action(table, missile=False)
        mine = hand_to_hand.Fighter.rolling(table, self, sheet)
        bout = hand_to_hand.Bout(
            id=table.new_id(),
            who=table.who,
            title=dotted(self.held(sheet).name, target.name),
            fighters=(mine,),
            defender=target.id,
            seat=table.seat.id,
        )
        table.emit(Contested.of(bout.who, bout.title, [mine.entry], [target.name]), card=bout.id)
        table.put(bout, hand_to_hand.Defence(id=table.new_id(), card=bout.id, character=target.id))
