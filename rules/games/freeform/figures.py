"""Dice as they were rolled, with a number in place of each name: 3d6 for (@value)d6."""

from collections.abc import Mapping
from dataclasses import replace

from rules.dice import tree, wording
from rules.dice.formulas import parsed
from rules.dice.roller import value_of
from rules.dice.tree import Node, Value


def reading_in_figures(dice: str, variables: Mapping[str, int]) -> str:
    """Only for dice that can be rolled with these `variables`."""
    return wording.reading(_filled(parsed(dice)[0], variables))


def _filled(node: Node, variables: Mapping[str, int]) -> Node:
    def each(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        return tuple(_filled(one, variables) for one in nodes)

    match node:
        case tree.Variable():
            return _figure(variables[node.name])
        case tree.Pool():
            sides = _size(node.sides, variables) if node.sides else None
            return replace(node, count=_size(node.count, variables), sides=sides)
        case tree.Bracket() | tree.Negative() | tree.Labelled():
            return replace(node, inner=_filled(node.inner, variables))
        case tree.Chain():
            rest = tuple((sign, _filled(one, variables)) for sign, one in node.rest)
            return tree.Chain(_filled(node.first, variables), rest)
        case tree.Call():
            return replace(node, arguments=each(node.arguments))
        case tree.Group():
            return replace(node, members=each(node.members))
        case _:
            return node


def _size(node: Node, variables: Mapping[str, int]) -> Node:
    """A pool's count or sides, worked out unless they are rolled themselves."""
    if isinstance(node, tree.Number) or any(isinstance(one, tree.Pool) for one in tree.walk(node)):
        return _filled(node, variables)
    return _figure(value_of(node, variables))


def _figure(value: Value) -> tree.Number:
    return tree.Number(value, f"(−{-value})" if value < 0 else str(value))
