"""Small pieces of English."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def signed(number: int) -> str:
    """A term to append to a sum: "+ 2" or "− 2"."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def clipped(text: str, length: int = 60) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def dotted(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))


def in_figures(number: int, *, plus: bool = False) -> str:
    """With a true minus sign, and if asked a plus for what is above 0."""
    if number < 0:
        return f"−{-number}"
    return f"+{number}" if plus and number else str(number)


def possessive(name: str) -> str:
    """A group is often named in the plural."""
    return f"{name}’" if name.endswith("s") and not name.endswith("ss") else f"{name}’s"


def folded(text: str) -> str:
    """The form in which names are looked up and text is searched: no case, accents or odd spacing."""
    return " ".join(folded_letters(text).split())


def folded_letters(text: str) -> str:
    """With its spaces and lines as they were, which is enough to look for a single word."""
    return (text if text.isascii() else "".join(map(_folded_letter, text))).lower()


@lru_cache(maxsize=8192)
def _folded_letter(letter: str) -> str:
    """One at a time, since normalising a whole text sorts each pile of accents in quadratic time."""
    return "".join(map(_plain_letter, unicodedata.normalize("NFKD", letter).casefold()))


def _plain_letter(letter: str) -> str:
    """Other scripts keep their own letters, since different words would sound alike in ours."""
    if letter.isascii():
        return letter
    if unicodedata.combining(letter) or unicodedata.category(letter) == "Cf":
        return ""
    return anyascii(letter) if letter in "’−" or unicodedata.name(letter, "").startswith("LATIN") else letter
