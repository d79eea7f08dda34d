"""From rows of text to entries. Typed lines and spreadsheets both come through here."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rules.common.chat import bracketed, is_inline_roll
from rules.common.roll_tables import ranges
from rules.common.roll_tables.dice import Throw
from rules.common.roll_tables.record import HEAVIEST, LONGEST_ENTRY, MOST_ENTRIES, Entry, RollTable
from rules.common.spreadsheets import RowPreview, SpreadsheetPreview, require_none
from rules.dice.checks import fault_in
from rules.formats import cells
from rules.formats.cells import Unreadable
from rules.formats.columns import Column, Problem
from rules.values.refusal import Refusal
from rules.values.words import clipped, counted

LONGEST_ROLLS = 4_000

ROLL = Column("roll", "Roll", ("range", "dice", "die", "dice roll", "die roll", "number", "no", "#"))
FROM = Column("from", "From", ("min", "minimum", "low", "start", "range from", "range min", "roll min"))
TO = Column("to", "To", ("max", "maximum", "high", "end", "range to", "range max", "roll max"))
_CHANCES = ("weighting", "chance", "odds", "frequency", "probability", "percent", "%", "drop rate")
WEIGHT = Column("weight", "Weight", _CHANCES)
ENTRY = Column("text", "Entry", ("result", "text", "outcome", "name", "item", "entries", "results"))
COLUMNS = (ROLL, FROM, TO, WEIGHT, ENTRY)
WEIGHT_LAST = re.compile(r"(?P<text>.*)\(weight (?P<weight>[^()]*)\)", re.IGNORECASE)

# What a number at the start of a line is.
Numbers = Literal["guess", "ranges", "weights", "words"]
Headings = dict[str, str]


@dataclass(frozen=True)
class Written:
    row: int
    text: str
    # Its range or its weight, as it was written.
    chance: str = ""


@dataclass(frozen=True)
class Source:
    by: Literal["ranges", "weights"]
    rows: tuple[Written, ...]
    # What its headings say of the table.
    dice: str = ""
    name: str = ""
    problems: tuple[Problem, ...] = ()
    left_out: tuple[str, ...] = ()
    # The number and heading of each column that could hold the entries.
    choices: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Draft:
    dice: str
    # Each has the number of its row as its id.
    entries: tuple[Entry, ...]
    name: str = ""
    left_out: tuple[str, ...] = ()

    @property
    def preview(self) -> SpreadsheetPreview:
        manner = f"rolled with {self.dice}" if self.dice else "picked by weight"
        rows = (
            RowPreview(int(entry.id), (entry.text,), chance_of(entry, self.dice)) for entry in self.entries
        )
        return SpreadsheetPreview(
            hint=f"{counted(len(self.entries), 'entry', 'entries')}, {manner}",
            columns=(Column("text", "Entry"),),
            rows=tuple(rows),
            left_out=self.left_out,
        )


def chance_of(entry: Entry, dice: str) -> str:
    return ranges.spelled(entry.low, entry.high) if dice else f"×{entry.weight}"


def write(table: RollTable) -> tuple[str, Numbers]:
    """Text that is read as the same entries."""

    def line(entry: Entry) -> str:
        if table.dice:
            return f"{ranges.spelled(entry.low, entry.high)}: {entry.text}"
        plain = entry.weight == 1 and not WEIGHT_LAST.fullmatch(entry.text)
        return entry.text if plain else f"{entry.text} (weight {entry.weight})"

    return "\n".join(map(line, table.entries)), "ranges" if table.dice else "words"


def draft(source: Source, dice: str) -> Draft:
    """Refuses the whole table if any row is at fault."""
    if not (source.rows or source.problems):
        raise Refusal("empty", "A table needs at least one entry.", field="text")
    if len(source.rows) > MOST_ENTRIES:
        raise Refusal("limit", f"A table has a limit of {MOST_ENTRIES:,} entries.", field="text")
    _require_few_rolls(source.rows)
    by_percent = any(written.chance.endswith("%") for written in source.rows)
    entries, spans, problems = [], [], list(source.problems)
    for written in source.rows:
        try:
            if source.by == "ranges":
                spans.append(ranges.read(written.row, written.chance))
            elif by_percent and not written.chance:
                raise Unreadable("It has no percentage. Give it one, or join it to its entry.")
            weight = _weight(written.chance) if source.by == "weights" else 1
            entries.append(Entry(id=str(written.row), text=_text(written.text), weight=weight))
        except Unreadable as fault:
            problems.append(Problem(written.row, str(fault)))
    require_none(problems)
    made = Draft("", tuple(entries), source.name, source.left_out)
    dice = dice or source.dice
    if not spans and dice:
        spans = _in_order(made.entries, dice)
    if not spans:
        return made
    if not dice:
        _require_one_range_a_row(source.rows[0], spans)
    throw, spans = ranges.settle(spans, dice)
    require_none(ranges.faults(spans, throw))
    entries = [entry.but(low=span.low, high=span.high) for entry, span in zip(entries, spans, strict=True)]
    return replace(made, dice=throw.name, entries=tuple(sorted(entries, key=lambda entry: entry.low)))


def _require_one_range_a_row(first: Written, spans: list[ranges.Span]) -> None:
    """Two columns copied from a page as one would otherwise pass for a table of half the size."""
    following = max(span.high for span in spans) + 1
    if found := re.search(rf"\s(0?{following}(?:[-–][0-9]+)?)[.:)]?\s[A-Z]", first.text):
        require_none([Problem(first.row, f"It runs on into “{found[1]}”. Start a line for each range.")])


def _require_few_rolls(rows: tuple[Written, ...]) -> None:
    """Each different roll has to be checked, which takes far longer than reading it."""
    texts = (" ".join(written.text.split())[:LONGEST_ENTRY] for written in rows)
    rolls = {
        expression for text in texts for expression in bracketed(text) if re.search("[0-9%]", expression)
    }
    if sum(map(len, rolls)) > LONGEST_ROLLS:
        raise Refusal(
            "limit",
            f"A table’s different [[rolls]] have a limit of {LONGEST_ROLLS:,} characters in all.",
            field="text",
        )


def _in_order(entries: tuple[Entry, ...], dice: str) -> list[ranges.Span]:
    """Entries without ranges take the totals of the dice one by one."""
    totals = sorted(Throw.read(dice).ways())
    if len(totals) != len(entries) or any(entry.weight != 1 for entry in entries):
        raise Refusal(
            "invalid",
            f"With {dice}, give each entry a range, or write one plain entry for each of its {len(totals)} "
            "totals. To go by weight, leave the dice empty.",
            field="dice",
        )
    return [ranges.Span(int(entry.id), total, total) for entry, total in zip(entries, totals, strict=True)]


def _weight(cell: str) -> int:
    try:
        weight = cells.number(cell.strip("x×% ")) if cell else 1.0
    except Unreadable as fault:
        raise Unreadable(f"The weight {fault}") from None
    if not (weight.is_integer() and 1 <= weight <= HEAVIEST):
        raise Unreadable(
            f"The weight is “{clipped(cell, 30)}”, and must be a whole number from 1 to {HEAVIEST:,}."
        )
    return int(weight)


def _text(written: str) -> str:
    text = " ".join(written.split())
    if not text:
        raise Unreadable("It has a number but no entry.")
    if len(text) > LONGEST_ENTRY:
        raise Unreadable(f"It is over the limit of {LONGEST_ENTRY:,} characters.")
    for expression in bracketed(text):
        is_dice = is_inline_roll(expression) or re.fullmatch("[0-9]+d", expression)
        if is_dice and "|" not in expression and (fault := fault_in(expression)):
            raise Unreadable(f"[[{clipped(expression, 30)}]] cannot be rolled. {fault}")
    return text
