"""The fields of a sheet, of the options or of a move's form."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from rules.ui.cards import Who
from rules.ui.controls import Preview
from rules.values.audience import Secrecy
from rules.values.model import LARGEST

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
    short: str = ""
    applies: bool = True
    carried: bool = False
    # The heading that it stands under, on a sheet that a GM has laid out.
    section: str = ""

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

    def choice_named(self, value: Any) -> Any:
        """The label of one of its choices. Any other value is left as it is."""
        return next((label for choice, label in self.choices if value and choice == value), value)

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
