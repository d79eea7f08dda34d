"""Who is using a data folder. The system drops a lock when its process ends, so none is ever stale."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, ReadWriteLock, Timeout

from tabletop.hosting.problems import HostingError


@cache
def share(folder: Path) -> ReadWriteLock:
    """Keeps restores out until this process ends. Any number of processes may do so together."""
    with _explained(folder, f"A backup is being restored into {folder}; try again when that has finished."):
        lock = _lock(folder)
        lock.acquire_read(timeout=1)
    return lock


@cache
def serve_alone(database: Path) -> BaseFileLock:
    """A taken port proves nothing: it may be another one, and Windows lets two servers share it."""
    refusal = f"Another Tabletop is already serving {database}; use that one, or stop it first."
    with _explained(database.parent, refusal):
        lock = FileLock(f"{database}-serving.lock", mode=0o600)
        lock.acquire(timeout=1)
    return lock


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    refusal = f"Tabletop is running on {folder}; stop it, then restore. Nothing was changed."
    with _explained(folder, refusal):
        lock = _lock(folder)
        lock.acquire_write(blocking=False)
    with closing(lock):
        yield


def _lock(folder: Path) -> ReadWriteLock:
    return ReadWriteLock(folder / "in-use.lock", is_singleton=False)


@contextmanager
def _explained(folder: Path, when_taken: str) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise HostingError(when_taken) from None
    except (OSError, sqlite3.Error) as error:
        raise HostingError(
            f"Tabletop cannot lock its data folder {folder} ({error}); "
            "run it as the user who owns that folder, and check that the disk has room."
        ) from error
