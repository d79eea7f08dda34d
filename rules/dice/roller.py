"""Rolls an expression, term by term from the left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple, assert_never

from rules.dice import pools, tree, wording
from rules.dice.arithmetic import OF_ONE, as_json_number, combine, within_limit
from rules.dice.checks import prepare
from rules.dice.readings import other_readings
from rules.dice.rolled import Rolled
from rules.dice.source import Dice, TypedDice
from rules.dice.throw import Held, Throw, count, select
from rules.dice.tree import Node, Value, bare

# A larger pool appears in the working as its subtotal.
ADDENDS_SHOWN = 20


class Worked(NamedTuple):
    value: Value
    working: str


def roll(text: str, dice: Dice, variables: Mapping[str, int] | None = None, *, purpose: str = "") -> Rolled:
    expression = prepare(text, variables or {})
    roller = _Roller(dice, expression.values, purpose)
    total, working = roller.work(expression.tree)
    others = other_readings(text)
    return Rolled(
        total=as_json_number(total),
        comment=expression.comment,
        reading=wording.reading(expression.tree),
        result=wording.result(expression.tree, total),
        working="" if roller.is_plain(expression.tree) or working == wording.number(total) else working,
        notices=tuple(dict.fromkeys((*roller.notices, *(how for how, _ in others)))),
        other_readings=tuple(other for _, other in others),
        terms=tuple(throw.term() for throw in roller.throws),
    )


def value_of(node: Node, values: Mapping[str, int]) -> Value:
    """Of an expression that has no dice."""
    return _Roller(TypedDice(()), values, "").work(node).value


class _Roller:
    def __init__(self, dice: Dice, values: Mapping[str, int], purpose: str) -> None:
        self.dice = dice
        self.purpose = purpose
        self.values = values
        self.throws: list[Throw] = []
        self.notices: list[str] = []

    def is_plain(self, whole: Node) -> bool:
        """Whether the faces alone explain the total."""
        node = bare(whole)
        if not isinstance(node, tree.Pool):
            return isinstance(node, tree.Number)
        held = self.throws[-1].held
        return bool(node.tally) or all(each.value == sum(f.value for f in each.faces) for each in held)

    def work(self, node: Node) -> Worked:
        match node:
            case tree.Number():
                return Worked(node.value, node.text)
            case tree.Variable():
                known = self.values[node.name]
                return Worked(known, f"{_addend(known)} {node.name}")
            case tree.Bracket():
                value, working = self.work(node.inner)
                return Worked(value, working if isinstance(node.inner, tree.Pool) else f"({working})")
            case tree.Negative():
                value, working = self.work(node.inner)
                return Worked(-value, f"−{working}")
            case tree.Labelled():
                return self.labelled(node)
            case tree.Chain():
                return self.chain(node)
            case tree.Call():
                return self.call(node)
            case tree.Group():
                return self.group(node)
            case tree.Pool():
                return self.pool(node)
            case _:
                assert_never(node)

    def labelled(self, node: tree.Labelled) -> Worked:
        first = len(self.throws)
        value, working = self.work(node.inner)
        for throw in self.throws[first:]:
            throw.label = throw.label or node.label
        return Worked(value, wording.labelled(working, node.label))

    def chain(self, node: tree.Chain) -> Worked:
        value, working = self.work(node.first)
        for sign, operand in node.rest:
            right = self.work(operand)
            value = combine(sign, value, right.value)
            working += f" {wording.SIGNS[sign]} {right.working}"
        return Worked(value, working)

    def call(self, node: tree.Call) -> Worked:
        values, workings = zip(*map(self.work, node.arguments), strict=True)
        if node.function in OF_ONE:
            value = OF_ONE[node.function](values[0])
        else:
            value = reduce(partial(combine, node.function), values)
        return Worked(value, f"{node.function}({', '.join(workings)})")

    def group(self, node: tree.Group) -> Worked:
        members, workings = [], []
        for member in node.members:
            first = len(self.throws)
            value, working = self.work(member)
            faces = (face for throw in self.throws[first:] for face in throw.faces)
            members.append(Held(value, [face for face in faces if face.in_play]))
            workings.append(working)
        held = members
        for step in node.steps:
            if step.keep and step.number > len(held):
                self.notices.append("The group has fewer members than it keeps, so all were kept.")
            held = select(step, held)
        settled = _settle(node, held)
        if node.tally:
            return settled
        shown = (w if each in held else f"{w} dropped" for each, w in zip(members, workings, strict=True))
        return Worked(
            settled.value, f"({' + '.join(workings)})" if held == members else f"{{{', '.join(shown)}}}"
        )

    def pool(self, node: tree.Pool) -> Worked:
        number = pools.number_of_dice(self.work(node.count).value)
        die = pools.die_with(self.work(node.sides).value) if node.sides else pools.FATE
        pools.require_an_end(node, die)
        throw = Throw(node, number, replace(die, purpose=self.purpose), self.dice)
        self.throws.append(throw)
        self.notices += throw.notices()
        return _settle(node, throw.held)


def _settle(node: tree.Pool | tree.Group, held: Sequence[Held]) -> Worked:
    total = count(node.tally, held) if node.tally else within_limit(sum(each.value for each in held))
    if node.tally or not 1 < len(held) <= ADDENDS_SHOWN:
        return Worked(total, _addend(total))
    return Worked(total, f"({' + '.join(_addend(each.value) for each in held)})")


def _addend(value: Value) -> str:
    return f"({wording.number(value)})" if value < 0 else wording.number(value)
