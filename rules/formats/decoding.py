"""The text of a file, however an editor saved it."""

from charset_normalizer import from_bytes

from rules.values.refusal import Refusal

# With every encoding to choose from, short files are misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(data: bytes) -> str:
    """With no byte order mark and with Unix line ends."""
    # Readings come best first, but that ranking can put Windows-1252 above valid UTF-8 that has symbols.
    readings = from_bytes(data, cp_isolation=_ENCODINGS)
    reading = min(readings, key=lambda one: one.encoding != "utf_8", default=None)
    if reading is None or "\0" in str(reading):
        raise Refusal(
            "not_text", "That file is not text, or its encoding is unclear. Save it as UTF-8 and try again."
        )
    return str(reading).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
