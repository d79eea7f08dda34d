"""One open page: who is looking, and at what."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast

from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property

from rules.core.past import Past
from rules.core.view import View
from rules.ui.cards import Who
from rules.values.audience import Seat
from tabletop.live.memory import Memory
from tabletop.live.parts import Part
from tabletop.live.stages import stage_of
from tabletop.table.log import Cards
from tabletop.table.snapshots import Snapshot, WaitingKnock

T = TypeVar("T")
# Each seat's id, and whether it is "here", "away from the screen" or "not connected".
Presences = tuple[tuple[str, str], ...]


class Attendee(NamedTuple):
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

    def __post_init__(self) -> None:
        self.memory.turn_to(self.view, stage_of(self._snapshot, self.document, gms=self.view.seat.is_gm))

    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, *args)`, worked out again only if something that it read has changed."""
        return cast(T, self.memory.result((work, args)).value)

    def on_stage(self, work: Callable[..., T], *args: Hashable) -> T:
        """Like `recall`, but `work` is given the view of this seat's audience, and the audience shares it."""
        assert self.memory.stage
        return cast(T, self.memory.stage.result((work, args)).value)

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

    @cached_property
    def presences(self) -> Presences:
        states = {attendee.seat: "away from the screen" for attendee in self.attendees}
        states |= {attendee.seat: "here" for attendee in self.attendees if attendee.looking}
        return tuple([(seat.id, states.get(seat.id, "not connected")) for seat in self.view.state.seats])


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
