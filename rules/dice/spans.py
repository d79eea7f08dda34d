"""The least and most that part of an expression could come to, without rolling.

A span may be wider than the truth but never narrower, so what is wrong across a whole span is
certain to go wrong.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple, assert_never

from rules.dice import limits, tree
from rules.dice.arithmetic import OF_ONE, OF_TWO, require_divisor, within_limit
from rules.dice.pools import FATE
from rules.dice.tree import Node, Select, Value
from rules.values import limits as command_limits


class Span(NamedTuple):
    low: Value
    high: Value

    @property
    def nearest_zero(self) -> Value:
        return min(max(0, self.low), self.high)


ANYTHING = Span(-limits.MAGNITUDE, limits.MAGNITUDE)


class Spans:
    """A name missing from `values` could be anything. `extras` is how far a die may explode."""

    def __init__(self, values: Mapping[str, int], extras: int = command_limits.DICE_PER_COMMAND) -> None:
        self.values = values
        self.extras = extras
        self._known: dict[int, Span] = {}

    def of(self, node: Node) -> Span:
        if id(node) not in self._known:
            self._known[id(node)] = self._work_out(node)
        return self._known[id(node)]

    def of_each(self, node: tree.Pool | tree.Group) -> Span:
        """One die of a pool after its modifiers, or one member of a group."""
        if isinstance(node, tree.Group):
            return _around(end for member in node.members for end in self.of(member))
        face = Span(1, max(self.of(node.sides).high, 1)) if node.sides else Span(FATE.low, FATE.high)
        each = face
        for step in node.steps:
            match step:
                case tree.Clamp():
                    each = Span(step.apply(int(each.low)), step.apply(int(each.high)))
                case tree.Explode(style="compound"):
                    each = Span(
                        each.low + min(face.low, 0) * self.extras, each.high + face.high * self.extras
                    )
                case tree.Explode(style="penetrate"):
                    each = _around((*each, face.low - 1, face.high - 1))
                case tree.Explode() | tree.Reroll():
                    each = _around((*each, *face))
        return each

    def kept(self, node: tree.Pool | tree.Group) -> Span:
        """How many dice or members are left to add or count."""
        low, high = self.of(node.count) if isinstance(node, tree.Pool) else (len(node.members),) * 2
        low, high = max(low, 0), max(high, 0)
        for step in node.steps:
            if isinstance(step, Select):
                low, high = step.left_of(low), step.left_of(high)
            elif isinstance(step, tree.Explode) and step.style != "compound":
                high *= 1 + self.extras
        return Span(low, high)

    def _work_out(self, node: Node) -> Span:
        match node:
            case tree.Number():
                return Span(node.value, node.value)
            case tree.Variable():
                return _around([self.values[node.name]]) if node.name in self.values else ANYTHING
            case tree.Bracket() | tree.Labelled():
                return self.of(node.inner)
            case tree.Negative():
                return _around(-end for end in self.of(node.inner))
            case tree.Chain():
                span = self.of(node.first)
                for sign, operand in node.rest:
                    span = _combine(sign, span, self.of(operand))
                return span
            case tree.Call(function, [argument]):
                span = self.of(argument)
                return _around(map(OF_ONE[function], (*span, span.nearest_zero)))
            case tree.Call():
                return reduce(lambda a, b: _combine(node.function, a, b), map(self.of, node.arguments))
            case tree.Group(steps=(), tally=None):
                return reduce(lambda a, b: _combine("+", a, b), map(self.of, node.members))
            case tree.Pool() | tree.Group():
                each = Span(-1 if node.tally.failure else 0, 1) if node.tally else self.of_each(node)
                return _combine("*", self.kept(node), each)
            case _:
                assert_never(node)


def _around(values: Iterable[Value]) -> Span:
    ordered = sorted(values)
    return Span(ordered[0], ordered[-1])


def _combine(operation: str, left: Span, right: Span) -> Span:
    if operation == "/" and right.nearest_zero == 0:
        require_divisor(right.low or right.high)
        return ANYTHING
    span = _around(OF_TWO[operation](a, b) for a in left for b in right)
    within_limit(span.nearest_zero)
    return Span(max(span.low, ANYTHING.low), min(span.high, ANYTHING.high))
