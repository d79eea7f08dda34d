"""A backup is a zip of files named as in the data folder, and a manifest that lists them."""

import json
import lzma
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel, StringConstraints, ValidationError

from tabletop.hosting.backups.installation import flush
from tabletop.hosting.problems import HostingError

FORMAT, VERSION = "tabletop-backup", 1
MANIFEST, DATABASE, SECRET = "backup.json", "tabletop.sqlite3", "secret"
# No name that this allows can lead out of the folder, on any system.
FILE_NAME = r"^(tabletop\.sqlite3|secret|pictures/[0-9a-z]+/[0-9a-z]+(\.[0-9a-z]+)+)$"

_LARGEST_MANIFEST = 64 * 1024 * 1024
# What zipfile raises for damage, depending on which byte was hit.
_DAMAGE = (BadZipFile, EOFError, RuntimeError, ValueError, OSError, lzma.LZMAError, zlib.error)


class Manifest(BaseModel, frozen=True):
    format: str = FORMAT
    version: int = VERSION
    made: datetime
    made_by: str
    database: Literal["sqlite", "postgresql"]
    files: tuple[Annotated[str, StringConstraints(pattern=FILE_NAME)], ...]


class Unusable(HostingError):
    def __init__(self, file: Path, fault: str) -> None:
        super().__init__(f"{file} {fault}. Nothing was changed.")


def damaged(file: Path, how: str) -> Unusable:
    return Unusable(file, f"is damaged ({how}); try another copy, or an earlier backup")


def newer(file: Path) -> Unusable:
    return Unusable(file, "was made by a newer version of Tabletop; update Tabletop to restore it")


def unpack(file: Path, into: Path) -> Manifest:
    """Writes out the files that the manifest lists, each checked against its checksum."""
    with _open(file) as archive:
        prefix = _prefix(file, archive)
        manifest = _manifest(file, archive, prefix + MANIFEST)
        needed = {*manifest.files, *([DATABASE] if manifest.database == "sqlite" else [])}
        present = {name for name in manifest.files if prefix + name in archive.NameToInfo}
        if missing := needed - present:
            raise damaged(file, f"{min(missing)} is missing")
        size = sum(archive.getinfo(prefix + name).file_size for name in needed)
        if size > shutil.disk_usage(into).free:
            raise Unusable(file, f"unpacks to {size / 1e6:,.0f} MB, more than the disk has room for")
        for name in needed:
            _write(into / name, _pieces(file, archive, prefix + name))
    return manifest


def _open(file: Path) -> ZipFile:
    try:
        with file.open("rb") as stream:
            start = stream.read(16)
    except OSError as error:
        raise Unusable(file, f"cannot be read ({error.strerror})") from error
    try:
        return ZipFile(file)
    except _DAMAGE as error:
        if start.startswith(b"PK") or not start:
            raise damaged(file, "it is cut short, or its end is garbled") from error
        if start.startswith(b"SQLite"):
            raise Unusable(
                file, f"is a bare database, not a backup; as {DATABASE} it can be served"
            ) from error
        raise Unusable(file, "is not a Tabletop backup, which is a zip made by `tabletop backup`") from error


def _prefix(file: Path, archive: ZipFile) -> str:
    """A backup that was unzipped and zipped again has gained a folder."""
    for name in sorted(archive.namelist(), key=len):
        if found := re.fullmatch(rf"([^/]+/)?{re.escape(MANIFEST)}", name):
            return found[1] or ""
    raise Unusable(
        file,
        f"is not a Tabletop backup (it has no {MANIFEST}); "
        "one campaign's archive is imported in the browser, from your list of campaigns",
    )


def _manifest(file: Path, archive: ZipFile, name: str) -> Manifest:
    if archive.getinfo(name).file_size > _LARGEST_MANIFEST:
        raise damaged(file, f"{MANIFEST} is too large")
    with _reading(file, MANIFEST):
        fields = json.loads(archive.read(name))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Unusable(file, f"is not a Tabletop backup (its {MANIFEST} is another program's)")
    # Before anything else, since a newer manifest may have any shape.
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise newer(file)
    try:
        return Manifest.model_validate(fields)
    except ValidationError as error:
        raise damaged(file, f"{MANIFEST} is wrong about its {error.errors()[0]['loc'][0]}") from error


def _pieces(file: Path, archive: ZipFile, name: str) -> Iterator[bytes]:
    with _reading(file, name), archive.open(name) as stream:
        while piece := stream.read(1024 * 1024):
            yield piece


def _write(path: Path, pieces: Iterator[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("wb") as stream:
        stream.writelines(pieces)
    flush(path)


@contextmanager
def _reading(file: Path, name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(file, f"{name} cannot be read back") from error
