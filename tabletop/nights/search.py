"""Searching the log. The database compares only the text that the reader's own seat would be shown."""

from dataclasses import dataclass
from datetime import datetime

from rules.audience import Seat
from rules.events import Noted
from tabletop.nights import calendar
from tabletop.table import log
from tabletop.table.searchable import folded
from tabletop.table.snapshots import Snapshot

PAGE = 30
LONGEST = 100


@dataclass(frozen=True)
class Hit:
    sentence: str
    night: int
    time: datetime
    undone: bool


def find(snapshot: Snapshot, seat: Seat, text: str, before: int) -> tuple[list[Hit], int | None]:
    """Events before event `before` with every word, newest first, and the `before` of the next page."""
    words = set(folded(text[:LONGEST].replace("\0", " ")).split())
    if not words:
        return [], None
    column = "text_for_gms" if seat.is_gm else "text_for_others"
    rows = log.events(snapshot.campaign, seat).filter(seq__lt=before).exclude(kind=Noted.kind)
    for word in words:
        rows = rows.filter(**{f"{column}__contains": word})
    # The numbers first, so that the walk through the log joins no other table.
    numbers = list(rows.reverse().values_list("seq", flat=True)[: PAGE + 1])
    found = log.read(snapshot.game, log.events(snapshot.campaign).filter(seq__in=numbers[:PAGE]).reverse())
    nights = calendar.spans(snapshot)
    hits = [
        Hit(
            sentence=event.posted.event.seen_by(seat).sentence(),
            night=calendar.night_of(nights, event.seq),
            time=event.time,
            undone=event.undone_by is not None,
        )
        for event in found
    ]
    return hits, numbers[PAGE - 1] if len(numbers) > PAGE else None
