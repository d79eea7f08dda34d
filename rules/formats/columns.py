"""Reading a table by a declaration of its columns, however it was saved or pasted."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import eq
from typing import Literal, TypeVar

from rules.formats import cells
from rules.formats.cells import Cells, Unreadable
from rules.values.refusal import Refusal
from rules.values.words import clipped, listed

# How many rows of titles may stand above the headings.
MOST_TITLES = 20
# Headings and remarks included. Nothing that is imported keeps half as many.
MOST_ROWS = 2_500
# Excel's way to name the separator.
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[\t;, ]*\n', re.IGNORECASE)
_UNIT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_TOTALS = frozenset({"total", "totals", "grandtotal", "sum"})

Entry = str | float | bool
T = TypeVar("T")


@dataclass(frozen=True)
class Column:
    # The key of its values in a row.
    name: str
    label: str
    # Other headings that mean it. Case, spaces, punctuation and a unit in brackets never matter.
    synonyms: tuple[str, ...] = ()
    kind: Literal["text", "number", "flag"] = "text"
    required: bool = False


@dataclass(frozen=True)
class Row:
    number: int
    # An empty cell has no entry.
    values: Mapping[str, Entry]


@dataclass(frozen=True, order=True)
class Problem:
    row: int
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"


@dataclass(frozen=True)
class Reading:
    # Those that the table has, in the order of their declaration.
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    # One for each row that could not be read.
    problems: tuple[Problem, ...]
    # What was passed over, in words.
    left_out: tuple[str, ...]


def read_spreadsheet(text: str, columns: Sequence[Column]) -> Reading:
    """Refuses a text with no usable headings. Any other fault is among the reading's problems."""
    headings, *body = _from_the_headings(text, columns)
    width = max(place for place, heading in enumerate(headings.texts) if heading) + 1
    if width > cells.MOST_COLUMNS:
        raise Refusal("limit", f"A table has a limit of {cells.MOST_COLUMNS} columns.", field="text")
    places = _places(headings, columns)
    keys = _keys(headings)
    body = [row for row in body if not _repeats(row, keys)]
    remarks = [row for row in body if _is_remark(row, last=row is body[-1])]
    body = [row for row in body if not _is_remark(row, last=row is body[-1])]
    numeric = [place for column, place in places.items() if column.kind == "number"]
    mark = cells.decimal_mark_of(_at(row, place) for row in body for place in numeric)
    rows, problems = [], []
    for row in body:
        try:
            rows.append(Row(row.number, _values(row, places, width, mark)))
        except Unreadable as fault:
            problems.append(Problem(row.number, str(fault)))
    left_out = [
        f"the column “{clipped(heading, 30)}”" if heading else f"column {place + 1}, which has no heading"
        for place, heading in enumerate(headings.texts[:width])
        if place not in places.values() and (heading or any(_at(row, place) for row in body))
    ]
    left_out += [f"row {row.number} (“{clipped(_first(row), 30)}”)" for row in remarks]
    return Reading(tuple(places), tuple(rows), tuple(problems), tuple(left_out))


def within_the_limit(rows: Iterable[T]) -> list[T]:
    """Stops reading at the first row too many."""
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise Refusal("limit", f"That is over the limit of {MOST_ROWS:,} rows.", field="text")
    return kept


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, _UNIT.sub("", heading).casefold()))


def _keys(row: Cells) -> list[str]:
    return [_key(text) for text in row.texts if text]


def _repeats(row: Cells, headings: list[str]) -> bool:
    filled = [text for text in row.texts if text]
    return len(filled) == len(headings) and all(map(eq, map(_key, filled), headings))


def _at(row: Cells, place: int) -> str:
    return row.texts[place] if place < len(row.texts) else ""


def _first(row: Cells) -> str:
    return next(filter(None, row.texts))


def _from_the_headings(text: str, columns: Sequence[Column]) -> list[Cells]:
    """The separator and the row of headings are those with which the most columns are recognised."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    separators = cells.SEPARATORS
    if named := _SEP_LINE.match(text):
        text, separators = text[named.end() :], named[1] + separators
    candidates = [
        (_recognised(row, columns), separator, place)
        for separator in separators
        for place, row in enumerate(cells.top_left(text, separator, MOST_TITLES + 1))
    ]
    found, separator, place = max(candidates, key=lambda candidate: candidate[0], default=(0, "", 0))
    if not found:
        needed = listed(column.label for column in columns if column.required)
        raise Refusal(
            "no_headings",
            f"The table needs a row of headings, with at least {needed}. "
            f"These are understood: {listed(column.label for column in columns)}.",
        )
    return within_the_limit(cells.split(text, separator))[place:]


def _headed(row: Cells, *headings: str) -> list[int]:
    keys = set(map(_key, headings))
    return [place for place, text in enumerate(row.texts) if text and _key(text) in keys]


def _recognised(row: Cells, columns: Sequence[Column]) -> int:
    keys = set(_keys(row))
    found = [column for column in columns if keys & set(map(_key, (column.label, *column.synonyms)))]
    return len(found) if all(column in found for column in columns if column.required) else 0


def _places(headings: Cells, columns: Sequence[Column]) -> dict[Column, int]:
    places = {}
    for column in columns:
        found = _headed(headings, column.label) or _headed(headings, *column.synonyms)
        if len(found) > 1:
            rivals = listed(f"“{clipped(headings.texts[place], 30)}”" for place in found[:2])
            cause = f"{rivals} could both be {column.label}. Rename or remove one of them."
            raise Refusal("unreadable", str(Problem(headings.number, cause)))
        if found:
            places[column] = found[0]
    return places


def _is_remark(row: Cells, *, last: bool) -> bool:
    """A comment, the fence around a block copied from a chat, or the sums under the table."""
    comment = row.texts[0].startswith(("# ", "```")) and not any(row.texts[1:])
    return comment or (last and _key(_first(row)) in _TOTALS)


def _values(row: Cells, places: Mapping[Column, int], width: int, decimal_mark: str) -> dict[str, Entry]:
    if row.unclosed_quote:
        raise Unreadable("A quotation mark is opened and never closed.")
    if any(row.texts[width:]):
        raise Unreadable(
            "It has more cells than there are headings. "
            "Add a heading, or put quotation marks around a cell that has the separator in it."
        )
    values: dict[str, Entry] = {}
    for column, place in places.items():
        cell = _at(row, place)
        if cell and not (column.kind != "text" and cells.means_nothing(cell)):
            values[column.name] = _value(column, cell, decimal_mark)
        elif column.required:
            raise Unreadable(f"{column.label} is empty.")
    return values


def _value(column: Column, cell: str, decimal_mark: str) -> Entry:
    try:
        if column.kind == "number":
            return cells.number(cell, decimal_mark)
        return cells.flag(cell) if column.kind == "flag" else cell
    except Unreadable as fault:
        raise Unreadable(f"{column.label} {fault}") from None
