"""Fan-out within one process: a room for each campaign that has a socket open."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, Protocol

from django.dispatch import receiver

from tabletop.campaigns.models import Campaign
from tabletop.table import write
from tabletop.table.live import logins, threads
from tabletop.table.live.feeds import Feed, Frame, SeatLost
from tabletop.table.sitting import Attendee
from tabletop.table.snapshots import Update

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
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

    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.attendees: tuple[Attendee, ...] = ()
        # Listeners that are reading from the database, and whether they must then read again.
        self._behind: dict[Listener, bool] = {}
        self._reading: dict[Listener, asyncio.Task[None]] = {}
        self._redrawing: asyncio.Task[None] | None = None

    def deliver(self, update: Update) -> None:
        """Everyone is waiting for the dice, so a roll's card goes out before the panels that it changes."""
        roll = any(event.posted.event.look == "roll" for event in update.events)
        if roll and not self._redrawing:
            self._redrawing = asyncio.create_task(self._redraw())
        for listener in tuple(self.listeners):
            feed, snapshot = listener.feed, update.snapshot
            if listener in self._behind or feed.epoch != snapshot.epoch or feed.seq < update.after:
                self.send_back(listener)
            elif feed.seq < snapshot.seq:
                self._push(
                    listener, lambda feed: (feed.hurry if roll else feed.advance)(update, self.attendees)
                )

    async def _redraw(self) -> None:
        # Long enough for the event loop to write what is queued.
        await asyncio.sleep(0.001)
        self._redrawing = None
        for listener in tuple(self.listeners):
            self.refresh(listener)

    def check(self, epoch: str, seq: int) -> None:
        """Heal a publish that never came, as when another process wrote."""
        for listener in self.listeners:
            if listener not in self._behind and (listener.feed.epoch != epoch or listener.feed.seq < seq):
                self.send_back(listener)

    def send_back(self, listener: Listener) -> None:
        """Have a listener read from the database what it has missed."""
        if listener in self._behind:
            self._behind[listener] = True
            return
        self._behind[listener] = False
        self._reading[listener] = asyncio.create_task(self._catch_up(listener))

    async def caught_up(self, listener: Listener) -> None:
        for task in filter(None, (self._reading.get(listener), self._redrawing)):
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

    def refresh(self, listener: Listener) -> None:
        if listener not in self._behind:
            self._push(listener, lambda feed: feed.refresh(self.attendees))

    def call_the_roll(self) -> None:
        attendees = tuple(filter(None, (listener.attendee for listener in self.listeners)))
        if attendees != self.attendees:
            self.attendees = attendees
            for listener in tuple(self.listeners):
                self.refresh(listener)

    def _push(self, listener: Listener, frames: Callable[[Feed], list[Frame]]) -> None:
        try:
            for frame in frames(listener.feed):
                listener.push(frame)
        except Exception as error:
            _drop(listener, error)


def _drop(listener: Listener, error: Exception) -> None:
    """One socket's trouble must not keep a frame from the others."""
    lost = isinstance(error, SeatLost | Campaign.DoesNotExist)
    if not lost:
        logger.error("A socket could not be served", exc_info=error)
    listener.hang_up(SEAT_LOST if lost else TRY_AGAIN)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._heartbeat: asyncio.Task[None] | None = None

    def join(self, listener: Listener) -> Room:
        """Subscribes first and reads second, so that nothing falls between the two."""
        if self._heartbeat is None:
            self._heartbeat = asyncio.create_task(self._beat())
        room = self.rooms.setdefault(listener.feed.ticket.campaign, Room())
        room.listeners.append(listener)
        room.send_back(listener)
        room.call_the_roll()
        return room

    def leave(self, listener: Listener) -> None:
        campaign = listener.feed.ticket.campaign
        if (room := self.rooms.get(campaign)) and listener in room.listeners:
            room.listeners.remove(listener)
            room.call_the_roll()
            if not room.listeners:
                del self.rooms[campaign]
        if self._heartbeat and not self.rooms:
            self._heartbeat.cancel()
            self._heartbeat = None

    def attendees(self, campaign: str) -> tuple[Attendee, ...]:
        room = self.rooms.get(campaign)
        return room.attendees if room else ()

    def publish(self, update: Update) -> None:
        """May be called from any thread."""
        if (heartbeat := self._heartbeat) and (room := self.rooms.get(update.snapshot.campaign)):
            heartbeat.get_loop().call_soon_threadsafe(room.deliver, update)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self.check()
            except Exception:
                logger.exception("The heartbeat could not read the database")

    async def check(self) -> None:
        rooms = dict(self.rooms)
        rows = Campaign.objects.filter(pk__in=list(rooms)).values_list("pk", "epoch", "seq")
        latest = await threads.reading(lambda: {id: (epoch, seq) for id, epoch, seq in rows})
        for campaign, room in rooms.items():
            # A deleted campaign has no epoch, which sends its listeners to find that out.
            room.check(*latest.get(campaign, ("", 0)))
            room.call_the_roll()
        await self._check_logins()

    async def _check_logins(self) -> None:
        known = {each: each.login for room in self.rooms.values() for each in room.listeners if each.login}
        ended = await threads.reading(lambda: logins.ended(known.values()))
        for listener, login in known.items():
            if login in ended:
                # The browser may have a newer cookie, as after signing in, so it is asked to show it.
                listener.hang_up(TRY_AGAIN)


hub = Hub()


@receiver(write.committed)
def _publish(update: Update, **kwargs: Any) -> None:
    hub.publish(update)
