"""The log as Markdown and as CSV. In both, what people typed stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.ui.cards import Card, Gauge, Handful
from rules.values.words import dotted
from tabletop.screens.nights.reading import Entry

# Later versions may add columns at the end, and never rename or move one.
COLUMNS = ("Night", "Event", "Time (UTC)", "Kind", "Who", "What for", "Dice", "Outcome", "Text", "Marks")

_KINDS = {"say": "chat"}
# An address goes in angle brackets, since a backslash in it would break the link.
_MARKUP = re.compile(r"(?P<url>\bhttps?://[^\s<>]*[^\s<>.,;:!?)'\"”’])|[\\`*_\[\]<>&~|#$]")
# What a spreadsheet may take for a cell: some split at semicolons or tabs, quoted or not.
_CELL = re.compile(r"[^;\t\r\n]+")
_FORMULA = re.compile(r'[\s"]*[=+\-@＝＋－＠]')
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Format:
    content_type: str
    # Of the campaign's name; of a night's number; and of that number and an entry.
    opening: Callable[[str], str]
    heading: Callable[[int], str]
    line: Callable[[int, Entry], str]


def _thrown(handful: Handful) -> str:
    label = f"{handful.label}: " if handful.label else ""
    return f"{label}{handful.spoken}{' (replaced)' if handful.replaced else ''}"


def _dice(card: Card) -> str:
    return " / ".join(map(_thrown, card.dice))


def _text(card: Card) -> str:
    lines = (card.lead, *card.working) if card.lead else card.working
    working = (f"{line.label}: {line.text}" if line.label else line.text for line in lines)
    return dotted(card.text, card.detail, *working, *map(_progress, card.gauges))


def _progress(gauge: Gauge) -> str:
    count = f"{gauge.now} of {gauge.size}"
    reached = gauge.note if count in gauge.note else dotted(count, gauge.note)
    return dotted(f"{gauge.label}: {reached}", gauge.text)


def _marks(entry: Entry) -> str:
    marks = {"private": entry.private, "real dice": entry.typed, "undone": entry.undone}
    return ", ".join(mark for mark, applies in marks.items() if applies)


def inert(cell: str) -> str:
    """With an apostrophe wherever a spreadsheet could start a formula."""
    if _NUMBER.fullmatch(cell):
        return cell
    return _CELL.sub(lambda piece: f"'{piece[0]}" if _FORMULA.match(piece[0]) else piece[0], cell)


def _csv_row(cells: Iterable[object]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(inert(str(cell)) for cell in cells)
    return row.getvalue()


def _csv_line(night: int, entry: Entry) -> str:
    card, time = entry.card, f"{entry.time:%Y-%m-%d %H:%M:%S}"
    kind, who = _KINDS.get(card.look, card.look), card.who.name if card.who else ""
    return _csv_row(
        (night, entry.seq, time, kind, who, card.title, _dice(card), card.outcome, _text(card), _marks(entry))
    )


def plain(text: str) -> str:
    """On one line, with nothing that Markdown would act on but web addresses."""
    return _MARKUP.sub(
        lambda found: f"<{found[0]}>" if found["url"] else f"\\{found[0]}", " ".join(text.split())
    )


def _bold(text: str) -> str:
    return f"**{plain(text)}**" if text.strip() else ""


def _markdown_line(night: int, entry: Entry) -> str:
    card, marks = entry.card, _marks(entry)
    line = dotted(
        f"{entry.time:%Y-%m-%d %H:%M}",
        _bold(card.who.name if card.who else ""),
        plain(card.title),
        plain(_dice(card)),
        _bold(card.outcome),
        plain(_text(card)),
        marks and f"*{marks}*",
    )
    return f"- {line}\n"


FORMATS = {
    # Without the byte order mark, Excel would not read the file as UTF-8.
    "csv": Format("text/csv", lambda name: f"\ufeff{_csv_row(COLUMNS)}", lambda night: "", _csv_line),
    "md": Format(
        "text/markdown",
        lambda name: f"# {plain(name)}\n\nTimes are in UTC.\n",
        lambda night: f"\n## Night {night}\n\n",
        _markdown_line,
    ),
}
