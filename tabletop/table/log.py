"""Reading the log: events with their addresses, and earlier commands."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from rules.common.chat import Said
from rules.core.commands import Order
from rules.core.events import Posted, drawn
from rules.core.game import Game
from rules.core.past import LOOKING_BACK, RECENT, Change, Past, PastCommand, Summary
from rules.ui.cards import Card
from rules.values.audience import Audience, Seat, shown_json
from tabletop.caching import MEGABYTE
from tabletop.table.models import Command, Event, Revision
from tabletop.table.revisions import RevisionReader

PAGE = 40
# One event can hold a thousand dice, so rows are fetched a few at a time, and a batch is bounded by size.
AT_A_TIME = 20
LARGEST_BATCH = MEGABYTE // 2


@dataclass(frozen=True, eq=False)
class Logged:
    """An event in the log, with what a reader needs to know of its command."""

    seq: int
    posted: Posted
    time: datetime
    command: int
    undoable: bool
    is_roll: bool
    undone_by: int | None = None
    revealed: bool = False
    # The command's caption, and how many events it made.
    caption: str = ""
    events: int = 1
    # What screens have drawn of the card that it starts, for the other seats that are sent this object.
    drawings: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def reaches(self, seat: Seat) -> bool:
        audience = self.posted.audience
        if seat.viewed_by and isinstance(self.posted.event, Said) and not audience.gms:
            return audience.includes(seat) and seat.viewed_by in audience.seats
        return audience.includes(seat)

    def as_json(self, seat: Seat) -> dict[str, Any]:
        event = self.posted.event.seen_by(seat)
        return {
            "seq": self.seq,
            "kind": event.kind,
            "text": event.sentence(),
            # Whether an event is guarded is the projection's business, and not part of what happened.
            "data": {name: value for name, value in shown_json(event).items() if name != "guarded"},
            "card": self.posted.card,
            "time": self.time.isoformat(),
            "typed": self.posted.typed,
        }


class Written(NamedTuple):
    """A new command, with the columns of its row. A model's instance is slow to make."""

    campaign_id: str
    seq: int
    last_seq: int
    seat: str
    created: datetime
    faces: list[int]
    typed: bool
    is_roll: bool
    undoable: bool
    caption: str
    sentence: str
    typing: bool
    undone_by: int | None = None
    revealed_by: int | None = None


Cards = Mapping[str, tuple[Logged, ...]]


def card_of(events: Sequence[Logged], seat: Seat) -> Card:
    """The card of events that reach this seat. It is drawn once for all who see the same of them."""
    if not events:
        return Card()
    seen = [event.posted.event.seen_by(seat) for event in events]
    cards = events[0].drawings.setdefault("cards", [])
    if (card := next((card for drawn_from, card in cards if drawn_from == seen), None)) is None:
        cards.append((seen, card := drawn(seen)))
    return card


def logged(command: Command | Written, seq: int, posted: Posted) -> Logged:
    revealed = command.revealed_by is not None
    return Logged(
        seq,
        posted,
        command.created,
        command.seq,
        command.undoable,
        command.is_roll,
        command.undone_by,
        revealed,
        command.caption,
        command.last_seq - command.seq + 1,
    )


def _logged(game: Game, row: Event) -> Logged:
    return logged(row.command, row.seq, _posted(game, row))


def _posted(game: Game, row: Event) -> Posted:
    audience = Audience(everyone=row.for_everyone, gms=row.for_gms, seats=tuple(row.for_seats.split()))
    return Posted(
        game.events[row.kind].model_validate(row.data),
        row.card,
        audience,
        row.seat,
        row.typed,
        bool(row.look),
    )


def read(game: Game, rows: QuerySet[Event], limit: int | None = None) -> list[Logged]:
    return [_logged(game, row) for row in _with_commands(rows)[:limit].iterator(AT_A_TIME)]


def read_some(game: Game, rows: QuerySet[Event], limit: int) -> tuple[list[Logged], bool]:
    """The first events, or fewer if they are large, and whether there are more."""
    found: list[Logged] = []
    size = 0
    for row in _with_commands(rows)[: limit + 1].iterator(AT_A_TIME):
        if len(found) == limit or size > LARGEST_BATCH:
            return found, True
        found.append(_logged(game, row))
        size += len(json.dumps(row.data))
    return found, False


def is_large(campaign_id: str, after: int) -> bool:
    """Whether the events after that number are too much to read at once."""
    size = events(campaign_id).filter(seq__gt=after).aggregate(size=Sum(Length(Cast("data", TextField()))))
    return bool((size["size"] or 0) > LARGEST_BATCH)


def _with_commands(rows: QuerySet[Event]) -> QuerySet[Event]:
    return rows.select_related("command").defer("command__order", "command__core", "command__faces")


