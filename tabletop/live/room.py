"""The sockets that are open on one campaign, in one process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Protocol

from django.db import OperationalError

from tabletop.campaigns.models import Campaign
from tabletop.live import logins
from tabletop.live.feeds import LONGEST_GAP, Feed, Frame, SeatLost
from tabletop.live.news import Gestured
from tabletop.live.page_context import Attendee
from tabletop.table import snapshots, threads
from tabletop.table.snapshots import Update

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
# Longer than a table of six usually takes.
SLICE_SECONDS = 0.008
SEAT_LOST = 4003
TRY_AGAIN = 4011


class Listener(Protocol):
    login: logins.Login | None

    @property
    def feed(self) -> Feed: ...

    @property
    def attendee(self) -> Attendee | None: ...

    def push(self, frame: Frame) -> None: ...

    def hang_up(self, code: int) -> None: ...


class Room:
    """Each feed has its own event number, so frames go out in order and once whatever arrives."""

    def __init__(self, campaign: str, tell_present: Callable[["Room"], None]) -> None:
        self.campaign = campaign
        self._tell_present = tell_present
        self.listeners: list[Listener] = []
        self.attendees: tuple[Attendee, ...] = ()
        # Listeners that are reading from the database, and whether they must then read again.
        self._behind: dict[Listener, bool] = {}
        self._reading: dict[Listener, asyncio.Task[None]] = {}
        # Listeners that wait their turn, each with the updates that it has still to follow, if any.
        self._due: dict[Listener, list[Update]] = {}
        self._resting: asyncio.TimerHandle | None = None
        # The one read of what other processes wrote, and whether more has been written since it began.
        self._following: asyncio.Task[None] | None = None
        self._follow_again = False
        # Who is connected to this process, and to each of the others when it last said.
        self.here: tuple[Attendee, ...] = ()
        self.elsewhere: dict[str, tuple[float, tuple[Attendee, ...]]] = {}

    def deliver(self, update: Update) -> None:
        for listener in self.listeners:
            self._due.setdefault(listener, []).append(update)
        self._serve_in_turn()

    def _serve_in_turn(self) -> None:
        """A room that has had the event loop for a while rests as long, so that other tables get through."""
        if self._resting:
            return
        began = monotonic()
        while self._due:
            if (spent := monotonic() - began) > SLICE_SECONDS:
                self._resting = asyncio.get_running_loop().call_later(spent, self._carry_on)
                return
            self._serve(next(iter(self._due)))

    def _carry_on(self) -> None:
        self._resting = None
        self._serve_in_turn()

    def _serve(self, listener: Listener) -> None:
        updates = self._due.pop(listener)
        if listener not in self.listeners:
            return
        try:
            for frame in self._frames(listener, updates):
                listener.push(frame)
        except Exception as error:
            _drop(listener, error)

    def _frames(self, listener: Listener, updates: list[Update]) -> Iterator[Frame]:
        """Panels are drawn once, for the last of the updates."""
        feed = listener.feed
        for update in updates:
            snapshot = update.snapshot
            missed = feed.epoch != snapshot.epoch or feed.seq < update.after
            if missed or feed.always_reads or not self.is_current(listener):
                self._heal(listener, snapshot.epoch, snapshot.seq)
            elif feed.seq < snapshot.seq and update is updates[-1]:
                yield from feed.advance(update, self.attendees)
                return
            elif feed.seq < snapshot.seq:
                yield from feed.pass_over(update)
        if self.is_current(listener):
            yield from feed.refresh(self.attendees)

    def check(self, epoch: str, seq: int) -> None:
        """Catch up with another process's write, or with a publish that never came."""
        for listener in self.listeners:
            coming = [update.snapshot.seq for update in self._due.get(listener, ())]
            if listener.feed.epoch != epoch or max([listener.feed.seq, *coming]) < seq:
                self._heal(listener, epoch, seq)

    def _heal(self, listener: Listener, epoch: str, seq: int) -> None:
        feed = listener.feed
        far = feed.epoch != epoch or seq - feed.seq > LONGEST_GAP
        if far or feed.always_reads or not self.is_current(listener):
            self.send_back(listener)
        elif self._following:
            self._follow_again = True
        else:
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        """One read serves every listener that is only a little behind."""
        self._follow_again = False
        try:
            if near := [listener for listener in self.listeners if self.is_current(listener)]:
                after = min(listener.feed.seq for listener in near)
                self.deliver(await threads.reading(lambda: snapshots.written_since(self.campaign, after)))
        except Exception as error:
            for listener in tuple(self.listeners):
                _drop(listener, error)
        finally:
            self._following = asyncio.create_task(self._follow()) if self._follow_again else None

    def send_back(self, listener: Listener) -> None:
        """Have a listener read from the database what it has missed."""
        if listener in self._behind:
            self._behind[listener] = True
            return
        self._behind[listener] = False
        self._reading[listener] = asyncio.create_task(self._catch_up(listener))

    async def caught_up(self, listener: Listener) -> None:
        if listener in self._due:
            self._serve(listener)
        # A read that is under way may have begun too early. The one after it cannot have.
        for _ in range(2):
            if self._following:
                await asyncio.shield(self._following)
        if listener in self._due:
            self._serve(listener)
        if task := self._reading.get(listener):
            await asyncio.shield(task)

    async def _catch_up(self, listener: Listener) -> None:
        try:
            more = True
            while more and listener in self.listeners:
                self._behind[listener] = False
                frames, more = await threads.reading(lambda: listener.feed.catch_up(self.attendees))
                more = more or self._behind[listener]
                for frame in frames:
                    listener.push(frame)
        except Exception as error:
            _drop(listener, error)
            return
        finally:
            del self._behind[listener], self._reading[listener]
        listener.push({"type": "ready", "epoch": listener.feed.epoch})
        self.refresh(listener)

    def is_current(self, listener: Listener) -> bool:
        """If not, its feed belongs to the thread that is reading for it."""
        return listener not in self._behind

    def refresh(self, *listeners: Listener) -> None:
        for listener in listeners:
            self._due.setdefault(listener, [])
        self._serve_in_turn()

    def show(self, news: Gestured, maker: Listener | None = None) -> None:
        for listener in self.listeners:
            if listener is not maker and self.is_current(listener) and listener.feed.watches(news):
                listener.push(news.frame)

    def update_presence(self) -> None:
        here = tuple(filter(None, (listener.attendee for listener in self.listeners)))
        if here != self.here:
            self.here = here
            self._tell_present(self)
        # A process that has missed two heartbeats has died.
        oldest = monotonic() - 2.5 * HEARTBEAT_SECONDS
        self.elsewhere = {process: said for process, said in self.elsewhere.items() if said[0] > oldest}
        attendees = sum((said[1] for said in self.elsewhere.values()), here)
        if attendees != self.attendees:
            self.attendees = attendees
            self.refresh(*self.listeners)


def _drop(listener: Listener, error: Exception) -> None:
    """One socket's trouble must not keep a frame from the others."""
    lost = isinstance(error, SeatLost | Campaign.DoesNotExist)
    # An outage is logged once a heartbeat, not once for each socket.
    if not lost and not isinstance(error, OperationalError):
        logger.error("A socket could not be served", exc_info=error)
    listener.hang_up(SEAT_LOST if lost else TRY_AGAIN)
