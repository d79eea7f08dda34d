"""News between server processes, with a channel layer group for each table. The database is the record."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter

from tabletop.keys import new_key
from tabletop.live.news import News

logger = logging.getLogger(__name__)

MOST_UNSENT = 10_000
_NEWS: TypeAdapter[News] = TypeAdapter(News)


class Peers:
    """Its calls only join a queue, so a slow Redis holds up no command. The heartbeat heals what is lost."""

    def __init__(self, layer: Any, hear: Callable[[str, News], None]) -> None:
        self._layer = layer
        self._process = new_key()
        self._channel = f"process.{self._process}"
        self._calls: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue(MOST_UNSENT)
        # They outlive the request that starts them, so they must not inherit its thread.
        self._tasks = [
            asyncio.create_task(job, context=Context()) for job in (self._listen(hear), self._call())
        ]

    def join(self, campaign: str, then: Callable[[], Awaitable[None]] | None = None) -> None:
        self._queue(lambda: self._layer.group_add(campaign, self._channel))
        if then:
            self._queue(then)

    def leave(self, campaign: str) -> None:
        self._queue(lambda: self._layer.group_discard(campaign, self._channel))

    def tell(self, news: News) -> None:
        self._queue(lambda: self._layer.group_send(news.campaign, {"from": self._process, **asdict(news)}))

    def _queue(self, call: Callable[[], Awaitable[None]]) -> None:
        with suppress(asyncio.QueueFull):
            self._calls.put_nowait(call)

    async def _call(self) -> None:
        failing = False
        while True:
            call = await self._calls.get()
            try:
                await call()
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Other processes' news is slower until this passes: %s", error)
                failing = True

    async def _listen(self, hear: Callable[[str, News], None]) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                if message["from"] != self._process:
                    hear(message["from"], _NEWS.validate_python(message))
            except Exception as error:
                logger.warning("Another process's news could not be read: %s", error)
