"""The server's randomness: dice, ids and card draws."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from itertools import count
from random import SystemRandom

from django.conf import settings

from rules.dice.source import Dice, RandomDice, TypedDice
from tabletop.keys import new_key

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_LAST = 1023


def dice(typed: Sequence[int] | None) -> Dice:
    return RandomDice(SystemRandom()) if typed is None else TypedDice(typed)


def ids(seq: int) -> Callable[[], str]:
    """Ids that sort in the order they were made: the command's number, a counter, then chance."""
    counter = count()

    def new_id() -> str:
        place = next(counter)
        start = _spelled(seq << 10 | min(place, _LAST), 8)
        # Past the counter's last place, the count goes on where the chance would be.
        return start + (new_key()[:4] if place < _LAST else _spelled(place, 4))

    return new_id


def _spelled(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> shift & 31] for shift in range(5 * length - 5, -1, -5))


def chooser(campaign_id: str) -> Callable[[Sequence[str], str], str]:
    """Keyed by the server's secret, so a draw is uniform and unforeseeable, yet the same after an undo."""

    def choose(options: Sequence[str], occasion: str) -> str:
        def lot(option: str) -> bytes:
            message = f"draw:{campaign_id}:{occasion}:{option}".encode()
            return hmac.digest(settings.SECRET_KEY.encode(), message, hashlib.sha256)

        return min(options, key=lot)

    return choose
