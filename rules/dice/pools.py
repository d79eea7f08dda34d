"""What makes a pool of dice possible. Asked before rolling, and again if dice decide its size."""

from rules.dice import limits
from rules.dice.source import Die, d
from rules.dice.tree import Explode, Pool, Reroll, Target, Value
from rules.values import limits as command_limits
from rules.values.refusal import Refusal

FATE = Die("dF", high=1, low=-1)


def number_of_dice(count: Value) -> int:
    if count < 0:
        raise Refusal("bad_expression", "That asks for a negative number of dice.")
    if count.denominator != 1:
        raise Refusal("bad_expression", "The number of dice must be whole. Round it with floor or ceil.")
    if count > command_limits.DICE_PER_COMMAND:
        raise Refusal("limit", f"That takes more than the limit of {command_limits.DICE_PER_COMMAND:,} dice.")
    return int(count)


def die_with(sides: Value) -> Die:
    if sides > limits.SIDES:
        raise Refusal("limit", f"A die has more than the limit of {limits.SIDES:,} sides.")
    if sides < 1:
        raise Refusal("bad_expression", "A die needs at least one side.")
    if sides.denominator != 1:
        raise Refusal("bad_expression", "A die needs a whole number of sides.")
    return d(int(sides))


def trigger(step: Explode | Reroll, die: Die) -> Target:
    return step.target or Target("=", die.high if isinstance(step, Explode) else die.low)


def faces_meeting(target: Target, die: Die) -> int:
    low = die.low if target.sign == "<=" else max(die.low, target.number)
    high = die.high if target.sign == ">=" else min(die.high, target.number)
    return max(high - low + 1, 0)


def size(die: Die) -> int:
    return die.high - die.low + 1


def require_an_end(pool: Pool, die: Die) -> None:
    for step in pool.steps:
        if not isinstance(step, Explode | Reroll) or (isinstance(step, Reroll) and step.once):
            continue
        if faces_meeting(trigger(step, die), die) == size(die):
            happens = "explodes" if isinstance(step, Explode) else "is rerolled"
            raise Refusal(
                "bad_expression", f"Every face of {pool.notation} {happens}, so it would never end."
            )
