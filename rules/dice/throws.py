"""The exact chances of a throw, where its faces matter as well as its total.

It takes no library and gives up early, so it is quick enough to work out for every button of a sheet.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial, reduce
from math import comb
from typing import NamedTuple

from rules.dice import pools, tree
from rules.dice.arithmetic import OF_ONE, combine
from rules.dice.rolled import Rolled
from rules.dice.roller import value_of
from rules.dice.tree import Node, Value
from rules.values.refusal import Refusal

# About a tenth of a second.
MOST_STEPS = 100_000
NO_DIE = -2


class Watch(NamedTuple):
    """What is asked of a throw. Each thing that is left out makes its chances cheaper."""

    total: bool = True
    highest: bool = False
    faces: tuple[int, ...] = ()


class Sight(NamedTuple):
    """A throw, as far as it is watched. Only dice that were kept count."""

    total: Value
    highest: int
    # How many show each watched face.
    counts: tuple[int, ...]

    def with_dice_of(self, other: "Sight", total: Value) -> "Sight":
        counts = tuple(map(sum, zip(self.counts, other.counts, strict=True)))
        return Sight(total, max(self.highest, other.highest), counts)


# In how many ways each can come up.
Ways = Mapping[Sight, int]


def sight_of(rolled: Rolled, watch: Watch) -> Sight:
    faces = (face for term in rolled.terms for face in term.faces)
    kept = [face.value for face in faces if not {"dropped", "rerolled"} & {*face.marks}]
    return Sight(Fraction(rolled.total), max(kept, default=NO_DIE), tuple(map(kept.count, watch.faces)))


def _too_hard() -> Refusal:
    return Refusal(
        "odds_declined", "The chances of these dice cannot be worked out. They can still be rolled."
    )


class Throws:
    def __init__(self, values: Mapping[str, int], watch: Watch) -> None:
        self._values, self._watch, self._steps = values, watch, 0

    def of(self, node: Node) -> Ways:
        """Refuses dice that explode, are rerolled or are clamped, and groups."""
        match node:
            case tree.Number():
                return self._certain(node.value)
            case tree.Variable():
                return self._certain(self._values[node.name])
            case tree.Bracket() | tree.Labelled():
                return self.of(node.inner)
            case tree.Negative():
                return self._joined("-", self._certain(0), self.of(node.inner))
            case tree.Chain():
                ways = self.of(node.first)
                for sign, operand in node.rest:
                    ways = self._joined(sign, ways, self.of(operand))
                return ways
            case tree.Call(function, [argument]):
                return _mapped(self.of(argument), OF_ONE[function])
            case tree.Call():
                return reduce(partial(self._joined, node.function), map(self.of, node.arguments))
            case tree.Pool() if all(isinstance(step, tree.Select) for step in node.steps):
                return self._pool(node)
        raise _too_hard()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _too_hard()

    def _certain(self, value: Value) -> Ways:
        return {Sight(value, NO_DIE, (0,) * len(self._watch.faces)): 1}

    def _joined(self, sign: str, left: Ways, right: Ways) -> Ways:
        self._spend(len(left) * len(right))
        ways = Counter[Sight]()
        for one, ways_of_one in left.items():
            for other, ways_of_other in right.items():
                total = combine(sign, one.total, other.total) if self._watch.total or sign != "/" else 0
                ways[one.with_dice_of(other, total)] += ways_of_one * ways_of_other
        return ways

    def _fixed(self, node: Node) -> Value:
        if any(isinstance(each, tree.Pool) for each in tree.walk(node)):
            raise _too_hard()
        return value_of(node, self._values)

    def _pool(self, pool: tree.Pool) -> Ways:
        """Goes through the faces from the lowest, and for each through how many of the dice show it."""
        count = pools.number_of_dice(self._fixed(pool.count))
        die = pools.die_with(self._fixed(pool.sides)) if pool.sides else pools.FATE
        kept = _kept(count, (step for step in pool.steps if isinstance(step, tree.Select)))
        (nothing,) = self._certain(0)
        # By how many dice have a face so far.
        ways = Counter({(0, nothing): 1})
        for face in range(die.low, die.high + 1):
            before, ways = ways, Counter()
            for (placed, sight), number in before.items():
                left = count - placed
                self._spend(left + 1)
                for showing in [left] if face == die.high else range(left + 1):
                    held = len(range(max(placed, kept.start), min(placed + showing, kept.stop)))
                    after = self._adding(sight, pool, face, held) if held else sight
                    ways[placed + showing, after] += number * comb(left, showing)
        return {sight: number for (_, sight), number in ways.items()}

    def _adding(self, sight: Sight, pool: tree.Pool, face: int, dice: int) -> Sight:
        watch = self._watch
        worth = (pool.tally.score(face) if pool.tally else face) if watch.total else 0
        counts = (
            had + dice * (face == watched) for had, watched in zip(sight.counts, watch.faces, strict=True)
        )
        return Sight(sight.total + worth * dice, face if watch.highest else NO_DIE, tuple(counts))


def _kept(count: int, steps: Iterable[tree.Select]) -> range:
    """The ranks of the dice that stay, from the lowest."""
    ranks = range(count)
    for step in steps:
        left = int(step.left_of(len(ranks)))
        ranks = ranks[len(ranks) - left :] if step.keep == step.highest else ranks[:left]
    return ranks


def _mapped(ways: Ways, change: Callable[[Value], Value]) -> Ways:
    mapped = Counter[Sight]()
    for sight, number in ways.items():
        mapped[sight._replace(total=change(sight.total))] += number
    return mapped
