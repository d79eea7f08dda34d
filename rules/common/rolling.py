"""Dice expressions: rolling them, repeating a roll, and a seat's saved rolls."""

from typing import Annotated

from pydantic import AfterValidator

from rules import dice
from rules.core.commands import narrower
from rules.core.documents import Record
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.dice.checks import fault_in
from rules.engine.permissions import perform
from rules.ui.cards import Card, Face, Handful, Who
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC, Seat, Secrecy
from rules.values.model import Edit, EventNumber, Id, Name, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted

_OUTLINES = {"d4", "d6", "d8", "d10", "d12", "d20"}
_FUDGE = {-1: "−", 0: "0", 1: "+"}


def _rollable(text: str) -> str:
    if fault := fault_in(text):
        raise ValueError(fault)
    return text.strip()


# Checked when it is saved, so that a bad one cannot break a roll later.
Formula = Annotated[str, AfterValidator(_rollable)]


def roll_for(table: Table, expression: str) -> dice.Rolled:
    sheet = table.character
    return dice.roll(expression, table.dice, sheet.variables_in(table.state) if sheet else None)


def numbered(die: str, value: int, marks: tuple[str, ...] = ()) -> Face:
    text = _FUDGE[value] if die == "dF" else str(value)
    outline = die if die in _OUTLINES else "d10" if die == "d100" else "d6"
    return Face(spoken=" ".join((text, *marks)), outline=outline, text=text, marks=marks)


def handfuls(rolled: dice.Rolled) -> tuple[Handful, ...]:
    return tuple(
        Handful(
            label=dotted(term.notation, term.label),
            faces=tuple(numbered(face.die, face.value, face.marks) for face in term.faces),
        )
        for term in rolled.terms
        if term.faces
    )


class Rolled(Event):
    kind = "roll"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    label: Annotated[str, PUBLIC] = ""
    total: Annotated[int | float, PUBLIC]
    result: Annotated[str, PUBLIC]
    expression: Annotated[str, KNOWN] = ""
    rolled: Annotated[dice.Rolled | None, KNOWN] = None
    # It settled something, such as a place in the order.
    once: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.once

    @classmethod
    def of(cls, who: Who, expression: str, rolled: dice.Rolled, label: str = "") -> "Rolled":
        label = dotted(label, rolled.comment)
        return cls(
            who=who,
            label=label,
            total=rolled.total,
            result=rolled.result,
            expression=expression,
            rolled=rolled,
        )

    def sentence(self) -> str:
        reading = f" {self.rolled.reading}" if self.rolled else ""
        return f"{self.who.name} rolled{reading}{f' ({self.label})' if self.label else ''}: {self.result}."

    def draw(self, card: Card) -> Card:
        card = Card(look="roll", who=self.who, title=self.label, outcome=self.result)
        if self.rolled is None:
            return card
        card = card.but(dice=handfuls(self.rolled), detail=self.rolled.reading)
        return card.noting("Sum", self.rolled.working).noting("Note", " ".join(self.rolled.notices))


class Roll(Move):
    """Roll a dice expression. With a character, it can use the sheet's values as @names."""

    slug = "roll"
    caption = "Roll dice"
    rolls = True

    expression: Annotated[
        str, Edit("Dice", control="dice", help="Such as 2d6+3 or 4d6kh3.", presets=("d20", "2d6", "d100"))
    ]
    label: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        return self.expression.strip()

    def play(self, table: Table) -> None:
        table.emit(Rolled.of(table.who, self.expression, roll_for(table, self.expression), self.label))


class RollAgain(Move):
    """Make one of your earlier rolls again, with fresh dice. `expression` corrects that of a plain roll."""

    slug = "roll_again"
    caption = "Roll again"
    relays = True

    seq: EventNumber
    expression: str | None = None

    def recalls(self) -> int:
        return self.seq

    def play(self, table: Table) -> None:
        past = table.sources.past.recalled
        if not (past and past.seat == table.seat.id and table.game.moves[past.core.move].rolls):
            raise Refusal("not_found", "You made no roll there.")
        if not past.posted[0].event.repeatable:
            raise Refusal(
                "not_repeatable", "That roll was for something that is over, so it cannot be repeated."
            )
        given = table.attempt.order
        audience = narrower(past.core.audience, given.audience)
        args = {**past.core.args, **self.model_dump(include={"expression"}, exclude_none=True)}
        perform(
            table.relay(past.core.but(args=args, audience=audience, mode=given.mode, overrule=given.overrule))
        )


class SavedRoll(Record):
    kind = "saved_roll"

    seat: Annotated[Id, PUBLIC]
    name: Annotated[Name, PUBLIC]
    expression: Annotated[Formula, PUBLIC]

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        return PUBLIC if seat.id == self.seat else None

    def editable_by(self, seat: Seat) -> bool:
        return seat.id == self.seat


class SaveRoll(Move):
    """Keep an expression in your dice tray."""

    slug = "save_roll"
    caption = "Save a roll"
    undoable = False

    expression: Annotated[Formula, Edit("Dice", control="dice")]
    name: Annotated[Phrase, Edit("Name")] = ""

    def play(self, table: Table) -> None:
        if sum(roll.seat == table.seat.id for roll in table.state.all(SavedRoll)) >= limits.SAVED_ROLLS:
            raise Refusal("limit", f"You have reached the limit of {limits.SAVED_ROLLS} saved rolls.")
        name = self.name or self.expression[: limits.NAME]
        table.put(SavedRoll(id=table.new_id(), seat=table.seat.id, name=name, expression=self.expression))
        table.note(f"Saved the roll {name}.", to=table.sender_only)


class ForgetRoll(Move):
    """Take a saved roll out of your dice tray."""

    slug = "forget_roll"
    caption = "Forget a roll"
    undoable = False

    roll: Id

    def play(self, table: Table) -> None:
        roll = table.controlled(SavedRoll, self.roll)
        table.remove(roll)
        table.note(f"Forgot the roll {roll.name}.", to=table.sender_only)


VOCABULARY = Vocabulary(
    moves=(Roll, RollAgain, SaveRoll, ForgetRoll), events=(Rolled,), documents=(SavedRoll,)
)
