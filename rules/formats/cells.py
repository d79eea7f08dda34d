"""The cells of a CSV file or of a paste from a spreadsheet, and the values in them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from rules.values.words import clipped

# In order of preference: a lone column may have commas in its text, but hardly tabs.
SEPARATORS = "\t;,|"

MOST_COLUMNS = 100
LONGEST_TOP = 20_000
LONGEST_NUMBER = 60

_DASHES = frozenset("-‐‑‒–—―−")
_NO_VALUE = frozenset({"n/a", "na", "none", "null"})
_YES = frozenset(
    {"yes", "y", "true", "1", "x", "✓", "✔", "sí", "si", "ja", "oui", "verdadero", "wahr", "vrai"}
)
_NO = frozenset({"no", "n", "false", "0", "nein", "non", "falso", "falsch", "faux"})
_INVISIBLE = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None})
# Sorting a pile of accents takes quadratic time, and no word has so many.
_PILE_OF_MARKS = re.compile(r"[^\w\s]{30}")
# A spreadsheet keeps a cell as text when it is written ="007".
_AS_TEXT = re.compile(r'="([^"]*)"')
# Keyed by the decimal mark. Thousands are marked by the other one, a space or an apostrophe.
_NUMBERS = {
    mark: re.compile(
        rf"([+-]?(?:[0-9]{{0,12}}|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}}){{1,3}}))"
        rf"(?:[{mark}]([0-9]{{1,20}}))?([eE][+-]?[0-9]{{1,2}})?"
    )
    for mark, other in (".,", ",.")
}


class Unreadable(ValueError):
    """What is wrong with a cell, worded to follow the name of its column."""


@dataclass(frozen=True)
class Cells:
    # Counted as a spreadsheet does: empty rows count, and a line break inside a cell does not.
    number: int
    texts: tuple[str, ...]
    unclosed_quote: bool = False


def split(text: str, separator: str) -> Iterator[Cells]:
    """The rows that are not empty.

    The csv module would drop the quotation marks of a pasted `"Old" rifle`, or else refuse it.
    """
    end = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *+|([^{end}\n]*))({end}|\n|\Z)')
    number, texts, unclosed = 1, [], False
    for match in cell.finditer(text):
        quoted, bare, ending = match.groups()
        written = bare if quoted is None else quoted.replace('""', '"')
        texts.append(written and _trimmed(written))
        unclosed |= quoted is None and texts[-1].startswith('"') and bare.count('"') % 2 == 1
        if ending != separator:
            if any(texts):
                yield Cells(number, tuple(texts), unclosed)
            number, texts, unclosed = number + 1, [], False


def top_left(text: str, separator: str, rows: int) -> list[Cells]:
    """The corner of the table, from which its layout is worked out."""
    corner = islice(split(text[:LONGEST_TOP], separator), rows)
    return [replace(row, texts=row.texts[:MOST_COLUMNS]) for row in corner]


def _trimmed(cell: str) -> str:
    text = cell.translate(_INVISIBLE).strip()
    text = match[1].strip() if (match := _AS_TEXT.fullmatch(text)) else text
    if _DASHES.issuperset(text):
        return ""
    return text if text.isascii() or _PILE_OF_MARKS.search(text) else unicodedata.normalize("NFC", text)


def means_nothing(cell: str) -> bool:
    """For a column of numbers or of yes and no. In a column of text these are words like any other."""
    return cell.casefold() in _NO_VALUE


def flag(cell: str) -> bool:
    if cell.casefold() not in _YES | _NO:
        raise Unreadable(f"is “{clipped(cell, 30)}”, and must be yes or no.")
    return cell.casefold() in _YES


def number(cell: str, decimal_mark: str = "") -> float:
    """`decimal_mark` settles a number that reads two ways, such as 1,250."""
    readings = _readings(cell)
    if not readings:
        raise Unreadable(f"is “{clipped(cell, 30)}”, which is not a number.")
    low, high = min(readings.values()), max(readings.values())
    if low != high and not decimal_mark:
        raise Unreadable(
            f"is “{cell}”, which could mean {low:g} or {high:.0f}. "
            "Write it with no mark for thousands, or with fewer decimals."
        )
    return readings.get(decimal_mark, low)


def decimal_mark_of(cells: Iterable[str]) -> str:
    """The mark that all the unmistakable numbers agree on, if there is one."""
    marks = {mark for readings in map(_readings, cells) if len(readings) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else ""


def _readings(cell: str) -> dict[str, float]:
    """What the cell comes to under each decimal mark that fits it."""
    if len(cell) > LONGEST_NUMBER:
        return {}
    signs = (sign for sign in unicodedata.normalize("NFKC", cell) if unicodedata.category(sign) != "Sc")
    text = "".join(signs).replace("−", "-").strip(" '")
    readings = {}
    for mark, pattern in _NUMBERS.items():
        if (match := pattern.fullmatch(text)) and (match[1].strip("+-") or match[2]):
            readings[mark] = float(f"{re.sub('[^0-9-]', '', match[1])}.{match[2] or 0}{match[3] or ''}")
    return readings
