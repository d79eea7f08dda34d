"""Fan-out: a room for each campaign that has a socket open."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.db import OperationalError
from django.dispatch import receiver

from tabletop.campaigns.models import Campaign
from tabletop.hosting.problems import reason
from tabletop.live import logins
from tabletop.live.news import Gestured, News, Written
from tabletop.live.page_context import Attendee
from tabletop.live.room import HEARTBEAT_SECONDS, TRY_AGAIN, Listener, Room
from tabletop.table import threads, write
from tabletop.table.snapshots import Ticket, Update

if TYPE_CHECKING:
    from tabletop.live.relay import Relay


logger = logging.getLogger(__name__)

T = TypeVar("T")


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._heartbeat: asyncio.Task[None] | None = None
        self._relay: Relay | None = None
        if settings.TABLETOP_REDIS_URL:
            from tabletop.live import relay  # It needs an extra, which a laptop does without.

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

    def count(self, ticket: Ticket) -> int:
        """The sockets and polling pages that a seat has open in this process."""
        room = self.rooms.get(ticket.campaign)
        return sum(listener.feed.ticket.seat == ticket.seat for listener in room.listeners) if room else 0

    def attendees(self, campaign: str) -> tuple[Attendee, ...]:
        room = self.rooms.get(campaign)
        return room.attendees if room else ()

    def publish(self, update: Update) -> None:
        """May be called from any thread."""
        snapshot = update.snapshot
        self._in_room(snapshot.campaign, Room.deliver, update)
        if self._relay:
            self._relay.tell_written(snapshot.campaign, snapshot.epoch, snapshot.seq)

    def show(self, room: Room, news: Gestured, maker: Listener) -> None:
        room.show(news, maker)
        if self._relay:
            self._relay.tell_gestured(news)

    def _tell_present(self, room: Room) -> None:
        if self._relay:
            self._relay.tell_present(room.campaign, room.here)

    def _in_room(self, campaign: str, act: Callable[[Room, T], None], news: T) -> None:
        if (heartbeat := self._heartbeat) and (room := self.rooms.get(campaign)):
            heartbeat.get_loop().call_soon_threadsafe(act, room, news)

    def _hear(self, room: Room, news: News) -> None:
        if isinstance(news, Gestured):
            room.show(news)
            return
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
