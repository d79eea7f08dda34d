"""News between server processes, through Redis. It only hastens: the database is the record."""

import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from queue import Full, Queue

from django.conf import settings
from redis import RedisError

from tabletop.hosting.scaling import fingerprint, redis_client
from tabletop.keys import new_key
from tabletop.live.news import Gestured, News, Present, Written
from tabletop.live.page_context import Attendee

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
MOST_UNSENT = 10_000


class Relay:
    """Has its own threads, so that a slow or absent Redis holds up no command."""

    def __init__(self, hear: Callable[[News], None]) -> None:
        self._hear = hear
        self._process = new_key()
        self._channel = f"tabletop:{fingerprint()}"
        self._redis = redis_client(settings.TABLETOP_REDIS_URL)
        self._unsent: Queue[str] = Queue(MOST_UNSENT)
        for work in (self._send, self._listen):
            threading.Thread(target=work, name="relay", daemon=True).start()

    def tell_written(self, campaign: str, epoch: str, seq: int) -> None:
        self._tell(campaign, written=[epoch, seq])

    def tell_present(self, campaign: str, attendees: tuple[Attendee, ...]) -> None:
        self._tell(campaign, present=list(map(astuple, attendees)))

    def tell_gestured(self, news: Gestured) -> None:
        self._tell(news.campaign, gestured=[news.frame, news.gms_only])

    def _tell(self, campaign: str, **news: object) -> None:
        # Whatever is lost here or below, the heartbeat makes good.
        with suppress(Full):
            self._unsent.put_nowait(json.dumps({"process": self._process, "campaign": campaign, **news}))

    def _send(self) -> None:
        while message := self._unsent.get():
            with suppress(RedisError):
                self._redis.publish(self._channel, message)

    def _listen(self) -> None:
        was_listening = False
        while True:
            try:
                with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    subscription.subscribe(self._channel)
                    was_listening = True
                    while True:
                        if message := subscription.get_message(timeout=5):
                            self._read(message["data"])
            except RedisError:
                if was_listening:
                    logger.warning("Redis is not answering. Until it does, other processes' news is slower.")
                was_listening = False
                time.sleep(RETRY_SECONDS)

    def _read(self, message: bytes) -> None:
        try:
            news = json.loads(message)
            if news["process"] == self._process:
                return
            if "written" in news:
                self._hear(Written(news["campaign"], *news["written"]))
            elif "gestured" in news:
                self._hear(Gestured(news["campaign"], *news["gestured"]))
            else:
                attendees = tuple(Attendee(*each) for each in news["present"])
                self._hear(Present(news["campaign"], news["process"], attendees))
        except (ValueError, KeyError, TypeError):
            logger.warning("Another process sent news that this version cannot read.")
