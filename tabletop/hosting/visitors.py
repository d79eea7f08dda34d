"""Who a request is from, and how much of the server one visitor may use at once."""

import asyncio
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

AT_ONCE = 4
# A request that takes longer is waiting for something, and others at its address should not wait too.
TURN_SECONDS = 0.5


def address_of(request: HttpRequest) -> str:
    """What a throttle counts by. Behind a proxy, `taking_turns` has made it the visitor's."""
    return str(request.META.get("REMOTE_ADDR", ""))


def visitor(peer: str, forwarded_for: str) -> str:
    """The nearest address that is not one of our proxies. Whatever stands before it could be made up."""
    address = _parsed(peer)
    if address is None:
        return peer
    hops = forwarded_for.split(",")
    while hops and _is_proxy(address) and (earlier := _parsed(hops.pop())):
        address = earlier
    if address.version == 6 and address.is_global:
        # One household has a whole /64 to choose from.
        address = ip_network((int(address), 64), strict=False).network_address
    return str(address)


def taking_turns(application: Application) -> Application:
    """Django gives every request a thread, so a flood would crowd out the thread that runs commands."""
    queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def middleware(scope: Message, receive: Receive, send: Send) -> None:
        peer, port = scope.get("client") or ("", 0)
        forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        address = visitor(peer, forwarded.decode("latin-1"))
        turn = _Turn(queues.setdefault(address, asyncio.Semaphore(AT_ONCE)))

        async def receive_in_turn() -> Message:
            message = await receive()
            # Only the end of a body waits, so that Django has put the rest on disk meanwhile.
            if message["type"] == "http.request" and not message.get("more_body"):
                await turn.begin()
            return message

        try:
            await application(scope | {"client": (address, port)}, receive_in_turn, send)
        finally:
            turn.end()

    return middleware


class _Turn:
    def __init__(self, queue: asyncio.Semaphore) -> None:
        self._queue = queue
        self._timer: asyncio.TimerHandle | None = None

    async def begin(self) -> None:
        await self._queue.acquire()
        self._timer = asyncio.get_running_loop().call_later(TURN_SECONDS, self.end)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._queue.release()


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TABLETOP_PROXIES)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
