"""A model's editable fields as a tree, from which sheets, options and forms are drawn."""

import json
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.audience import Guarded, Secrecy, secrecy_of
from rules.cards import Who
from rules.documents import Document
from rules.model import LARGEST, Edit, Track, altered
from rules.validation import edit_mark, model_within
from rules.view import View

MOST_PIPS = 20


@dataclass(frozen=True)
class Field:
    """`control` is number, counter, text, long, dice, flag, choice, choices, track, group, list or item."""

    control: str
    document: str = ""
    path: str = ""
    label: str = ""
    # The label with those of the fields around it: "Craft Rank".
    full_label: str = ""
    value: Any = None
    editable: bool = False
    secrecy: Secrecy = Secrecy.PUBLIC
    help: str = ""
    provisional: bool = False
    optional: bool = False
    low: int = -LARGEST
    high: int = LARGEST
    presets: tuple[str, ...] = ()
    needs: str = ""
    own_screen: bool = False
    rare: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    children: tuple["Field", ...] = ()
    # Someone else who has their cursor in it.
    editor: Who | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def revision(self) -> str:
        return revision_of(self.value)

    @property
    def secret(self) -> bool:
        return self.secrecy == Secrecy.GM

    @property
    def bounded(self) -> bool:
        """Whether the upper bound is part of the game, and not just a guard against slips."""
        return self.name == "current" or self.high <= MOST_PIPS

    @property
    def pips(self) -> tuple[bool, ...]:
        return tuple(pip < self.value for pip in range(self.high)) if self.high <= MOST_PIPS else ()

    @property
    def by_name(self) -> dict[str, "Field"]:
        return {child.name: child for child in self.children}

    def find(self, path: str) -> "Field | None":
        field: Field | None = self
        for step in path.split("."):
            field = field and field.by_name.get(step)
        return field

    def walk(self) -> Iterator["Field"]:
        for child in self.children:
            yield child
            yield from child.walk()


def revision_of(value: object) -> str:
    """Names the value that an edit started from, so that a clash can be told from a save."""
    return blake2b(json.dumps(value).encode(), digest_size=6).hexdigest()


def fields_of(view: View, document: Document, editors: Mapping[str, Who] | None = None) -> Field:
    """The fields that the seat may see of a document in its view."""
    root = Field("group", document.id, editable=view.may(document))
    return altered(root, children=_children(view, root, type(document), document, editors or {}))


def fields_at(view: View, document: Document, paths: Sequence[str]) -> tuple[Field, ...]:
    """Those of `fields_of` that are at these paths, without the cost of building the rest."""
    return tuple(filter(None, map(fields_towards(view, document, paths).find, paths)))


def fields_towards(view: View, document: Document, paths: Sequence[str]) -> Field:
    """Like `fields_of`, but with only the fields, and the items of lists, that these paths start with."""
    root, only = Field("group", document.id, editable=view.may(document)), defaultdict(set)
    for path in paths:
        name, _, rest = path.partition(".")
        only[name].add(rest.partition(".")[0])
    return altered(root, children=_children(view, root, type(document), document, {}, only))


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
        )
        if inner and field.control == "list":
            items = (item for item in value or () if not only or "" in only[name] or item.id in only[name])
            field = altered(field, children=tuple(_item(view, field, item, editors) for item in items))
        elif inner:
            field = altered(field, children=_children(view, field, inner, value or {}, editors))
        children.append(field)
    return tuple(children)


def _item(view: View, parent: Field, item: Any, editors: Mapping[str, Who]) -> Field:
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
                choices=tuple((option, option.replace("_", " ").capitalize()) for option in options),
            )
            declared.append((name, mark, blank, inner))
    return tuple(declared)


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
