"""The text of a file, however an editor saved it."""

import codecs
import re

from rules.refusal import Refusal

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What other encodings look like when read as Windows-1252.
_NOT_WESTERN = re.compile(
    r"""
      [À-ÿ]{3}                        # a word in another alphabet
    | [a-z][À-ÖØ-ÞŠŒŽŸ]               # a capital inside a word
    | [£¥³¹¯¼¾ˆ˜‡ƒ‰][a-z]             # a sign where a letter belongs
    | [ÂÃ][\xa0-\xbf] | â€            # UTF-8 with a damaged byte elsewhere
    """,
    re.VERBOSE,
)


def decoded(data: bytes) -> str:
    """With no byte order mark and with Unix line ends. An encoding that is in doubt is refused."""
    try:
        text = _text(data)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise Refusal(
            "not_text", "That file is not text, or its encoding is unclear. Save it as UTF-8 and try again."
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if data.count(0) * 16 > len(data):
        # In UTF-16 each ASCII character has a zero byte, and its side gives the order. A stray one is damage.
        return data.decode("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode("cp1252")
        return None if _NOT_WESTERN.search(text) else text
