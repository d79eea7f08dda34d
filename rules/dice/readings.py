"""Spellings that are valid here and mean something else at other tables."""

import re
from collections.abc import Iterator

from rules.dice import limits
from rules.dice.text import Source, read

_DIGIT_DICE = re.compile(r"(?<![\w)])1?d(44|66|88|666)(?![\w!<>=])")
_LAST_DICE = re.compile(r"d[0-9]+$")


def other_readings(text: str) -> list[tuple[str, str]]:
    """For each: how it was read, and the expression for the other reading."""
    return [(how, other) for how, other in _readings(read(text)) if len(other) <= limits.CHARACTERS]


def _readings(source: Source) -> Iterator[tuple[str, str]]:
    code = source.code.rstrip()
    if die := _DIGIT_DICE.search(code):
        digits = "+".join(f"1d{die[1][0]}{times}" for times in ("*100", "*10", "")[-len(die[1]) :])
        digits = digits if die[0] == code.strip() else f"({digits})"
        other = source.text[: die.start()] + digits + source.text[die.end() :]
        yield f"d{die[1]} was read as one die with {die[1]} sides, not as a die for each digit.", other
    word, _, rest = source.text[len(code) :].strip().partition(" ")
    if word.lower() == "ie" and _LAST_DICE.search(code):
        other = f"{source.text[: len(code)]}! {rest}".strip()
        yield f"“{word}” was read as a comment, so the dice did not explode.", other
