import argparse
import os
from math import ceil
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from rules.values.words import counted, listed
from tabletop.hosting.backups.format import MANIFEST, SECRET, Manifest
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.problems import HostingError
from tabletop.hosting.startup import claim, load_django


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tabletop backup",
        description="Save the database, secret and pictures in one file. The server can keep running.",
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write it, such as tabletop.zip")
    file = parser.parse_args(argv).file.expanduser()
    _check_target(file)
    # No migration: the server that is running may be an older version.
    load_django()
    installation = Installation.current()
    claim(installation)
    manifest = back_up(installation, file)
    print(f"Saved {contents(manifest)} in {file} ({ceil(file.stat().st_size / 1000):,} KB).")
    if manifest.database == "postgresql":
        print("NOT in it: the campaigns, characters, logs and accounts. They are in PostgreSQL: use pg_dump.")
    if os.environ.get("TABLETOP_SECRET_KEY"):
        print("NOT in it: the secret in TABLETOP_SECRET_KEY. Keep a copy of that yourself.")
    print("Keep it private: whoever has it can read everything in it.")
    return 0


def contents(manifest: Manifest) -> str:
    pictures = sum(name.startswith("pictures/") and ".thumbnail." not in name for name in manifest.files)
    held = ["the database"] if manifest.database == "sqlite" else []
    if SECRET in manifest.files:
        held.append("the secret")
    return listed([*held, counted(pictures, "picture")])


def _check_target(file: Path) -> None:
    """An earlier backup may be replaced, but a slip of the hand must not cost any other file."""
    if file.is_dir():
        raise HostingError(f"{file} is a folder; give a file's name, such as {file / 'tabletop.zip'}.")
    if file.exists() and not (file.is_file() and _is_empty_or_a_backup(file)):
        raise HostingError(f"{file} exists and is not a backup, so it was left alone; choose another name.")


def _is_empty_or_a_backup(file: Path) -> bool:
    if file.stat().st_size == 0:
        return True
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except (BadZipFile, OSError):
        return False
