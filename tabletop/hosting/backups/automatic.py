"""The backups that nobody has to remember: one a day, and one before the database is upgraded."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Thread

from django.apps import apps
from django.db import connection
from filelock import FileLock

from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.problems import HostingError, reason

logger = logging.getLogger(__name__)

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
KEPT = {DAILY: 7, BEFORE_UPGRADE: 3}
# A laptop's timers stop while it sleeps, so the clock is asked often.
LOOK_EVERY = timedelta(minutes=15)
# A backup must not take the room that tonight's game needs.
SPARE_BYTES = 50_000_000

_STAMP = "%Y-%m-%d-%H%M%S"
_ANY_STAMP = "????-??-??-??????"


def start() -> None:
    Thread(target=_keep_backing_up, name="backups", daemon=True).start()


def _keep_backing_up() -> None:
    while True:
        look()
        time.sleep(LOOK_EVERY.total_seconds())


def look() -> None:
    """Makes the daily backup if it is due. A failure is logged, and the next look tries again."""
    try:
        # A new installation has nothing to lose, and must not push out the backups of a lost one.
        if apps.get_model("campaigns.Campaign").objects.exists():
            daily(Installation.current(), datetime.now(UTC))
    except HostingError as error:
        logger.error("There is no backup for today yet. %s", error)
    except Exception:
        logger.exception("There is no backup for today yet")
    finally:
        connection.close()


def daily(installation: Installation, now: datetime) -> Path | None:
    with _turn(installation):
        # One dated in the future was made by a wrong clock, and must not put off the rest.
        first, last = (_path(installation, DAILY, moment) for moment in (now - timedelta(days=1), now))
        if any(first < file <= last for file in _made(installation, DAILY)):
            return None
        if shutil.disk_usage(installation.backups).free < _room_needed(installation):
            raise HostingError(f"The disk of {installation.backups} is nearly full; make room on it.")
        return _make(installation, DAILY, now)


def before_upgrade(installation: Installation, now: datetime) -> Path:
    with _turn(installation):
        return _make(installation, BEFORE_UPGRADE, now)


@contextmanager
def _turn(installation: Installation) -> Iterator[None]:
    """Servers that share a folder take turns, so that only one of them finds a backup due."""
    try:
        installation.backups.mkdir(mode=0o700, exist_ok=True)
        with FileLock(installation.folder / "backups.lock"):
            yield
    except OSError as error:
        raise HostingError(f"Tabletop cannot use {installation.backups} ({reason(error)}).") from error


def _make(installation: Installation, kind: str, now: datetime) -> Path:
    """Old ones go only once the new one is safe."""
    file = _path(installation, kind, now)
    back_up(installation, file)
    others = [other for other in _made(installation, kind) if other != file]
    # Those that a wrong clock dated in the future go first, or they would outlast every true one.
    others.sort(key=lambda other: other < file)
    for old in others[: 1 - KEPT[kind]]:
        old.unlink()
    return file


def _path(installation: Installation, kind: str, moment: datetime) -> Path:
    return installation.backups / f"{kind}-{moment:{_STAMP}}.zip"


def _made(installation: Installation, kind: str) -> list[Path]:
    return sorted(installation.backups.glob(f"{kind}-{_ANY_STAMP}.zip"))


def _room_needed(installation: Installation) -> int:
    # The database is copied, and then packed.
    database = 2 * installation.database.stat().st_size if installation.database else 0
    return SPARE_BYTES + database + sum(file.stat().st_size for file in installation.pictures.glob("*/*"))
