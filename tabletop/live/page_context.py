"""One open page: who is looking, and at what."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from django.http import QueryDict
from django.utils import timezone

from rules.core.past import Past
from rules.core.view import View
from rules.ui.cards import Who
from rules.values.audience import Seat
from tabletop.live.memory import Memory
from tabletop.live.parts import Part
from tabletop.live.stages import Stage, stage_of
from tabletop.table.log import Cards
from tabletop.table.snapshots import Snapshot, WaitingKnock

T = TypeVar("T")


@dataclass(frozen=True)
class Attendee:
    """A connected page, as the others at the table learn of it."""

    seat: str
    looking: bool = True
    # "chat" while typing a message; a document's id and a field's path, with a colon, while editing.
    focus: str = ""


@dataclass(frozen=True)
class PageContext:
    """What a screen draws its parts from. Game state comes only through `view`."""

    _snapshot: Snapshot
    view: View
    attendees: tuple[Attendee, ...] = ()
    # The id of the sheet or scene that the page is about.
    document: str = ""
    memory: Memory = field(default_factory=Memory)

    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, *args)`, worked out again only if a document that it read has changed."""
        return self.memory.recall(self.view, work, *args)

    def on_stage(self, work: Callable[..., T], *args: Hashable) -> T:
        """Like `recall`, but `work` is given the view of this seat's audience, and the audience shares it."""
        stage, view = self._stage
        return stage.recall(view, work, *args)

    def of_character(self, id: str, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, id, *args)` from the stage, unless the character is a player's own."""
        own = not self.view.seat.is_gm and id in self.view.allowed
        return self.recall(work, id, *args) if own else self.on_stage(work, id, *args)

    @cached_property
    def _stage(self) -> tuple[Stage, View]:
        stage = stage_of(self.campaign, self.document, gms=self.view.seat.is_gm)
        self.memory.holds = stage
        return stage, stage.view(self._snapshot)

    def same_except_undo(self, other: "PageContext") -> bool:
        """Whether a screen would draw the same parts, leaving aside its undo button."""
        own = (self.knocks, self.attendees, self.document, self.view)
        return own == (other.knocks, other.attendees, other.document, other.view)

    @property
    def campaign(self) -> str:
        return self._snapshot.campaign

    @cached_property
    def knocks(self) -> tuple[WaitingKnock, ...]:
        knocks = self._snapshot.knocks if self.view.seat.is_gm else ()
        return tuple(knock for knock in knocks if knock.lapses > timezone.now())

    @cached_property
    def undoable(self) -> tuple[int, str] | None:
        """The number and description of what this seat's undo button would take back."""
        seat, past = self.view.seat, Past(self._snapshot.recent)
        if seat.is_gm:
            last = past.last()
            return (last.seq, last.sentence) if last else None
        last = past.last(seat.id)
        return (last.seq, last.caption) if last and last.diceless and seat.role == "player" else None

    @cached_property
    def redoable(self) -> tuple[int, str] | None:
        """The number of the undo that this seat's redo button would reverse, and what it took back."""
        seat, undone = self.view.seat, Past(self._snapshot.recent).last_undone()
        if undone and seat.is_gm:
            return undone.undone_by, undone.sentence
        mine = undone and undone.undoer == undone.seat == seat.id and seat.role == "player"
        return (undone.undone_by, undone.caption) if undone and mine else None

    @cached_property
    def cursors(self) -> tuple[tuple[str, Who], ...]:
        """Where everyone else has their cursor."""
        others = (a for a in self.attendees if a.focus and a.looking and a.seat != self.view.seat.id)
        return tuple((a.focus, Who.seat(seat)) for a in others if (seat := self.view.state.seat(a.seat)))

    def editors(self, document: str) -> Mapping[str, Who]:
        return {
            focus.partition(":")[2]: who for focus, who in self.cursors if focus.startswith(f"{document}:")
        }

    def presence(self, seat: str) -> str:
        return presence(self.attendees, seat)


def presence(attendees: tuple[Attendee, ...], seat: str) -> str:
    pages = [attendee.looking for attendee in attendees if attendee.seat == seat]
    return "here" if any(pages) else "away from the screen" if pages else "not connected"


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
    parts: Callable[[PageContext], list[Part]]
    # One of the parts, and the only one that most rolls and messages change.
    undo_button: Callable[[PageContext], Part]
    log: Log | None = None
    gm_only: bool = False


def dials_in(query: QueryDict) -> dict[str, str]:
    """A page's unsaved settings travel as `dial.NAME` parameters."""
    return {key.removeprefix("dial."): str(query[key])[:64] for key in query if key.startswith("dial.")}
