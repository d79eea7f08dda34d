"""The syntax tree that rolling, wording and odds all read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, assert_never

Value: TypeAlias = int | Fraction
Place: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Target:
    sign: str
    number: int

    def met_by(self, value: Value) -> bool:
        return self.met_within(value, value)

    def met_within(self, low: Value, high: Value) -> bool:
        return (self.sign == "<=" or high >= self.number) and (self.sign == ">=" or low <= self.number)


@dataclass(frozen=True)
class Explode:
    style: Literal["separate", "compound", "penetrate"]
    target: Target | None


@dataclass(frozen=True)
class Reroll:
    once: bool
    target: Target | None


@dataclass(frozen=True)
class Clamp:
    raises: bool
    number: int

    def apply(self, value: int) -> int:
        return max(value, self.number) if self.raises else min(value, self.number)


@dataclass(frozen=True)
class Select:
    keep: bool
    highest: bool
    number: int

    def dropped(self, values: Sequence[Value]) -> set[int]:
        """The positions to drop."""
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.highest)
        return set(ranked[self.number :] if self.keep else ranked[: self.number])

    def left_of(self, count: Value) -> Value:
        return min(count, self.number) if self.keep else max(count - self.number, 0)


@dataclass(frozen=True)
class Tally:
    success: Target
    failure: Target | None

    def score(self, value: Value) -> int:
        return self.success.met_by(value) - bool(self.failure and self.failure.met_by(value))


Step: TypeAlias = Explode | Reroll | Clamp | Select


@dataclass(frozen=True)
class Number:
    value: Value
    text: str


@dataclass(frozen=True)
class Variable:
    name: str
    place: Place


@dataclass(frozen=True)
class Pool:
    """A dice term. Fate dice have no `sides`."""

    count: "Node"
    sides: "Node | None"
    steps: tuple[Step, ...]
    tally: Tally | None
    notation: str


@dataclass(frozen=True)
class Group:
    members: tuple["Node", ...]
    steps: tuple[Select, ...]
    tally: Tally | None


@dataclass(frozen=True)
class Chain:
    """Operators of equal rank, from left to right. Flat, so a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Bracket:
    inner: "Node"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    label: str


Node: TypeAlias = Number | Variable | Pool | Group | Chain | Call | Negative | Bracket | Labelled


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Number() | Variable():
            return ()
        case Pool():
            return (node.count, node.sides) if node.sides else (node.count,)
        case Group():
            return node.members
        case Chain():
            return (node.first, *(operand for _, operand in node.rest))
        case Call():
            return node.arguments
        case Negative() | Bracket() | Labelled():
            return (node.inner,)
        case _:
            assert_never(node)


def walk(node: Node) -> Iterator[Node]:
    """Every node, each after its children."""
    for child in children(node):
        yield from walk(child)
    yield node


def bare(node: Node) -> Node:
    """The node inside any brackets and labels."""
    return bare(node.inner) if isinstance(node, Bracket | Labelled) else node


def tally_of(node: Node) -> Tally | None:
    return node.tally if isinstance(node, Pool | Group) else None
