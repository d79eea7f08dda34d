"""How the log draws things. Every roll reads the same way: who, dice, outcome, working."""

import re
from typing import Any, Literal, Protocol, Self

from rules.values.audience import EVERYONE, Audience, Seat
from rules.values.model import Value

MOST_PIPS = 30
# What tells a copy from its original.
_COPY = re.compile(r" (\(copy( [0-9]+)?\)|[0-9]+)$")

Tone = Literal["", "good", "bad", "accent", "secret", "mixed"]
# "quiet" events are stored and sent to programs, but the log does not show them.
Look = Literal["roll", "say", "change", "event", "quiet"]


class Portrayed(Protocol):
    """A character, as far as a card needs one."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def portrait(self) -> str: ...


class Palette(Protocol):
    def colour_of(self, character: Any) -> str: ...


class Who(Value):
    """A name and a face, as they were at the time."""

    name: str
    # A seat's colour from "1" up, or "gm", "ally" or "foe".
    colour: str = "gm"
    character: str | None = None
    portrait: str = ""

    @property
    def initial(self) -> str:
        """A numbered copy keeps its number, so that five guards can be told apart."""
        last = self.name.rpartition(" ")[2]
        number = last if last.isdigit() and len(last) < 3 and last != self.name else ""
        letters = (letter for letter in self.name.removeprefix("The ") if letter.isalnum())
        return next(letters, self.name[:1]).upper() + number

    @property
    def short_name(self) -> str:
        if self.colour in ("ally", "foe"):
            return self.name
        copy = _COPY.search(self.name)
        return self.name.split(" ")[0] + (copy[0] if copy else "")

    @classmethod
    def seat(cls, seat: Seat) -> Self:
        return cls(name=seat.name, colour=seat.colour_name)

    @classmethod
    def of(cls, character: Portrayed, state: Palette) -> Self:
        colour = state.colour_of(character)
        return cls(name=character.name, colour=colour, character=character.id, portrait=character.portrait)


class Face(Value):
    """One die. A numbered die has an `outline` and `text`; a symbol die has a `symbol`, or is blank."""

    spoken: str
    outline: str = ""
    text: str = ""
    symbol: str = ""
    marks: tuple[str, ...] = ()


class Handful(Value):
    faces: tuple[Face, ...]
    label: str = ""
    replaced: bool = False
    # One side of a contest.
    rival: bool = False

    @property
    def spoken(self) -> str:
        return ", ".join(face.spoken for face in self.faces)


class Line(Value):
    label: str
    text: str
    # Lets a later event find this line again, although labels may be alike.
    key: str = ""


class Mention(Value):
    """Words in a card's text that are a link."""

    words: str
    document: str
    # A document's `linked_as`.
    kind: str
    audience: Audience = EVERYONE


class Gauge(Value):
    """How far something has come: `before` was there already, and `now` includes what this roll added."""

    label: str
    before: int
    now: int
    size: int
    note: str = ""
    text: str = ""

    @property
    def pips(self) -> tuple[str, ...]:
        """Empty where there would be too many to count."""
        places = range(self.size if self.size <= MOST_PIPS else 0)
        return tuple("" if place >= self.now else "old" if place < self.before else "on" for place in places)


class Card(Value):
    look: Look = "quiet"
    who: Who | None = None
    title: str = ""
    text: str = ""
    dice: tuple[Handful, ...] = ()
    outcome: str = ""
    tone: Tone = ""
    detail: str = ""
    working: tuple[Line, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    # Something bigger than the outcome, and what it means. It is read first.
    lead: Line | None = None
    links: tuple[Mention, ...] = ()

    @property
    def shade(self) -> Tone:
        """The tone as the party takes it: an enemy's success is no good news."""
        if self.who and self.who.colour == "foe" and self.tone in ("good", "bad"):
            return "bad" if self.tone == "good" else ""
        return self.tone

    @property
    def arrangement(self) -> str:
        """A die or two sit beside the outcome, and single dice that have names face each other."""
        faces = [face for handful in self.dice for face in handful.faces]
        if not faces or not all(face.outline for face in faces):
            return ""
        if len(self.dice) > 1 and all(handful.rival for handful in self.dice):
            return "versus"
        return "result" if len(faces) <= 2 and len(self.dice) == 1 else ""

    def noting(self, label: str, text: str) -> Self:
        return self.but(working=(*self.working, Line(label=label, text=text))) if text else self

    def dropping(self, *labels: str) -> Self:
        return self.but(working=tuple(line for line in self.working if line.label not in labels))
