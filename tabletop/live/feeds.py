"""What one socket is sent. A feed turns updates into frames, and knows nothing of the network."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from rules.core.view import Earlier, View
from rules.values.audience import Seat
from tabletop.live.memory import Memory
from tabletop.live.news import Gestured
from tabletop.live.page_context import Attendee, PageContext, Screen
from tabletop.live.parts import Part
from tabletop.table import log, snapshots
from tabletop.table.snapshots import Credential, Snapshot, Update, WaitingKnock

Frame = dict[str, Any]
# A page that has missed more events than this is sent a fresh view instead.
LONGEST_GAP = 500
# The id of the part that makes a page one that is shown gestures.
MAP_TOKENS = "map-tokens"


class SeatLost(Exception):
    """The seat was removed or signed out, or may no longer see this screen."""


def _changes_notes(update: Update, seat: Seat) -> bool:
    heard = (event.command for event in update.events if event.reaches(seat))
    return seat.id in update.reshared or not update.reworded.isdisjoint(heard)


@dataclass
class Feed:
    # Such a feed is never given an update to `advance` by, and is sent to `catch_up` instead.
    always_reads: ClassVar[bool] = False

    credential: Credential
    seq: int
    epoch: str | None
    # A sheet or scene that this feed needs although it may not be at hand.
    document: str = ""

    def seat(self, snapshot: Snapshot) -> Seat:
        if seat := snapshot.seat(self.credential):
            return seat
        raise SeatLost

    def catch_up(self, attendees: tuple[Attendee, ...]) -> tuple[list[Frame], bool]:
        """Read what was missed from the database. Also says whether there is more."""
        raise NotImplementedError

    def advance(self, update: Update, attendees: tuple[Attendee, ...]) -> list[Frame]:
        """Follow an update that starts at or before this feed's number."""
        raise NotImplementedError

    def pass_over(self, update: Update) -> list[Frame]:
        """Like `advance`, for an update that another follows at once, so that its panels are not needed."""
        return self.advance(update, ())

    def refresh(self, attendees: tuple[Attendee, ...]) -> list[Frame]:
        return []

    def watches(self, gesture: Gestured) -> bool:
        return False


@dataclass
class EventFeed(Feed):
    """For programs: each event as JSON."""

    def catch_up(self, attendees: tuple[Attendee, ...]) -> tuple[list[Frame], bool]:
        with snapshots.reading(self.credential.campaign) as snapshot:
            seat, frames = self.seat(snapshot), list[Frame]()
            if self.epoch not in (None, snapshot.epoch) or self.seq > snapshot.seq:
                self.seq = 0
                frames.append({"type": "reset", "epoch": snapshot.epoch})
            self.epoch = snapshot.epoch
            rows = log.events(snapshot.campaign, seat).filter(seq__gt=self.seq)
            events, more = log.read_some(snapshot.game, rows, LONGEST_GAP)
        self.seq = events[-1].seq if more else snapshot.seq
        frames += [{"type": "event", "event": event.as_json(seat)} for event in events]
        return frames, more

    def advance(self, update: Update, attendees: tuple[Attendee, ...]) -> list[Frame]:
        seat, after, self.seq = self.seat(update.snapshot), self.seq, update.snapshot.seq
        events = (event for event in update.events if event.seq > after and event.reaches(seat))
        return [{"type": "event", "event": event.as_json(seat)} for event in events]


