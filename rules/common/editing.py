"""Changing a sheet, a scene, a record or the options, one field at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field as Constraint
from pydantic import JsonValue, StringConstraints, TypeAdapter

from rules.core.documents import Document
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.core.view import View
from rules.engine import changes
from rules.engine.forms import fields_of, fields_towards, form_fields
from rules.ui.cards import Card, Who
from rules.ui.forms import Field
from rules.values.audience import EVERYONE, OUTSIDER, PUBLIC, Audience, Secrecy
from rules.values.links import for_players, replace_links
from rules.values.model import Id, Number
from rules.values.refusal import Refusal
from rules.values.validation import model_at, validated
from rules.values.words import clipped

D = TypeVar("D", bound=Document)
Path = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Values = Annotated[dict[Path, JsonValue], Constraint(max_length=200)]
_NUMBER = TypeAdapter(int)


class Edited(Event):
    kind = "edited"
    look = "quiet"

    who: Annotated[Who, PUBLIC]
    document: Annotated[str, PUBLIC]
    caption: Annotated[str, PUBLIC]
    path: Annotated[str, PUBLIC]
    change: Annotated[str, PUBLIC]
    # Counters are the table's business. The rest shows only in the sheet's history.
    logged: Annotated[bool, PUBLIC] = False

    def sentence(self) -> str:
        return f"{self.caption}: {self.change}"

    def draw(self, card: Card) -> Card:
        return Card(look="change", text=self.sentence()) if self.logged else card


def unsecret(text: str) -> str:
    """For whoever hears of a change. Even a link's own words may be a name that has an alias by then."""
    return replace_links(for_players(text, (), targets=True), lambda link: "…")


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return clipped(", ".join(map(str, value)))
    return "(empty)" if value in (None, "") else clipped(unsecret(str(value)), 40)


def label_of(field: Field) -> str:
    """A named number goes by its name alone: "Strength", not "Strength Value"."""
    return field.full_label.removesuffix(f" {field.label}") if field.name == "value" else field.full_label


def editable_fields(table: Table, document: Document, *paths: str) -> Field:
    """With `paths`, only what is on the way to them."""
    view = View.of(table.game, table.state, table.seat, table.ledger.seen)
    table.ledger.seen = table.state, view
    shown = view.state.documents[document.id]
    return fields_towards(view, shown, paths) if paths else fields_of(view, shown)


def locate(fields: Field, path: str) -> Field:
    field = fields.find(path)
    if field is None:
        raise Refusal("not_found", "There is no such field, or it has been removed.")
    if not field.editable:
        raise Refusal("forbidden", f"Only a GM can change {field.full_label}.")
    return field


def rewritten(document: D, values: Mapping[str, JsonValue]) -> D:
    """The document with new values at paths that `locate` has found."""
    data = document.model_dump(mode="json")
    for path, value in values.items():
        changes.write(data, tuple(path.split(".")), value)
    return validated(type(document), data)


def assigned(table: Table, document: D, values: Mapping[str, JsonValue]) -> D:
    """Set single values, and put the document in the state. A track's maximum alone also fills it."""
    table.put(document := document.fitted(table.state))
    fields, values = editable_fields(table, document, *values), dict(values)
    for path in tuple(values):
        field = locate(fields, path)
        if field.control in ("list", "item", "group", "track"):
            raise Refusal("invalid", f"{field.full_label} has several parts. Name one of them.")
        if field.control in ("number", "counter") and isinstance(values[path], bool):
            raise Refusal("invalid", f"{field.full_label} must be a number.", field=path)
        if field.optional and values[path] == "":
            values[path] = None
        current = fields.find(path.removesuffix("maximum") + "current") if field.name == "maximum" else None
        if current and current.value == field.value:
            values.setdefault(current.path, values[path])
    table.put(document := rewritten(document, values))
    return document


def report(table: Table, document: Document, field: Field, change: str, *, logged: bool = False) -> None:
    level = document.clearance(OUTSIDER, table.state)
    readers = document.readers(table.state, field.secrecy)
    # An event lasts, so a sheet that is merely shared tonight is not told to seats that join later.
    audience: Audience = EVERYONE if field.secrecy == Secrecy.PUBLIC and level is not None else readers
    who = Who.seat(table.seat)
    event = Edited(
        who=who, document=document.id, caption=document.caption, path=field.path, change=change, logged=logged
    )
    table.emit(event, to=audience)


def report_value(table: Table, document: Document, field: Field, value: JsonValue) -> None:
    before, after = (in_words(field.choice_named(each)) for each in (field.value, value))
    change = "changed" if field.control == "long" else f"{before} → {after}"
    counter = field.name == "current" or field.control == "counter"
    report(table, document, field, f"{field.full_label} {change}", logged=counter)


