"""An import from its first piece to an open campaign, or to nothing at all."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.accounts.models import User
from tabletop.archives import limits, reading
from tabletop.archives.housekeeping import INTERRUPTED, purge
from tabletop.archives.loading import Loader
from tabletop.archives.models import Import
from tabletop.campaigns.models import Campaign, Seat
from tabletop.seating.founding import require_room_for_a_campaign
from tabletop.table.threads import write

logger = logging.getLogger(__name__)

PIECE_BYTES = 2 * 1024 * 1024
SECONDS_BETWEEN_REPORTS = 0.5
MOST_UNDER_WAY = 10
_NOT_STORED = "The server could not store this campaign, and nothing was imported. Tell the host."

# One is opened at a time, so that their memory does not add up. The rest wait in this queue.
_background = ThreadPoolExecutor(1, thread_name_prefix="imports")
_waiting: set[str] = set()


def begin(user: User, size: int) -> Import:
    return write(lambda: _begin(user, size))


def _begin(user: User, size: int) -> Import:
    if size < 1:
        raise Refusal("invalid", "That file is empty.")
    require_room_for_a_campaign(user)
    if user.imports.filter(stage=Import.Stage.OPENING).exists():
        raise Refusal("limit", "Your last archive is still being opened. Try again when it has finished.")
    if Import.objects.filter(stage__in=Import.UNDER_WAY).exclude(user=user).count() >= MOST_UNDER_WAY:
        raise Refusal("limit", f"This server takes {MOST_UNDER_WAY} imports at a time. Try again in a while.")
    # One import for each account, so that starting again and again cannot fill the disk.
    for earlier in user.imports.exclude(stage=Import.Stage.OPENING):
        earlier.file.unlink(missing_ok=True)
        earlier.delete()
    limits.require_disk(size)
    return Import.objects.create(user=user, size=size)


def receive(job: Import, offset: int, piece: bytes) -> None:
    """A piece may come twice, as when its answer was lost. The last one starts the opening."""
    if job.stage != Import.Stage.UPLOADING:
        return
    received = job.file.stat().st_size if job.file.exists() else 0
    end = offset + len(piece)
    if not 0 <= offset <= received or end > job.size or len(piece) > PIECE_BYTES:
        raise Refusal("invalid", "Part of the file did not arrive. Choose it again.")
    limits.require_disk(job.size - received)
    try:
        job.file.parent.mkdir(exist_ok=True)
        job.file.touch(mode=0o600)
        with job.file.open("r+b") as stream:
            stream.seek(offset)
            stream.write(piece)
    except OSError:
        logger.exception("An upload could not be stored")
        raise Refusal("unavailable", _NOT_STORED) from None
    stage = Import.Stage.OPENING if end == job.size else Import.Stage.UPLOADING
    uploading = Import.objects.filter(pk=job.pk, stage=Import.Stage.UPLOADING)
    if write(lambda: uploading.update(stage=stage, touched=timezone.now())) and end == job.size:
        _waiting.add(job.pk)
        _background.submit(_in_background, job)


def _in_background(job: Import) -> None:
    try:
        carry_out(job)
    except Exception:
        logger.exception("An import could not be cleared away")
    finally:
        connection.close()


def carry_out(job: Import) -> None:
    _waiting.discard(job.pk)
    campaign = Campaign(is_open=False)
    try:
        with reading.opened(job.file) as archive:
            _fill(job, campaign, archive)
        return
    except Refusal as refusal:
        problem = refusal.message
    except Exception:
        logger.exception("An archive could not be imported")
        problem = _NOT_STORED
    finally:
        job.file.unlink(missing_ok=True)
    purge(campaign.id)
    write(lambda: _opening(job).update(stage=Import.Stage.FAILED, problem=problem))


def _fill(job: Import, campaign: Campaign, archive: reading.Archive) -> None:
    manifest, reported = archive.manifest, time.monotonic()

    def create() -> None:
        campaign.name, campaign.game = manifest.campaign.name, manifest.campaign.game
        campaign.save(force_insert=True)
        _note(job, campaign=campaign)

    def report() -> None:
        _note(job, percent=archive.percent_read)
        Import.objects.filter(pk__in=tuple(_waiting)).update(touched=timezone.now())

    def progress() -> None:
        nonlocal reported
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            # Other imports and other tables use the same disk meanwhile.
            limits.require_disk(archive.disk_needed)
            write(report)
            reported = time.monotonic()

    def open_it() -> None:
        _note(job, stage=Import.Stage.DONE, percent=100)
        Seat.objects.filter(campaign=campaign, key=manifest.exported_by).update(user=job.user_id)
        Campaign.open_or_not.filter(pk=campaign.pk).update(is_open=True, seq=manifest.counts.events)

    limits.require_disk(archive.disk_needed)
    write(create)
    Loader(archive, GAMES[campaign.game], campaign.id, progress).load()
    write(open_it)


def _opening(job: Import) -> QuerySet[Import]:
    return Import.objects.filter(pk=job.pk, stage=Import.Stage.OPENING)


def _note(job: Import, **changes: object) -> None:
    """Housekeeping may have given the import up, and be purging its campaign."""
    if not _opening(job).update(touched=timezone.now(), **changes):
        raise Refusal("interrupted", INTERRUPTED)
