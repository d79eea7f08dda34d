"""Where the things that a backup holds are kept."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import connection


@dataclass(frozen=True)
class Installation:
    folder: Path
    # SQLite's file. None with PostgreSQL, which a backup leaves out.
    database: Path | None

    @classmethod
    def current(cls) -> Self:
        is_file = connection.vendor == "sqlite"
        return cls(settings.DATA_DIR, Path(connection.settings_dict["NAME"]).absolute() if is_file else None)

    @property
    def secret(self) -> Path:
        return self.folder / "secret"

    @property
    def pictures(self) -> Path:
        return self.folder / "pictures"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def unfinished_restore(self) -> Path:
        """Exists only while a restore is exchanging files, or after one was cut off at that moment."""
        return self.folder / "unfinished-restore"


def flush(path: Path) -> None:
    """Returns once a file's content, or a folder's list of names, would survive a power cut."""
    is_folder = path.is_dir()
    if is_folder and os.name != "posix":
        return
    descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