def only_secrets_differ(table: Table, before: Document, after: Document) -> bool:
    """Whether players would read the same, and so must not hear of the change."""
    return before.veiled(table.state.aliases) == after.veiled(table.state.aliases)


def _save(table: Table, document: Document, field: Field, value: JsonValue) -> None:
    after = assigned(table, document, {field.path: value})
    saved = locate(editable_fields(table, after, field.path), field.path).value
    # A track quietly stops at its maximum, but someone who typed more should hear of it.
    if field.name == "current" and _NUMBER.validate_python(value) > field.high:
        raise Refusal("invalid", f"{field.full_label} cannot be above its maximum of {field.high}.")
    if saved != field.value:
        unseen = only_secrets_differ(table, document, after)
        report_value(table, after, replace(field, secrecy=Secrecy.GM) if unseen else field, saved)


class Editing(Move):
    # Any document's id, or "options". Without it, the command's character.
    document: Id | None = None
    # Field names and item ids, joined by dots.
    path: Path

    def target(self, table: Table) -> tuple[Document, Field]:
        document = table.controlled(Document, self.document or table.attempt.order.character)
        return document, locate(editable_fields(table, document, self.path), self.path)


class SetField(Editing):
    """Set one field. With the `revision` that the edit started from, a newer value is never overwritten."""

    slug = "set_field"
    caption = "Edit"

    value: JsonValue
    revision: Id | None = None

    def play(self, table: Table) -> None:
        document, field = self.target(table)
        if self.revision not in (None, field.revision) and str(self.value) != str(field.value):
            raise Refusal(
                "clash",
                f"{field.full_label} was changed while you were editing it.",
                theirs=field.value,
                revision=field.revision,
            )
        table.ledger.typing = field.control == "long"
        _save(table, document, field, self.value)


class Adjust(Editing):
    """Add to a number, or take from it, stopping at its bounds."""

    slug = "adjust"
    caption = "Adjust"

    amount: Number

    def play(self, table: Table) -> None:
        document, field = self.target(table)
        if field.control not in ("number", "counter") or not isinstance(field.value, int):
            raise Refusal("invalid", f"{field.full_label} is not a number.")
        _save(table, document, field, max(field.low, min(field.high, field.value + self.amount)))


class AddItem(Editing):
    """Add an item to a list. `values` has its name and any other fields."""

    slug = "add_item"
    caption = "Add"

    values: Values

    @classmethod
    def value_fields(cls, view: View, given: Mapping[str, Any]) -> Iterable[Field]:
        document = view.state.get(Document, str(given.get("document")))
        item = model_at(type(document), str(given.get("path"))) if document else None
        usual = document.usual_numbers(str(given.get("path")), {}, view.state) if document else {}
        fields = form_fields(view, item, {}) if item else ()
        fields = tuple(replace(f, value=None, optional=True) if f.name in usual else f for f in fields)
        return sorted((f for f in fields if f.name != "current"), key=lambda field: field.name != "name")

    def play(self, table: Table) -> None:
        document, field = self.target(table)
        if field.control != "list":
            raise Refusal("invalid", f"{field.full_label} is not a list.")
        id = table.new_id()
        values = {name: value for name, value in self.values.items() if value != "" or name == "name"}
        values = {**document.usual_numbers(self.path, values, table.state), **values}
        if "maximum" in values:
            values.setdefault("current", values["maximum"])
        table.put(after := rewritten(document, {f"{self.path}.{id}": {**values, "id": id}}))
        fields = editable_fields(table, after, f"{self.path}.{id}")
        for name in values:
            locate(fields, f"{self.path}.{id}.{name}")
        report(table, after, field, f"added {locate(fields, f'{self.path}.{id}').label} to {field.label}")


class RemoveItem(Editing):
    """Remove the item at `path` from its list."""

    slug = "remove_item"
    caption = "Remove"

    def play(self, table: Table) -> None:
        document, field = self.target(table)
        if field.control != "item":
            raise Refusal("invalid", f"{field.full_label} is not an item of a list.")
        table.put(after := rewritten(document, {self.path: None}))
        report(table, after, field, f"removed {field.label}")


class ResetOptions(Move):
    """Put every option back to its default."""

    slug = "reset_options"
    caption = "Reset the options"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        table.put(table.game.options())
        table.note("The options are back to their defaults.")


VOCABULARY = Vocabulary(moves=(SetField, Adjust, AddItem, RemoveItem, ResetOptions), events=(Edited,))
