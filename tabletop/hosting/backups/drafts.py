"""The hidden folders in which backups are made and unpacked. Each holds a copy of every secret."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tabletop.hosting.backups.installation import Installation, flush
from tabletop.hosting.problems import reason
from tabletop.keys import new_key

logger = logging.getLogger(__name__)

DRAFT = ".unfinished-backup-"
UNPACKED = ".unpacked-backup-"
# In the data folder, a file for each draft says where it is, since a backup can be made anywhere.
_NOTE = "backup-in-progress-"


@contextmanager
def folder_in(installation: Installation, parent: Path) -> Iterator[Path]:
    """Backups take turns, so any draft that one finds was left by a backup that was killed."""
    with _lock(installation):
        _clear(installation)
        key = new_key()
        draft, note = parent.absolute() / f"{DRAFT}{key}", installation.folder / f"{_NOTE}{key}"
        try:
            note.write_bytes(os.fsencode(draft))
            flush(note)
            draft.mkdir(mode=0o700)
            yield draft
        finally:
            _remove(draft)
            note.unlink(missing_ok=True)


def clear(installation: Installation) -> None:
    """Call with the data folder claimed, so that no restore is running. A running backup has done this."""
    with suppress(Timeout), _lock(installation).acquire(blocking=False):
        _clear(installation)


def _lock(installation: Installation) -> FileLock:
    return FileLock(installation.folder / "backup-drafts.lock")


def _clear(installation: Installation) -> None:
    try:
        for leftover in (*installation.backups.glob(f"{DRAFT}*"), *installation.folder.glob(f"{UNPACKED}*")):
            _remove(leftover)
        for note in installation.folder.glob(f"{_NOTE}*"):
            draft = Path(os.fsdecode(note.read_bytes()))
            # A note that was cut short names some other folder, and its draft was never made.
            if draft.name != DRAFT + note.name.removeprefix(_NOTE):
                note.unlink()
            # A disk that has been unplugged may come back.
            elif draft.parent.is_dir():
                _remove(draft)
                note.unlink()
    except OSError as error:
        logger.error("What an interrupted backup left could not be removed (%s).", reason(error))


def _remove(folder: Path) -> None:
    if folder.is_dir():
        shutil.rmtree(folder)
