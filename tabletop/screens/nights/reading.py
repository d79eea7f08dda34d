"""The log's cards as plain values, for a recap or an export."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from rules.core.events import drawn
from rules.core.game import Game
from rules.ui.cards import Card
from rules.values.audience import Seat
from tabletop.table import log
from tabletop.table.log import Logged


@dataclass(frozen=True)
class Entry:
    seq: int
    time: datetime
    card: Card
    # How many events that still stand have added to it since, as a reroll does.
    later_steps: int
    private: bool
    typed: bool
    undone: bool


def entries(game: Game, campaign_id: str, seat: Seat, starts: Sequence[tuple[int, str]]) -> list[Entry]:
    """The cards that begin, for this seat, at those events: each a number and a card's key."""
    cards = log.cards(game, campaign_id, (key for _, key in starts))
    found = []
    for seq, key in starts:
        seen = [event for event in cards.get(key, ()) if event.reaches(seat)]
        if seen and seen[0].seq == seq:
            found.append(_entry(seen, seat))
    return found


def _entry(seen: Sequence[Logged], seat: Seat) -> Entry:
    first = seen[0]
    undone, audience = first.undone_by is not None, first.posted.audience
    standing = [event for event in seen if undone or event.undone_by is None]
    card = drawn(event.posted.event.seen_by(seat) for event in standing)
    return Entry(
        seq=first.seq,
        time=first.time,
        card=card,
        later_steps=sum(event.command != first.command for event in standing),
        # A change to a sheet goes to its readers by name, and is no secret for that.
        private=not audience.everyone and (card.look in ("roll", "say") or not audience.seats),
        typed=any(event.posted.typed for event in standing),
        undone=undone,
    )
