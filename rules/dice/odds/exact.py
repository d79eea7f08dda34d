"""The distribution of a whole expression, from the same tree that is rolled."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import assert_never

from rules.dice import pools, tree
from rules.dice.arithmetic import OF_ONE, combine
from rules.dice.odds.cost import RARE, Plan, declined, plan
from rules.dice.odds.pool import Distribution, PoolOdds, certain, joined, mapped
from rules.dice.odds.selection import Selection
from rules.dice.tree import Node, Value
from rules.values.refusal import Refusal


@dataclass(frozen=True)
class Odds:
    """`outcomes` pairs each total with its probability, from the lowest total."""

    outcomes: tuple[tuple[Fraction, Fraction], ...]
    mean: Fraction
    cut_off: str


def odds(text: str, variables: Mapping[str, int] | None = None) -> Odds:
    return odds_of(plan(text, variables))


def odds_of(planned: Plan) -> Odds:
    try:
        totals = _distribution(planned.tree, planned)
    except Refusal as refusal:
        raise declined(f"Some throws of these dice would be refused. {refusal.message}") from None
    ways = totals.denominator()
    return Odds(
        outcomes=tuple((Fraction(total), Fraction(weight, ways)) for total, weight in totals.items()),
        mean=Fraction(sum(total * weight for total, weight in totals.items()), ways),
        cut_off=_cut_off(planned.depth),
    )


def _cut_off(depth: int) -> str:
    if not depth:
        return ""
    return (
        f"Explosions are cut off after {depth} extra {'die' if depth == 1 else 'dice'}. "
        f"A die goes further at most once in {RARE:,} throws."
    )


def _distribution(node: Node, planned: Plan) -> Distribution:
    of = partial(_distribution, planned=planned)
    match node:
        case tree.Number():
            return certain(node.value)
        case tree.Variable():
            return certain(dict(planned.values)[node.name])
        case tree.Bracket() | tree.Labelled():
            return of(node.inner)
        case tree.Negative():
            return -of(node.inner)
        case tree.Chain():
            totals = of(node.first)
            for sign, operand in node.rest:
                totals = joined(partial(combine, sign), [totals, of(operand)])
            return totals
        case tree.Call(function, [argument]):
            return mapped(of(argument), OF_ONE[function])
        case tree.Call():
            return joined(partial(combine, node.function), map(of, node.arguments))
        case tree.Group():
            return _group(Selection.of(node), [of(member) for member in node.members])
        case tree.Pool():
            return _pool(node, of(node.count), of(node.sides) if node.sides else certain(0), planned.depth)
        case _:
            assert_never(node)


def _group(selection: Selection, members: list[Distribution]) -> Distribution:
    if not selection.number:
        return joined(partial(combine, "+"), (mapped(member, selection.score) for member in members))
    hands = (mapped(member, selection.hand) for member in members)
    return mapped(joined(selection.join, hands), selection.total)


def _pool(pool: tree.Pool, counts: Distribution, sides: Distribution, depth: int) -> Distribution:
    def with_sides(number: Value) -> Distribution:
        die = pools.die_with(number) if pool.sides else pools.FATE
        pools.require_an_end(pool, die)
        pool_odds = PoolOdds(pool, die, depth)
        return mapped(counts, lambda count: pool_odds.of(pools.number_of_dice(count)))

    return mapped(sides, with_sides)