def events(campaign_id: str, seat: Seat | None = None) -> QuerySet[Event]:
    """Oldest first. With a seat, only those addressed to it."""
    rows = Event.objects.filter(campaign_id=campaign_id).order_by("seq")
    if seat is None:
        return rows
    if seat.viewed_by:
        rows = rows.filter(~Q(kind=Said.kind) | Q(for_gms=True) | _naming(seat.viewed_by))
    addressed = Q(for_everyone=True) | _naming(seat.id)
    return rows.filter(addressed | Q(for_gms=True) if seat.is_gm else addressed)


def _naming(seat: str) -> Q:
    """Only a whole id counts: a part of one, or the empty id of someone with no seat, is in many rows."""
    if not seat:
        return Q(pk__in=())
    return (
        Q(for_seats=seat)
        | Q(for_seats__startswith=f"{seat} ")
        | Q(for_seats__endswith=f" {seat}")
        | Q(for_seats__contains=f" {seat} ")
    )


def grouped(entries: Iterable[Logged]) -> Cards:
    cards = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.seq):
        cards[entry.posted.card].append(entry)
    return {card: tuple(entries) for card, entries in cards.items()}


def cards(game: Game, campaign_id: str, keys: Iterable[str]) -> Cards:
    keys = set(keys)
    # Unordered, so that the database uses the index of cards and does not walk the log.
    return grouped(read(game, events(campaign_id).filter(card__in=keys).order_by())) if keys else {}


def page(
    game: Game, campaign_id: str, seat: Seat, before: int, look: str = "", size: int = PAGE
) -> tuple[Cards, int | None]:
    """The cards that start just before event `before`, and the `before` of the next page, if any."""
    starts = events(campaign_id, seat).filter(seq__lt=before).order_by("-seq")
    starts = starts.filter(look=look) if look else starts.exclude(look="")
    rows = list(starts.values_list("seq", "card")[: size + 1])
    older = rows[size - 1][0] if len(rows) > size else None
    return cards(game, campaign_id, (card for _, card in rows[:size])), older


def summary(command: Command | Written, undoer: str = "") -> Summary:
    return Summary(
        command.seq,
        command.seat,
        command.caption,
        command.sentence,
        diceless=not command.faces,
        undone=command.undone_by is not None,
        undone_by=command.undone_by or 0,
        undoer=undoer,
    )


def recent(campaign_id: str) -> tuple[Summary, ...]:
    commands = Command.objects.filter(campaign_id=campaign_id).defer("order", "core")
    latest = list(commands.filter(undoable=True, typing=False).order_by("-seq")[:RECENT])
    undos = [command.undone_by for command in latest if command.undone_by]
    undoers = dict(commands.filter(seq__in=undos).values_list("seq", "seat"))
    return tuple(summary(command, undoers.get(command.undone_by or 0, "")) for command in reversed(latest))


def recall(game: Game, campaign_id: str, seq: int | None, recent: tuple[Summary, ...]) -> Past:
    """The command that made event `seq`, and the later ones that might stand in the way of undoing it."""
    command = (
        Command.objects.filter(events__campaign_id=campaign_id, events__seq=seq).first() if seq else None
    )
    if command is None:
        return Past(recent)
    changed = Revision.objects.filter(campaign_id=campaign_id, command_id__gt=command.pk).values("command_id")
    later = Command.objects.filter(pk__in=changed, undone_by=None).exclude(order__move__in=LOOKING_BACK)
    recalled, *others = _in_full(game, [command, *later.order_by("seq")[:RECENT]])
    undone = Command.objects.filter(campaign_id=campaign_id, undone_by=command.seq).filter(undone_by__gt=0)
    taken_back = _in_full(game, list(undone.order_by("seq"))) if recalled.core.move == "undo" else []
    return Past(recent, recalled, tuple(others), tuple(taken_back))


def _in_full(game: Game, commands: list[Command]) -> list[PastCommand]:
    posted, changes = defaultdict[int, list[Posted]](list), defaultdict[int, list[Change]](list)
    for row in Event.objects.filter(command__in=commands).order_by("seq"):
        posted[row.command_id].append(_posted(game, row))
    reader = RevisionReader()
    for revision in Revision.objects.filter(command__in=commands).order_by("-id"):
        changes[revision.command_id][:0] = reader.changes(revision)
    return [
        PastCommand(
            seq=command.seq,
            seat=command.seat,
            order=Order.model_validate(command.order),
            core=Order.model_validate(command.core or command.order),
            faces=tuple(command.faces),
            typed=command.typed,
            posted=tuple(posted[command.pk]),
            changes=tuple(changes[command.pk]),
            undoable=command.undoable,
            closed=bool(command.undone_by or command.revealed_by),
            typing=command.typing,
        )
        for command in commands
    ]
