"""The plain sums, such as 2d6+1, that games and roll tables keep in place of a whole expression."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.dice.parser import parse
from rules.dice.tree import Chain, Explode, Negative, Node, Number, Pool
from rules.values.limits import DICE_PER_POOL
from rules.values.refusal import Refusal

# A field holds nothing but dice, so "2 d 6" has one meaning there. "1 2d6" still has two.
_SPARE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_EXPLODES = (Explode("separate", None),)


@dataclass(frozen=True)
class Sum:
    # One for each die.
    sides: tuple[int, ...]
    bonus: int
    # Whether any die is marked with "!".
    explodes: bool


@lru_cache(maxsize=512)
def plain_sum(text: str) -> Sum | None:
    """None unless the text adds up some dice and whole numbers, and does nothing else."""
    try:
        _, tree = parse(_SPARE_SPACE.sub("", " ".join(text.split())))
    except Refusal:
        return None
    terms = [("+", tree.first), *tree.rest] if isinstance(tree, Chain) else [("+", tree)]
    sides: list[int] = []
    bonus, explodes = 0, False
    for sign, term in terms:
        if sign in "+-" and (number := _whole(term)) is not None:
            bonus += number if sign == "+" else -number
        elif sign == "+" and isinstance(term, Pool) and (dice := _dice(term)):
            sides += dice
            explodes |= bool(term.steps)
        else:
            return None
    return Sum(tuple(sides), bonus, explodes) if sides else None


def _whole(node: Node | None) -> int | None:
    if isinstance(node, Negative) and (number := _whole(node.inner)) is not None:
        return -number
    return node.value if isinstance(node, Number) and isinstance(node.value, int) else None


def _dice(pool: Pool) -> list[int]:
    count, sides = _whole(pool.count), _whole(pool.sides)
    plain = pool.steps in ((), _EXPLODES) and not pool.tally
    return [sides] * count if plain and sides and count and count <= DICE_PER_POOL else []
