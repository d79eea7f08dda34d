"""The whole log as a stream, read a batch at a time."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence

from asgiref.sync import sync_to_async

from rules.values.audience import Seat
from tabletop.screens.nights.formats import Format
from tabletop.screens.nights.reading import entries
from tabletop.screens.nights.spans import Span, night_of
from tabletop.table import log
from tabletop.table.snapshots import Snapshot

# Cards to a batch: a few milliseconds of work.
BATCH = 50
_GZIP = 16 + zlib.MAX_WBITS


def pieces(snapshot: Snapshot, seat: Seat, nights: Sequence[Span], format: Format) -> Iterator[str]:
    """Up to the snapshot's last event. No cursor or transaction stays open between pieces."""
    yield format.opening(snapshot.name)
    starts = log.events(snapshot.campaign, seat).filter(seq__lte=snapshot.seq).exclude(look="")
    after = night = 0
    while batch := list(starts.filter(seq__gt=after).values_list("seq", "card")[:BATCH]):
        lines = []
        for entry in entries(snapshot.game, snapshot.campaign, seat, batch):
            if night != (night := night_of(nights, entry.seq)):
                lines.append(format.heading(night))
            lines.append(format.line(night, entry))
        yield "".join(lines)
        after = batch[-1][0]


async def paced(pieces: Iterator[str] | Iterator[bytes]) -> AsyncIterator[bytes]:
    """Makes each piece on the request's thread, then rests as long: every table shares the interpreter."""

    def following() -> tuple[str | bytes | None, float]:
        start = time.thread_time()
        return next(pieces, None), time.thread_time() - start

    while True:
        piece, work = await sync_to_async(following)()
        if piece is None:
            return
        yield piece.encode() if isinstance(piece, str) else piece
        await asyncio.sleep(work)


async def gzipped(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """As one gzip member. The middleware makes one of each chunk, and a browser may stop at the first."""
    packer = zlib.compressobj(wbits=_GZIP)
    async for chunk in chunks:
        yield packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
