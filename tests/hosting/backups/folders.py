"""Data folders: one that was really played in, and ones with just enough to be backed up."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tabletop.hosting.backups.installation import Installation

PICTURE = "pictures/thaw/ash.webp"
FIXTURES = Path(__file__).parents[2] / "fixtures"
PLAYED = FIXTURES / "data-folder.zip"


def played_facts():
    return json.loads(PLAYED.with_suffix(".json").read_text(encoding="utf-8"))


def installation(folder):
    folder.mkdir()
    return Installation(folder, folder / "tabletop.sqlite3")


def with_data(home):
    with closing(sqlite3.connect(home.database)) as database:
        database.executescript("""
            PRAGMA journal_mode=WAL;
            CREATE TABLE django_migrations (app, name);
            INSERT INTO django_migrations VALUES ('campaigns', '0001_initial');
            CREATE TABLE campaigns_campaign (id PRIMARY KEY, seq, epoch);
            INSERT INTO campaigns_campaign VALUES ('frost', 3, 'first'), ('thaw', 7, 'first');
        """)
    home.secret.write_text("hush")
    (home.folder / PICTURE).parent.mkdir(parents=True)
    (home.folder / PICTURE).write_bytes(b"a portrait")
    return home


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
