"""Estimates the work of finding the odds, and declines them before any is done."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from rules.dice import pools
from rules.dice.checks import prepare
from rules.dice.odds.pool import explosion
from rules.dice.odds.selection import Selection
from rules.dice.source import Die, d
from rules.dice.spans import Spans
from rules.dice.tree import Call, Chain, Explode, Group, Node, Number, Pool, Reroll, Value, children, walk
from rules.values import limits
from rules.values.refusal import Refusal

# A step is one pair of whole outcomes added, which takes about a microsecond.
STEPS = 1_000_000
STEPS_PER_MAPPING = 6
STEPS_PER_FRACTION = 10
STEPS_PER_HAND = 5
OUTCOMES = 10_000
# icepool recurses once for each value of a die that is kept or dropped.
VALUES_OF_SORTED_DIE = 250

RARE = 1_000_000
DEEPEST_EXPLOSION = 100


@dataclass(frozen=True)
class Plan:
    """An expression whose odds are affordable. Equal plans have equal odds."""

    tree: Node
    values: tuple[tuple[str, int], ...]
    depth: int


class Shape(NamedTuple):
    """At most `size` outcomes, with weights of about `bits` bits."""

    size: int
    whole: bool = True
    bits: float = 0


def declined(reason: str = "These odds would take too long to work out.") -> Refusal:
    return Refusal("odds_declined", f"{reason} You can still roll it.")


def plan(text: str, variables: Mapping[str, int] | None = None, *, steps: int = STEPS) -> Plan:
    expression = prepare(text, variables or {})
    spans = Spans(expression.values)
    terms = [(node, _dice(node, spans)) for node in walk(expression.tree) if isinstance(node, Pool)]
    depth = max((_depth(pool, die) for pool, dice in terms for die in dice), default=0)
    most_dice = sum(
        spans.of(pool.count).high * max(_throws(pool, die) for die in dice) for pool, dice in terms
    )
    if most_dice > limits.DICE_PER_COMMAND:
        raise declined(
            f"These dice could pass the limit of {limits.DICE_PER_COMMAND:,}, so there are no odds."
        )
    estimate = _Estimate(Spans(expression.values, depth))
    estimate.of_result(expression.tree)
    if estimate.steps > steps:
        raise declined()
    return Plan(expression.tree, tuple(expression.values.items()), depth)


def _dice(pool: Pool, spans: Spans) -> list[Die]:
    """Every die the term might turn out to use, the largest last."""
    if pool.sides is None:
        return [pools.FATE]
    low, high = spans.of(pool.sides)
    if high - low > 100:
        raise declined()
    return [d(sides) for sides in range(max(math.ceil(low), 1), math.floor(high) + 1)]


def _chance(step: Explode | Reroll, die: Die) -> Fraction:
    chance = Fraction(pools.faces_meeting(pools.trigger(step, die), die), pools.size(die))
    # A die that never stops is refused later, with the reason.
    return chance if chance < 1 else Fraction(0)


def _depth(pool: Pool, die: Die) -> int:
    explode = explosion(pool)
    if explode is None:
        return 0
    chance = _chance(explode, die)
    depth = next((n for n in range(1, DEEPEST_EXPLOSION + 1) if float(chance) ** n * RARE < 1.000001), None)
    if depth is None:
        raise declined()
    return depth


def _throws(pool: Pool, die: Die) -> float:
    """How many throws one die takes on average, with its extras."""
    repeats = [step for step in pool.steps if isinstance(step, Explode | Reroll)]
    return math.prod(
        1 + float(_chance(step, die))
        if isinstance(step, Reroll) and step.once
        else 1 / float(1 - _chance(step, die))
        for step in repeats
    )


def _width(low: Value, high: Value) -> int:
    return max(math.floor(high) - math.ceil(low), 0) + 1


def _multisets(values: int, up_to: int) -> int:
    return math.comb(values + min(up_to, 30), min(up_to, 30))


class _Estimate:
    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.steps = 0.0

    def of_result(self, tree: Node) -> None:
        shape = self.of(tree)
        self.spend(shape.size * STEPS_PER_FRACTION * (1 + int(shape.bits) // 300), shape)
        if shape.size > OUTCOMES:
            raise declined("These dice have too many totals to show their odds.")

    def spend(self, steps: int, shape: Shape) -> None:
        weight = (1 if shape.whole else STEPS_PER_FRACTION) + shape.bits / 1_000
        self.steps += min(steps, STEPS + 1) * weight
        if self.steps > STEPS:
            raise declined()

    def of(self, node: Node) -> Shape:
        parts = [self.of(child) for child in children(node)]
        match node:
            case Number():
                shape = Shape(1, node.value.denominator == 1)
            case Pool():
                shape = self.pool(node, parts[0])
            case Group():
                shape = self.group(node, parts)
            case Chain():
                shape = self.chain(node, parts)
            case Call(function, [_]):
                self.spend(parts[0].size * STEPS_PER_MAPPING, parts[0])
                shape = parts[0]._replace(whole=parts[0].whole or function != "abs")
            case Call():
                shape = reduce(partial(self.pair, most=sum(part.size for part in parts)), parts)
            case _:
                shape = parts[0] if parts else Shape(1)
        return shape._replace(size=min(shape.size, _width(*self.spans.of(node)))) if shape.whole else shape

    def pair(self, left: Shape, right: Shape, most: int | None = None, whole: bool = True) -> Shape:
        pairs = left.size * right.size
        shape = Shape(min(pairs, most or pairs), whole and left.whole and right.whole, left.bits + right.bits)
        self.spend(2 * pairs, shape)
        return shape

    def chain(self, node: Chain, parts: list[Shape]) -> Shape:
        shape, width = parts[0], _width(*self.spans.of(node.first))
        for (sign, operand), part in zip(node.rest, parts[1:], strict=True):
            width += _width(*self.spans.of(operand)) - 1
            adds_whole = sign in "+-" and shape.whole and part.whole
            shape = self.pair(shape, part, width if adds_whole else None, whole=sign != "/")
        return shape

    def group(self, node: Group, parts: list[Shape]) -> Shape:
        selection, whole = Selection.of(node), all(part.whole for part in parts)
        values = _width(*self.spans.of_each(node)) if whole else sum(part.size for part in parts)
        totals = None
        if node.tally:
            totals = 2 * len(parts) + 1
        elif whole:
            totals = sum(_width(*self.spans.of(member)) for member in node.members)
        most = self.hands(selection, values, totals) if selection.number else totals
        shape = Shape(1)
        for part in parts:
            self.spend(
                part.size * (STEPS_PER_MAPPING + (shape.size * STEPS_PER_HAND if selection.number else 0)),
                part,
            )
            shape = self.pair(shape, part, most)
        return shape._replace(whole=whole or bool(node.tally))

    def hands(self, selection: Selection, values: int, totals: int | None) -> int | None:
        ends = _multisets(values, selection.lowest) * _multisets(values, selection.highest)
        return ends if selection.keep else totals and ends * totals

    def pool(self, node: Pool, counts: Shape) -> Shape:
        dice, explode, selection = _dice(node, self.spans), explosion(node), Selection.of(node)
        die, count = dice[-1], max(math.floor(self.spans.of(node.count).high), 1)
        links = self.spans.extras + 1 if explode else 1
        separate = explode is not None and explode.style != "compound"
        values = _width(*self.spans.of_each(node))
        one_die = (3 if node.tally and node.tally.failure else 2) if node.tally else values
        one_die = (one_die - 1) * (links if separate else 1) + 1
        totals = (one_die - 1) * count + 1
        rerolls = any(isinstance(step, Reroll) for step in node.steps)
        hot = pools.faces_meeting(pools.trigger(explode, die), die) if explode else 0
        hot = min(values, pools.size(die)) if rerolls and separate else hot

        steps = (
            links * max(values, pools.size(die), one_die) * (STEPS_PER_MAPPING * (2 + len(node.steps)) + hot)
        )
        if not selection.number:
            steps += (count - 1) * totals * one_die // 2 + count * totals // 2
        elif separate:
            hands = self.hands(selection, values, totals) or 0
            chains = min(
                hands, values * _multisets(hot, min(links, selection.number if selection.keep else links))
            )
            joins = links * hot * chains + (count - 1) * hands * chains // 3
            steps += joins * (STEPS_PER_HAND + selection.number // 4)
        elif values > VALUES_OF_SORTED_DIE:
            raise declined()
        else:
            ranks = min(selection.number, count) if selection.keep else count
            steps += values * ranks * count * (ranks * one_die // 6 + 10) + values * (values + 100)
        shape = Shape(
            _width(*self.spans.of(node)), bits=count * links * (1 + rerolls) * math.log2(pools.size(die))
        )
        self.spend(steps * len(dice) * counts.size, shape)
        return shape._replace(bits=shape.bits * len(dice) + counts.bits)
