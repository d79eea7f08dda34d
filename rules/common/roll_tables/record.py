"""A roll table as it is stored."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.common.roll_tables.dice import Throw
from rules.core.documents import Record
from rules.core.state import State
from rules.values.audience import PUBLIC, Seat, Secrecy
from rules.values.model import Id, Name, Number, Phrase, Value

MOST_TABLES = 100
MOST_ENTRIES = 1_000
LONGEST_ENTRY = 1_000
HEAVIEST = 1_000


class Entry(Value):
    id: Id
    text: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_ENTRY)]
    # A table with dice goes by `low` and `high`, and one without by `weight`.
    weight: Annotated[int, Field(ge=1, le=HEAVIEST)] = 1
    low: Number = 0
    high: Number = 0
    drawn: bool = False


class RollTable(Record):
    """Players who may roll on it still cannot read its entries."""

    kind = "roll_table"
    linked_as = "table"

    name: Annotated[Name, PUBLIC]
    dice: Annotated[Phrase, PUBLIC] = ""
    # Without replacement: an entry that has come up stays out until it is put back.
    once_each: Annotated[bool, PUBLIC] = False
    shared: Annotated[bool, PUBLIC] = False
    # With dice, in the order of their ranges.
    entries: Annotated[tuple[Entry, ...], Field(max_length=MOST_ENTRIES)] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple([entry.text for entry in self.entries])

    @property
    def words_to_come(self) -> Iterable[str]:
        return self.texts

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        return PUBLIC if self.shared else None

    @property
    def throw(self) -> Throw:
        return Throw.read(self.dice).for_range(self.entries[0].low, self.entries[-1].high)

    def entry_at(self, total: int) -> Entry:
        """A modifier can carry a total off the table. It then counts as the entry below, or the first."""
        return self.entries[max(0, bisect_right(self.entries, total, key=lambda entry: entry.low) - 1)]

    def chances(self, modifier: int = 0) -> list[tuple[Entry, int]]:
        """The entries that can come up now, each with its share."""
        shares = Counter[str]()
        if self.dice:
            for total, ways in _ways(self.throw):
                shares[self.entry_at(total + modifier).id] += ways
        else:
            shares.update({entry.id: entry.weight for entry in self.entries})
        return [(entry, shares[entry.id]) for entry in self.entries if shares[entry.id] and not entry.drawn]


@lru_cache(maxsize=64)
def _ways(throw: Throw) -> tuple[tuple[int, int], ...]:
    return tuple(throw.ways().items())
