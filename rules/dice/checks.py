"""Everything that can be refused before the first die."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import limits, pools
from rules.dice.parser import parse
from rules.dice.spans import Span, Spans
from rules.dice.tree import Group, Node, Pool, Value, Variable, walk
from rules.dice.variables import look_up
from rules.values.refusal import Refusal

OFFERS = 4
GUESSES_TRIED = 12


@dataclass(frozen=True)
class Expression:
    tree: Node
    values: Mapping[str, int]
    comment: str


def check(text: str, variables: Mapping[str, int] | None = None) -> None:
    """Refuses what `roll` would refuse before the first die. Without `variables`, any @name passes."""
    prepare(text, variables)


def fault_in(text: str) -> str:
    """What `check` would say, or "". Quicker, since it makes no guesses and remembers its answers."""
    # One character too many is refused like any more, and keeps the cache small.
    return _fault_in(text[: limits.CHARACTERS + 1])


@lru_cache(maxsize=4096)
def _fault_in(text: str) -> str:
    try:
        _checked(text, None)
    except Refusal as refusal:
        return refusal.message
    return ""


def prepare(text: str, variables: Mapping[str, int] | None) -> Expression:
    try:
        return _checked(text, variables)
    except Refusal as refusal:
        offers = _valid_offers(refusal.detail.pop("offers", []), variables)
        if offers:
            refusal.detail["offers"] = offers
        raise


def _valid_offers(guesses: list[str], variables: Mapping[str, int] | None) -> list[str]:
    """A guess that holds a second mistake gives way to the guesses for that one."""
    waiting = deque(guesses)
    offers: list[str] = []
    tried = 0
    while waiting and tried < GUESSES_TRIED:
        tried += 1
        guess = waiting.popleft().strip()
        try:
            _checked(guess, variables)
        except Refusal as refusal:
            waiting.extend(refusal.detail.get("offers", []))
        else:
            offers.append(guess)
    return list(dict.fromkeys(offers))[:OFFERS]


def _checked(text: str, variables: Mapping[str, int] | None) -> Expression:
    source, tree = parse(text)
    nodes = list(walk(tree))
    values: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, Variable) and variables is not None and node.name not in values:
            values[node.name] = look_up(node, variables, source)
    spans = Spans(values)
    fewest_dice = 0
    for node in nodes:
        if isinstance(node, Pool):
            fewest_dice += pools.number_of_dice(_most_hopeful(spans.of(node.count), 0))
            _check_die(node, spans)
        if isinstance(node, Pool | Group):
            _check_tally(node, spans)
        spans.of(node)
    pools.number_of_dice(fewest_dice)
    return Expression(tree, values, source.comment)


def _most_hopeful(span: Span, least: int) -> Value:
    """The smallest whole value from `least` up, or failing that one that will be refused."""
    return min(max(math.ceil(span.low), least), span.high)


def _check_die(pool: Pool, spans: Spans) -> None:
    if pool.sides is None:
        pools.require_an_end(pool, pools.FATE)
        return
    sides = spans.of(pool.sides)
    pools.die_with(_most_hopeful(sides, 1))
    # If the largest die it could be never ends, no smaller one does.
    pools.require_an_end(pool, pools.die_with(min(math.floor(sides.high), limits.SIDES)))


def _check_tally(node: Pool | Group, spans: Spans) -> None:
    if node.tally is None:
        return
    target, each = node.tally.success, spans.of_each(node)
    # In 3d6<=12 every die succeeds, which is as sure a sign of a sum as 2d6>=7.
    roll_under = target.sign == "<=" and target.number > each.high and spans.kept(node).low > 1
    if roll_under or not target.met_within(*each):
        one = "die" if isinstance(node, Pool) else "member"
        raise Refusal(
            "bad_expression",
            f"{target.sign}{target.number} tests each {one}, not the sum, and no single {one} can reach "
            f"{target.number}. To see the sum, leave out the comparison.",
        )
