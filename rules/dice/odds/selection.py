"""Keeping and dropping among dice that differ, or whose number is not fixed."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.tree import Group, Pool, Select, Value


@dataclass(frozen=True, order=True)
class Hand:
    """As little as must be remembered about some dice to keep or drop among them later."""

    lows: tuple[Value, ...] = ()
    highs: tuple[Value, ...] = ()
    total: Value = 0
    size: int = 0


@dataclass(frozen=True)
class Selection:
    """Keeps, or else drops, so many of the lowest and highest.

    Clamps never reorder dice, so it makes no difference that this comes after all of them.
    """

    keep: bool
    lowest: int
    highest: int
    score: Callable[[Value], Value]

    @classmethod
    def of(cls, node: Pool | Group) -> "Selection":
        steps = [step for step in node.steps if isinstance(step, Select)]
        return cls(
            keep=any(step.keep for step in steps),
            lowest=sum(step.number for step in steps if not step.highest),
            highest=sum(step.number for step in steps if step.highest),
            score=node.tally.score if node.tally else lambda value: value,
        )

    @property
    def number(self) -> int:
        return self.lowest + self.highest

    def ranks(self, count: int) -> slice:
        """What is left of `count` dice, sorted from the lowest."""
        if not self.keep:
            return slice(self.lowest, max(count - self.highest, 0))
        return slice(0, self.lowest) if self.lowest else slice(max(count - self.highest, 0), count)

    def hand(self, value: Value) -> Hand:
        return self.join(Hand(), Hand((value,), (value,), self.score(value), 1))

    def join(self, one: Hand, other: Hand) -> Hand:
        lows = tuple(sorted(one.lows + other.lows)[: self.lowest])
        highs = tuple(sorted(one.highs + other.highs, reverse=True)[: self.highest])
        if self.keep:
            return Hand(lows, highs)
        return Hand(lows, highs, one.total + other.total, min(one.size + other.size, self.number))

    def total(self, hand: Hand) -> Value:
        ends = sum(map(self.score, hand.lows + hand.highs))
        if self.keep:
            return ends
        return hand.total - ends if hand.size == self.number else 0
