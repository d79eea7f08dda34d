"""A table as a spreadsheet has it. Its headings are mostly its own, such as "d20" and "Encounter"."""

import re
from dataclasses import replace

from rules.common.roll_tables import lines, ranges
from rules.common.roll_tables.drafts import Source, Written
from rules.formats import cells
from rules.formats.cells import Cells
from rules.formats.columns import MOST_TITLES, Column, Problem, Row, read_spreadsheet, within_the_limit
from rules.values.words import clipped

ROLL = Column("roll", "Roll", ("range", "dice", "die", "dice roll", "die roll", "number", "no", "#"))
FROM = Column("from", "From", ("min", "minimum", "low", "start", "range from", "range min", "roll min"))
TO = Column("to", "To", ("max", "maximum", "high", "end", "range to", "range max", "roll max"))
WEIGHT = Column("weight", "Weight", ("weighting", "chance", "odds", "frequency", "probability", "percent"))
ENTRY = Column("text", "Entry", ("result", "text", "outcome", "name", "item", "entries", "results"))
COLUMNS = (ROLL, FROM, TO, WEIGHT, ENTRY)

_DICE = re.compile(rf"(?<!\w){lines.DICE}(?!\w)", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:roll|result|range)\b|[\W_]")
_NOT_THE_HEADING = re.compile(r"\([^()]*\)|[._:]")
_SEP_LINE = re.compile(r'"?sep=.*\n', re.IGNORECASE)

Headings = dict[str, str]


def read(text: str) -> Source:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    tops = {mark: cells.top_left(text, mark, MOST_TITLES + 10) for mark in cells.SEPARATORS}
    separator = max(tops, key=lambda mark: sum(map(_is_tabular, tops[mark])))
    rows = [row for row in tops[separator] if len(_filled(row)) > 1]
    if not any(map(_is_tabular, rows)):
        return _one_column(text)
    data = next((place for place, row in enumerate(rows) if _has_a_number(row)), len(rows))
    above = rows[:data]
    known = max(above, key=lambda row: len(_known(row)), default=None)
    places = _by_place(rows[data]) if rows[data:] else []
    if known and _known(known):
        return _under(text, _completed(known, places))
    if above:
        return _under(text, _guessed(above[-1], places))
    return _without_headings(text, separator, rows[0])


def _filled(row: Cells) -> list[str]:
    return [text for text in row.texts if text]


def _has_a_number(row: Cells) -> bool:
    return any(map(ranges.looks_like_one, _filled(row)))


def _is_tabular(row: Cells) -> bool:
    return len(_filled(row)) > 1 and (_has_a_number(row) or bool(_known(row)))


def _known(row: Cells) -> Headings:
    """The heading of each column that is recognised, by the column's name."""
    found: Headings = {}
    for text in _filled(row):
        folded = " ".join(_NOT_THE_HEADING.sub(" ", text).casefold().split())
        column = next((c for c in COLUMNS if folded in (c.label.casefold(), *c.synonyms)), None)
        if _DICE.search(text) and not _FILLER.sub("", _DICE.sub("", text).casefold()):
            found[ROLL.name] = text
        elif column:
            found.setdefault(column.name, text)
    return found


def _guessed(row: Cells, places: list[str]) -> Headings:
    return {name: heading for name, heading in zip(places, row.texts, strict=False) if name and heading}


def _completed(row: Cells, places: list[str]) -> Headings:
    """Other headings may stand over the ranges, and the first that is left stands over the entries."""
    known = _known(row)
    if known.keys() == {ENTRY.name}:
        guessed = _guessed(row, places).items()
        others = {name: text for name, text in guessed if name != WEIGHT.name and text != known[ENTRY.name]}
        return others | known
    spare = [text for text in _filled(row) if text not in known.values()]
    return {ENTRY.name: spare[0], **known} if spare else known


def _by_place(row: Cells) -> list[str]:
    """What each cell of a row of data is. A number before the entry is a range, and after it a weight."""
    numbers = [place for place, text in enumerate(row.texts) if text and ranges.looks_like_one(text)]
    words = next(
        (place for place, text in enumerate(row.texts) if text and place not in numbers), numbers[-1]
    )
    before = [place for place in numbers if place < words]
    names = dict(zip(before, (FROM.name, TO.name) if len(before) > 1 else (ROLL.name,), strict=False))
    names = (names or {numbers[0]: WEIGHT.name}) | {words: ENTRY.name}
    return [names.get(place, "") for place in range(len(row.texts))]


def _under(text: str, headings: Headings, *, added: int = 0) -> Source:
    """`added` counts the rows that were put above the person's own."""
    if ENTRY.name not in headings:
        cause = "No column holds the entries. Add one with a heading such as Entry."
        return Source("weights", (), problems=(Problem(1, cause),))
    if FROM.name in headings or ROLL.name in headings:
        headings = {name: heading for name, heading in headings.items() if name != WEIGHT.name}
    columns = [Column(name, heading, required=name == ENTRY.name) for name, heading in headings.items()]
    reading = read_spreadsheet(text, columns)
    dice = _DICE.search(" ".join(heading for name, heading in headings.items() if name != ENTRY.name))
    title = headings[ENTRY.name]
    return Source(
        "ranges" if headings.keys() & {ROLL.name, FROM.name} else "weights",
        tuple(Written(row.number - added, str(row.values[ENTRY.name]), _chance(row)) for row in reading.rows),
        dice=dice[0] if dice else "",
        name="" if _known(Cells(0, (title,))) else title,
        problems=tuple(replace(problem, row=problem.row - added) for problem in reading.problems),
        left_out=reading.left_out,
    )


def _chance(row: Row) -> str:
    low, high, roll, weight = (str(row.values.get(column.name, "")) for column in (FROM, TO, ROLL, WEIGHT))
    low, high = (re.sub(r"[.,]0+$", "", end) for end in (low or roll, high))
    return f"{low}-{high}" if low and high and low != high else low or high or weight


def _without_headings(text: str, separator: str, first: Cells) -> Source:
    labels = {column.name: column.label for column in COLUMNS}
    names = _by_place(first)
    row = separator.join(labels.get(name, f"Column {place}") for place, name in enumerate(names, 1))
    body, dropped = _SEP_LINE.subn("", text, 1) if _SEP_LINE.match(text) else (text, 0)
    return _under(f"{row}\n{body}", {name: labels[name] for name in names if name}, added=1 - dropped)


def _one_column(text: str) -> Source:
    """A spreadsheet puts quotation marks around an entry with a comma in it, and may pad the row."""
    text = _SEP_LINE.sub("", text, 1) if _SEP_LINE.match(text) else text
    text = "\n".join(line.rstrip(",;") for line in text.split("\n"))
    rows = within_the_limit((row.number, " ".join(_filled(row))) for row in cells.split(text, "\t"))
    if not rows or _known(Cells(0, (rows[0][1],))).keys() != {ENTRY.name}:
        return lines.read_rows(rows, "guess")
    return replace(lines.read_rows(rows[1:], "guess"), left_out=(f"the heading “{clipped(rows[0][1], 30)}”",))
