"""What makes a name, for accounts, campaigns and seats alike."""

import unicodedata

from rules.values import limits
from rules.values.refusal import Refusal

# Controls, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would reorder the text that follows the name in a sentence.
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(typed: str) -> str:
    name = typed.strip()
    if len(name) > limits.NAME:
        raise Refusal("too_long", f"A name can have at most {limits.NAME} characters.", field="name")
    if any(
        unicodedata.category(letter) in _UNPRINTABLE or unicodedata.bidirectional(letter) in _REORDERING
        for letter in name
    ):
        raise Refusal("invalid", "A name cannot hold line breaks or control characters.", field="name")
    if not fold(name):
        raise Refusal("invalid", "Type a name.", field="name")
    return name


def fold(name: str) -> str:
    """The form in which names are compared: case, spacing and invisible marks make no difference."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) not in ("Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
