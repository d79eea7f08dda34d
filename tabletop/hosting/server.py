"""Daphne, run inside this process."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server
from django.db import connections
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.python.failure import Failure

from tabletop.hosting.connections import BoundedRequest, BoundedRequests, BoundedSocket
from tabletop.hosting.listening import cannot_listen
from tabletop.hosting.room import EVERY_ADDRESS, room

# Daphne's default of 50 turns phones away when every table reconnects after a restart.
BACKLOG = 2048
# Above the table's own limit, so that an oversized command can still be answered.
SOCKET_MESSAGE_BYTES = 1024 * 1024
SHUTDOWN_SECONDS = 3
# Daphne pings a socket that has been quiet for so long. A page's own pings come sooner.
QUIET_SECONDS = 25
# Each socket is an open file, and the usual allowance is 256 or 1,024.
OPEN_FILES = (65_536, 10_240)
# Python's own thresholds walk every open page's objects several times a minute, and all tables wait.
COLLECT_AFTER = (20_000, 20, 50)


class TabletopServer(Server):  # type: ignore[misc]  # Daphne has no types.
    listen_failure: OSError | None = None
    _port: Any = None

    def listen_success(self, port: Any) -> None:
        # Daphne makes its factories as it starts, and this is the first moment after that.
        port.factory = BoundedRequests(self)
        self.ws_factory.protocol = BoundedSocket
        self._port, self._loop = port, asyncio.get_event_loop()
        super().listen_success(port)

    def listen_on(self, address: str) -> None:
        """From any other thread. Connections stay open, except those to an address that is given up."""
        asyncio.run_coroutine_threadsafe(self._listen_on(address), self._loop).result()

    async def _listen_on(self, address: str) -> None:
        old, number = self._port, self._port.getHost().port
        await old.stopListening().asFuture(self._loop)
        try:
            self._port = old.reactor.listenTCP(number, old.factory, BACKLOG, address)
        except CannotListenError as error:
            self._port = old.reactor.listenTCP(number, old.factory, BACKLOG, old.interface)
            raise cannot_listen(address, number, error.socketError) from error
        for connection in list(self.connections):
            transport = getattr(connection, "transport", None)
            if transport and transport.connected and address not in (EVERY_ADDRESS, transport.getHost().host):
                transport.abortConnection()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if isinstance(protocol, BoundedRequest) and message.get("more_body"):
            await protocol.drained()

    def listen_error(self, failure: Failure) -> None:
        self.listen_failure = getattr(failure.value, "socketError", OSError())
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        # Daphne's own version gives up at the first connection that has no application yet.
        return Deferred.fromFuture(asyncio.ensure_future(self._cancel_applications()))

    async def _cancel_applications(self) -> None:
        tasks = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=SHUTDOWN_SECONDS)


def serve(address: str, port: int, when_ready: Callable[[], None], *, has_room_switch: bool) -> None:
    """Serves until Ctrl-C or SIGTERM."""
    interface = address.replace(":", r"\:")
    server = TabletopServer(
        get_default_application(),
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_max_message_size=SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
        request_buffer_size=64 * 1024,
        ping_interval=QUIET_SECONDS,
        server_name="tabletop",
        # From inside the loop, so that whoever is told can already stop the server cleanly.
        ready_callable=lambda: asyncio.get_event_loop().call_soon(when_ready),
    )
    if has_room_switch:
        room.listen_on = server.listen_on
    _allow_many_sockets()
    _settle()
    server.run()
    if server.listen_failure:
        raise cannot_listen(address, port, server.listen_failure)


def _allow_many_sockets() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        # macOS may refuse a number that its hard limit allows.
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def _settle() -> None:
    connections.close_all()
    # What is loaded by now lives for ever; left out of collections, it cannot lengthen their pauses.
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
    gc.enable()
