"""Searching the log. The database compares only the text that the reader's own seat would be shown."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef

from rules.common.requests import Gathered
from rules.core.events import Noted
from rules.values.audience import Seat
from rules.values.words import folded
from tabletop.screens.nights import spans
from tabletop.table import log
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
    seen = log.events(snapshot.campaign, seat)
    # A request's card only repeats what each roll's own says.
    rows = seen.filter(seq__lt=before).exclude(kind__in=(Noted.kind, Gathered.kind))
    for word in words:
        rows = rows.filter(**{f"{column}__contains": word})
    if restating := [kind for kind, event in snapshot.game.events.items() if event.restates]:
        later = seen.filter(card=OuterRef("card"), kind__in=restating, command__undone_by=None)
        rows = rows.exclude(Exists(later.filter(command_id__gt=OuterRef("command_id")).order_by()))
    # The numbers first, so that the walk through the log joins no other table.
    numbers = list(rows.reverse().values_list("seq", flat=True)[: PAGE + 1])
    found = log.read(snapshot.game, log.events(snapshot.campaign).filter(seq__in=numbers[:PAGE]).reverse())
    nights = spans.spans(snapshot, seat)
    hits = [
        Hit(
            sentence=event.posted.event.seen_by(seat).sentence(),
            night=spans.night_of(nights, event.seq),
            time=event.time,
            undone=event.undone_by is not None,
        )
        for event in found
    ]
    return hits, numbers[PAGE - 1] if len(numbers) > PAGE else None
