"""Fan-out: a room for each campaign that has a socket open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any

from channels.layers import get_channel_layer
from django.db import OperationalError
from django.dispatch import receiver

from tabletop.campaigns.models import Campaign
from tabletop.hosting.problems import reason
from tabletop.live import logins
from tabletop.live.news import Gestured, News, Present, Written
from tabletop.live.page_context import Attendee
from tabletop.live.peers import Peers
from tabletop.live.room import HEARTBEAT_SECONDS, TRY_AGAIN, Listener, Room
from tabletop.table import threads, write
from tabletop.table.snapshots import Credential, Update

logger = logging.getLogger(__name__)

Application = Callable[[Any, Any, Any], Awaitable[None]]


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._heartbeat: asyncio.Task[None] | None = None
        self._peers: Peers | None = None

    def serving(self, application: Application) -> Application:
        """The application, which first connects to the other processes, if there are to be any."""

        async def serve(scope: Any, receive: Any, send: Any) -> None:
            if self._peers is None and (layer := get_channel_layer()):
                self._loop, self._peers = asyncio.get_running_loop(), Peers(layer, self._hear)
            await application(scope, receive, send)

        return serve

    def join(self, listener: Listener) -> Room:
        """Subscribes first and reads second, so that nothing falls between the two."""
        if self._heartbeat is None:
            self._loop, self._heartbeat = asyncio.get_running_loop(), asyncio.create_task(self._beat())
        campaign = listener.feed.credential.campaign
        if self._peers and campaign not in self.rooms:
            # Joining the group takes a moment, in which another process may write.
            self._peers.join(campaign, then=lambda: self._compare([campaign]))
        room = self.rooms.setdefault(campaign, Room(campaign, self._tell_present))
        room.listeners.append(listener)
        room.send_back(listener)
        room.update_presence()
        return room

    def leave(self, listener: Listener) -> None:
        campaign = listener.feed.credential.campaign
        if (room := self.rooms.get(campaign)) and listener in room.listeners:
            room.listeners.remove(listener)
            room.update_presence()
            if not room.listeners:
                del self.rooms[campaign]
                if self._peers:
                    self._peers.leave(campaign)
        if self._heartbeat and not self.rooms:
            self._heartbeat.cancel()
            self._heartbeat = None

    def count(self, credential: Credential) -> int:
        """The sockets and polling pages that a seat has open in this process."""
        room = self.rooms.get(credential.campaign)
        listeners = room.listeners if room else ()
        return sum(listener.feed.credential.seat == credential.seat for listener in listeners)

    def attendees(self, campaign: str) -> tuple[Attendee, ...]:
        room = self.rooms.get(campaign)
        return room.attendees if room else ()

    def publish(self, update: Update) -> None:
        """May be called from any thread."""
        if self._loop and (self._peers or update.snapshot.campaign in self.rooms):
            self._loop.call_soon_threadsafe(self._deliver, update)

    def _deliver(self, update: Update) -> None:
        snapshot = update.snapshot
        self._tell(Written(snapshot.campaign, snapshot.epoch, snapshot.seq))
        if room := self.rooms.get(snapshot.campaign):
            room.deliver(update)

    def show(self, room: Room, news: Gestured, maker: Listener) -> None:
        room.show(news, maker)
        self._tell(news)

    def _tell_present(self, room: Room) -> None:
        self._tell(Present(room.campaign, room.here))

    def _tell(self, news: News) -> None:
        if self._peers:
            self._peers.tell(news)

    def _hear(self, process: str, news: News) -> None:
        if (room := self.rooms.get(news.campaign)) is None:
            return
        if isinstance(news, Gestured):
            room.show(news)
        elif isinstance(news, Written):
            room.check(news.epoch, news.seq)
        else:
            if process not in room.elsewhere:
                self._tell_present(room)
            room.elsewhere[process] = (monotonic(), news.attendees)
            room.update_presence()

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
        await self._compare(list(self.rooms))
        for room in tuple(self.rooms.values()):
            if self._peers:
                # Redis may have been down when the room opened.
                self._peers.join(room.campaign)
            room.update_presence()
            self._tell_present(room)
        await self._check_logins()

    async def _compare(self, campaigns: list[str]) -> None:
        """Have those rooms read whatever the database has that they have not."""
        rows = Campaign.objects.filter(pk__in=campaigns).values_list("pk", "epoch", "seq")
        latest = await threads.reading(lambda: {id: (epoch, seq) for id, epoch, seq in rows})
        for room in filter(None, map(self.rooms.get, campaigns)):
            # A deleted campaign has no epoch, which sends its listeners to find that out.
            room.check(*latest.get(room.campaign, ("", 0)))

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
