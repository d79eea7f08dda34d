"""Making a backup, while the table plays on."""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from tabletop.hosting.backups import drafts
from tabletop.hosting.backups.format import DATABASE, FILE_NAME, MANIFEST, Manifest
from tabletop.hosting.backups.installation import Installation, flush
from tabletop.hosting.problems import HostingError, reason


def back_up(installation: Installation, file: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if installation.database and not installation.database.is_file():
        raise HostingError(
            f"There is nothing to back up: {installation.database} does not exist. Is TABLETOP_DATA right?"
        )
    try:
        with drafts.folder_in(installation, file.parent) as scratch:
            draft = scratch / "backup.zip"
            draft.touch(mode=0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                manifest = _fill(archive, installation, scratch)
            flush(draft)
            draft.replace(file)
        flush(file.parent)
    except (OSError, sqlite3.Error) as error:
        raise HostingError(f"The backup {file} could not be made ({reason(error)}).") from error
    return manifest


def _fill(archive: ZipFile, installation: Installation, scratch: Path) -> Manifest:
    # The database goes first: a picture is stored before anything refers to it, so none can be missed.
    if installation.database:
        _copy_database(installation.database, scratch / DATABASE)
        archive.write(scratch / DATABASE, DATABASE)
    for path in (installation.secret, *sorted(installation.pictures.glob("*/*"))):
        name = path.relative_to(installation.folder).as_posix()
        if re.fullmatch(FILE_NAME, name):
            # Pictures that are no longer wanted may be erased meanwhile.
            with suppress(FileNotFoundError):
                archive.write(path, name, ZIP_STORED)
    manifest = Manifest(
        made=datetime.now(UTC).replace(microsecond=0),
        made_by=version("tabletop"),
        database="sqlite" if installation.database else "postgresql",
        files=tuple(archive.namelist()),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _copy_database(database: Path, copy: Path) -> None:
    """One moment of it, read without holding up a writer."""
    with closing(sqlite3.connect(database)) as source:
        # Read first, since VACUUM would blame the copy for damage to the original's list of tables.
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        # Unlike a copy of the pages, this leaves out what was deleted, and gives up if it stays locked out.
        source.execute("VACUUM INTO ?", [str(copy)])
    with closing(sqlite3.connect(copy)) as copied:
        check_integrity(copied)


def check_integrity(database: sqlite3.Connection) -> None:
    [(verdict,)] = database.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is malformed: {verdict.splitlines()[-1]}")
