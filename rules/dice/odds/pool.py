"""The distribution of one dice term, once its number of dice and sides are known."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeAlias, assert_never

import icepool  # type: ignore[import-untyped, unused-ignore]

from rules.dice.odds.selection import Hand, Selection
from rules.dice.pools import trigger
from rules.dice.source import Die
from rules.dice.tree import Clamp, Explode, Pool, Reroll, Step, Target

Distribution: TypeAlias = Any
Change: TypeAlias = Callable[[Distribution], Distribution]
Join: TypeAlias = Callable[[Any, Any], Any]


def certain(outcome: object) -> Distribution:
    return icepool.Die([outcome])


def mapped(distribution: Distribution, function: Callable[[Any], Any]) -> Distribution:
    return distribution.map(function, star=False)


def joined(join: Join, distributions: Iterable[Distribution]) -> Distribution:
    return reduce(lambda left, right: left.binary_operator(right, join), distributions)


def explosion(pool: Pool) -> Explode | None:
    return next((step for step in pool.steps if isinstance(step, Explode)), None)


class PoolOdds:
    """A die explodes into at most `depth` extra dice, and the last of them counts as it falls."""

    def __init__(self, pool: Pool, die: Die, depth: int) -> None:
        self.die = die
        self.depth = depth
        self.fresh = icepool.Die(range(die.low, die.high + 1))
        self.selection = Selection.of(pool)
        self.explode = explosion(pool)
        split = pool.steps.index(self.explode) if self.explode else len(pool.steps)
        self.first = self._after(pool.steps[:split], self.fresh)
        self.later_steps = pool.steps[split:]

    def of(self, count: int) -> Distribution:
        selection = self.selection
        if count == 0:
            return certain(0)
        if not selection.number:
            return joined(operator.add, [self._one_die(selection.score, operator.add)] * count)
        if self.explode and self.explode.style != "compound":
            hands = [certain(Hand()), *[self._one_die(selection.hand, selection.join)] * count]
            return mapped(joined(selection.join, hands), selection.total)
        kept = range(count)[selection.ranks(count)]
        if not kept:
            return certain(0)
        pool = self._one_die(int, operator.add).pool([int(rank in kept) for rank in range(count)])
        try:
            return pool.sum(selection.score)
        finally:
            # icepool would otherwise remember every pool for the life of the process.
            icepool.Pool.clear_cache()

    def _one_die(self, wrap: Callable[[Any], Any], join: Join) -> Distribution:
        """One first die and its extras: each goes through `wrap`, and `join` brings them together."""

        def finish(values: Distribution) -> Distribution:
            return mapped(self._after(self.later_steps, values), wrap)

        def unchanged(values: Distribution) -> Distribution:
            return values

        if self.explode is None:
            return finish(self.first)
        target = trigger(self.explode, self.die)
        match self.explode.style:
            case "compound":
                return finish(self._chain(target, unchanged, unchanged, operator.add))
            case "penetrate":
                return self._chain(target, finish, lambda values: finish(values - 1), join)
            case "separate":
                return self._chain(target, finish, finish, join)
            case _:
                assert_never(self.explode.style)

    def _chain(self, target: Target, first: Change, extra: Change, join: Join) -> Distribution:
        def link(values: Distribution, finish: Change, rest: Distribution) -> Distribution:
            return _branch(values, target, lambda met: joined(join, [finish(met), rest]), finish)

        rest = extra(self.fresh)
        for _ in range(self.depth - 1):
            rest = link(self.fresh, extra, rest)
        return link(self.first, first, rest)

    def _after(self, steps: Sequence[Step], values: Distribution) -> Distribution:
        for step in steps:
            if isinstance(step, Clamp):
                values = mapped(values, step.apply)
            elif isinstance(step, Reroll):
                values = self._rerolled(step, values)
        return values

    def _rerolled(self, step: Reroll, values: Distribution) -> Distribution:
        target = trigger(step, self.die)
        again = self.fresh if step.once else _part(self.fresh, target, met=False)
        return _branch(values, target, lambda met: again, lambda others: others)


def _part(values: Distribution, target: Target, *, met: bool) -> Distribution:
    return icepool.Die({value: weight for value, weight in values.items() if target.met_by(value) == met})


def _branch(values: Distribution, target: Target, if_met: Change, otherwise: Change) -> Distribution:
    parts = [(if_met, _part(values, target, met=True)), (otherwise, _part(values, target, met=False))]
    parts = [(change, part) for change, part in parts if len(part)]
    weights = [part.denominator() for _, part in parts]
    return icepool.Die([change(part) for change, part in parts], times=weights).simplify()
