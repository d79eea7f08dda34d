"""Builds sheets and forms from what models and moves declare."""

import json
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.core.commands import Order
from rules.core.documents import Building, Document
from rules.core.moves import Move
from rules.core.past import PastCommand
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.forms import Field, Form
from rules.values.audience import SHEET, Guarded, secrecy_of
from rules.values.model import LARGEST, Edit, Thing, Track, altered
from rules.values.validation import edit_mark, model_within


def fields_of(view: View, document: Document, editors: Mapping[str, Who] | None = None) -> Field:
    """The fields that the seat may see of a document in its view."""
    return _built(view, document, editors or {}, None)


def fields_at(view: View, document: Document, paths: Sequence[str]) -> tuple[Field, ...]:
    """Those of `fields_of` that are at these paths, without the cost of building the rest."""
    return tuple(filter(None, map(fields_towards(view, document, paths).find, paths)))


def fields_towards(
    view: View, document: Document, paths: Sequence[str], editors: Mapping[str, Who] | None = None
) -> Field:
    """Like `fields_of`, but with only the fields, and the items of lists, that these paths start with."""
    only = defaultdict(set)
    for path in paths:
        name, _, rest = path.partition(".")
        only[name].add(rest.partition(".")[0])
    return _built(view, document, editors or {}, only)


def _built(
    view: View, document: Document, editors: Mapping[str, Who], only: Mapping[str, Container[str]] | None
) -> Field:
    root = Field("group", document.id, editable=view.may(document))
    # A copy that lacks some fields would seem to have them again.
    is_whole = view.levels.get(document.id, SHEET) >= SHEET
    document = document.fitted(view.state) if is_whole else document
    declared = _children(view, root, type(document), document, editors, only)
    return altered(root, children=document.arranged(declared, Building(view, root, editors, only)))


def form_fields(view: View, model: type[BaseModel], values: Mapping[str, Any]) -> tuple[Field, ...]:
    """The fields of a form for `model`, filled from `values` and its defaults."""
    return _children(view, Field("group", editable=True), model, values, {})


def _children(
    view: View,
    parent: Field,
    model: type[BaseModel],
    source: Any,
    editors: Mapping[str, Who],
    only: Mapping[str, Container[str]] | None = None,
) -> tuple[Field, ...]:
    children = []
    for name, mark, blank, inner in _declared(model):
        if only is not None and name not in only:
            continue
        if isinstance(source, Guarded) and name not in source.model_fields_set:
            continue
        value = source.get(name, blank.value) if isinstance(source, Mapping) else getattr(source, name)
        path = f"{parent.path}.{name}" if parent.path else name
        field = altered(
            blank,
            document=parent.document,
            path=path,
            full_label=parent.full_label
            if name == "name" and parent.control == "item"
            else f"{parent.full_label} {mark.label}".strip(),
            value=None if inner else value,
            editable=parent.editable and (view.seat.is_gm or not mark.gm_only),
            secrecy=max(parent.secrecy, blank.secrecy),
            choices=tuple(mark.choices(view)) if mark.choices else blank.choices,
            high=source.maximum if name == "current" and isinstance(source, Track) else blank.high,
            editor=editors.get(path),
            short=mark.short,
            applies=not mark.applies or isinstance(source, Mapping) or mark.applies(source),
        )
        if inner and field.control == "list":
            items = (item for item in value or () if not only or "" in only[name] or item.id in only[name])
            field = altered(field, children=tuple(item_field(view, field, item, editors) for item in items))
        elif inner and not isinstance(value, tuple):
            field = altered(field, children=_children(view, field, inner, value or {}, editors))
        children.append(field)
    return tuple(children)


def item_field(view: View, parent: Field, item: Any, editors: Mapping[str, Who]) -> Field:
    field = altered(
        parent, control="item", path=f"{parent.path}.{item.id}", label=item.name, full_label=item.name
    )
    return altered(field, children=_children(view, field, type(item), item, editors))


