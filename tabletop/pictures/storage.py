"""Pictures in the data folder. A file never changes, and outlives its use so that undo can bring it back."""

import logging
import os
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from rules.common.files.pictures import PICTURE_NAME
from rules.refusal import Refusal
from tabletop.keys import new_key
from tabletop.pictures.images import Encoded

logger = logging.getLogger(__name__)


def _file(name: str, *, thumbnail: bool) -> Path:
    return Path(settings.DATA_DIR, "pictures", f"{name}.thumbnail.webp" if thumbnail else f"{name}.webp")


@contextmanager
def keeping(campaign_id: str, picture: Encoded) -> Iterator[str]:
    """Stores a picture and yields its name. If the block is refused, the picture goes again."""
    name = f"{campaign_id}/{new_key()}"
    files = {_file(name, thumbnail=False): picture.full, _file(name, thumbnail=True): picture.thumbnail}
    try:
        for file, content in files.items():
            _write(file, content)
        yield name
    except Refusal:
        for file in files:
            with suppress(OSError):
                file.unlink()
        raise


def _write(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError:
        logger.exception("A picture could not be stored")
        raise Refusal("unavailable", "The server could not store that picture. Tell the host.") from None


def read(campaign_id: str, name: str, *, thumbnail: bool = False) -> bytes | None:
    """A move can put any name on a document, so another campaign's reads as missing."""
    if not re.fullmatch(PICTURE_NAME, name) or not name.startswith(f"{campaign_id}/"):
        return None
    try:
        return _file(name, thumbnail=thumbnail).read_bytes()
    except FileNotFoundError:
        return None


def inline(campaign_id: str, name: str) -> str:
    """The thumbnail as a data URL, for a reader with no seat. It can stand as a `Who`'s portrait."""
    content = read(campaign_id, name, thumbnail=True)
    return f"data:image/webp;base64,{b64encode(content).decode()}" if content else ""
