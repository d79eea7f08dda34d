"""Exact arithmetic, shared by rolling and odds."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice import limits
from rules.dice.tree import Value
from rules.values.refusal import Refusal

OF_ONE: dict[str, Callable[[Value], Value]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": lambda value: max(value, -value),
}
OF_TWO: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "min": min,
    "max": max,
}


def combine(operation: str, left: Value, right: Value) -> Value:
    if operation == "/":
        require_divisor(right)
    return within_limit(OF_TWO[operation](left, right))


def require_divisor(value: Value) -> None:
    if value == 0:
        raise Refusal("bad_expression", "That divides by zero.")


def within_limit(value: Value) -> Value:
    if not -limits.MAGNITUDE <= value <= limits.MAGNITUDE:
        raise Refusal("limit", f"That makes a number larger than the limit of {limits.MAGNITUDE:,}.")
    return value


def as_json_number(value: Value) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
