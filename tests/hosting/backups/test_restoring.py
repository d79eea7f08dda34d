import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tabletop.hosting import locks, startup
from tabletop.hosting.backups import restoring
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.backups.restoring import restore
from tabletop.hosting.problems import HostingError
from tests.hosting.backups.folders import PICTURE, contents, sql

DATABASE = "tabletop.sqlite3"


@pytest.fixture
def backup(home, tmp_path):
    back_up(home, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewrite(backup, changed=(), prefix="", **manifest):
    with ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["backup.json"] = json.dumps(json.loads(files["backup.json"]) | manifest)
    with ZipFile(backup, "w") as archive:
        for name, content in (files | dict(changed)).items():
            if content is not None:
                archive.writestr(prefix + name, content)


def replace_bytes(file, old, new):
    file.write_bytes(file.read_bytes().replace(old, new))


def refused(home, backup, saying, force=True):
    before = contents(backup.parent)
    with pytest.raises(HostingError, match=saying):
        restore(home, backup, force=force)
    assert contents(backup.parent) == before


def test_everything_comes_back_and_each_restore_has_epochs_of_its_own(empty, backup):
    epochs = {("first",)}
    for force in (False, True):
        assert bool(restore(empty, backup, force=force).replaced) == force
        epochs.update(sql(empty.database, "SELECT epoch FROM campaigns_campaign"))
    assert len(epochs) == 5
    assert sql(empty.database, "SELECT id, seq FROM campaigns_campaign") == [("frost", 3), ("thaw", 7)]
    assert (empty.secret.read_text(), (empty.folder / PICTURE).read_text()) == ("hush", "a portrait")


def test_data_is_replaced_only_when_told_and_is_kept(home, backup):
    sql(home.database, "UPDATE campaigns_campaign SET seq = 99")
    (home.pictures / "thaw" / "later.webp").write_text("a map")
    before = contents(home.folder)
    refused(home, backup, "already has data.*--force", force=False)
    assert contents(restore(home, backup, force=True).replaced) == before
    assert sql(home.database, "SELECT seq FROM campaigns_campaign") == [(3,), (7,)]
    assert list(contents(home.pictures)) == ["thaw/ash.webp"]


def test_the_log_of_a_crashed_server_goes_with_the_old_database(home, empty, backup):
    with closing(sqlite3.connect(home.database, isolation_level=None)) as server:
        server.execute("UPDATE campaigns_campaign SET seq = 99")
        for end in ("", "-wal"):
            shutil.copy(f"{home.database}{end}", f"{empty.database}{end}")
    replaced = restore(empty, backup, force=True).replaced
    assert sql(empty.database, "SELECT max(seq) FROM campaigns_campaign") == [(7,)]
    assert sql(replaced / DATABASE, "SELECT max(seq) FROM campaigns_campaign") == [(99,)]


def test_a_database_kept_elsewhere_goes_back_there(empty, backup, tmp_path):
    restore(Installation(empty.folder, tmp_path / "other.db"), backup)
    assert sql(tmp_path / "other.db", "SELECT count(*) FROM campaigns_campaign") == [(2,)]


def test_a_backup_that_was_unzipped_and_zipped_again_still_restores(empty, backup):
    rewrite(backup, {".DS_Store": "junk"}, prefix="backup/")
    restore(empty, backup)
    assert contents(empty.folder).keys() == {DATABASE, "secret", PICTURE}


FAULTS = {
    "cannot be read .No such file": lambda file: file.unlink(),
    "damaged .it is cut short": lambda file: file.write_bytes(file.read_bytes()[:-30]),
    f"damaged .{PICTURE} cannot be read": lambda file: replace_bytes(file, b"a portrait", b"a pOrtrait"),
    f"damaged .{PICTURE} is missing": lambda file: rewrite(file, {PICTURE: None}),
    f"damaged .{DATABASE} is missing": lambda file: rewrite(file, files=["secret"]),
    "damaged .file is not a database": lambda file: rewrite(file, {DATABASE: "Dear diary. " * 20}),
    "damaged .no such table": lambda file: rewrite(file, {DATABASE: ""}),
    "damaged .backup.json cannot be read": lambda file: rewrite(file, {"backup.json": "{"}),
    "wrong about its files": lambda file: rewrite(file, {"../out": "x"}, files=[DATABASE, "../out"]),
    "not a Tabletop backup, which is a zip": lambda file: file.write_text("Dear diary."),
    "not a Tabletop backup .it has no": lambda file: rewrite(file, {"backup.json": None}),
    "another program's": lambda file: rewrite(file, format="photos"),
    "bare database": lambda file: shutil.copy(file.parent / "home" / DATABASE, file),
    "newer version": lambda file: rewrite(file, version=2, files={"any": "shape"}),
    "holds no campaigns": lambda file: rewrite(file, database="postgresql"),
}


@pytest.mark.parametrize("saying", FAULTS)
def test_a_fault_is_named_and_nothing_changes(home, backup, saying):
    FAULTS[saying](backup)
    refused(home, backup, saying)


def test_a_backup_with_later_migrations_is_refused(home, backup):
    sql(home.database, "INSERT INTO django_migrations VALUES ('table', '9999_later')")
    back_up(home, backup)
    refused(home, backup, "newer version")


def test_sqlite_is_not_restored_into_postgresql(home, backup):
    refused(Installation(home.folder, None), backup, "cannot be restored into PostgreSQL")


def test_it_waits_for_the_last_of_several_servers(home, backup):
    for server in [locks.share.__wrapped__(home.folder) for _ in range(2)]:
        refused(home, backup, "Tabletop is running")
        server.close()
    assert restore(home, backup, force=True).replaced


@pytest.mark.parametrize("failing", range(6))
def test_a_failure_part_way_puts_everything_back(home, backup, monkeypatch, failing):
    move, calls = restoring._move, iter(range(99))

    def faulty(source, target):
        if next(calls) == failing:
            raise PermissionError("in use by a virus scanner")
        move(source, target)

    monkeypatch.setattr(restoring, "_move", faulty)
    refused(home, backup, "virus scanner")


def test_after_a_power_cut_part_way_nothing_starts_until_it_is_finished(home, backup, monkeypatch):
    move, calls = restoring._move, iter(range(99))

    def dying(source, target):
        if next(calls) >= 3:
            raise SystemExit
        move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(restoring, "_move", dying)
        with pytest.raises(SystemExit):
            restore(home, backup, force=True)
    monkeypatch.setattr(locks, "share", lambda folder: None)
    with pytest.raises(HostingError, match="was interrupted"):
        startup.claim(home)
    restore(home, backup, force=True)
    startup.claim(home)
    assert len(list(home.folder.rglob(DATABASE))) == 2
