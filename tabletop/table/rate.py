"""The limits on how fast one seat may send."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from time import monotonic, thread_time

from cachetools import LRUCache
from django.conf import settings

from rules.values.refusal import Refusal

BURST_SECONDS = 3
# Work beyond this much processor time is owed several times over, so that no seat keeps the server busy.
QUICK_SECONDS = 0.05
REST_PER_SECOND = 5
_MOST_REMEMBERED = 20_000


@dataclass
class Allowance:
    """A token bucket, kept as the time at which it is full again."""

    full_at: float = 0.0

    def take(self, now: float, a_second: float, *, burst_seconds: float) -> bool:
        """Spend one use, unless too many have been spent."""
        owed = max(0.0, self.full_at - now) + 1 / a_second
        if owed > max(burst_seconds, 1 / a_second) + 1e-6:
            return False
        self.full_at = now + owed
        return True

    def delay(self, now: float, seconds: float) -> None:
        self.full_at = max(now, self.full_at) + seconds


# By campaign and seat. The longest idle are forgotten, by when they are full anyway.
_allowances: LRUCache[tuple[str, str], Allowance] = LRUCache(_MOST_REMEMBERED)
_lock = Lock()


@contextmanager
def charging(campaign_id: str, seat: str) -> Iterator[None]:
    """If the work inside is slow, it counts as further commands."""
    start = thread_time()
    try:
        yield
    finally:
        slow = thread_time() - start - QUICK_SECONDS
        if slow > 0 and settings.TABLETOP_RATE_LIMIT:
            with _lock:
                _allowances.setdefault((campaign_id, seat), Allowance()).delay(
                    monotonic(), slow * REST_PER_SECOND
                )


def check(campaign_id: str, seat: str) -> None:
    rate = settings.TABLETOP_RATE_LIMIT
    with _lock:
        allowance = _allowances.setdefault((campaign_id, seat), Allowance())
        if rate and not allowance.take(monotonic(), rate, burst_seconds=BURST_SECONDS):
            raise Refusal(
                "too_fast", f"Slow down: the limit is {rate:g} commands a second, or fewer large ones."
            )
