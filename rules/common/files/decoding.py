"""The text of a file, however an editor saved it."""

from charset_normalizer import from_bytes

from rules.refusal import Refusal

# With every encoding to choose from, short files are misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(data: bytes) -> str:
    """With no byte order mark and with Unix line ends."""
    reading = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if reading is None or "\0" in str(reading):
        raise Refusal(
            "not_text", "That file is not text, or its encoding is unclear. Save it as UTF-8 and try again."
        )
    return str(reading).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
