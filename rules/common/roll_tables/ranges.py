"""Dice ranges as people write them, and the gaps and overlaps between them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import Literal

from rules.common.roll_tables.dice import Throw, guess
from rules.formats.cells import LONGEST_NUMBER, Unreadable
from rules.formats.columns import Problem
from rules.values.refusal import Refusal
from rules.values.words import clipped

_NUMBER = r"-?[0-9]{1,4}"
_TO = r" ?(?:[-‐‑‒–—―−~]{1,2}|\.\.\.?|to|or) ?"
_UP = r" ?(?:\+|(?:or|and) (?:more|higher|above|over|up))"
_DOWN = r" (?:or|and) (?:less|lower|below|under)"
RANGE = rf"(?:[<>]=?|[≤≥])? ?{_NUMBER}(?:{_TO}{_NUMBER}|{_UP}|{_DOWN})?"
# A percentage or a range, as its one group.
CHANCE = rf"([0-9]{{1,3}}(?:\.[0-9]{{1,2}})? ?%|{RANGE})(?:(?<=%) chance)?"
_PARTS = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥])? ?(?P<low>{_NUMBER})"
    rf"(?:{_TO}(?P<high>{_NUMBER})|(?P<up>{_UP})|(?P<down>{_DOWN}))?"
)
_NUMBER_AND_WORD = re.compile(rf"([0-9]{{1,4}})(?!{_TO}[0-9]|{_UP}|{_DOWN}) (\S)")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)] )", re.MULTILINE)

_MONTH = (
    "(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug"
    r"|a[uo][gû]|ago|se[pt]|o[cktu]t|nov|d[eéi][czs])[a-zéû]{0,6}\.?"
)
DATE = (
    rf"(?:[0-9]{{1,2}}(?:[-/]|\. ?){_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/ ][0-9]{{1,4}}"
    r"|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[ t][0-9:]{4,8})?|[0-9]{1,2}/[0-9]{1,2}|[0-9]+月[0-9]+日)"
)
# A date whose format was cleared shows as a count of days since 1900.
_DATE_CELL = re.compile(rf"{DATE}|[0-9]{{1,2}} {_MONTH}|[1-5][0-9]{{4}}")
NO_RANGE = "It has no range. Give it one, or say that the numbers are part of the entries."


@dataclass(frozen=True)
class Span:
    row: int
    low: int
    high: int
    # "96+" and "3 or less".
    or_more: bool = False
    or_less: bool = False


def spelled(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"


def _plain(cell: str) -> str:
    if len(cell) > LONGEST_NUMBER:
        return cell
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).lstrip("'")
    return re.sub(r"(?<=[0-9])(?:[.,]0+|[.:)%])$", "", text).replace("−", "-")


def looks_like_one(cell: str) -> bool:
    text = _plain(cell)
    return bool(_PARTS.fullmatch(text) or _DATE_CELL.fullmatch(text))


def has_spans(cells: Sequence[str]) -> bool:
    """Whether any is more than a plain number, and so cannot be a weight or an amount."""
    return any(looks_like_one(cell) and not re.fullmatch("-?[0-9]{1,4}", _plain(cell)) for cell in cells)


def meaning_of_last(cells: Sequence[str], *, headed: bool) -> Literal["ranges", "weights"] | None:
    """Of the numbers that end a table's lines. Percentages are weights only if they roughly make a whole."""
    if all(cell.endswith("%") for cell in cells):
        return "weights" if 80 <= sum(float(cell.strip("% ")) for cell in cells) <= 120 else None
    return "ranges" if has_spans(cells) or (headed and cells[0] == "1") else None


def is_an_amount(line: str, range_above: str, lines_above: Sequence[str]) -> bool:
    """As in “12 casks”, under a range that has no entry yet, or in the midst of one that has a capital."""
    found, entry = _NUMBER_AND_WORD.match(line), "".join(lines_above[:2])
    if not (found and found[2].islower() and range_above):
        return False
    ends = [int(end) for end in re.findall("[0-9]+", range_above)]
    # On d66, 21 follows 16.
    ends += [end + 4 for end in ends if end > 10 and end % 10 == 6]
    follows = any(abs(int(found[1]) - end) <= 1 for end in ends)
    return not entry or (entry[0].isupper() and not follows)


