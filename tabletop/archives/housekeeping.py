"""Clearing away campaigns that were deleted long enough ago, unfinished imports and unwanted pictures."""

import logging
import time
from datetime import datetime, timedelta
from functools import partial
from threading import Thread
from typing import Any

from django.db import OperationalError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from tabletop.accounts import expiry
from tabletop.archives.models import Import
from tabletop.campaigns.models import DELETED_IS_KEPT, Campaign
from tabletop.pictures import storage
from tabletop.sheets.models import Character
from tabletop.table.models import Command, IndexEntry, Record
from tabletop.table.threads import write
from tabletop.uploads import erasing, pieces

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 60
GIVEN_UP_AFTER = timedelta(minutes=5)
# The rows that are erased in one transaction.
BATCH = 50
FORGOTTEN_AFTER = timedelta(days=1)
# A server that finds a deleted campaign this long overdue has not seen the time pass. Its clock may be wrong.
SUSPECT_AFTER = timedelta(days=30)
REPRIEVE = timedelta(days=7)
INTERRUPTED = "The import was interrupted, and nothing was kept. Choose the file again."

# The last event of each campaign when its pictures were last looked over.
_looked_over: dict[str, int] = {}


def start() -> None:
    Thread(target=_keep_sweeping, name="housekeeping", daemon=True).start()


def _keep_sweeping() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        try_to_sweep()


def try_to_sweep() -> None:
    try:
        sweep()
    except OperationalError as error:
        logger.warning("Clearing away waits until the database is back: %s", error)
    except Exception:
        logger.exception("What is no longer wanted could not be cleared away")
    finally:
        connection.close()


def sweep() -> None:
    """Whatever a crash leaves of one sweep, the next finishes."""
    now = timezone.now()
    _allow_for_the_clock(now)
    under_way = Import.objects.filter(stage__in=Import.UNDER_WAY)
    silent = under_way.exclude(touched__range=(now - GIVEN_UP_AFTER, now + GIVEN_UP_AFTER))
    if silent.exists():
        write(lambda: silent.update(stage=Import.Stage.FAILED, problem=INTERRUPTED))
    for job in Import.objects.exclude(stage__in=Import.UNDER_WAY):
        job.file.unlink(missing_ok=True)
        if job.touched < now - FORGOTTEN_AFTER:
            write(job.delete)
    abandoned = Q(deleted=None) & ~Q(pk__in=under_way.exclude(campaign=None).values("campaign"))
    due = Campaign.open_or_not.filter(abandoned | Q(deleted__lte=now - DELETED_IS_KEPT), is_open=False)
    for campaign_id in due.values_list("pk", flat=True):
        purge(campaign_id)
    expiry.sweep(write)
    pieces.sweep()
    _erase_pictures()


def _allow_for_the_clock(now: datetime) -> None:
    """Erasing cannot be taken back, so no jump of the clock may bring it about."""
    overdue = Campaign.open_or_not.filter(deleted__lt=now - DELETED_IS_KEPT - SUSPECT_AFTER)
    if overdue.exists():
        write(lambda: overdue.update(deleted=now - DELETED_IS_KEPT + REPRIEVE))
    postdated = Campaign.open_or_not.filter(deleted__gt=now + REPRIEVE)
    if postdated.exists():
        write(lambda: postdated.update(deleted=now))


def _erase_pictures() -> None:
    for campaign_id, seq in Campaign.objects.values_list("pk", "seq"):
        if _looked_over.get(campaign_id) != seq and storage.folder(campaign_id).is_dir():
            # Noted first, so that one campaign that fails cannot keep the others from their turn.
            _looked_over[campaign_id] = seq
            erasing.erase_unwanted(campaign_id)


def purge(campaign_id: str) -> None:
    """The campaign's own row goes last, so that a purge which is cut short is found again."""
    closed = Campaign.open_or_not.filter(pk=campaign_id, is_open=False)
    if not closed.exists():
        return
    storage.remove_all(campaign_id)
    for model in (Command, Character, Record, IndexEntry):
        while write(partial(_delete_some, model.objects.filter(campaign_id=campaign_id))):
            pass
    write(closed.delete)


def _delete_some(rows: QuerySet[Any]) -> int:
    some = list(rows.values_list("pk", flat=True)[:BATCH])
    deleted: int = rows.model.objects.filter(pk__in=some).only("pk").delete()[0]
    return deleted
