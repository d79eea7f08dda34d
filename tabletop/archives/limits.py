"""What an import may cost. A log has no end, so an archive's size is limited only by the server's disk."""

import shutil

from django.conf import settings

from rules.values.refusal import Refusal
from tabletop.caching import MEGABYTE

# A line or a picture is held in memory whole, and each value in a line becomes an object.
LARGEST_ITEM = 64 * MEGABYTE
VALUES_A_LINE = 1_000_000
LARGEST_MANIFEST = MEGABYTE
BLANK_LINES = 100
# The zip's own list of its files, which is read whole. It has room for over 50,000.
LARGEST_DIRECTORY = 8 * MEGABYTE
DOCUMENTS = 100_000
# Every command is given these documents, so a server could not play a campaign with more.
AT_HAND_BYTES = 200 * MEGABYTE

# An archive may unpack to this much, and to this many times its own size besides.
FREELY_UNPACKED = 1024 * MEGABYTE
MOST_SHRINKING = 100

# An import must not take the room that other tables need.
SPARE_DISK = 200 * MEGABYTE
# The database holds a line with its indexes and its text for searching.
STORED_FOR_A_BYTE = 2


def least_packed(unpacked: int) -> int:
    """The size below which an archive that unpacks to so much is taken for a zip bomb."""
    return max(0, unpacked - FREELY_UNPACKED) // MOST_SHRINKING


def require_disk(needed: int) -> None:
    free = max(0, shutil.disk_usage(settings.DATA_DIR).free - SPARE_DISK)
    if needed > free:
        raise Refusal(
            "limit",
            f"This archive needs {-(-needed // MEGABYTE):,} MB more on the server’s disk, which has "
            f"{free // MEGABYTE:,} MB to spare. Ask the host to make room.",
        )
