"""An expression and its numbers, in words."""

from decimal import Decimal
from typing import assert_never

from rules.dice import tree
from rules.dice.tree import Node, Step, Target, Value, bare, tally_of

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
EXPLOSIONS = {"separate": "exploding", "compound": "compounding", "penetrate": "penetrating"}


def number(value: Value) -> str:
    """Exact up to four decimal places, and otherwise marked as rounded."""
    if value.denominator == 1:
        return str(value)
    digits = Decimal(value.numerator) / value.denominator
    if 10_000 % value.denominator == 0:
        return f"{digits:f}"
    return f"≈{digits:.2g}" if abs(digits) < 1 else f"≈{digits:.2f}"


def result(tree: Node, total: Value) -> str:
    if tally_of(bare(tree)):
        return f"{total} {'success' if total == 1 else 'successes'}"
    return number(total)


def labelled(text: str, label: str) -> str:
    return f"{text} [{label}]" if label else text


def reading(node: Node) -> str:
    match node:
        case tree.Number():
            return node.text
        case tree.Variable():
            return node.name
        case tree.Bracket():
            return f"({reading(node.inner)})"
        case tree.Labelled():
            return labelled(reading(node.inner), node.label)
        case tree.Negative():
            return f"−{_operand(node.inner)}"
        case tree.Chain():
            return _operand(node.first) + "".join(f" {SIGNS[sign]} {_operand(n)}" for sign, n in node.rest)
        case tree.Call():
            return f"{node.function}({', '.join(map(_operand, node.arguments))})"
        case tree.Group():
            return ", ".join(["{" + ", ".join(map(_operand, node.members)) + "}", *_clauses(node)])
        case tree.Pool():
            dice = f"{reading(node.count)}d{reading(node.sides) if node.sides else 'F'}"
            return ", ".join([dice, *_clauses(node)])
        case _:
            assert_never(node)


def _operand(node: Node) -> str:
    """In brackets if it has clauses, to show where they end."""
    if isinstance(node, tree.Labelled):
        return labelled(_operand(node.inner), node.label)
    return (
        f"({reading(node)})" if isinstance(node, tree.Pool | tree.Group) and _clauses(node) else reading(node)
    )


def _clauses(node: tree.Pool | tree.Group) -> list[str]:
    clauses = [_step(step) for step in node.steps]
    if node.tally:
        clauses.append(f"counting {_target(node.tally.success)}")
        if node.tally.failure:
            clauses.append(f"less one for each {_target(node.tally.failure)}")
    elif any(isinstance(step, tree.Explode) and step.target for step in node.steps):
        clauses.append("added up")
    return clauses


def _step(step: Step) -> str:
    match step:
        case tree.Explode():
            return EXPLOSIONS[step.style] + (f" on {_target(step.target)}" if step.target else "")
        case tree.Reroll():
            faces = _target(step.target) if step.target else "the lowest face"
            return f"rerolling {faces} {'once' if step.once else 'until it stops'}"
        case tree.Clamp():
            return f"each at {'least' if step.raises else 'most'} {step.number}"
        case tree.Select():
            end = f"{'keeping' if step.keep else 'dropping'} the {'highest' if step.highest else 'lowest'}"
            return end if step.number == 1 else f"{end} {step.number}"
        case _:
            assert_never(step)


def _target(target: Target) -> str:
    return f"{target.number}" + {">=": " or more", "<=": " or less", "=": ""}[target.sign]
