import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tabletop.campaigns.models import Campaign
from tabletop.cli import main
from tabletop.hosting import startup
from tabletop.hosting.backups import automatic, drafts, making
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.backups.restoring import restore
from tabletop.hosting.problems import HostingError
from tests.hosting.backups.folders import PICTURE, contents, sql

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def current(home, monkeypatch):
    monkeypatch.setattr(Installation, "current", lambda: home)
    return home


def names(home):
    return sorted(file.name for file in home.backups.iterdir())


def fill_the_disk(monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(making, "flush", full)


def test_a_backup_has_what_was_committed_and_does_not_wait_for_a_writer(home, empty, tmp_path):
    with closing(sqlite3.connect(home.database, isolation_level=None)) as server:
        server.execute("UPDATE campaigns_campaign SET seq = 8")
        server.execute("BEGIN IMMEDIATE")
        server.execute("UPDATE campaigns_campaign SET seq = 9")
        back_up(home, tmp_path / "backup.zip")
    restore(empty, tmp_path / "backup.zip")
    assert sql(empty.database, "SELECT seq FROM campaigns_campaign") == [(8,), (8,)]


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
def test_it_is_private_and_holds_nothing_else(home, tmp_path):
    (home.pictures / "thaw" / ".DS_Store").touch()
    automatic.daily(home, NOON)
    back_up(home, file := tmp_path / "backup.zip")
    assert file.stat().st_mode & 0o777 == 0o600
    with ZipFile(file) as archive:
        assert archive.namelist() == ["tabletop.sqlite3", "secret", PICTURE, "backup.json"]


def test_a_failure_leaves_the_earlier_backup_and_no_draft(home, empty, monkeypatch):
    back_up(home, file := empty.folder / "backup.zip")
    before = contents(empty.folder)
    sql(home.database, "UPDATE campaigns_campaign SET seq = 8")
    fill_the_disk(monkeypatch)
    with pytest.raises(HostingError, match="No space left"):
        back_up(home, file)
    assert contents(empty.folder) == before


@pytest.mark.parametrize(
    ("target", "advice"),
    [("home", "is a folder"), ("home/tabletop.sqlite3", "not a backup"), ("no/b.zip", "could not be made")],
)
def test_a_slip_in_the_name_costs_no_file(current, tmp_path, capsys, target, advice):
    before = contents(tmp_path)
    assert main(["backup", str(tmp_path / target)]) == 1
    assert advice in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_the_wrong_folder_is_not_backed_up_as_if_all_were_well(empty, tmp_path):
    with pytest.raises(HostingError, match="nothing to back up"):
        back_up(empty, tmp_path / "backup.zip")


def test_with_postgresql_the_command_says_what_is_left_out(home, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Installation, "current", lambda: Installation(home.folder, None))
    assert main(["backup", str(tmp_path / "backup.zip")]) == 0
    saved, left_out, _ = capsys.readouterr().out.splitlines()
    assert saved.startswith("Saved the secret and 1 picture in")
    assert left_out.startswith("NOT in it: the campaigns")


def test_one_backup_a_day_and_the_last_seven_are_kept(home):
    upgrade = automatic.before_upgrade(home, NOON)
    (home.backups / "daily-mine.zip").touch()
    (home.backups / f"{drafts.DRAFT}crashed").mkdir()
    made = [automatic.daily(home, NOON + timedelta(hours=12 * half)) for half in range(18)]
    assert [bool(file) for file in made] == [True, False] * 9
    week = [f"daily-2030-01-0{day}-120000.zip" for day in range(3, 10)]
    assert names(home) == [upgrade.name, *week, "daily-mine.zip"]


def test_a_server_backs_up_once_it_has_a_campaign_and_outlasts_a_failure(
    transactional_db, current, monkeypatch, caplog
):
    automatic.look()
    assert not current.backups.exists()
    Campaign.objects.create(name="The Long Thaw", game="freeform")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        automatic.look()
    assert "no backup for today" in caplog.text
    automatic.look()
    assert len(names(current)) == 1


def test_a_clock_that_was_wrong_does_not_stop_them(home):
    for day in range(7):
        automatic.daily(home, NOON + timedelta(days=1000 + day))
    assert automatic.daily(home, NOON).exists()


def test_a_damaged_database_does_not_push_out_good_backups(home):
    home.backups.mkdir()
    for day in range(1, 8):
        (home.backups / f"daily-2030-01-0{day}-120000.zip").write_text("good")
    before = contents(home.backups)
    home.database.write_bytes(home.database.read_bytes()[:5000])
    with pytest.raises(HostingError, match="malformed"):
        automatic.daily(home, NOON + timedelta(days=7))
    assert contents(home.backups) == before


def test_a_daily_backup_does_not_take_the_last_of_the_disk(home, monkeypatch):
    monkeypatch.setattr(automatic, "SPARE_BYTES", 2**70)
    with pytest.raises(HostingError, match="nearly full"):
        automatic.daily(home, NOON)
    assert names(home) == []


@pytest.fixture
def upgrades(db, current, monkeypatch):
    """The backups that existed each time that Django's own `migrate` was reached."""
    seen = []
    monkeypatch.setattr(migrate.Command, "handle", lambda *_, **__: seen.append([*current.backups.glob("*")]))
    return seen


def test_a_backup_comes_before_a_migration_and_only_then(upgrades, capsys):
    call_command("migrate")
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    call_command("migrate")
    [[], [file]] = upgrades
    assert file.name.startswith("before-upgrade-")
    assert str(file) in capsys.readouterr().err


def test_with_no_backup_there_is_no_migration(upgrades, monkeypatch):
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    fill_the_disk(monkeypatch)
    with pytest.raises(HostingError, match="not upgraded without a backup"):
        call_command("migrate")
    assert upgrades == []


@pytest.mark.parametrize("app", ["table", "an_app_yet_to_be_written"])
def test_data_from_a_newer_version_is_refused_before_any_backup_or_migration(upgrades, current, app):
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    MigrationRecorder(connection).record_applied(app, "9999_later")
    with pytest.raises(HostingError, match=f"newer version.*{app}.9999_later"):
        call_command("migrate")
    assert upgrades == []
    assert not current.backups.exists()


def test_backups_from_a_clock_that_was_ahead_do_not_push_out_true_ones(home):
    for day in range(7):
        automatic.daily(home, NOON + timedelta(days=366 + day))
    week = [automatic.daily(home, NOON + timedelta(days=day)).name for day in range(7)]
    assert names(home) == week


KILLED_BACKUP = """
import os, sys
from pathlib import Path
from tabletop.hosting.backups import installation, making

making.check_integrity = lambda copy: os._exit(9)
folder, file = map(Path, sys.argv[1:])
making.back_up(installation.Installation(folder, folder / "tabletop.sqlite3"), file)
"""


@pytest.fixture
def left_by_a_kill(home, empty):
    subprocess.run(
        [sys.executable, "-c", KILLED_BACKUP, home.folder, empty.folder / "backup.zip"], check=False
    )
    [copy] = empty.folder.rglob("*.sqlite3")
    return copy.parent


def test_the_next_backup_removes_the_copy_that_a_killed_one_left_elsewhere(home, left_by_a_kill):
    automatic.daily(home, NOON)
    assert not left_by_a_kill.exists()


def test_starting_the_server_removes_the_copies_that_a_killed_backup_and_restore_left(
    db, current, left_by_a_kill, monkeypatch
):
    (unpacked := current.folder / f"{drafts.UNPACKED}killed").mkdir()
    monkeypatch.setattr(startup, "load_django", lambda: None)
    monkeypatch.setattr(startup, "call_command", lambda *_, **__: None)
    startup.start_django()
    assert not left_by_a_kill.exists()
    assert not unpacked.exists()


def test_starting_the_server_spares_a_backup_that_is_running(home, empty):
    with drafts.folder_in(home, empty.folder) as draft:
        drafts.clear(home)
        assert draft.exists()
