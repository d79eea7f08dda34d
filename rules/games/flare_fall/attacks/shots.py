"""The rolls that are part of an attack, such as Lucky Shots and Called Shots."""

from dataclasses import replace

from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.actions.base import OpenAction
from rules.games.flare_fall.advantage import Reason
from rules.games.flare_fall.attacks.open_attack import NextStep, OpenAttack
from rules.games.flare_fall.attacks.reactions import InAnAttack
from rules.games.flare_fall.conditions import fumble
from rules.games.flare_fall.options import ActionRule, FlareOptions, Shot
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.values.refusal import Refusal
from rules.values.words import dotted


class PartOfTheAttack(InAnAttack):
    rolls = False

    def others(self, state: State) -> list[Sheet]:
        return self.parties(state)[1][:1]

    def play(self, table: Table) -> None:
        attack = table.owed(OpenAttack, self.attack)
        if attack.waits(table.state) or attack.step != self.slug or attack.character != table.actor(Sheet).id:
            raise Refusal("settled", f"That attack has no {self.caption} to roll now.")
        table.remove(*(prompt for prompt in table.state.all(NextStep) if prompt.card == attack.id))
        self.attempt(table)


class AttemptAttack(PartOfTheAttack):
    """The roll of an attacker below the threshold, in a campaign that gives Attack one."""

    slug = "attempt_attack"
    caption = "Attack"

    def rule(self, options: FlareOptions) -> ActionRule:
        return options.actions.attack

    def is_loud(self, options: FlareOptions) -> bool:
        """The attack has made its noise already, unless its weapon is covert."""
        return False

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack | None, str]:
        if not works:
            return None, "The attack deals nothing."
        return attack.but(below_threshold=False), "The attack goes ahead."


class LuckyShot(PartOfTheAttack):
    """The Luck contest of an attack that was declared a Lucky Shot. The loser rolls a combat fumble."""

    slug = "lucky_shot"
    caption = "Lucky Shot"

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test | None:
        return self.contest_with(state, actor, "luck", *reasons)

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack, str]:
        return attack.but(lucky=False), f"Luck is {'with' if works else 'against'} the attacker."

    def afterwards(self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool) -> None:
        fumble(table, attack.targets[0] if works else attack.character, roll)
        attack.carry_on(table)


def _stem(part: str) -> str:
    return part.casefold().removeprefix("the ").removesuffix("s")


def shot_at(state: State, target: Sheet, part: str) -> tuple[Shot | None, bool]:
    """The target's option for that part, and whether its options are known. "Leg" finds "Legs"."""
    npc = target if isinstance(target, FlareNpc) else None
    shots = (npc.called_shots or npc.known_shots) if npc else state.one(FlareOptions).called_shots
    named = (shot for shot in shots if _stem(shot.name) == _stem(part))
    return next(named, None), npc is None or npc.analyzed


def called_test(state: State, actor: Sheet, target: Sheet, part: str, *reasons: Reason) -> Test:
    """It has the attack's advantages and disadvantages, which already include those on every roll."""
    shot, known = shot_at(state, target, part)
    test = Test.of(actor, "technique", shot.dc if shot else None)
    extra = (reason for reason in test.reasons if reason not in reasons)
    return replace(test, reasons=(*reasons, *extra), dc_is_secret=not known)


class CalledShot(PartOfTheAttack):
    """The Technique roll of an attack that named a body part. If it fails, the attack deals nothing."""

    slug = "called_shot"
    caption = "Called Shot"

    def title(self, state: State) -> str:
        return dotted(self.caption, state.needed(OpenAttack, self.attack).part)

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test | None:
        attack, target = state.get(OpenAttack, self.attack), next(iter(self.others(state)), None)
        if not (attack and target):
            return None
        return called_test(state, actor, target, attack.part, *attack.reasons(state), *reasons)

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack | None, str]:
        target = next(iter(self.others(table.state)), None)
        shot = shot_at(table.state, target, attack.part)[0] if target and works else None
        if shot:
            return attack.but(part="", shot=shot), "It finds its mark."
        return None, "The attack deals nothing."

    def afterwards(self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool) -> None:
        # Asking for real damage dice would tell of success before the roll counted.
        attack.carry_on(table, dice_at_hand=not table.dice.typed)