def renumbered(text: str) -> str:
    """Markdown numbers a list by itself, so people start each of its lines with “1.”."""
    places = count(1)
    is_such_a_list = {*_LIST_NUMBER.findall(text)} == {"1"}
    return _LIST_NUMBER.sub(lambda _: str(next(places)), text) if is_such_a_list else text


def joined(low: str, high: str) -> str:
    """One range from the cells for its two ends."""
    low, high = (re.sub(r"[.,]0+$", "", end) for end in (low, high))
    return f"{low}-{high}" if low and high and low != high else low or high


def read(row: int, cell: str) -> Span:
    text, shown = _plain(cell), clipped(cell, 30)
    if _DATE_CELL.fullmatch(text):
        raise Unreadable(
            f"“{shown}” is a date, which is what a spreadsheet makes of a range such as 1-3. "
            "Type the range again here, or format the column as text and type it there."
        )
    match = _PARTS.fullmatch(text)
    if not match or (match["sign"] and match["high"]):
        raise Unreadable(
            f"“{shown}” is not a number or a range, such as 4, 1-3 or 96+." if cell else NO_RANGE
        )
    sign = match["sign"] or ""
    low = int(match["low"]) + {">": 1, "<": -1}.get(sign, 0)
    high = int(match["high"] or low)
    if high == 0 < low:
        # As on percentile dice: 96-00 ends at 100, and 9-0 at 10.
        high = 10 ** max(len(str(low)), len(match["high"] or ""))
    if high < low:
        raise Unreadable(f"“{shown}” runs backwards. Put the lower number first.")
    or_more, or_less = sign in (">", ">=", "≥") or match["up"], sign in ("<", "<=", "≤") or match["down"]
    return Span(row, low, high, bool(or_more), bool(or_less))


def settle(spans: Sequence[Span], dice: str) -> tuple[Throw, list[Span]]:
    """The table's dice, and its ranges with their open ends closed."""
    *spans, last = spans
    top = max((span.high for span in spans), default=0)
    if last.low == last.high == 0 and top >= 9 and spans[0].low < top:
        # A last row of 00, which a spreadsheet may have shortened to 0.
        highest_face = 10 ** len(str(top))
        last = replace(last, low=highest_face, high=highest_face)
    spans.append(last)
    lowest = min(1 if span.or_less and span.low > 0 else span.low for span in spans)
    highest = max(span.high for span in spans)
    dice = dice or guess(lowest, highest, open_ended=any(span.or_more for span in spans))
    if not dice:
        raise Refusal(
            "invalid",
            f"The ranges run from {lowest} to {highest}. Say which dice are rolled, or add the missing rows.",
            field="dice",
        )
    throw = Throw.read(dice).for_range(lowest, highest)
    least, most = min(totals := throw.ways()), max(totals)
    return throw, [
        replace(
            span,
            low=min(span.low, least) if span.or_less else span.low,
            high=max(span.high, most) if span.or_more else span.high,
        )
        for span in spans
    ]


def faults(spans: Sequence[Span], throw: Throw) -> Iterator[Problem]:
    """Every total of the dice must have exactly one entry."""
    ordered = sorted(spans, key=lambda span: (span.low, span.row))
    reach, covered = ordered[0], set(range(ordered[0].low, ordered[0].high + 1))
    for span in ordered[1:]:
        if span.low <= reach.high:
            shared = spelled(span.low, min(span.high, reach.high))
            yield Problem(span.row, f"It overlaps row {reach.row}: both have {shared}.")
        covered.update(range(max(span.low, reach.high), span.high + 1))
        reach = max(reach, span, key=lambda each: each.high)
    for has_entry, run in groupby(sorted(throw.ways()), covered.__contains__):
        if not has_entry:
            totals = list(run)
            after = next((span for span in ordered if span.low > totals[-1]), None)
            gap = f"nothing has {spelled(totals[0], totals[-1])} on {throw.name}"
            yield Problem((after or reach).row, f"There is a gap {'before' if after else 'after'} it: {gap}.")
