"""Who may see what."""

import dataclasses
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any, Literal, Self

from pydantic import BaseModel

from rules.values.model import Value

Role = Literal["gm", "player", "spectator"]


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    role: Role
    colour: int = 1
    away: bool = False
    lent_to: str | None = None
    # Seats that are away and have lent their characters to this one.
    stands_in_for: tuple[str, ...] = ()
    # The GM who is looking through this seat's eyes, and who may not read its whispers.
    viewed_by: str = dataclasses.field(default="", compare=False)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def colour_name(self) -> str:
        return "gm" if self.is_gm else str(self.colour)


# Someone with no seat: the reader of a shared link.
OUTSIDER = Seat("", "", "spectator")
# Whoever made an anonymous move.
SOMEONE = Seat("", "Someone", "spectator")
# The server itself, when it notes that someone joined or left.
HOUSE = Seat("", "The table", "gm")


class Audience(Value):
    """The seats that learn of something at all."""

    everyone: bool = False
    gms: bool = True
    seats: tuple[str, ...] = ()

    def includes(self, seat: Seat) -> bool:
        # The empty id belongs to everyone who has no seat, so it names nobody.
        return self.everyone or (self.gms and seat.is_gm) or (bool(seat.id) and seat.id in self.seats)

    def within(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return other if self.everyone else self
        return Audience(gms=self.gms and other.gms, seats=tuple(s for s in self.seats if s in other.seats))

    def together_with(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return self if self.everyone else other
        return Audience(gms=self.gms or other.gms, seats=tuple(dict.fromkeys((*self.seats, *other.seats))))


EVERYONE = Audience(everyone=True)
GMS = Audience()


class Secrecy(IntEnum):
    """How much of a thing a seat may see. A field declares the level it takes."""

    PUBLIC = 0
    # An NPC's numbers that a roll's working would show.
    KNOWN = 1
    SHEET = 2
    GM = 3


PUBLIC, KNOWN, SHEET = Secrecy.PUBLIC, Secrecy.KNOWN, Secrecy.SHEET


class Guarded(Value):
    """A model whose fields each declare their `Secrecy`. A field that declares none is the GM's."""

    __slots__ = ("_copies",)

    def at_level(self, level: Secrecy) -> Self:
        """A copy with only the fields that `level` may see. The rest read as their defaults."""
        shown, defaults = _visible_fields(type(self), level)
        fields = self.__dict__
        return self._holding(defaults | {name: _at_level(fields[name], level) for name in shown}, set(shown))

    def kept_at_level(self, level: Secrecy) -> Self:
        """`at_level`, made once. In a document, it outlasts a change to any other part."""
        try:
            copies: dict[Secrecy, Self] = object.__getattribute__(self, "_copies")
        except AttributeError:
            object.__setattr__(self, "_copies", copies := {})
        if level not in copies:
            copies[level] = self.at_level(level)
        return copies[level]


@cache
def secrecy_of(model: type[BaseModel], field: str) -> Secrecy:
    marks = [mark for mark in model.model_fields[field].metadata if isinstance(mark, Secrecy)]
    return marks[-1] if marks else Secrecy.GM if issubclass(model, Guarded) else Secrecy.PUBLIC


@cache
def _visible_fields(model: type[Guarded], level: Secrecy) -> tuple[tuple[str, ...], dict[str, Any]]:
    fields = model.model_fields
    shown = tuple(name for name in fields if secrecy_of(model, name) <= level)
    return shown, {name: None if field.is_required() else field.default for name, field in fields.items()}


def _at_level(value: Any, level: Secrecy) -> Any:
    kind: type = type(value)
    if kind is tuple:
        first: type = type(value[0]) if value else tuple
        if _is_guarded(first):
            return tuple([item.kept_at_level(level) for item in value])
        return value
    return value.kept_at_level(level) if _is_guarded(kind) else value


@cache
def _is_guarded(kind: type) -> bool:
    return issubclass(kind, Guarded)


def shown_json(value: Any) -> Any:
    """A projected value as JSON, without the fields that were withheld."""
    if isinstance(value, Guarded):
        names = (name for name in type(value).model_fields if name in value.model_fields_set)
        return {name: shown_json(getattr(value, name)) for name in names}
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, tuple):
        return [shown_json(item) for item in value]
    return value
