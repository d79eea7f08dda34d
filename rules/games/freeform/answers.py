"""What people have typed into a campaign's own fields, and how each reads under its field's kind."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from rules.dice.formulas import worked_out
from rules.games.freeform.definition import MOST_FIELDS, Key, Kind, OwnField, in_working_order
from rules.games.freeform.lists import as_text, as_things
from rules.values.model import LARGEST, Count, Edit, ListOf, Number, Sentence, Thing, Track, Value
from rules.values.refusal import Refusal

# Those of fields that were removed are kept for an undo, while there is room.
MOST_ANSWERS = 2 * MOST_FIELDS


class Answer(Value):
    """Its id is its field's. What nobody has typed is None, and follows the field's own settings."""

    id: Key
    value: Annotated[Number | None, Edit("Value")] = None
    current: Annotated[Count | None, Edit("")] = None
    maximum: Annotated[Count | None, Edit("maximum")] = None
    text: Annotated[Sentence | None, Edit("Text")] = None
    ticked: Annotated[bool | None, Edit("Ticked")] = None
    things: Annotated[ListOf[Thing], Edit("Things")] = ()
    # Its field's, when it was last fitted to it.
    kind: Kind = "number"

    @property
    def is_blank(self) -> bool:
        return self == Answer(id=self.id, kind=self.kind)

    def as_a(self, kind: Kind) -> Self:
        """What was typed under the kind that it is leaving outdates what was typed under any other."""
        if kind == self.kind:
            return self
        return self._with_latest_number()._with_latest_words(kind).but(kind=kind)

    def _with_latest_number(self) -> Self:
        if (latest := self._typed_under_its_kind) is None:
            return self
        slots = {"value": latest, "current": max(0, latest), "ticked": bool(latest)}
        outdated = {slot: value for slot, value in slots.items() if getattr(self, slot) is not None}
        return self.but(text=self.text if self._written is None else str(latest), **outdated)

    def _with_latest_words(self, kind: Kind) -> Self:
        if self.kind == "list":
            return self.but(text=as_text(self.things)) if self.things else self
        if self.text is None or (self.things and self.kind not in ("text", "choice")):
            return self
        things = as_things(self.text, self.things)
        if kind == "list":
            # The text moves, so that a list which is then emptied does not bring it back.
            return self.but(text=None, things=things)
        return self.but(things=things) if self.things else self

    @property
    def _typed_under_its_kind(self) -> int | None:
        match self.kind:
            case "number":
                return self.value
            case "track":
                return self.current
            case "text" | "choice":
                return self._written
            # A tick that agrees with an earlier number says less than that number does.
            case "tick" if self.ticked is not None and self.ticked != bool(self._typed):
                return int(self.ticked)
        return None

    @property
    def _written(self) -> int | None:
        return int(self.text) if self.text and re.fullmatch(r"[-+]?[0-9]{1,6}", self.text) else None

    @property
    def _typed(self) -> int | None:
        """Under whichever kind the field had then."""
        slots = (self.value, self.current, self._written, self.ticked)
        return next((int(one) for one in slots if one is not None), None)

    def number(self, field: OwnField) -> int:
        usual = min(field.high, max(field.low, field.start))
        return usual if (typed := self._typed) is None else typed

    def track(self, field: OwnField) -> Track:
        maximum = max(0, field.high) if self.maximum is None else self.maximum
        current = self._typed if self.current is None else self.current
        return Track(
            current=maximum * field.starts_full if current is None else max(0, current), maximum=maximum
        )

    def tick(self) -> bool:
        return bool(self._typed) if self.ticked is None else self.ticked

    def words(self) -> str:
        if self.text is not None:
            return self.text
        return as_text(self.things) if self._typed is None else str(self._typed)


def _as_a_list(given: Any) -> Any:
    """A character file has them by their ids."""
    if not isinstance(given, Mapping):
        return given
    return [{**slots, "id": id} if isinstance(slots, Mapping) else slots for id, slots in given.items()]


Answers = Annotated[tuple[Answer, ...], BeforeValidator(_as_a_list), Field(max_length=MOST_ANSWERS)]


def numbers_of(fields: Iterable[OwnField], answers: Mapping[str, Answer]) -> dict[str, int]:
    """Everything that a formula or a roll can name, by `variable_key`."""
    values, fields = {}, list(fields)
    for field in fields:
        if field.kind == "number":
            values[field.key] = answers[field.id].number(field)
        elif field.kind == "track":
            values[field.key] = answers[field.id].track(field).current
        elif field.kind == "tick":
            values[field.key] = int(answers[field.id].tick())
    for field in in_working_order(fields):
        values[field.key] = or_zero(field.formula, values)
    return values


def or_zero(formula: str, values: Mapping[str, int]) -> int:
    """A sheet must open even while one of its formulas divides by zero."""
    try:
        return max(-LARGEST, min(LARGEST, worked_out(formula, values))) if formula else 0
    except Refusal:
        return 0
