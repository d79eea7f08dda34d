"""Putting a backup back. It is checked in full first, and what it replaces is moved aside, never deleted."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.db import Error, connection

from tabletop.hosting import locks, versions
from tabletop.hosting.backups import format
from tabletop.hosting.backups.drafts import UNPACKED
from tabletop.hosting.backups.format import DATABASE, SECRET, Manifest, Unusable
from tabletop.hosting.backups.installation import Installation, flush
from tabletop.hosting.backups.making import check_integrity
from tabletop.hosting.problems import HostingError, reason
from tabletop.keys import new_key

# Plain SQL, because the backup may be from before any later migration.
_CAMPAIGNS = "campaigns_campaign"


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    # A data folder of what was there before.
    replaced: Path | None


def restore(installation: Installation, file: Path, *, force: bool = False) -> Restored:
    with locks.alone(installation.folder):
        try:
            for leftover in installation.folder.glob(f"{UNPACKED}*"):
                shutil.rmtree(leftover)
            with TemporaryDirectory(prefix=UNPACKED, dir=installation.folder) as scratch:
                return _restore(installation, file, Path(scratch), force)
        except (OSError, Error) as error:
            raise HostingError(f"{file} could not be restored ({reason(error)}).") from error


def _restore(installation: Installation, file: Path, unpacked: Path, force: bool) -> Restored:
    manifest = format.unpack(file, unpacked)
    _check_fit(installation, file, manifest)
    if installation.database:
        _prepare_database(file, unpacked / DATABASE)
    if _has_data(installation) and not force:
        raise HostingError(
            f"{installation.folder} already has data, so nothing was changed. The backup is sound: "
            "add --force to restore it, and the present data will be kept beside it."
        )
    if not installation.database:
        _prepare_postgresql()
    return Restored(manifest, _exchange(installation, unpacked))


def _check_fit(installation: Installation, file: Path, manifest: Manifest) -> None:
    if manifest.database == "postgresql" and installation.database:
        raise Unusable(
            file, "holds no campaigns, since they were in PostgreSQL; set DATABASE_URL to restore the rest"
        )
    if manifest.database == "sqlite" and not installation.database:
        raise Unusable(
            file,
            "holds an SQLite database, which cannot be restored into PostgreSQL; "
            "unset DATABASE_URL to restore it, then export each campaign and import it here",
        )


def _prepare_database(file: Path, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            check_integrity(database)
            if versions.unknown(database.execute("SELECT app, name FROM django_migrations")):
                raise format.newer(file)
            # Event numbers will be used again, so no browser may carry on from one that it remembers.
            with database:
                database.create_function("new_key", 0, new_key)
                database.execute(f"UPDATE {_CAMPAIGNS} SET epoch = new_key()")
            database.execute("PRAGMA journal_mode=WAL")
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise OSError(str(error)) from error
        raise format.damaged(file, reason(error)) from error


def _prepare_postgresql() -> None:
    """The host has put the database back already, which leaves its epochs as they were."""
    with connection.cursor() as cursor:
        # A server on another machine may be out of the lock's reach.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND starts_with(application_name, 'tabletop serve')"
        )
        if cursor.fetchone():
            raise HostingError("Tabletop is serving this database; stop every server, then restore.")
        if _CAMPAIGNS not in connection.introspection.table_names(cursor):
            raise HostingError(
                "The PostgreSQL database is empty, and a backup does not hold it; "
                "put it back with pg_restore first. Nothing was changed."
            )
        cursor.execute(f"UPDATE {_CAMPAIGNS} SET epoch = %s", [new_key()])


def _has_data(installation: Installation) -> bool:
    return (installation.database or installation.secret).exists() or any(installation.pictures.glob("*/*"))


def _exchange(installation: Installation, unpacked: Path) -> Path | None:
    places = {SECRET: installation.secret, "pictures": installation.pictures}
    if database := installation.database:
        # A log left by a crash belongs with the old database, and would corrupt the new one.
        places |= {DATABASE + end: Path(f"{database}{end}") for end in ("", "-wal", "-shm", "-journal")}
    moves, replaced = [], None
    if old := {name: place for name, place in places.items() if place.exists()}:
        prefix = f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-"
        replaced = Path(mkdtemp(prefix=prefix, dir=installation.folder))
        moves += [(place, replaced / name) for name, place in old.items()]
    moves += [(unpacked / name, place) for name, place in places.items() if (unpacked / name).exists()]
    _move_all(moves, installation.unfinished_restore)
    return replaced


def _move_all(moves: list[tuple[Path, Path]], marker: Path) -> None:
    """All or none. If even going back fails, or the power does, the marker keeps servers from starting."""
    was_marked = marker.exists()
    marker.touch()
    flush(marker.parent)
    done = []
    try:
        for source, target in moves:
            _move(source, target)
            done.append((source, target))
            flush(target.parent)
    except BaseException:
        for source, target in reversed(done):
            _move(target, source)
        if not was_marked:
            marker.unlink()
        raise
    marker.unlink()
    flush(marker.parent)


def _move(source: Path, target: Path) -> None:
    # DATABASE_URL may put the database on another disk, where moving is copying.
    shutil.move(source, target, copy_function=_copy)


def _copy(source: str, target: str) -> None:
    shutil.copy2(source, target)
    flush(Path(target))
