"""A campaign as it stood at one event number, and what happened between two of them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db import transaction
from django.utils import timezone
from django.utils.functional import cached_property

from rules.common.notes.records import Body, Note
from rules.core.game import Game
from rules.core.past import Past, Summary
from rules.core.state import State
from rules.engine.running import ANNOUNCE
from rules.registry import GAMES
from rules.values import limits
from rules.values.audience import Seat
from tabletop.caching import MEGABYTE
from tabletop.campaigns import models
from tabletop.table import log, store
from tabletop.table.log import Cards, Logged
from tabletop.table.models import Command, Revision

# In characters of their documents' JSON, which take about ten times that in memory.
# A campaign at its limit must fit, or each of its commands would read it all again.
MOST_CACHED = limits.AT_HAND_SIZE + 2 * MEGABYTE
OF_NOTES = frozenset({Note.kind, Body.kind})


@dataclass(frozen=True)
class Credential:
    """Proof of a seat, checked again at every command and every delivery."""

    campaign: str
    seat: str
    generation: int

    @classmethod
    def of(cls, seat: models.Seat) -> "Credential":
        return cls(seat.campaign_id, seat.key, seat.generation)


@dataclass(frozen=True)
class LogPosition:
    campaign: str
    epoch: str
    seq: int


@dataclass(frozen=True)
class WaitingKnock:
    key: str
    name: str
    code: str
    lapses: datetime


@dataclass(frozen=True)
class Snapshot:
    campaign: str
    name: str
    game: Game
    epoch: str
    seq: int
    state: State
    generations: Mapping[str, int]
    knocks: tuple[WaitingKnock, ...]
    recent: tuple[Summary, ...]
    # When the last command came. A change of seats does not count.
    active: datetime | None

    @property
    def waiting_knocks(self) -> tuple[WaitingKnock, ...]:
        return tuple([knock for knock in self.knocks if knock.lapses > timezone.now()])

    @cached_property
    def last_commands(self) -> dict[str | None, Summary]:
        """The latest that still stands of each seat, and under None of any."""
        standing = [summary for summary in self.recent if not summary.undone]
        return {seat: summary for summary in standing for seat in (summary.seat, None)}

    @cached_property
    def last_undone(self) -> Summary | None:
        return Past(self.recent).last_undone()

    def seat(self, credential: Credential) -> Seat | None:
        valid = self.generations.get(credential.seat) == credential.generation
        return self.state.seat(credential.seat) if valid else None

    def borrowed(self, id: str, *, by: Seat) -> Seat | None:
        """The seat that a GM views the table as."""
        seat = self.state.seat(id) if by.is_gm else None
        return replace(seat, viewed_by=by.id) if seat else None

    def including(self, ids: Iterable[str]) -> "Snapshot":
        state = store.including(self.game, self.campaign, self.state, ids)
        return self if state is self.state else replace(self, state=state)


@dataclass(frozen=True)
class Update:
    """Everything that an open page needs to go from event `after` to the snapshot."""

    after: int
    snapshot: Snapshot
    events: tuple[Logged, ...] = ()
    # All the events of each card that is new or has changed.
    cards: Cards = field(default_factory=dict)
    removed: frozenset[str] = frozenset()
    # The commands that changed a note. Pages fetch notes, and have to be told when to do so again.
    reworded: frozenset[int] = frozenset()
    # The seats that have lost or regained a note, which no event tells them.
    reshared: frozenset[str] = frozenset()


def _size(snapshot: Snapshot) -> int:
    return 5_000 + sum([document.size for document in snapshot.state.documents.values()])


_cache: LRUCache[str, Snapshot] = LRUCache(MOST_CACHED, getsizeof=_size)
_cache_lock = Lock()


def remember(snapshot: Snapshot) -> None:
    """Only for what is committed. A stale entry does no harm, since its number gives it away."""
    state = snapshot.state.at_hand()
    # One that is larger than the whole cache is not kept.
    with _cache_lock, suppress(ValueError):
        _cache[snapshot.campaign] = snapshot if state is snapshot.state else replace(snapshot, state=state)


def forget() -> None:
    with _cache_lock:
        _cache.clear()


def of(position: LogPosition) -> Snapshot:
    """Call inside the transaction that read the position."""
    with _cache_lock:
        cached = _cache.get(position.campaign)
    if cached and (cached.epoch, cached.seq) == (position.epoch, position.seq):
        return cached
    snapshot = load(position)
    transaction.on_commit(lambda: remember(snapshot))
    return snapshot


def load(position: LogPosition) -> Snapshot:
    campaign = models.Campaign.objects.get(pk=position.campaign)
    game = GAMES[campaign.game]
    rows = list(campaign.seats.filter(removed=False))
    knocks = models.Knock.objects.filter(seat__campaign=campaign).waiting()
    commands = Command.objects.filter(campaign=campaign).exclude(order__move=ANNOUNCE)
    return Snapshot(
        campaign=campaign.id,
        name=campaign.name,
        game=game,
        epoch=campaign.epoch,
        seq=campaign.seq,
        state=store.load(game, campaign.id, State({}, _seats(rows))),
        generations={row.key: row.generation for row in rows},
        knocks=tuple(WaitingKnock(knock.key, knock.seat.name, knock.code, knock.lapses) for knock in knocks),
        recent=log.recent(campaign.id),
        active=commands.order_by("-seq").values_list("created", flat=True).first(),
    )


def _seats(rows: list[models.Seat]) -> tuple[Seat, ...]:
    keys = {row.pk: row.key for row in rows}
    return tuple(
        Seat(
            id=row.key,
            name=row.name,
            role="gm" if row.is_gm else "player" if row.role == row.Role.PLAYER else "spectator",
            colour=row.colour,
            away=row.away,
            lent_to=keys.get(row.lent_to_id or 0) if row.away else None,
            stands_in_for=tuple(other.key for other in rows if other.away and other.lent_to_id == row.pk),
        )
        for row in rows
    )


@contextmanager
def reading(campaign_id: str, named: Iterable[str] = ()) -> Iterator[Snapshot]:
    """The campaign now. Queries inside the block see the same state, and hold up no writer."""
    with _consistent_reads():
        epoch, seq = models.Campaign.objects.values_list("epoch", "seq").get(pk=campaign_id)
        yield of(LogPosition(campaign_id, epoch, seq)).including(named)


@contextmanager
def _consistent_reads() -> Iterator[None]:
    connection: Any = transaction.get_connection()
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.ensure_connection()
        # Transactions are IMMEDIATE by default, and that takes the database's one write lock.
        usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            connection.transaction_mode = usual
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


def written_since(campaign_id: str, after: int) -> Update:
    """What another process's writes would have published here."""
    with reading(campaign_id) as snapshot:
        commands = Command.objects.filter(campaign_id=campaign_id, seq__gt=after)
        changed = set(Revision.objects.filter(command__in=commands).values_list("document", flat=True))
        snapshot = snapshot.including([*changed, snapshot.state.scene.id])
        removed = frozenset(changed - snapshot.state.documents.keys())
        to_notes = Revision.objects.filter(command__in=commands, changes__0__kind__in=OF_NOTES)
        reworded = frozenset(to_notes.values_list("command__seq", flat=True))
        return replace(update_since(snapshot, after), removed=removed, reworded=reworded)


def update_since(snapshot: Snapshot, after: int) -> Update:
    """Call inside `reading`."""
    if after >= snapshot.seq:
        return Update(after, snapshot)
    game, rows = snapshot.game, log.events(snapshot.campaign)
    events = log.read(game, rows.filter(seq__gt=after))
    undone = Command.objects.filter(campaign_id=snapshot.campaign, undone_by__gt=after).filter(
        undone_by__gt=0
    )
    struck = undone.values_list("events__card", flat=True)
    cards = log.cards(game, snapshot.campaign, (*(event.posted.card for event in events), *struck))
    return Update(after, snapshot, tuple(events), cards)
