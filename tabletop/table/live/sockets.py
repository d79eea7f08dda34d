"""What the browser's socket and the API's have in common."""

import asyncio
import json
import logging
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404, QueryDict

from rules.refusal import Refusal
from tabletop.table import write
from tabletop.table.live import threads
from tabletop.table.live.feeds import Feed, Frame
from tabletop.table.live.hub import Room, hub
from tabletop.table.sitting import Attendee

logger = logging.getLogger(__name__)

LARGEST_MESSAGE = 256 * 1024


def parse(text: str | bytes) -> Any:
    """A message's JSON, or a refusal."""
    if len(text.encode(errors="replace") if isinstance(text, str) else text) > LARGEST_MESSAGE:
        raise Refusal("too_large", f"That is over the limit of {LARGEST_MESSAGE // 1024} KB for one message.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("malformed", "That is not valid JSON.") from None


def event_number(text: str | None) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else 0


class TableSocket(AsyncWebsocketConsumer):
    # Fan-out is the hub's job. A channel for every socket would cost more than it gives.
    channel_layer_alias = "none"

    feed: Feed
    room: Room | None = None

    def admit(self, campaign_id: str, query: QueryDict) -> Feed:
        """Find the seat, or raise Http404 or a refusal. Runs on a database thread."""
        raise NotImplementedError

    @property
    def attendee(self) -> Attendee | None:
        return None

    def header(self, name: bytes) -> str:
        return dict(self.scope["headers"]).get(name, b"").decode("latin-1")

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The usual dispatch first waits its turn on Django's one shared thread, to close old connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        query = QueryDict(self.scope["query_string"])
        try:
            self.feed = await threads.reading(lambda: self.admit(campaign_id, query))
        except (Http404, Refusal) as error:
            await self.turn_away(error)
            return
        await self.accept()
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
        self._outbox.put_nowait(json.dumps(frame, separators=(",", ":")))

    def hang_up(self, code: int) -> None:
        self._outbox.put_nowait(code)
        asyncio.get_running_loop().call_soon(hub.leave, self)

    async def _send_all(self) -> None:
        while isinstance(next_up := await self._outbox.get(), str):
            await self.send(next_up)
        await self.close(next_up)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        message = None
        try:
            message = parse(text_data or bytes_data or "")
            reply = await self.answer(message)
        except Refusal as refusal:
            reply = {"error": refusal.as_json()}
        except Exception:
            logger.exception("A command failed")
            reply = {
                "error": {
                    "code": "server_error",
                    "message": "The server failed at that. Nothing was changed.",
                }
            }
        if reply is not None:
            id = message.get("id") if isinstance(message, dict) else None
            self.push({"type": "reply", "id": id if isinstance(id, str) else None, **reply})

    async def answer(self, message: Any) -> Frame | None:
        if isinstance(message, dict) and message.get("type") == "ping":
            self.push({"type": "pong"})
            return None
        if isinstance(message, dict) and message.get("type") == "command":
            message = {key: value for key, value in message.items() if key != "type"}
        return self.acknowledge(await threads.writing(lambda: write.submit(self.feed.ticket, message)))

    def acknowledge(self, receipt: write.Receipt) -> Frame:
        return {}
