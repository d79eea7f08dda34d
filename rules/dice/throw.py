"""One pool of dice as it is thrown: the first dice, then each modifier as written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import assert_never

from rules.dice.pools import faces_meeting, trigger
from rules.dice.rolled import Face, Mark, Term
from rules.dice.source import Dice, Die
from rules.dice.tree import Clamp, Explode, Pool, Reroll, Select, Tally, Value


@dataclass
class Shown:
    """A face, and what has happened to it so far."""

    value: int
    marks: list[Mark] = field(default_factory=list)

    @property
    def in_play(self) -> bool:
        return "dropped" not in self.marks and "rerolled" not in self.marks


@dataclass(eq=False)
class Held:
    """A die or group member still in play, with the faces that made its value."""

    value: Value
    faces: list[Shown]

    def mark(self, mark: Mark) -> None:
        for face in self.faces:
            if mark == "dropped":
                face.marks = [each for each in face.marks if each not in ("success", "failure")]
            if mark not in face.marks:
                face.marks.append(mark)


def select(step: Select, held: Sequence[Held]) -> list[Held]:
    dropped = step.dropped([each.value for each in held])
    for position in dropped:
        held[position].mark("dropped")
    return [each for position, each in enumerate(held) if position not in dropped]


def count(tally: Tally, held: Sequence[Held]) -> int:
    scores = [tally.score(each.value) for each in held]
    for each, score in zip(held, scores, strict=True):
        if score:
            each.mark("success" if score > 0 else "failure")
    return sum(scores)


class Throw:
    def __init__(self, pool: Pool, number: int, die: Die, dice: Dice) -> None:
        self.pool = pool
        self.die = die
        self.dice = dice
        self.label = ""
        self.faces = [Shown(value) for value in dice.roll_many(die, number)]
        self.held = [Held(face.value, [face]) for face in self.faces]
        for step in pool.steps:
            match step:
                case Explode():
                    self.held = [each for first in self.held for each in self._explode(step, first)]
                case Reroll():
                    self.held = [self._reroll(step, each) for each in self.held]
                case Clamp():
                    self._clamp(step)
                case Select():
                    self.held = select(step, self.held)
                case _:
                    assert_never(step)

    def term(self) -> Term:
        faces = (Face(die=self.die.name, value=face.value, marks=tuple(face.marks)) for face in self.faces)
        return Term(notation=self.pool.notation, label=self.label, faces=tuple(faces))

    def notices(self) -> list[str]:
        notation, notices = self.pool.notation, []
        selections = [step for step in self.pool.steps if isinstance(step, Select)]
        if self.faces and not self.held:
            notices.append(f"{notation} dropped every die.")
        if any(step.keep and step.number > len(self.held) for step in selections):
            notices.append(f"{notation} had fewer dice than it keeps, so all were kept.")
        for step in self.pool.steps:
            if isinstance(step, Explode | Reroll) and not self._can_trigger(step):
                happens = "explode" if isinstance(step, Explode) else "be rerolled"
                notices.append(f"No face of {notation} can {happens}.")
            adds_dice = isinstance(step, Explode) and step.style == "separate"
            if adds_dice and selections and self._has("exploded"):
                notices.append(
                    "Each extra die is kept or dropped by itself. Use !! to add it to its die first."
                )
            if isinstance(step, Explode) and step.target and step.target.sign != "=" and not self.pool.tally:
                notices.append(f"{notation} is a sum. To count dice, put the target first, as in 3d10>=8!.")
        return notices

    def _has(self, mark: Mark) -> bool:
        return any(mark in face.marks for face in self.faces)

    def _can_trigger(self, step: Explode | Reroll) -> bool:
        # An earlier modifier can make values that no face shows.
        return step is not self.pool.steps[0] or faces_meeting(trigger(step, self.die), self.die) > 0

    def _another(self) -> Held:
        face = Shown(self.dice.roll(self.die))
        self.faces.append(face)
        return Held(face.value, [face])

    def _explode(self, step: Explode, first: Held) -> list[Held]:
        chain, target = [first], trigger(step, self.die)
        while target.met_by(chain[-1].value):
            chain[-1].mark("exploded")
            chain.append(self._another())
        if step.style == "compound":
            return [Held(sum(each.value for each in chain), [face for each in chain for face in each.faces])]
        if step.style == "penetrate":
            for extra in chain[1:]:
                extra.value -= 1
        return chain

    def _reroll(self, step: Reroll, held: Held) -> Held:
        while trigger(step, self.die).met_by(held.value):
            held.mark("rerolled")
            held = self._another()
            if step.once:
                break
        return held

    def _clamp(self, step: Clamp) -> None:
        for each in self.held:
            if (clamped := step.apply(int(each.value))) != each.value:
                each.value = clamped
                each.mark("clamped")
