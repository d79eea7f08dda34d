"""A table as text with one entry a line, and back."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from rules.common.roll_tables import ranges
from rules.common.roll_tables.drafts import Source, Written
from rules.common.roll_tables.record import Entry, RollTable
from rules.formats.columns import within_the_limit
from rules.values.words import clipped

# What a number at the start of a line is.
Numbers = Literal["guess", "ranges", "weights", "words"]

DICE = r"[1-9]?d(?:[1-9][0-9]{0,3}|%)(?: ?\+ ?[1-9]?d[1-9][0-9]{0,3})?"
_HEADING = re.compile(rf"(?:roll )?\(?({DICE})\)?(?:[\s:|]+(.*))?", re.IGNORECASE)
_NUMBERED = re.compile(
    rf"({ranges.DATE}|{ranges.RANGE})(?:( ?[.:)|;,](?![0-9]) ?| ?\t| [-–—=] )| |$)(.*)", re.IGNORECASE
)
_WEIGHT_FIRST = re.compile(r"([0-9]++(?:[.,][0-9]+)?+) ?[x×%]?[\s.:)|;,]+(.*)")
_WEIGHT_LAST = re.compile(r"(.*)\(weight ([^()]*)\)", re.IGNORECASE)
_BULLET = re.compile(r"[-*•–]\s+")
_RULE = re.compile(r"[-|:=\s]+|```\w*")


def read(text: str, numbers: Numbers) -> Source:
    return read_rows(list(enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1)), numbers)


def read_rows(rows: Sequence[tuple[int, str]], numbers: Numbers) -> Source:
    lines = within_the_limit(
        (row, tidied) for row, line in rows if line and (tidied := _tidied(line, numbers))
    )
    if numbers in ("words", "weights"):
        return Source("weights", tuple(_weighted(*line, first=numbers == "weights") for line in lines))
    heading = _HEADING.fullmatch(lines[0][1]) if lines else None
    body = lines[1:] if heading else lines
    if numbers == "guess" and not _are_ranges([line for _, line in body], headed=bool(heading)):
        return Source("weights", tuple(_weighted(*line, first=False) for line in lines))
    source = Source("ranges", tuple(_ranged(*line) for line in body))
    if not heading:
        return source
    left_out = f"the heading “{clipped(lines[0][1], 30)}”"
    return replace(source, dice=heading[1], name=heading[2] or "", left_out=(left_out,))


def _tidied(line: str, numbers: Numbers) -> str:
    """Without the bullets and rules of a list that was copied from elsewhere."""
    line = re.sub(r"[^\S\t]+", " ", line.replace("\u200b", "")).strip()
    if numbers == "words":
        return line
    if _RULE.fullmatch(line):
        return ""
    line = line.strip("| ") if line.startswith("|") else line
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _are_ranges(lines: Sequence[str], *, headed: bool) -> bool:
    """A line such as "3 goblins" starts with a number too, so it takes some further sign."""
    found = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    if len(found) * 2 <= len(lines):
        return False
    if headed or any(match[2] or not match[1].isdigit() for match in found):
        return True
    counts = [int(match[1]) for match in found]
    return len(counts) > 1 and counts[0] <= 3 and all(one < other for one, other in pairwise(counts))


def _ranged(row: int, line: str) -> Written:
    match = _NUMBERED.fullmatch(line)
    return Written(row, match[3], match[1]) if match else Written(row, line)


def _weighted(row: int, line: str, *, first: bool) -> Written:
    if first and (match := _WEIGHT_FIRST.fullmatch(line)):
        return Written(row, match[2], match[1])
    match = _WEIGHT_LAST.fullmatch(line)
    return Written(row, match[1], match[2]) if match else Written(row, line)


def write(table: RollTable) -> tuple[str, Numbers]:
    """Text that `read` makes the same entries of."""

    def line(entry: Entry) -> str:
        if table.dice:
            return f"{ranges.spelled(entry.low, entry.high)}: {entry.text}"
        plain = entry.weight == 1 and not _WEIGHT_LAST.fullmatch(entry.text)
        return entry.text if plain else f"{entry.text} (weight {entry.weight})"

    return "\n".join(map(line, table.entries)), "ranges" if table.dice else "words"
