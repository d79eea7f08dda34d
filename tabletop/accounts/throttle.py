"""Limits on how often people without an account may try something."""

from dataclasses import dataclass

from django.core.cache import cache

from rules.refusal import Refusal


@dataclass(frozen=True)
class Throttle:
    name: str
    attempts: int
    minutes: int

    def count(self, subject: str) -> None:
        """Count one attempt, or refuse it. The period starts with the subject's first attempt."""
        key = f"throttle:{self.name}:{subject}"
        try:
            made = cache.incr(key)
        except ValueError:
            made = 1
            cache.set(key, made, self.minutes * 60)
        if made > self.attempts:
            raise Refusal("too_fast", f"Too many tries. Wait {self.minutes} minutes, then try again.")
