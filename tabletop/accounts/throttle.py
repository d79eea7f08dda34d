"""Limits on how often people without an account may try something."""

import time
from dataclasses import dataclass
from threading import Lock

from django.core.cache import cache

from rules.values.refusal import Refusal

_lock = Lock()


@dataclass(frozen=True)
class Throttle:
    name: str
    attempts: int
    minutes: int

    def count(self, subject: str) -> None:
        """Count one attempt, or refuse it. The period starts with the subject's first attempt."""
        key, now, seconds = f"throttle:{self.name}:{subject}", time.time(), self.minutes * 60
        with _lock:
            since, made = cache.get(key, (now, 0))
            # The clock may have been put back since.
            if not since <= now < since + seconds:
                since, made = now, 0
            made += 1
            cache.set(key, (since, made), seconds)
        if made > self.attempts:
            raise Refusal("too_fast", f"Too many tries. Wait {self.minutes} minutes, then try again.")
