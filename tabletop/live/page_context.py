"""One open page: who is looking, and at what."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict
from django.utils.functional import cached_property

from rules.core.view import View
from rules.ui.cards import Who
from rules.values.audience import Seat
from tabletop.live import stages
from tabletop.live.memory import Memory
from tabletop.live.parts import Part
from tabletop.table.log import Cards
from tabletop.table.snapshots import Snapshot

# Each seat's id, and whether it is "here", "away from the screen" or "not connected".
Presences = tuple[tuple[str, str], ...]


class Attendee(NamedTuple):
    """A connected page, as the others at the table learn of it."""

    seat: str
    looking: bool = True
    # "chat" while typing a message; a document's id and a field's path, with a colon, while editing.
    focus: str = ""


class PageContext:
    """What a screen draws its parts from. Game state comes only through `view`."""

    def __init__(
        self,
        snapshot: Snapshot,
        view: View,
        attendees: tuple[Attendee, ...] = (),
        document: str = "",
        memory: Memory | None = None,
    ) -> None:
        """`document` is the id of the sheet or scene that the page is about."""
        self._snapshot, self.campaign = snapshot, snapshot.campaign
        self.attendees, self.document = attendees, document
        self.knocks = snapshot.waiting_knocks if view.seat.is_gm else ()
        self._memory = memory or Memory()
        self.view = stages.turn(self._memory, view, snapshot, document)

    def with_snapshot(self, draw: Callable[[Snapshot, Seat], Part]) -> Part:
        """For the undo button, which goes by the log and not by the view."""
        return draw(self._snapshot, self.view.seat)

    @cached_property
    def cursors(self) -> tuple[tuple[str, Who], ...]:
        return cursors(self.view, self.attendees)

    def editors(self, document: str) -> Mapping[str, Who]:
        return {
            focus.partition(":")[2]: who for focus, who in self.cursors if focus.startswith(f"{document}:")
        }


def cursors(view: View, attendees: tuple[Attendee, ...]) -> tuple[tuple[str, Who], ...]:
    """Where everyone else has their cursor."""
    others = (a for a in attendees if a.focus and a.looking and a.seat != view.seat.id)
    return tuple((a.focus, Who.seat(seat)) for a in others if (seat := view.state.seat(a.seat)))


def presences(view: View, attendees: tuple[Attendee, ...]) -> Presences:
    states = {attendee.seat: "away from the screen" for attendee in attendees}
    states |= {attendee.seat: "here" for attendee in attendees if attendee.looking}
    return tuple([(seat.id, states.get(seat.id, "not connected")) for seat in view.state.seats])


@dataclass(frozen=True)
class Log:
    """How a screen draws the log. Both are given the page's parts, which hold the choices on each card."""

    # The cards that start before an event number.
    page: Callable[[Snapshot, Seat, Mapping[str, Part], int], Part]
    # Those of some cards that have changed since an event number.
    entries: Callable[[Cards, Seat, Mapping[str, Part], int], list[Part]]


@dataclass(frozen=True)
class Screen:
    """A page that a socket keeps up to date. It gives its name when it connects."""

    name: str
    parts: Callable[[PageContext], Sequence[Part]]
    # One of the parts, and the only one that most rolls and messages change.
    undo_button: Callable[[Snapshot, Seat], Part]
    # What the title of its tab says to draw the person back. It is given the ids of the page's parts.
    summons: Callable[[View, Container[str]], str]
    log: Log | None = None
    gm_only: bool = False


def dials_in(query: QueryDict) -> dict[str, str]:
    """A page's unsaved settings travel as `dial.NAME` parameters."""
    return {key.removeprefix("dial."): str(query[key])[:64] for key in query if key.startswith("dial.")}
