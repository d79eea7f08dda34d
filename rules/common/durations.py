"""Spans of time in the fiction, written as people write them: "10 minutes", "3h"."""

import re
from typing import Annotated

from pydantic import AfterValidator

from rules.values.words import counted

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPELLINGS = {"wk": "week", "hr": "hour"}
_TERM = r"(\d{1,6}(?:\.\d{1,2})?|an?\b)?\s*([a-z]+)[\s,]*(?:and\b\s*)?"


def _unit(word: str) -> int | None:
    # "ms" is not the plural of "m".
    stem = word.removesuffix("s") if len(word) > 2 else word
    return next((size for name, size in _UNITS.items() if name.startswith(_SPELLINGS.get(stem, stem))), None)


def seconds_in(text: str) -> int:
    """0 for an empty text."""
    text, total = text.strip().lower(), 0.0
    while text:
        term = re.match(_TERM, text) if len(text) < 100 else None
        if term is None or (unit := _unit(term[2])) is None:
            raise ValueError("Write a time such as 10 minutes, 1 hour or 2 days.")
        total += unit * (float(term[1]) if term[1] and term[1][0].isdigit() else 1)
        text = text[term.end() :]
    return round(total)


def in_words(seconds: int) -> str:
    parts = []
    for name, size in list(_UNITS.items())[1:]:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(counted(number, name))
    return " ".join(parts)


Duration = Annotated[str, AfterValidator(lambda text: in_words(seconds_in(text)))]
