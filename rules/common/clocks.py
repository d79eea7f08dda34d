"""Clocks: something that is coming, a segment at a time."""

from typing import Annotated

from pydantic import Field

from rules.common.true_names import require_no_true_name
from rules.core.documents import Record
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import EVERYONE, PUBLIC, Seat, Secrecy
from rules.values.model import Count, Edit, Id, Name
from rules.values.refusal import Refusal

MOST_CLOCKS = 30
Segments = Annotated[int, Field(ge=2, le=24)]
SEGMENTS = Edit("Segments", presets=("4", "6", "8", "12"))


class Clock(Record):
    kind = "clock"

    name: Annotated[Name, PUBLIC]
    segments: Annotated[Segments, PUBLIC]
    filled: Annotated[Count, PUBLIC] = 0
    hidden: bool = False

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        return None if self.hidden else PUBLIC


def _tell(table: Table, clock: Clock, news: str) -> None:
    table.tell(f"{clock.name}: {news}", to=EVERYONE, about=[clock])


class AddClock(Move):
    """Start a clock, for everyone to see or `hidden` from players."""

    slug = "add_clock"
    caption = "Add a clock"
    by = GM_ONLY

    name: Annotated[Name, Edit("What is coming")]
    segments: Annotated[Segments, SEGMENTS] = 6
    hidden: Annotated[bool, Edit("Only GMs see it")] = False

    def play(self, table: Table) -> None:
        if len(table.state.all(Clock)) >= MOST_CLOCKS:
            raise Refusal("limit", f"A campaign has a limit of {MOST_CLOCKS} clocks. Remove one first.")
        table.put(clock := Clock(id=table.new_id(), **self.model_dump()))
        _tell(table, clock, f"a clock of {clock.segments}")


class ClockMove(Move):
    by = GM_ONLY

    clock: Id


class TickClock(ClockMove):
    """Fill segments of a clock, or with a negative `amount` empty them."""

    slug = "tick_clock"
    caption = "Tick"

    amount: Annotated[int, Field(ge=-24, le=24)] = 1

    def play(self, table: Table) -> None:
        clock = table.find(Clock, self.clock)
        filled = max(0, min(clock.segments, clock.filled + self.amount))
        if filled != clock.filled:
            table.put(clock.but(filled=filled))
            end = ". It is full." if filled == clock.segments else ""
            _tell(table, clock, f"{clock.filled} → {filled} of {clock.segments}{end}")


class ChangeClock(ClockMove):
    """Rename or resize a clock, hide it or show it."""

    slug = "change_clock"
    caption = "Change the clock"

    name: Annotated[Name | None, Edit("What is coming")] = None
    segments: Annotated[Segments | None, SEGMENTS] = None
    hidden: bool | None = None

    def play(self, table: Table) -> None:
        clock = table.find(Clock, self.clock).but(**self.model_dump(exclude={"clock"}, exclude_none=True))
        if self.hidden is False:
            require_no_true_name(table, clock.name)
        table.put(clock := clock.but(filled=min(clock.filled, clock.segments)))
        _tell(table, clock, f"{clock.filled} of {clock.segments}")


class RemoveClock(ClockMove):
    """Remove a clock."""

    slug = "remove_clock"
    caption = "Remove"

    def play(self, table: Table) -> None:
        clock = table.find(Clock, self.clock)
        _tell(table, clock, "the clock is removed")
        table.remove(clock)


VOCABULARY = Vocabulary(moves=(AddClock, TickClock, ChangeClock, RemoveClock), documents=(Clock,))
