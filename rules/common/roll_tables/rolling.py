"""Rolling on a table."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import Annotated

from pydantic import Field

from rules import dice
from rules.common.chat import INLINE, bracketed, is_a_link
from rules.common.links import Linker, Mentioning
from rules.common.roll_tables.record import Entry, RollTable
from rules.common.rolling import numbered, roll_for
from rules.core.moves import Move
from rules.core.table import Table
from rules.dice.checks import fault_in
from rules.dice.source import d
from rules.ui.cards import Card, Handful, Mention, Who
from rules.values.audience import HOUSE, KNOWN, PUBLIC
from rules.values.links import Link, replace_links
from rules.values.model import Edit, Id, Value
from rules.values.passages import passages_in, without_passages
from rules.values.refusal import Refusal
from rules.values.words import clipped, folded, signed

# After this many throws that land on drawn entries, one die picks among what is left, at the same odds.
MOST_THROWS = 3
# A longer entry is cut short in the headline, and given whole above it.
HEADLINE = 48
# How far an entry's link to a table is followed, and on how many tables in all besides the first.
DEEPEST = 5
MOST_FOLLOWED = 20


class Thrown(Value):
    dice: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    total: int


class RolledOnTable(Mentioning):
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
    # The tables that its links led to, each with what came up, and its GM-only passages.
    followed: tuple[tuple[str, str], ...] = ()
    asides: tuple[str, ...] = ()

    @property
    def _name(self) -> str:
        return self.table or self.secret_table or "a table"

    def sentence(self) -> str:
        total = f" {self.throws[-1].total}" if self.throws else ""
        return f"{self.who.name} rolled{total} on {self._name}: {self.result}"

    def draw(self, card: Card) -> Card:
        card, detail = Card(look="roll", who=self.who, title=f"on {self._name}", links=self.links), ""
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
        for name, result in self.followed:
            card = card.noting(name, result)
        card = card.noting("Only GMs see", " ".join(self.asides))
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
        if not record.chances(self.modifier):
            raise Refusal(
                "table_empty", f"Nothing is left to roll in {record.name}. The GM can put entries back."
            )
        roller = _Roller(table)
        text, throws = roller.roll(record, self.modifier)
        entries = table.state.needed(RollTable, record.id).entries
        table.emit(
            RolledOnTable(
                who=table.who,
                result=text,
                table=record.name if record.shared else "",
                secret_table="" if record.shared else record.name,
                throws=tuple(throws),
                rolls=tuple(roller.rolls),
                left=sum(not entry.drawn for entry in entries) if record.once_each else None,
                links=tuple(dict.fromkeys(roller.mentions)),
                followed=tuple(roller.followed),
                asides=tuple(roller.asides),
            )
        )


@dataclass
class _Roller:
    """One roll on a table, with all that its entry leads to."""

    table: Table
    rolls: list[dice.Rolled] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    followed: list[tuple[str, str]] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)

    def roll(self, record: RollTable, modifier: int = 0, depth: int = 0) -> tuple[str, list[Thrown]]:
        entry, throws = _land(self.table, record, modifier)
        if record.once_each:
            entries = tuple(each.but(drawn=True) if each is entry else each for each in record.entries)
            self.table.put(record.but(entries=entries))
        self.asides += [passage.words for passage in passages_in(entry.text)]
        text = replace_links(without_passages(entry.text), _as_brackets)
        # Entries are a GM's words, whoever rolls.
        linker = Linker(self.table, HOUSE, map(Link.read, bracketed(text)))

        def result(match: re.Match[str]) -> str:
            link = Link.read(match[1])
            target = linker.directory.find(link, record, prefer=RollTable.linked_as)
            if not (is_a_link(match[1], linker.directory, record) and target) and not fault_in(match[1]):
                self.rolls.append(roll_for(self.table, match[1]))
                return self.rolls[-1].result
            return (
                self._follow(target.id, depth + 1)
                if isinstance(target, RollTable)
                else linker.words(link, record)
            )

        text = INLINE.sub(result, text)
        self.mentions += linker.mentions
        return text, throws

    def _follow(self, id: str, depth: int) -> str:
        record, place = self.table.state.needed(RollTable, id), len(self.followed)
        if place >= MOST_FOLLOWED:
            return "…"
        if depth > DEEPEST or not record.chances():
            why = f"Not rolled: links are followed {DEEPEST} deep" if depth > DEEPEST else "Nothing is left"
            self.followed.append((record.name, why))
            return "…"
        self.followed.append((record.name, ""))
        text, throws = self.roll(record, depth=depth)
        self.followed[place] = record.name, f"{throws[-1].total} on {throws[-1].dice}: {clipped(text)}"
        return text


def _as_brackets(link: Link) -> str:
    return "" if link.is_picture else Link(link.target, link.words).written()


def _land(table: Table, record: RollTable, modifier: int) -> tuple[Entry, list[Thrown]]:
    throws: list[Thrown] = []
    while record.dice and len(throws) < MOST_THROWS:
        throws.append(_throw(table, record, modifier))
        if not (entry := record.entry_at(throws[-1].total)).drawn:
            return entry, throws
    chances = record.chances(modifier)
    ends = list(accumulate(share for _, share in chances))
    face = table.dice.roll(d(ends[-1])) if ends[-1] > 1 else 1
    throws.append(Thrown(dice=f"d{ends[-1]}", sides=(ends[-1],), faces=(face,), total=face))
    return chances[bisect_left(ends, face)][0], throws


def _throw(table: Table, record: RollTable, modifier: int) -> Thrown:
    throw = record.throw
    sides = tuple(each for each, _ in throw.dice)
    # Dice that are alike are asked for together.
    faces = tuple(face for each, run in groupby(sides) for face in table.dice.roll_many(d(each), len([*run])))
    name = f"{throw.name} {signed(modifier)}" if modifier else throw.name
    return Thrown(dice=name, sides=sides, faces=faces, total=throw.total(faces) + modifier)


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
