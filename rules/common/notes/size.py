"""How much a note's Markdown draws. A short text can draw a huge page, and take seconds to do it.

Every save is measured, so this is one quick pass and no parser. Where it cannot tell, it counts too much.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

MOST_MARKS = 20_000
MOST_CELLS = 10_000
MOST_QUOTED = 10_000
MOST_REPEATED = 100_000

_INLINE_MARKS = "*_~`[<"
_MARKER = r">|(?:[-+*]|[0-9]{1,9}[.)])(?![^ \t])"
_MARKERS = re.compile(rf"(?:[ \t]*+(?:{_MARKER}))*+")
_UNDER_HEADINGS = re.compile(r"[> \t]*+[-|: \t]++")
_ESCAPE = re.compile(r"\\[\\\[\]\"'()<>]")
_LABEL = re.compile(r"\[([^\[\]]*+)\]")
# The address and the title may each be on a line of their own, inside a quotation.
_GAP = r"[ \t]*+(?:\n[> \t]*+)?"
_DEFINITION = re.compile(
    rf"""{_LABEL.pattern}(?=:{_GAP}(<[^<>\n]*+>|[^ \t\n]++){_GAP}("[^"]*+"|'[^']*+'|\([^()]*+\))?)"""
)
# A definition starts its line. Looking nowhere else keeps the search linear.
_STARTS_A_DEFINITION = re.compile(r"^[-+*>0-9.) \t]*+(?=\[)", re.MULTILINE)


@dataclass(frozen=True)
class Measure:
    count: int
    most: int
    # Completes "over the limit of 10,000 …".
    what: str
    advice: str

    @property
    def excess(self) -> str:
        """In words, or "" within the limit."""
        return f"over the limit of {self.most:,} {self.what}. {self.advice}" if self.count > self.most else ""


def measures(text: str) -> tuple[Measure, ...]:
    blocks = list(_blocks(text))
    return (
        Measure(
            sum(map(_cells, blocks)),
            MOST_CELLS,
            "table cells, empty ones included",
            "Shorten a table, or put an empty line after it.",
        ),
        Measure(
            _repeated(text),
            MOST_REPEATED,
            "characters in links that are written once and used again",
            "Shorten the link, or use it less often.",
        ),
        Measure(
            sum(map(_quoted, blocks)),
            MOST_QUOTED,
            "quoted lines, each counted for every quotation above it",
            "Put an empty line after each quotation.",
        ),
        Measure(
            sum(map(text.count, _INLINE_MARKS)) + sum(map(_lines_and_markers, blocks)),
            MOST_MARKS,
            "lines and formatting marks",
            "Move some of it to another note.",
        ),
    )


def _blocks(text: str) -> Iterator[list[str]]:
    """The runs of lines between empty ones, which no table or quotation goes beyond."""
    block: list[str] = []
    for line in (*text.split("\n"), ""):
        if line.strip(" \t"):
            block.append(line)
        elif block:
            yield block
            block = []


def _markers(line: str) -> list[str]:
    """Those of the lists and quotations that the line is in."""
    found = _MARKERS.match(line)
    return found[0].replace(">", " > ").split() if found else []


def _lines_and_markers(block: Sequence[str]) -> int:
    return sum(1 + len(_markers(line)) for line in block)


def _cells(block: Sequence[str]) -> int:
    """A short row is filled out to the width of the headings."""
    cells = width = 0
    for above, line in pairwise(block):
        if "|" in above and _UNDER_HEADINGS.fullmatch(line):
            width = max(width, sum("-" in cell for cell in line.split("|")))
        cells += width
    return cells


def _quoted(block: Sequence[str]) -> int:
    """A line with no > may still belong to a quotation, so each is read to the end of the block."""
    lines = started = depth = 0
    for line in block:
        before, depth = depth, _markers(line).count(">")
        started += max(0, depth - before)
        lines += started
    return lines


def _repeated(text: str) -> int:
    """Each [name] draws the address and title that `[name]: address "title"` gives it."""
    text = _ESCAPE.sub("__", text)
    lengths: dict[str, int] = {}
    for start in _STARTS_A_DEFINITION.finditer(text):
        if found := _DEFINITION.match(text, start.end()):
            name = _name(found[1])
            lengths[name] = max(lengths.get(name, 0), len(found[2]) + len(found[3] or ""))
    return sum(lengths.get(_name(label), 0) for label in _LABEL.findall(text)) if lengths else 0


def _name(label: str) -> str:
    return "".join(filter(str.isalnum, label.lower().upper()))
