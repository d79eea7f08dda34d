"""A page's socket carried by POSTs, for networks that let no websocket through.

The ordinary consumer runs behind each line, so frames, checks and presence are the socket's own.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tabletop.hosting.connections import MOST_UNSENT, TOO_SLOW
from tabletop.live.room import TRY_AGAIN
from tabletop.live.sockets import event_number, too_large

Consumer = Callable[[Any, Any, Any], Awaitable[None]]

MOST_MESSAGES = 10
MOST_LINES = 8
ANSWER_SECONDS = 6
IDLE_SECONDS = 15

# For each browser at each campaign, the line of each of its pages.
_lines: dict[tuple[str, str], dict[str, "Line"]] = {}


class Line:
    """One run of a consumer, whose frames wait here until the page asks for them."""

    def __init__(self, consumer: Consumer, scope: dict[str, Any], forget: Callable[[], None]) -> None:
        # The number on the page's next request, if it has had every answer. None while one is being answered.
        self.turn: int | None = None
        self.epoch: str | None = None
        self.closed_with: int | None = None
        self._forget = forget
        self._frames: list[dict[str, Any]] = []
        self._unsent = 0
        self._arrived = asyncio.Event()
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._inbox.put_nowait({"type": "websocket.connect"})
        self._expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        # It outlives this request, so it must not inherit the request's thread.
        self.running = asyncio.create_task(self._run(consumer, scope), context=Context())

    async def _run(self, consumer: Consumer, scope: dict[str, Any]) -> None:
        try:
            await consumer(scope, self._inbox.get, self._hear)
        finally:
            self.close()

    async def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.close":
            self.close(message.get("code") or TRY_AGAIN)
        elif message["type"] == "websocket.send" and self.closed_with is None:
            if self._unsent > MOST_UNSENT and self.epoch is not None:
                self.close(TOO_SLOW)
                return
            frame = json.loads(message["text"])
            if frame["type"] == "ready":
                self.epoch = frame["epoch"]
            self._frames.append(frame)
            self._unsent += len(message["text"])
            self._arrived.set()

    def send(self, message: bytes) -> None:
        self._inbox.put_nowait({"type": "websocket.receive", "bytes": message})

    async def wait_for(self, kind: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                while self.closed_with is None and all(frame["type"] != kind for frame in self._frames):
                    self._arrived.clear()
                    await self._arrived.wait()
                return
        # Or a page could queue messages faster than they are answered.
        self.close()

    def collect(self) -> dict[str, Any]:
        frames, self._frames, self._unsent = self._frames, [], 0
        self._expiry.cancel()
        if self.closed_with is None:
            self._expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        return {"frames": frames, "close": self.closed_with}

    def close(self, code: int = TRY_AGAIN) -> None:
        if self.closed_with is None:
            self.closed_with = code
            self._expiry.cancel()
            self._inbox.put_nowait({"type": "websocket.disconnect", "code": code})
            self._arrived.set()
            self._forget()


def polled(consumer: Consumer) -> Callable[..., Coroutine[Any, Any, HttpResponse]]:
    """A view that takes the socket's query, `line` and `turn`, and a message a line, ending with a ping."""

    @require_POST
    @never_cache
    async def poll(request: ASGIRequest, **route: str) -> HttpResponse:
        try:
            messages = request.body.splitlines()
        except RequestDataTooBig:
            return JsonResponse({"error": too_large().as_json()}, status=413)
        if len(messages) > MOST_MESSAGES:
            error = {"code": "too_large", "message": f"That is over the limit of {MOST_MESSAGES} messages."}
            return JsonResponse({"error": error}, status=413)
        line = _line_for(request, consumer, route)
        if line.epoch is None:
            await line.wait_for("ready")
        if messages and line.epoch != request.GET.get("epoch"):
            # A command is never sent into another epoch than the one it was meant for.
            line.close()
        if messages and line.closed_with is None:
            for message in messages:
                line.send(message)
            await line.wait_for("pong")
        line.turn = event_number(request.GET.get("turn")) + 1
        return JsonResponse(line.collect())

    return poll


def _line_for(request: ASGIRequest, consumer: Consumer, route: dict[str, str]) -> Line:
    """A page that missed an answer, or was last served by another process, starts again from its number."""
    browser = (request.path, request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
    name = request.GET.get("line", "")
    if line := _lines.get(browser, {}).get(name):
        if line.turn == event_number(request.GET.get("turn")):
            line.turn = None
            return line
        line.close()
    if len(others := _lines.get(browser, {})) >= MOST_LINES:
        next(iter(others.values())).close()

    def forget() -> None:
        del _lines[browser][name]
        if not _lines[browser]:
            del _lines[browser]

    scope = {**request.scope, "type": "websocket", "url_route": {"args": (), "kwargs": route}}
    line = _lines.setdefault(browser, {})[name] = Line(consumer, scope, forget)
    return line
