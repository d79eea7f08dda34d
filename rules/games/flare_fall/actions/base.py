"""What every action has in common: a cost, a threshold, perhaps a roll, and then its effect."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar

from rules.common.targeting import make_known
from rules.core.characters import Pc
from rules.core.commands import Order
from rules.core.events import Noted, Remark
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import Die
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.advantage import Reason, shortfall, use_up
from rules.games.flare_fall.conditions import fumble
from rules.games.flare_fall.options import ActionRule, FlareOptions
from rules.games.flare_fall.rolls import Contested, PushedLuck, Test, Tested
from rules.games.flare_fall.scene import FlareScene, Lapsing, Owed
from rules.games.flare_fall.sheet import Sheet
from rules.ui.cards import Line, Who
from rules.ui.controls import Preview
from rules.values.audience import KNOWN, PUBLIC, Audience
from rules.values.model import Id
from rules.values.refusal import Refusal
from rules.values.words import dotted, possessive

COIN = Die("coin (1 heads, 2 tails)", 2)


def not_sized_up(opponent: Sheet) -> str:
    """In place of a contest's DC and chance. It does not tell whether the NPC is kept secret."""
    return f"Unknown until you tap {opponent.name} to size them up. The GM may keep it secret."


class OpenAction(Lapsing, Owed):
    """An action whose roll is not settled. `character` is the one who rolls."""

    kind = "deed"

    order: Order | None = None
    title: Annotated[str, PUBLIC]
    resisting: Annotated[bool, PUBLIC] = False
    # For a roll that is still to be made, its DC and chance in words.
    prospect: Annotated[str, PUBLIC] = ""
    # The attack that waits for this.
    attack: Annotated[Id | None, PUBLIC] = None

    def refers(self) -> Iterable[str]:
        return [*super().refers(), *(self.order.named_ids() if self.order else ())]

    def debt(self, state: State) -> str:
        """A choice to push one's luck is waited for only if an attack hangs on it."""
        if state.prompt(ResistPrompt, self.id):
            return f"The roll against {self.title}"
        return self.title if self.attack else ""

    def deed(self, table: Table) -> tuple["Action", Table]:
        assert self.order
        action = table.game.read(self.order)
        assert isinstance(action, Action)
        return action, table.relay(self.order)

    def resolve(self, table: Table, *, passed: bool, dice_at_hand: bool = True) -> None:
        table.close(self)
        action, own = self.deed(table)
        if self.order and self.order.character and own.character is None:
            return
        action.conclude(own, self, works=passed != self.resisting, dice_at_hand=dice_at_hand)

    def lapse(self, table: Table) -> None:
        """Luck that was not pushed is a failure accepted, unless an attack hangs on it."""
        if not self.attack and table.state.prompt(LuckPrompt, self.id):
            self.resolve(table, passed=False, dice_at_hand=False)

    def settle(self, table: Table) -> None:
        """Nobody may roll for it here, so the action comes to nothing."""
        self.resolve(table, passed=self.resisting, dice_at_hand=False)

    def outlasts_the_night(self, state: State) -> bool:
        return bool(self.debt(state) and state.current(FlareScene).round)


