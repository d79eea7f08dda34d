"""Sending an archive as it is made, and keeping a note of how far it has come for the page to show."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from django.db import DatabaseError, connection

from rules.values.refusal import Refusal
from tabletop.archives import exporting
from tabletop.archives.models import Export
from tabletop.campaigns.models import Seat
from tabletop.table import threads

logger = logging.getLogger(__name__)

AT_ONCE_A_CAMPAIGN = 2
SECONDS_BETWEEN_REPORTS = 0.5
FAILED = "The export failed part way, so there is no archive. Try again, and tell the host if it fails again."
STOPPED = "The download stopped before the end, so there is no archive. Try again."

_under_way = Counter[str]()


def require_a_turn(seat: Seat) -> None:
    if _under_way[seat.campaign_id] >= AT_ONCE_A_CAMPAIGN:
        raise Refusal(
            "limit",
            f"This campaign is being exported {AT_ONCE_A_CAMPAIGN} times already. Wait for one to finish.",
        )


def note(seat: Seat, watcher: str, percent: int, problem: str = "") -> None:
    """Call on the thread that writes. The export goes on if this fails, as it must on a full disk."""
    if not watcher:
        return
    try:
        Export.objects.update_or_create(
            seat=seat, defaults={"watcher": watcher, "percent": percent, "problem": problem}
        )
    except DatabaseError:
        logger.warning("The progress of an export could not be stored")


async def stream(seat: Seat, watcher: str) -> AsyncIterator[bytes]:
    """On a thread of its own, since one transaction has to last through the whole log."""
    progress, loop = exporting.Progress(), asyncio.get_running_loop()
    source, thread = exporting.chunks(seat, progress), ThreadPoolExecutor(1, thread_name_prefix="export")
    percent, problem, reported = 0, STOPPED, 0.0

    def finish() -> None:
        source.close()
        connection.close()

    _under_way[seat.campaign_id] += 1
    try:
        while (chunk := await loop.run_in_executor(thread, next, source, None)) is not None:
            if chunk:
                yield chunk
            if watcher and monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
                await threads.writing(lambda: note(seat, watcher, progress.percent))
                reported = monotonic()
        percent, problem = 100, ""
    except Exception:
        problem = FAILED
        raise
    finally:
        _under_way[seat.campaign_id] -= 1
        thread.submit(finish)
        thread.shutdown(wait=False)
        await threads.writing(lambda: note(seat, watcher, percent, problem))
