"""Fan-out: a room for each campaign that has a socket open."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from django.conf import settings
from django.db import OperationalError
from django.dispatch import receiver

from tabletop.campaigns.models import Campaign
from tabletop.hosting.problems import reason
from tabletop.table import snapshots, write
from tabletop.table.live import logins, threads
from tabletop.table.live.feeds import LONGEST_GAP, Feed, Frame, SeatLost
from tabletop.table.live.news import Present, Written
from tabletop.table.sitting import Attendee
from tabletop.table.snapshots import Update

if TYPE_CHECKING:
    from tabletop.table.live.relay import Relay

logger = logging.getLogger(__name__)

T = TypeVar("T")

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

    def __init__(self, campaign: str, tell_present: Callable[["Room"], None]) -> None:
        self.campaign = campaign
        self._tell_present = tell_present
        self.listeners: list[Listener] = []
        self.attendees: tuple[Attendee, ...] = ()
        # Listeners that are reading from the database, and whether they must then read again.
        self._behind: dict[Listener, bool] = {}
        self._reading: dict[Listener, asyncio.Task[None]] = {}
        self._redrawing: asyncio.Task[None] | None = None
        # The one read of what other processes wrote, and whether more has been written since it began.
        self._following: asyncio.Task[None] | None = None
        self._follow_again = False
        # Who is connected to this process, and to each of the others when it last said.
        self.here: tuple[Attendee, ...] = ()
        self.elsewhere: dict[str, tuple[float, tuple[Attendee, ...]]] = {}

    def deliver(self, update: Update) -> None:
        """Everyone is waiting for the dice, so a roll's card goes out before the panels that it changes."""
        roll = any(event.posted.event.look == "roll" for event in update.events)
        if roll and not self._redrawing:
            self._redrawing = asyncio.create_task(self._redraw())
        for listener in tuple(self.listeners):
            feed, snapshot = listener.feed, update.snapshot
            missed = feed.epoch != snapshot.epoch or feed.seq < update.after
            if missed or feed.always_reads or listener in self._behind:
                self._heal(listener, snapshot.epoch, snapshot.seq)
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
        """Catch up with another process's write, or with a publish that never came."""
        for listener in self.listeners:
            if listener.feed.epoch != epoch or listener.feed.seq < seq:
                self._heal(listener, epoch, seq)

    def _heal(self, listener: Listener, epoch: str, seq: int) -> None:
        feed = listener.feed
        far = feed.epoch != epoch or seq - feed.seq > LONGEST_GAP
        if far or feed.always_reads or listener in self._behind:
            self.send_back(listener)
        elif self._following:
            self._follow_again = True
        else:
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        """One read serves every listener that is only a little behind."""
        self._follow_again = False
        try:
            if near := [listener for listener in self.listeners if listener not in self._behind]:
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
        # A read that is under way may have begun too early. The one after it cannot have.
        for _ in range(2):
            if self._following:
                await asyncio.shield(self._following)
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
    # An outage is logged once a heartbeat, not once for each socket.
    if not lost and not isinstance(error, OperationalError):
        logger.error("A socket could not be served", exc_info=error)
    listener.hang_up(SEAT_LOST if lost else TRY_AGAIN)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._heartbeat: asyncio.Task[None] | None = None
        self._relay: Relay | None = None
        if settings.TABLETOP_REDIS_URL:
            from tabletop.table.live import relay  # It needs an extra, which a laptop does without.

            self._relay = relay.Relay(lambda news: self._in_room(news.campaign, self._hear, news))

    def join(self, listener: Listener) -> Room:
        """Subscribes first and reads second, so that nothing falls between the two."""
        if self._heartbeat is None:
            self._heartbeat = asyncio.create_task(self._beat())
        campaign = listener.feed.ticket.campaign
        room = self.rooms.setdefault(campaign, Room(campaign, self._tell_present))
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
        snapshot = update.snapshot
        self._in_room(snapshot.campaign, Room.deliver, update)
        if self._relay:
            self._relay.tell_written(snapshot.campaign, snapshot.epoch, snapshot.seq)

    def _tell_present(self, room: Room) -> None:
        if self._relay:
            self._relay.tell_present(room.campaign, room.here)

    def _in_room(self, campaign: str, act: Callable[[Room, T], None], news: T) -> None:
        if (heartbeat := self._heartbeat) and (room := self.rooms.get(campaign)):
            heartbeat.get_loop().call_soon_threadsafe(act, room, news)

    def _hear(self, room: Room, news: Written | Present) -> None:
        if isinstance(news, Written):
            room.check(news.epoch, news.seq)
            return
        if news.process not in room.elsewhere:
            self._tell_present(room)
        room.elsewhere[news.process] = (monotonic(), news.attendees)
        room.call_the_roll()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self.check()
            except OperationalError as error:
                logger.warning("The database is not answering: %s", reason(error))
            except Exception:
                logger.exception("The heartbeat failed")

    async def check(self) -> None:
        rooms = dict(self.rooms)
        rows = Campaign.objects.filter(pk__in=list(rooms)).values_list("pk", "epoch", "seq")
        latest = await threads.reading(lambda: {id: (epoch, seq) for id, epoch, seq in rows})
        for campaign, room in rooms.items():
            # A deleted campaign has no epoch, which sends its listeners to find that out.
            room.check(*latest.get(campaign, ("", 0)))
            room.call_the_roll()
            self._tell_present(room)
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