@cache
def _declared(model: type[BaseModel]) -> tuple[tuple[str, Edit, Field, type[BaseModel] | None], ...]:
    declared = []
    for name, info in model.model_fields.items():
        if mark := edit_mark(model, name):
            kind, marks, optional = _unwrapped(info.annotation, info.metadata)
            inner = model_within(kind)
            literal = get_args(kind)[0] if get_origin(kind) is tuple else kind
            options = get_args(literal) if get_origin(literal) is Literal else ()
            blank = Field(
                mark.control or _control(kind, inner, bool(options or mark.choices)),
                label=mark.label,
                value=mark.suggests if info.is_required() else info.default,
                secrecy=secrecy_of(model, name),
                help=mark.help,
                provisional=mark.provisional,
                optional=optional,
                low=_bound(marks, "ge", -LARGEST),
                high=_bound(marks, "le", LARGEST),
                presets=mark.presets,
                needs=mark.needs,
                own_screen=mark.own_screen,
                rare=mark.rare,
                carried=mark.carried,
                choices=tuple((option, option.replace("_", " ").capitalize()) for option in options),
            )
            declared.append((name, mark, blank, inner))
    # A thing's description is declared before its numbers, and read after them.
    return tuple(sorted(declared, key=lambda each: issubclass(model, Thing) and each[0] == "description"))


def _unwrapped(kind: Any, marks: list[Any]) -> tuple[Any, list[Any], bool]:
    optional = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        kind = get_args(kind)[0]
    if get_origin(kind) is Annotated:
        kind, *inner = get_args(kind)
        marks = [*(mark for info in inner for mark in getattr(info, "metadata", ())), *marks]
    return kind, marks, optional


def _bound(marks: list[Any], name: str, default: int) -> int:
    return next((getattr(mark, name) for mark in reversed(marks) if hasattr(mark, name)), default)


def _control(kind: Any, inner: type[BaseModel] | None, has_choices: bool) -> str:
    if get_origin(kind) is tuple:
        return "list" if inner else "choices"
    if inner:
        return "track" if issubclass(inner, Track) else "group"
    return "choice" if has_choices else {bool: "flag", int: "number", float: "number"}.get(kind, "text")


def form_for(view: View, order: Order, *, ask: str = "", recalled: PastCommand | None = None) -> Form:
    """`ask` narrows the form to some of its fields, named with spaces between."""
    move = view.game.move_named(order.move)
    view = view.turned_to({"character": order.character or ""})
    own = [("", field) for field in _asked(view, move, order.args, order.character)]
    carried = [(move.carries, field) for field in move.value_fields(view, order.args)]
    title = move.caption
    if inner := move.wraps(view, order.args, recalled):
        inner_move = view.game.move_named(inner.move)
        for_character = inner.character or "characters" in move.model_fields
        given = order.args.get("args")
        values = {**inner.args, **(given if isinstance(given, dict) else {})}
        carried += [("args", field) for field in _asked(view, inner_move, values, for_character)]
        labels = {field.label for _, field in own}
        carried = [(to, f) for to, f in carried if f.name not in move.model_fields and f.label not in labels]
    fields = [
        (into, replace(field, control=_control_in_form(into, field), rare=field.rare and not ask))
        for into, field in (*own[:1], *carried, *own[1:])
        if field.editable and (not ask or field.name in ask.split())
    ]
    asked = {field.name for into, field in fields if not into}
    settled = {name: value for name, value in order.args.items() if name not in asked}
    starting = {field.name: _first(field) for into, field in fields if not into and _first(field) is not None}
    preview = view.preview(order.but(args={**starting, **order.args}))
    return Form(title, order.move, json.dumps(settled), order.character, tuple(fields), preview)


def _asked(view: View, move: type[Move], values: Mapping[str, Any], character: object) -> list[Field]:
    fitting, idle = ("", "character" if character else "nobody"), move.idle_arguments(view.state)
    fields = form_fields(view, move, values)
    return [field for field in fields if field.needs in fitting and field.name not in idle]


def _first(field: Field) -> Any:
    """What the field holds when the form opens."""
    needed = field.control == "choice" and field.value is None and (field.needs or not field.optional)
    return field.choices[0][0] if needed and field.choices else field.value


def _control_in_form(into: str, field: Field) -> str:
    """Only a move's own buttons can send its form."""
    return "choice" if into and field.control == "buttons" else field.control
