"""An expression and its numbers, in words."""

from decimal import Decimal
from typing import assert_never

from rules.dice.tree import (
    Bracket,
    Call,
    Chain,
    Clamp,
    Explode,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    Pool,
    Reroll,
    Select,
    Step,
    Target,
    Value,
    Variable,
    bare,
    tally_of,
)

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
        case Number():
            return node.text
        case Variable():
            return node.name
        case Bracket():
            return f"({reading(node.inner)})"
        case Labelled():
            return labelled(reading(node.inner), node.label)
        case Negative():
            return f"−{_operand(node.inner)}"
        case Chain():
            return _operand(node.first) + "".join(f" {SIGNS[sign]} {_operand(n)}" for sign, n in node.rest)
        case Call():
            return f"{node.function}({', '.join(map(_operand, node.arguments))})"
        case Group():
            return ", ".join(["{" + ", ".join(map(_operand, node.members)) + "}", *_clauses(node)])
        case Pool():
            dice = f"{reading(node.count)}d{reading(node.sides) if node.sides else 'F'}"
            return ", ".join([dice, *_clauses(node)])
        case _:
            assert_never(node)


def _operand(node: Node) -> str:
    """In brackets if it has clauses, to show where they end."""
    if isinstance(node, Labelled):
        return labelled(_operand(node.inner), node.label)
    return f"({reading(node)})" if isinstance(node, Pool | Group) and _clauses(node) else reading(node)


def _clauses(node: Pool | Group) -> list[str]:
    clauses = [_step(step) for step in node.steps]
    if node.tally:
        clauses.append(f"counting {_target(node.tally.success)}")
        if node.tally.failure:
            clauses.append(f"less one for each {_target(node.tally.failure)}")
    elif any(isinstance(step, Explode) and step.target for step in node.steps):
        clauses.append("added up")
    return clauses


def _step(step: Step) -> str:
    match step:
        case Explode():
            return EXPLOSIONS[step.style] + (f" on {_target(step.target)}" if step.target else "")
        case Reroll():
            faces = _target(step.target) if step.target else "the lowest face"
            return f"rerolling {faces} {'once' if step.once else 'until it stops'}"
        case Clamp():
            return f"each at {'least' if step.raises else 'most'} {step.number}"
        case Select():
            end = f"{'keeping' if step.keep else 'dropping'} the {'highest' if step.highest else 'lowest'}"
            return end if step.number == 1 else f"{end} {step.number}"
        case _:
            assert_never(step)


def _target(target: Target) -> str:
    return f"{target.number}" + {">=": " or more", "<=": " or less", "=": ""}[target.sign]
