"""Pictures in the data folder. A file never changes, and its name says who uploaded it."""

import logging
import os
import re
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from filelock import FileLock

from rules.common.pictures import PICTURE_NAME
from rules.values.art import art_file
from rules.values.refusal import Refusal
from tabletop.keys import new_key

if TYPE_CHECKING:
    from tabletop.pictures.images import Encoded

logger = logging.getLogger(__name__)

FILE_NAME = re.compile(r"[0-9a-z]{1,32}(\.thumbnail)?\.webp")
_KEY_LENGTH = 12


@dataclass(frozen=True)
class Stored:
    """One file: a picture, or its thumbnail."""

    # As a document names the picture.
    name: str
    is_thumbnail: bool
    size: int

    @property
    def path(self) -> Path:
        return _file(self.name, thumbnail=self.is_thumbnail)

    @property
    def uploader(self) -> str:
        """A seat's key. It is empty for a picture from before there were quotas."""
        return self.name.partition("/")[2][_KEY_LENGTH:]


def folder(campaign_id: str) -> Path:
    return Path(settings.DATA_DIR, "pictures", campaign_id)


def _file(name: str, *, thumbnail: bool) -> Path:
    return Path(settings.DATA_DIR, "pictures", f"{name}.thumbnail.webp" if thumbnail else f"{name}.webp")


def files(campaign_id: str) -> list[Stored]:
    found = []
    for path in sorted(folder(campaign_id).glob("*.webp")):
        if match := FILE_NAME.fullmatch(path.name):
            name = f"{campaign_id}/{path.name.partition('.')[0]}"
            # It may be erased meanwhile.
            with suppress(FileNotFoundError):
                found.append(Stored(name, bool(match[1]), path.stat().st_size))
    return found


@contextmanager
def locked(campaign_id: str) -> Iterator[None]:
    """Uploads and erasing take turns, or a picture that no document names yet would look unwanted."""
    with ExitStack() as held:
        with _explained():
            folder(campaign_id).mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder(campaign_id) / ".lock"))
        yield


@contextmanager
def keeping(campaign_id: str, uploader: str, picture: "Encoded") -> Iterator[str]:
    """Stores a picture and yields its name. If the block is refused, the picture goes again."""
    name = f"{campaign_id}/{new_key()}{uploader}"
    contents = {_file(name, thumbnail=False): picture.full, _file(name, thumbnail=True): picture.thumbnail}
    try:
        with _explained():
            for file, content in contents.items():
                write(file, content)
        yield name
    except Refusal:
        for file in contents:
            with suppress(OSError):
                file.unlink()
        raise


def write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError:
        logger.exception("A picture could not be stored")
        raise Refusal("unavailable", "The server could not store that picture. Tell the host.") from None


def _is_its_own(campaign_id: str, name: str) -> bool:
    return bool(re.fullmatch(PICTURE_NAME, name)) and name.startswith(f"{campaign_id}/")


def is_erased(campaign_id: str, name: str) -> bool:
    return _is_its_own(campaign_id, name) and not _file(name, thumbnail=False).exists()


def read(campaign_id: str, name: str, *, thumbnail: bool = False) -> bytes | None:
    """A move can put any name on a document, so another campaign's reads as missing."""
    if not _is_its_own(campaign_id, name):
        return None
    try:
        return _file(name, thumbnail=thumbnail).read_bytes()
    except FileNotFoundError:
        return None


def inline(campaign_id: str, name: str) -> str:
    """The thumbnail as a data URL, for a reader with no seat. It can stand as a `Who`'s portrait."""
    if art_file(name):
        return name
    content = read(campaign_id, name, thumbnail=True)
    return f"data:image/webp;base64,{b64encode(content).decode()}" if content else ""


def remove_all(campaign_id: str) -> None:
    if folder(campaign_id).exists():
        shutil.rmtree(folder(campaign_id))
