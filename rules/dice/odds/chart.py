"""Odds as the bars of a small chart."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.dice.odds.exact import Odds
from rules.dice.wording import number

THIN_TAIL = Fraction(1, 1_000)


@dataclass(frozen=True)
class Bar:
    """`percent` and `at_least` are text, such as "16.7%". The tallest bar has a `height` of 100."""

    label: str
    percent: str
    height: int
    at_least: str


def percent(chance: Fraction) -> str:
    """Never rounds a chance to impossible or certain."""
    if 0 < chance < Fraction(1, 1_000):
        return "<0.1%"
    if Fraction(999, 1_000) < chance < 1:
        return ">99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def histogram(odds: Odds, bars: int = 24) -> tuple[Bar, ...]:
    """At most `bars` bars, whose chances add up to 1: a thin tail is folded into the bar at its end."""
    totals = [total for total, _ in odds.outcomes]
    below = [Fraction(0), *accumulate(chance for _, chance in odds.outcomes)]
    first, last = 0, len(totals) - 1
    if len(totals) > bars:
        # Only a tail that is long as well as thin: d1000 has none.
        low = max(i for i in range(len(totals)) if below[i] <= THIN_TAIL)
        high = min(i for i in range(len(totals)) if 1 - below[i + 1] <= THIN_TAIL)
        first = low if low * bars > len(totals) else first
        last = high if (last - high) * bars > len(totals) else last
    starts = list(range(first, last + 1, math.ceil((last - first + 1) / bars)))
    edges = list(zip([0, *starts[1:]], [*starts[1:], len(totals)], strict=True))
    tallest = max(below[end] - below[start] for start, end in edges)

    def label(start: int, end: int) -> str:
        low, high = number(totals[start]), number(totals[end - 1])
        if end - start == 1:
            return low
        if start < first and end <= last:
            return f"{high} or less"
        if end - 1 > last and start >= first:
            return f"{low} or more"
        return f"{low} to {high}"

    return tuple(
        Bar(
            label=label(start, end),
            percent=percent(below[end] - below[start]),
            height=math.ceil(100 * (below[end] - below[start]) / tallest),
            at_least=percent(1 - below[start]),
        )
        for start, end in edges
    )
