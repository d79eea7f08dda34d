"""Raising a value and paying for it, as one command."""

from typing import Annotated

from pydantic import Field as Constraint

from rules.common.editing import Path, assigned, editable_fields, label_of, locate, report
from rules.core.characters import Character
from rules.core.moves import Move
from rules.core.table import Table
from rules.ui.forms import Field
from rules.values.model import LARGEST, Count
from rules.values.refusal import Refusal


def purses(character: Character, fields: Field) -> tuple[Field, ...]:
    """The points that the reader of these fields can spend."""
    return tuple(field for field in map(fields.find, character.points()) if field and field.editable)


def raisable(character: Character, fields: Field) -> tuple[Field, ...]:
    """Lasting numbers. A track is raised by its maximum, and a counter not at all."""
    numbers = (f for f in fields.walk() if f.control == "number" and isinstance(f.value, int))
    return tuple(
        f
        for f in numbers
        if f.editable and not f.secret and f.name != "current" and f.path not in character.points()
    )


class Spend(Move):
    """Raise the number at `path`, paying `cost` from the character's points: by default its first kind."""

    slug = "spend"
    caption = "Spend points"

    path: Path
    increase: Annotated[int, Constraint(ge=1, le=LARGEST)] = 1
    cost: Count = 1
    points: Path | None = None

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        fields = editable_fields(table, character)
        purse = next((p for p in purses(character, fields) if self.points in (None, p.path)), None)
        if purse is None:
            raise Refusal("invalid", f"{character.name} has no such points to spend.", field="points")
        field = locate(fields, self.path)
        if field not in raisable(character, fields):
            raise Refusal("invalid", f"Points cannot raise {label_of(field)}.", field="path")
        short = f"That costs {self.cost}, and {label_of(purse)} is at {purse.value}."
        table.require(self.cost <= purse.value, "too_few_points", short)
        paid, raised = min(self.cost, max(0, purse.value)), field.value + self.increase
        after = assigned(table, character, {field.path: raised, purse.path: purse.value - paid})
        change = f"{label_of(field)} {field.value} → {raised}, for {paid} {label_of(purse)}"
        report(table, after, max(field, purse, key=lambda f: f.secrecy), change, logged=True)
