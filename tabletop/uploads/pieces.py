"""A large file, which comes in pieces. A seat has one under way at most."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from rules.values.refusal import Refusal
from tabletop.caching import MEGABYTE
from tabletop.campaigns.models import Seat

MOST_BYTES = 60 * MEGABYTE
PIECE_BYTES = 2 * MEGABYTE
GIVEN_UP_AFTER_SECONDS = 15 * 60
MISSING = "Part of the file did not arrive. Choose it again."


def _folder() -> Path:
    return Path(settings.DATA_DIR, "imports")


def path_of(seat: Seat, upload: str) -> Path:
    return _folder() / f"{seat.campaign_id}.{seat.key}.{upload}.part"


def add(seat: Seat, upload: str, offset: int, piece: bytes, most: int = MOST_BYTES) -> None:
    """A piece may come twice, as when its answer was lost."""
    if offset + len(piece) > most or len(piece) > PIECE_BYTES:
        raise Refusal("limit", f"That file is over the limit of {most // MEGABYTE} MB.")
    file = path_of(seat, upload)
    try:
        if not offset:
            discard(seat)
            _folder().mkdir(exist_ok=True)
            file.touch(mode=0o600)
        if not file.exists() or offset > file.stat().st_size:
            raise Refusal("invalid", MISSING)
        with file.open("r+b") as stream:
            stream.seek(offset)
            stream.write(piece)
    except OSError:
        raise Refusal("unavailable", "The server could not store that file. Tell the host.") from None


def take(seat: Seat, upload: str, size: int) -> bytes:
    """The whole file, which is then no longer kept."""
    file, content = path_of(seat, upload), b""
    with suppress(FileNotFoundError):
        content = file.read_bytes()
        file.unlink()
    if not size:
        raise Refusal("invalid", "That file is empty.")
    if len(content) != size:
        raise Refusal("invalid", MISSING)
    return content


def discard(seat: Seat) -> None:
    for file in _folder().glob(path_of(seat, "*").name):
        file.unlink(missing_ok=True)


def sweep() -> None:
    for file in _folder().glob("*.part"):
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime > GIVEN_UP_AFTER_SECONDS:
                file.unlink()
