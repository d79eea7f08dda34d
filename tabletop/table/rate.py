"""The limit on commands from one seat."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic, thread_time

from django.conf import settings

from rules.values.refusal import Refusal

BURST_SECONDS = 3
# Work beyond this much processor time is owed several times over, so that no seat keeps the server busy.
QUICK_SECONDS = 0.05
REST_PER_SECOND = 5
_MOST_REMEMBERED = 20_000

# For each seat, when its allowance will be whole again.
_rested_at: dict[tuple[str, str], float] = {}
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
                rested = max(monotonic(), _rested_at.get((campaign_id, seat), 0.0))
                _rested_at[campaign_id, seat] = rested + slow * REST_PER_SECOND


def check(campaign_id: str, seat: str) -> None:
    rate = settings.TABLETOP_RATE_LIMIT
    if not rate:
        return
    with _lock:
        now = monotonic()
        owed = max(0.0, _rested_at.get((campaign_id, seat), now) - now) + 1 / rate
        if owed > max(BURST_SECONDS, 1 / rate) + 1e-6:
            raise Refusal(
                "too_fast", f"Slow down: the limit is {rate:g} commands a second, or fewer large ones."
            )
        if len(_rested_at) > _MOST_REMEMBERED:
            for rested in [key for key, time in _rested_at.items() if time < now]:
                del _rested_at[rested]
        _rested_at[campaign_id, seat] = now + owed
