"""A move's default form, made from its declaration."""

import json
from dataclasses import dataclass, replace
from typing import Any

from rules.command import Order
from rules.controls import Preview
from rules.fields import Field, form_fields
from rules.past import PastCommand
from rules.view import View


@dataclass(frozen=True)
class Form:
    title: str
    move: str
    # The arguments that are already settled, as JSON.
    args: str
    character: str | None
    # Each field, with the argument that holds it if it is not one itself.
    fields: tuple[tuple[str, Field], ...]
    preview: Preview | None

    @property
    def has_rare_fields(self) -> bool:
        return any(field.rare for _, field in self.fields)

    @property
    def submits_itself(self) -> bool:
        return any(field.control == "buttons" for _, field in self.fields)


def form_for(view: View, order: Order, *, ask: str = "", recalled: PastCommand | None = None) -> Form:
    """`ask` narrows the form to some of its fields, named with spaces between."""
    move = view.game.move_named(order.move)
    view = view.turned_to({"character": order.character or ""})
    own = [("", field) for field in _fitting(form_fields(view, move, order.args), order.character)]
    carried = [(move.carries, field) for field in move.value_fields(view, order.args)]
    title = move.caption
    if inner := move.wraps(view, order.args, recalled):
        inner_move = view.game.move_named(inner.move)
        for_character = inner.character or "characters" in move.model_fields
        given = order.args.get("args")
        values = {**inner.args, **(given if isinstance(given, dict) else {})}
        carried += [("args", f) for f in _fitting(form_fields(view, inner_move, values), for_character)]
        labels = {field.label for _, field in own}
        carried = [(to, f) for to, f in carried if f.name not in move.model_fields and f.label not in labels]
    fields = [
        (into, replace(field, control=_control(into, field), rare=field.rare and not ask))
        for into, field in (*own[:1], *carried, *own[1:])
        if field.editable and (not ask or field.name in ask.split())
    ]
    asked = {field.name for into, field in fields if not into}
    settled = {name: value for name, value in order.args.items() if name not in asked}
    starting = {field.name: _first(field) for into, field in fields if not into and _first(field) is not None}
    preview = view.preview(order.but(args={**starting, **order.args}))
    return Form(title, order.move, json.dumps(settled), order.character, tuple(fields), preview)


def _fitting(fields: tuple[Field, ...], character: object) -> list[Field]:
    return [field for field in fields if field.needs in ("", "character" if character else "nobody")]


def _first(field: Field) -> Any:
    """What the field holds when the form opens."""
    needed = field.control == "choice" and field.value is None and (field.needs or not field.optional)
    return field.choices[0][0] if needed and field.choices else field.value


def _control(into: str, field: Field) -> str:
    """Only a move's own buttons can send its form."""
    return "choice" if into and field.control == "buttons" else field.control
