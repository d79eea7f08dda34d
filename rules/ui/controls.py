"""Frozen values that tell a page which buttons to draw."""

import json
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal, Protocol

from rules.ui.cards import Line, Who

Style = Literal["", "primary", "quiet"]


class Sendable(Protocol):
    """A move, as far as a button needs one."""

    slug: ClassVar[str]

    def model_dump_json(self, *, exclude_unset: bool) -> str: ...


@dataclass(frozen=True)
class Control:
    """A button that sends a move, or that first opens the move's form."""

    label: str
    move: str
    args: str = "{}"
    character: str | None = None
    hint: str = ""
    style: Style = ""
    icon: str = ""
    form: bool = False
    # Which of the form's fields to ask for, where not all of them.
    ask: str = ""


def button(
    label: str,
    move: Sendable,
    *,
    character: str | None = None,
    hint: str = "",
    style: Style = "",
    icon: str = "",
) -> Control:
    return Control(label, move.slug, move.model_dump_json(exclude_unset=True), character, hint, style, icon)


def form_button(
    label: str,
    move: type[Sendable],
    *,
    args: dict[str, Any] | None = None,
    character: str | None = None,
    hint: str = "",
    style: Style = "",
    icon: str = "",
    ask: str = "",
) -> Control:
    return Control(label, move.slug, json.dumps(args or {}), character, hint, style, icon, True, ask)


@dataclass(frozen=True)
class Offer:
    """A prompt as it stands now."""

    title: str
    controls: tuple[Control, ...]
    quote: str = ""
    note: str = ""


@dataclass(frozen=True)
class Turn:
    """Whose turn it is, in words, and what this seat can do about it."""

    title: str
    note: str = ""
    yours: bool = False
    who: Who | None = None
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class Preview:
    hint: str = ""
    working: tuple[Line, ...] = ()


def percent(chance: Fraction) -> int:
    """Only a certainty reads 100, and only an impossibility 0."""
    hits, ways = chance.as_integer_ratio()
    rounded = (200 * hits + ways) // (2 * ways)
    return rounded if hits in (0, ways) else min(99, max(1, rounded))
