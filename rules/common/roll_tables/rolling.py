"""Rolling on a table."""

import re
from bisect import bisect_left
from itertools import accumulate, groupby
from typing import Annotated

from pydantic import Field

from rules import dice
from rules.common.chat import INLINE
from rules.common.roll_tables.record import Entry, RollTable
from rules.common.rolling import numbered, roll_for
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.table import Table
from rules.dice.source import d
from rules.ui.cards import Card, Handful, Who
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Id, Value
from rules.values.refusal import Refusal
from rules.values.words import clipped, folded, signed

# After this many throws that land on drawn entries, one die picks among what is left, at the same odds.
MOST_THROWS = 3
# A longer entry is cut short in the headline, and given whole above it.
HEADLINE = 48


class Thrown(Value):
    dice: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    total: int


class RolledOnTable(Event):
    kind = "rolled_on_table"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    # The entry, with each inline roll's result in its place.
    result: Annotated[str, PUBLIC]
    # The table's name is in the first if it is shared, and otherwise in the second.
    table: Annotated[str, PUBLIC] = ""
    secret_table: str = ""
    # The last one counts. Any before it landed on an entry that was already drawn.
    throws: Annotated[tuple[Thrown, ...], KNOWN] = ()
    rolls: Annotated[tuple[dice.Rolled, ...], KNOWN] = ()
    left: int | None = None

    @property
    def _name(self) -> str:
        return self.table or self.secret_table or "a table"

    def sentence(self) -> str:
        total = f" {self.throws[-1].total}" if self.throws else ""
        return f"{self.who.name} rolled{total} on {self._name}: {self.result}"

    def draw(self, card: Card) -> Card:
        card, detail = Card(look="roll", who=self.who, title=f"on {self._name}"), ""
        if self.throws:
            *spent, last = self.throws
            faces = (numbered(f"d{sides}", face) for sides, face in zip(last.sides, last.faces, strict=True))
            card = card.but(dice=(Handful(label=last.dice, faces=tuple(faces)),))
            card = card.noting("Already drawn", ", ".join(str(thrown.total) for thrown in spent))
            detail = f"{last.total} on {last.dice}"
        headline = clipped(self.result, HEADLINE)
        card = card.but(outcome=headline, detail=detail, text="" if headline == self.result else self.result)
        for rolled in self.rolls:
            shown = ", ".join(str(face.value) for term in rolled.terms for face in term.faces)
            card = card.noting(rolled.result, f"{rolled.reading}: {shown}" if shown else rolled.reading)
        return card if self.left is None else card.noting("Left", f"{self.left} in the table")


class RollOnTable(Move):
    """Roll on a roll table. A `modifier` is added to the dice of a table that has ranges."""

    slug = "roll_on_table"
    caption = "Roll on the table"
    rolls = True
    acts_in_secret = True

    roll_table: Id
    modifier: Annotated[int, Field(ge=-1000, le=1000), Edit("Modifier")] = 0

    def play(self, table: Table) -> None:
        record = table.find(RollTable, self.roll_table)
        if self.modifier and not record.dice:
            raise Refusal("invalid", "This table goes by weight, so it takes no modifier.", field="modifier")
        chances = record.chances(self.modifier)
        if not chances:
            raise Refusal(
                "table_empty", f"Nothing is left to roll in {record.name}. The GM can put entries back."
            )
        entry, throws = self._land(table, record, chances)
        rolls: list[dice.Rolled] = []

        def result(match: re.Match[str]) -> str:
            rolls.append(roll_for(table, match[1]))
            return rolls[-1].result

        text, left = INLINE.sub(result, entry.text), None
        if record.once_each:
            entries = tuple(each.but(drawn=True) if each is entry else each for each in record.entries)
            table.put(record.but(entries=entries))
            left = sum(not each.drawn for each in entries)
        table.emit(
            RolledOnTable(
                who=table.who,
                result=text,
                table=record.name if record.shared else "",
                secret_table="" if record.shared else record.name,
                throws=tuple(throws),
                rolls=tuple(rolls),
                left=left,
            )
        )

    def _land(
        self, table: Table, record: RollTable, chances: list[tuple[Entry, int]]
    ) -> tuple[Entry, list[Thrown]]:
        throws: list[Thrown] = []
        while record.dice and len(throws) < MOST_THROWS:
            throws.append(self._throw(table, record))
            if not (entry := record.entry_at(throws[-1].total)).drawn:
                return entry, throws
        ends = list(accumulate(share for _, share in chances))
        face = table.dice.roll(d(ends[-1])) if ends[-1] > 1 else 1
        throws.append(Thrown(dice=f"d{ends[-1]}", sides=(ends[-1],), faces=(face,), total=face))
        return chances[bisect_left(ends, face)][0], throws

    def _throw(self, table: Table, record: RollTable) -> Thrown:
        throw = record.throw
        sides = tuple(each for each, _ in throw.dice)
        # Dice that are alike are asked for together.
        faces = tuple(
            face for each, run in groupby(sides) for face in table.dice.roll_many(d(each), len([*run]))
        )
        name = f"{throw.name} {signed(self.modifier)}" if self.modifier else throw.name
        return Thrown(dice=name, sides=sides, faces=faces, total=throw.total(faces) + self.modifier)


def named(table: Table, text: str) -> RollOnTable:
    """For a slash command: the table with that name, or the only one whose name has the text in it."""
    seen = [record for record in table.state.all(RollTable) if table.state.sees(table.seat, record.id)]
    wanted = folded(text)
    found = [record for record in seen if record.name == text.strip()]
    found = found or [record for record in seen if folded(record.name) == wanted]
    found = found or [record for record in seen if wanted and wanted in folded(record.name)]
    if not found:
        raise Refusal("not_found", "Roll on which table? Type /table, then some of its name.")
    if len(found) > 1:
        raise Refusal("ambiguous", "More than one table has that in its name. Type more of it.")
    return RollOnTable(roll_table=found[0].id)
