"""Writing a campaign as an archive, a little at a time."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.utils import timezone

from tabletop.archives import format, pictures
from tabletop.campaigns.models import Seat
from tabletop.sheets.models import Character
from tabletop.table import snapshots
from tabletop.table.models import Command, Event, Record, Revision
from tabletop.table.snapshots import Snapshot

COMMANDS_AT_A_TIME = 100
CHUNK_BYTES = 64 * 1024

Line = dict[str, Any]


class _Outbox:
    """Takes what the zip writes. It cannot seek, so the zip never goes back over what has been sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken

    def flush(self) -> None: ...

    def close(self) -> None: ...


async def stream(seat: Seat) -> AsyncIterator[bytes]:
    """On a thread of its own, since one transaction has to last from the first chunk to the last."""
    source, loop = chunks(seat), asyncio.get_running_loop()
    thread = ThreadPoolExecutor(1, thread_name_prefix="export")

    def finish() -> None:
        source.close()
        connection.close()

    try:
        while chunk := await loop.run_in_executor(thread, next, source, b""):
            yield chunk
    finally:
        thread.submit(finish)
        thread.shutdown(wait=False)


def chunks(seat: Seat) -> Generator[bytes, None, None]:
    """The campaign as it stood at one moment, whatever is played meanwhile."""
    outbox = _Outbox()
    with snapshots.reading(seat.campaign_id) as snapshot, ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for name, pieces in _files(snapshot, seat):
            with archive.open(name, "w") as file:
                for piece in pieces:
                    file.write(piece)
                    if len(outbox.waiting) >= CHUNK_BYTES:
                        yield outbox.take()
    yield outbox.take()


def _files(snapshot: Snapshot, seat: Seat) -> Iterator[tuple[str, Iterable[bytes]]]:
    campaign, images = snapshot.campaign, pictures.files(snapshot.campaign)
    manifest = format.Manifest(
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
            pictures=len(images),
        ),
    )
    yield format.MANIFEST, [manifest.model_dump_json(indent=2).encode()]
    yield format.SEATS, map(_encoded, _seats(campaign))
    yield format.DOCUMENTS, map(_encoded, _documents(campaign))
    yield format.LOG, map(_encoded, _log(campaign))
    for image in images:
        yield format.PICTURES + image.name, [image.read_bytes()]


def _encoded(line: Line) -> bytes:
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _seats(campaign: str) -> Iterator[Line]:
    for seat in Seat.objects.filter(campaign_id=campaign).select_related("lent_to"):
        yield {
            "key": seat.key,
            "name": seat.name,
            "role": seat.role,
            "colour": seat.colour,
            "removed": seat.removed,
            "away": seat.away,
            "lent_to": seat.lent_to.key if seat.lent_to else None,
        }


def _documents(campaign: str) -> Iterator[Line]:
    for model in (Record, Character):
        rows = model.objects.filter(campaign_id=campaign).order_by("key").values_list("kind", "data")
        for kind, data in rows.iterator(chunk_size=20):
            yield {"kind": kind, "data": data}


def _log(campaign: str) -> Iterator[Line]:
    commands, after = Command.objects.filter(campaign_id=campaign).order_by("seq"), 0
    while batch := list(commands.filter(seq__gt=after)[:COMMANDS_AT_A_TIME]):
        events, changes = defaultdict[int, list[Line]](list), defaultdict[int, list[Line]](list)
        for event in Event.objects.filter(command__in=batch).order_by("seq"):
            events[event.command_id].append(_event(event))
        for revision in Revision.objects.filter(command__in=batch).order_by("id"):
            changes[revision.command_id] += revision.changes
        for command in batch:
            yield {**_command(command), "events": events[command.pk], "changes": changes[command.pk]}
        after = batch[-1].seq


def _command(command: Command) -> Line:
    return {
        "seq": command.seq,
        "time": command.created.isoformat(),
        "seat": command.seat,
        "order": command.order,
        "core": command.core,
        "faces": command.faces,
        "typed": command.typed,
        "is_roll": command.is_roll,
        "undoable": command.undoable,
        "typing": command.typing,
        "caption": command.caption,
        "sentence": command.sentence,
        "undone_by": command.undone_by,
        "revealed_by": command.revealed_by,
    }


def _event(event: Event) -> Line:
    return {
        "kind": event.kind,
        "card": event.card,
        "look": event.look,
        "seat": event.seat,
        "typed": event.typed,
        "audience": {"everyone": event.for_everyone, "gms": event.for_gms, "seats": event.for_seats.split()},
        "data": event.data,
    }