class Action(costs.Priced):
    """An action. Its slug names its entry in the campaign's table of actions."""

    rolls = True
    is_reaction: ClassVar[bool] = False

    def rule(self, options: FlareOptions) -> ActionRule:
        rule: ActionRule = getattr(options.actions, self.slug)
        return rule

    def ap(self, state: State, actor: Sheet) -> int:
        return self.rule(state.one(FlareOptions)).ap

    def title(self, state: State) -> str:
        return self.caption

    def others(self, state: State) -> list[Sheet]:
        """Whoever else it concerns."""
        return []

    def allow(self, table: Table, actor: Sheet) -> None:
        """Refuse whatever the action's own rules forbid."""

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test | None:
        """The attribute roll that the action includes, if any."""
        return None

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        """Do it, and say what it did."""
        raise NotImplementedError

    def audience(self, table: Table) -> Audience:
        audience = table.audience
        for other in self.others(table.state):
            audience = audience.within(table.aware_of(other))
        return audience

    def is_loud(self, options: FlareOptions) -> bool:
        return self.rule(options).loud

    def is_repeatable(self, state: State) -> bool:
        """Not if its arguments speak of where people stood."""
        return True

    def falls_short(self, state: State, actor: Sheet) -> bool:
        return actor.falls_short(self.rule(state.one(FlareOptions)))

    def test(self, state: State, actor: Sheet) -> Test | None:
        """Below the threshold, the action's own roll has disadvantage. One without a roll needs one first."""
        options = state.one(FlareOptions)
        rule = self.rule(options)
        if rule.attribute is None or not self.falls_short(state, actor):
            return self.own_test(state, actor)
        own = self.own_test(state, actor, *shortfall(actor, rule))
        return own or Test.of(actor, rule.attribute, options.numbers.attempt_dc)

    def preview(self, view: View) -> Preview | None:
        actor = view.character
        if not isinstance(actor, Sheet):
            return None
        ap = self.ap(view.state, actor)
        paid = "The AP are" if isinstance(actor, Pc) else "The action is"
        lost = f" {paid} lost if the roll fails." if self.falls_short(view.state, actor) else ""
        cost = Line(label="Cost", text=f"{costs.price_in_words(actor, ap)}.{lost} Backing out now is free.")
        test = self.test(view.state, actor)
        if test is None:
            return Preview(costs.price_in_words(actor, ap))
        if test.opponent and not view.knows(test.opponent, KNOWN):
            return Preview("", (Line(label="Chance", text=not_sized_up(test.opponent)), cost))
        return replace(test.preview, working=(*test.preview.working, cost))

    def check(self, table: Table) -> None:
        actor = table.actor(Sheet)
        self.allow(table, actor)
        if not self.is_reaction:
            costs.require_turn(table, actor)
        costs.require_funds(table, self.ap(table.state, actor))

    def play(self, table: Table) -> None:
        self.check(table)
        costs.pay(table, self.ap(table.state, table.actor(Sheet)))
        self.attempt(table)

    def attempt(self, table: Table) -> None:
        news = costs.make_noise(table) if self.is_loud(table.state.one(FlareOptions)) else ""
        make_known(table, *self.others(table.state))
        self.begin(table, self.test(table.state, table.actor(Sheet)))
        costs.tell(table, news)

    def begin(self, table: Table, test: Test | None) -> None:
        order, others, audience = table.attempt.order, self.others(table.state), self.audience(table)
        roll = OpenAction(
            id=table.new_id(), order=order, title=self.title(table.state), character=order.character
        )
        roll = roll.but(seat=table.seat.id, audience=audience, attack=getattr(self, "attack", None))
        if test is None:
            card = table.tell(f"{table.who.name}: {roll.title}", to=audience)
            roll.but(id=card).resolve(table, passed=True)
            let_luck_lapse(table, roll.character, audience)
        elif test.resisting and test.roller:
            self._ask_to_resist(table, roll, test, test.roller)
        else:
            throw(table, roll, test, others, once=not self.is_repeatable(table.state))

    def _ask_to_resist(self, table: Table, roll: OpenAction, test: Test, roller: Sheet) -> None:
        """Whoever must resist learns who is at them, so a hidden NPC shows itself."""
        news = costs.make_noise(table)
        secret = test.opponent and test.opponent.is_secret
        prospect = dotted(test.attribute.capitalize(), "" if secret else test.prospect)
        audience = self.audience(table)
        contested = Contested(who=table.who, title=self.caption, roller=roller.name)
        card = table.emit(contested.but(once=not self.is_repeatable(table.state)), to=audience)
        roll = roll.but(id=card, character=roller.id, audience=audience, resisting=True, prospect=prospect)
        table.ask(ResistPrompt, roll.but(title=f"{possessive(table.who.name)} {self.caption}"))
        costs.tell(table, news)

    def conclude(self, table: Table, roll: OpenAction, *, works: bool, dice_at_hand: bool) -> None:
        failure = "Resisted." if roll.resisting else "It comes to nothing."
        text = self.take_effect(table, table.actor(Sheet), roll) if works else failure
        if text:
            table.emit(Remark(label="Effect", text=text), card=roll.id, to=roll.audience)


def throw(
    table: Table, roll: OpenAction, test: Test, others: Iterable[Sheet] = (), *, once: bool = False
) -> None:
    faces, kept = test.roll(table.dice)
    use_up(table, test.reasons)
    event = Tested(
        who=Who.of(test.roller, table.state) if test.roller else table.who,
        roll=roll.id,
        title=f"resisting {roll.title}" if roll.resisting else roll.title,
        dice=faces,
        kept=kept,
        total=kept + test.score,
        outcome="success" if test.passes(kept) else "failure",
        working=test.working,
        once=once,
    )
    table.emit(event, card=roll.id, to=roll.audience, about=filter(None, (test.opponent, *others)))
    let_luck_lapse(table, roll.character, roll.audience)
    if not test.passes(kept) and isinstance(test.roller, Pc) and kept <= test.roller.attributes.luck:
        table.ask(LuckPrompt, roll)
    else:
        roll.resolve(table, passed=test.passes(kept))


def let_luck_lapse(table: Table, character: str | None, audience: Audience) -> None:
    """To roll or act again is to accept an earlier failure."""
    for earlier in table.state.all(OpenAction):
        if (earlier.character, earlier.audience) == (character, audience):
            earlier.lapse(table)


class Resist(Move):
    """Roll the contest that an NPC's action has forced on the character."""

    slug = "resist"
    caption = "Resist"

    roll: Id

    def play(self, table: Table) -> None:
        roll = table.owed(OpenAction, self.roll)
        table.answer(ResistPrompt, roll)
        action, own = roll.deed(table)
        test = action.test(table.state, own.character) if isinstance(own.character, Sheet) else None
        if test and test.roller and test.roller.id == roll.character:
            throw(table, roll, test)
        else:
            table.follow_up(roll, Remark(label="Effect", text="There is nothing left to resist."))
            roll.settle(table)


class PushLuck(Move):
    """Toss a coin for a failed roll: heads (1) succeeds, tails (2) fumbles. Without `push`, accept it."""

    slug = "push_luck"
    caption = "Push your luck"

    roll: Id
    push: bool = True

    def play(self, table: Table) -> None:
        roll = table.owed(OpenAction, self.roll)
        table.answer(LuckPrompt, roll)
        name = table.find(Sheet, roll.character).name
        heads = self.push and table.dice.roll(COIN) == 1
        pushed = PushedLuck(name=name, outcome="success" if heads else "failure")
        table.follow_up(roll, pushed if self.push else Noted(text=f"{name} accepts the failure."))
        if self.push and not heads:
            fumble(table, roll.character, roll)
        roll.resolve(table, passed=heads)


class ResistPrompt(Prompt):
    kind = "resist"


class LuckPrompt(Prompt):
    kind = "luck"


def present(table: Table, id: str) -> Sheet:
    """A character that the seat has named, and who is in the scene."""
    sheet = table.find(Sheet, id)
    if not table.state.is_present(sheet):
        raise Refusal("not_there", f"{sheet.name} is not in this scene.")
    return sheet
