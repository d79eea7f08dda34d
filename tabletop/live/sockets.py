"""What the browser's socket and the API's have in common."""

import asyncio
import json
import logging
import math
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import TooManyFieldsSent
from django.db import OperationalError
from django.http import Http404, QueryDict
from pydantic_core import to_json

from rules.values.refusal import Refusal
from tabletop.live.feeds import Feed, Frame
from tabletop.live.hub import hub
from tabletop.live.logins import Login
from tabletop.live.page_context import Attendee
from tabletop.live.patches import Patcher
from tabletop.live.room import TRY_AGAIN, Room
from tabletop.table import threads, write

logger = logging.getLogger(__name__)

LARGEST_MESSAGE = 256 * 1024
# Each is drawn for at every move. A campaign's shared screens count as one seat.
SOCKETS_A_SEAT = 32
TOO_MANY = 4029


def parse(text: str | bytes) -> Any:
    """A message's JSON, or a refusal."""
    if len(text.encode(errors="replace") if isinstance(text, str) else text) > LARGEST_MESSAGE:
        raise too_large()
    try:
        return json.loads(text, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError):
        raise Refusal("malformed", "That is not valid JSON.") from None


def too_large() -> Refusal:
    return Refusal("too_large", f"That is over the limit of {LARGEST_MESSAGE // 1024} KB for one message.")


def server_error() -> Refusal:
    return Refusal("server_error", "The server failed at that. Nothing was changed.")


def _finite(text: str) -> float:
    """Python reads NaN and 1e999, which are not JSON to a database."""
    if math.isfinite(number := float(text)):
        return number
    raise ValueError(text)


def _id_in(text: str | bytes) -> str | int | None:
    """What a reply must be addressed to, even if the message was refused unread."""
    try:
        id = json.loads(text)["id"]
    except (ValueError, RecursionError, KeyError, TypeError):
        return None
    return id if isinstance(id, str | int) else None


def parameters(query: bytes) -> QueryDict:
    try:
        return QueryDict(query)
    except TooManyFieldsSent:
        raise Refusal("malformed", "That has too many parameters.") from None


def event_number(text: str | None) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else 0


class TableSocket(AsyncWebsocketConsumer):
    """It has no channel of its own: fan-out is the hub's job."""

    feed: Feed
    login: Login | None = None
    room: Room | None = None

    def admit(self, address: str, query: QueryDict, /) -> Feed:
        """Find the seat at this address, or raise Http404 or a refusal. Runs on a database thread."""
        raise NotImplementedError

    @property
    def attendee(self) -> Attendee | None:
        return None

    def header(self, name: bytes) -> str:
        return dict(self.scope["headers"]).get(name, b"").decode("latin-1")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and waits for Django's one shared thread."""
        self.scope, self.base_send, self._send = scope, send, send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        (address,) = self.scope["url_route"]["kwargs"].values()
        try:
            query = parameters(self.scope["query_string"])
            self.feed = await threads.reading(lambda: self.admit(address, query))
        except (Http404, Refusal) as error:
            await self.turn_away(error)
            return
        except OperationalError:
            await self.accept()
            await self.close(TRY_AGAIN)
            return
        await self.accept()
        if hub.count(self.feed.credential) >= SOCKETS_A_SEAT:
            await self.close(TOO_MANY)
            return
        self._patcher = Patcher()
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self._sender = asyncio.create_task(self._send_all())
        self.room = hub.join(self)

    async def turn_away(self, error: Exception) -> None:
        await self.close()

    async def disconnect(self, code: int) -> None:
        if self.room:
            hub.leave(self)
            self._sender.cancel()

    def push(self, frame: Frame) -> None:
        if frame["type"] == "update":
            # Quicker, but it takes no broken text, which a reply may have to quote.
            self._outbox.put_nowait(to_json(self._patcher.shrunk(frame)).decode())
        else:
            self._outbox.put_nowait(json.dumps(frame, separators=(",", ":")))

    def hang_up(self, code: int) -> None:
        self._outbox.put_nowait(code)
        asyncio.get_running_loop().call_soon(hub.leave, self)

    async def _send_all(self) -> None:
        while isinstance(next_up := await self._outbox.get(), str):
            await self._send({"type": "websocket.send", "text": next_up})
        await self.close(next_up)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        text = text_data or bytes_data or ""
        try:
            reply = await self.answer(parse(text))
        except Refusal as refusal:
            reply = {"error": refusal.as_json()}
        except Exception:
            logger.exception("A command failed")
            reply = {"error": server_error().as_json()}
        if reply is not None:
            # A reply never overtakes the events that it is about.
            await self.room.caught_up(self)
            self.push({"type": "reply", "id": _id_in(text), **reply})

    async def answer(self, message: Any) -> Frame | None:
        if isinstance(message, dict) and message.get("type") == "ping":
            self.push({"type": "pong"})
            return None
        if isinstance(message, dict) and message.get("type") == "command":
            message = {key: value for key, value in message.items() if key != "type"}
        return self.acknowledge(await threads.writing(lambda: write.submit(self.feed.credential, message)))

    def acknowledge(self, receipt: write.Receipt) -> Frame:
        return {}
