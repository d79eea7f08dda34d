"""Writing a campaign as an archive, a little at a time."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone

from rules.values.model import Value
from tabletop.archives import format, limits, pictures
from tabletop.campaigns.models import Seat
from tabletop.pictures.storage import Stored
from tabletop.sheets.models import Character
from tabletop.table import snapshots
from tabletop.table.models import Command, Event, Record, Revision
from tabletop.table.snapshots import Snapshot

COMMANDS_AT_A_TIME = 200
# Any one row may be large.
ROWS_AT_A_TIME = 10
CHUNK_BYTES = 64 * 1024
# A command's changes go on in another line once they are this long.
CHANGES_A_LINE = 256 * 1024
# For the progress bar: an event takes about as long as this much of a picture.
BYTES_LIKE_AN_EVENT = 10_000

Line = dict[str, Any]


class Outbox:
    """Takes what the zip writes. It cannot seek, so the zip never goes back over what has been sent."""

    def __init__(self) -> None:
        self.waiting, self.written = bytearray(), 0

    def write(self, data: bytes) -> int:
        self.waiting += data
        self.written += len(data)
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken

    def flush(self) -> None: ...

    def close(self) -> None: ...


@dataclass
class Progress:
    done: int = 0
    total: int = 1

    @property
    def percent(self) -> int:
        """100 is for an archive that is whole."""
        return min(99, 100 * self.done // self.total)


def chunks(seat: Seat, progress: Progress) -> Generator[bytes, None, None]:
    """The campaign as it stood at one moment, whatever is played meanwhile. Keep it on one thread."""
    outbox = Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        with snapshots.reading(seat.campaign_id) as snapshot:
            images = pictures.to_export(snapshot)
            progress.total += snapshot.seq * BYTES_LIKE_AN_EVENT + sum(image.size for image in images)
            manifest = _manifest(snapshot, seat)
            yield from _add(archive, outbox, format.SEATS, _seats(snapshot.campaign))
            yield from _add(archive, outbox, format.DOCUMENTS, _documents(snapshot.campaign))
            yield from _add(archive, outbox, format.LOG, _log(snapshot.campaign, progress))
        # Pictures are compressed already.
        archive.compresslevel = 0
        counts = manifest.counts
        for image, content in _contents(images):
            yield from _add(archive, outbox, format.PICTURES + image.path.name, _split(content))
            counts = counts.but(pictures=counts.pictures + 1)
            progress.done += image.size
        archive.writestr(format.MANIFEST, manifest.but(counts=counts).model_dump_json(indent=2))
        unpacked = sum(file.file_size for file in archive.infolist())
        if (lacking := limits.least_packed(unpacked) - outbox.written) > 0:
            yield from _add(
                archive, outbox, format.PADDING, [bytes(CHUNK_BYTES)] * (lacking // CHUNK_BYTES + 1)
            )
    yield outbox.take()


def _add(archive: ZipFile, outbox: Outbox, name: str, pieces: Iterable[bytes]) -> Iterator[bytes]:
    """What compresses well may give an empty chunk, which lets the caller see to other things."""
    unsent = 0
    # A file's length is not known beforehand, and these two may pass 2 GB.
    with archive.open(name, "w", force_zip64=name in (format.DOCUMENTS, format.LOG)) as file:
        for piece in pieces:
            unsent += file.write(piece)
            if unsent >= CHUNK_BYTES:
                unsent = 0
                yield outbox.take()
    yield outbox.take()


def _manifest(snapshot: Snapshot, seat: Seat) -> format.Manifest:
    campaign = snapshot.campaign
    return format.Manifest(
        format=format.FORMAT,
        version=format.VERSION,
        exported=timezone.now(),
        exported_by=seat.key,
        campaign=format.CampaignEntry(id=campaign, name=snapshot.name, game=snapshot.game.slug),
        counts=format.Counts(
            seats=Seat.objects.filter(campaign_id=campaign).count(),
            documents=sum(
                model.objects.filter(campaign_id=campaign).count() for model in (Character, Record)
            ),
            events=snapshot.seq,
            pictures=0,
        ),
    )


def _contents(images: Iterable[Stored]) -> Iterator[tuple[Stored, bytes]]:
    for image in images:
        # It may have been replaced and erased since the export began.
        with suppress(FileNotFoundError):
            yield image, image.path.read_bytes()


def _split(content: bytes) -> Iterator[bytes]:
    step = 16 * CHUNK_BYTES
    return (content[start : start + step] for start in range(0, len(content), step))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _seats(campaign: str) -> Iterator[bytes]:
    for seat in Seat.objects.filter(campaign_id=campaign).select_related("lent_to"):
        line = _fields(format.SeatLine, seat, lent_to=seat.lent_to.key if seat.lent_to else None)
        yield _json(line) + b"\n"


def _documents(campaign: str) -> Iterator[bytes]:
    for model in (Record, Character):
        rows = model.objects.filter(campaign_id=campaign).order_by("key").values_list("kind", "data")
        for kind, data in rows.iterator(ROWS_AT_A_TIME):
            yield _json({"kind": kind, "data": data}) + b"\n"


def _log(campaign: str, progress: Progress) -> Iterator[bytes]:
    commands, after = Command.objects.filter(campaign_id=campaign).order_by("seq"), 0
    while batch := list(commands.filter(seq__gt=after).values_list("pk", flat=True)[:COMMANDS_AT_A_TIME]):
        # Commands' primary keys are in the log's order, so the three are read side by side.
        events = Event.objects.filter(command__in=batch).order_by("command_id", "pk")
        revisions = Revision.objects.filter(command__in=batch).order_by("command_id", "pk")
        changed = set(revisions.values_list("command_id", flat=True))
        events_of = groupby(events.iterator(ROWS_AT_A_TIME), attrgetter("command_id"))
        revisions_of = groupby(revisions.iterator(ROWS_AT_A_TIME), attrgetter("command_id"))
        for command in Command.objects.filter(pk__in=batch).order_by("pk").iterator(ROWS_AT_A_TIME):
            made = sorted(next(events_of)[1], key=attrgetter("seq"))
            time, entries = command.created.isoformat(), list(map(_event, made))
            line = _fields(format.CommandLine, command, time=time, events=entries, changes=None)
            yield from _lines(line, next(revisions_of)[1] if command.pk in changed else ())
            progress.done += len(made) * BYTES_LIKE_AN_EVENT
            after = command.seq


def _lines(line: Line, revisions: Iterable[Revision]) -> Iterator[bytes]:
    """One document's changes are never parted."""
    changes, length = list[Line](), 0
    for revision in revisions:
        if length >= CHANGES_A_LINE:
            yield _json({**line, "changes": changes}) + b"\n"
            line, changes, length = {}, [], 0
        changes += revision.changes
        length += len(_json(revision.changes))
    yield _json({**line, "changes": changes}) + b"\n"


def _event(event: Event) -> Line:
    audience = {"everyone": event.for_everyone, "gms": event.for_gms, "seats": event.for_seats.split()}
    return _fields(format.EventEntry, event, audience=audience)


def _fields(shape: type[Value], row: object, **given: object) -> Line:
    """Each of the format's fields is the row's column of that name, unless it is given."""
    return {name: given[name] if name in given else getattr(row, name) for name in shape.model_fields}