@dataclass(kw_only=True)
class PageFeed(Feed):
    """For a browser: the HTML of each part whose value has changed."""

    screen: Screen
    dials: Mapping[str, str] = field(default_factory=dict)
    # The seat that a GM is viewing the table as.
    view_as: str = ""
    snapshot: Snapshot | None = None
    role: str = ""
    panels: dict[str, Part] = field(default_factory=dict)
    # Nothing is drawn for a page that is out of sight. It must `catch_up` if it has missed anything.
    looking: bool = True
    undrawn_after: int | None = None
    _summons: str = ""
    _seen: Earlier | None = None
    # What the panels were last drawn from.
    _drawn: tuple[View, tuple[Attendee, ...], tuple[WaitingKnock, ...]] | None = None
    _memory: Memory = field(default_factory=Memory)

    def seat(self, snapshot: Snapshot) -> Seat:
        seat: Seat | None = super().seat(snapshot)
        if seat and self.view_as:
            seat = snapshot.borrowed(self.view_as, by=seat)
        # A new role has another page and another log, so it is a lost seat that a reload finds again.
        if seat is None or (self.screen.gm_only and not seat.is_gm) or self.role not in ("", seat.role):
            raise SeatLost
        self.role = seat.role
        return seat

    def catch_up(self, attendees: tuple[Attendee, ...]) -> tuple[list[Frame], bool]:
        with snapshots.reading(self.credential.campaign, [self.document]) as snapshot:
            seat = self.seat(snapshot)
            if self.undrawn_after is not None:
                self.seq = self.undrawn_after
            self.snapshot, self.panels, self._drawn = None, {}, None
            self.undrawn_after = None
            self._take(snapshot, frozenset())
            frame = self._panels(attendees) | {"whole": True, "epoch": snapshot.epoch}
            fresh = self.epoch != snapshot.epoch or not 0 <= snapshot.seq - self.seq <= LONGEST_GAP
            fresh = fresh or log.is_large(snapshot.campaign, self.seq)
            if self.screen.log and fresh:
                frame["log"] = str(self.screen.log.page(snapshot, seat, self.panels, snapshot.seq + 1))
            elif self.screen.log:
                cards = snapshots.update_since(snapshot, self.seq).cards
                frame["entries"] = list(map(str, self.screen.log.entries(cards, seat, self.panels, self.seq)))
        self.seq, self.epoch = snapshot.seq, snapshot.epoch
        return [{"type": "update", "seq": self.seq, **frame}], False

    def advance(self, update: Update, attendees: tuple[Attendee, ...]) -> list[Frame]:
        return self._follow(update, attendees)

    def pass_over(self, update: Update) -> list[Frame]:
        return self._follow(update, None)

    def _follow(self, update: Update, attendees: tuple[Attendee, ...] | None) -> list[Frame]:
        seat, after, self.seq = self.seat(update.snapshot), self.seq, update.snapshot.seq
        if not self.looking and self.undrawn_after is None:
            # What the page shows already is not sent again, or it would tell of a secret move.
            self.undrawn_after, self._summons = after, self.screen.summons(self.view, self.panels.keys())
        self._take(update.snapshot, update.removed)
        if not self.looking:
            return self._summon()
        frame = {} if attendees is None else self._panels(attendees)
        if self.screen.log and (changed := self.screen.log.entries(update.cards, seat, self.panels, after)):
            frame["entries"] = list(map(str, changed))
        if update.reworded and _changes_notes(update, seat):
            frame["notes"] = True
        return [{"type": "update", "seq": self.seq, **frame}] if frame else []

    def refresh(self, attendees: tuple[Attendee, ...]) -> list[Frame]:
        frame = self._panels(attendees) if self.snapshot and self.looking else {}
        return [{"type": "update", **frame}] if frame else []

    def _summon(self) -> list[Frame]:
        """A page that is out of sight is told only what its tab's title should say."""
        before, self._summons = self._summons, self.screen.summons(self.view, self.panels.keys())
        return [] if self._summons == before else [{"type": "summons", "text": self._summons}]

    def watches(self, gesture: Gestured) -> bool:
        return self.looking and MAP_TOKENS in self.panels and (self.role == "gm" or not gesture.gms_only)

    @property
    def view(self) -> View:
        assert self.snapshot
        state = self.snapshot.state
        if self._seen is None or self._seen[0] is not state:
            self._seen = state, View.of(self.snapshot.game, state, self.seat(self.snapshot), self._seen)
        return self._seen[1]

    def _take(self, snapshot: Snapshot, removed: frozenset[str]) -> None:
        state = snapshot.state
        if self.snapshot and self.document:
            earlier = self.snapshot.state.documents
            state = state.having(earlier[id] for id in earlier.keys() - state.documents.keys() - removed)
        state = state.at_hand(self.document)
        if self.snapshot and state == self.snapshot.state:
            state = self.snapshot.state
        self.snapshot = snapshot if state is snapshot.state else replace(snapshot, state=state)

    def _panels(self, attendees: tuple[Attendee, ...]) -> Frame:
        assert self.snapshot
        before, drawn, view = self.panels, self._drawn, self.view
        if view.dials != self.dials:
            view = view.turned_to(self.dials)
            self._seen = self.snapshot.state, view
        asked = view, attendees, self.snapshot.waiting_knocks
        # Most rolls and messages change no panel, but for the undo button.
        if drawn and drawn[0] is view and drawn[1:] == asked[1:]:
            button = self.screen.undo_button(self.snapshot, view.seat)
            if button == before.get(button.id, button):
                return {}
            self.panels = before | {button.id: button}
        else:
            context = PageContext(self.snapshot, view, attendees, self.document, self._memory)
            self.panels, self._drawn = {part.id: part for part in self.screen.parts(context)}, asked
        anew = [part for id, part in self.panels.items() if before.get(id) is not part]
        frame: Frame = {}
        if parts := [str(part) for part in anew if before.get(part.id) != part]:
            frame["parts"] = parts
        if gone := before.keys() - self.panels.keys():
            frame["gone"] = sorted(gone)
        return frame
