"""The limit on commands from one seat."""

from threading import Lock
from time import monotonic

from django.conf import settings

from rules.refusal import Refusal

BURST_SECONDS = 3
_MOST_REMEMBERED = 20_000

# For each seat, when its allowance will be whole again.
_rested_at: dict[tuple[str, str], float] = {}
_lock = Lock()


def check(campaign_id: str, seat: str) -> None:
    rate = settings.TABLETOP_RATE_LIMIT
    if not rate:
        return
    with _lock:
        now = monotonic()
        owed = max(0.0, _rested_at.get((campaign_id, seat), now) - now) + 1 / rate
        if owed > max(BURST_SECONDS, 1 / rate) + 1e-6:
            raise Refusal("too_fast", f"Slow down: the limit is {rate:g} commands a second.")
        if len(_rested_at) > _MOST_REMEMBERED:
            for rested in [key for key, time in _rested_at.items() if time < now]:
                del _rested_at[rested]
        _rested_at[campaign_id, seat] = now + owed
