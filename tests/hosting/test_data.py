import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from tabletop.hosting import data, environment
from tabletop.hosting.problems import HostingError


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
def test_the_folder_and_secret_are_private(tmp_path):
    folder = data.open_data_folder(str(tmp_path / "new" / "data"))
    data.secret_key(folder)
    assert folder.stat().st_mode & 0o777 == 0o700
    assert {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()} == {"secret": 0o600}


def test_each_folder_keeps_a_long_secret_of_its_own(tmp_path):
    one, other = (data.open_data_folder(str(tmp_path / name)) for name in "ab")
    assert data.secret_key(one) == data.secret_key(one) != data.secret_key(other)
    assert len(data.secret_key(one)) >= 50


def test_two_starts_at_once_agree_on_the_secret(tmp_path, monkeypatch):
    both_have_written = Barrier(2, timeout=10)
    monkeypatch.setattr(os, "fsync", lambda _: both_have_written.wait())
    with ThreadPoolExecutor(2) as pool:
        secrets = set(pool.map(data.secret_key, [tmp_path, tmp_path]))
    assert secrets == {(tmp_path / "secret").read_text()}


def test_a_disk_with_no_hard_links_still_gets_a_secret(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert data.secret_key(tmp_path) == (tmp_path / "secret").read_text()


def test_an_empty_secret_is_never_used(tmp_path):
    (tmp_path / "secret").touch()
    with pytest.raises(HostingError, match="is empty"):
        data.secret_key(tmp_path)


@pytest.mark.parametrize("url", ["", "sqlite:////somewhere/else.sqlite3"])
def test_sqlite_is_durable_wherever_it_is(tmp_path, url):
    options = environment.database(url, tmp_path)["OPTIONS"]
    assert options["transaction_mode"] == "IMMEDIATE"
    assert options["init_command"] == "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"


@pytest.mark.parametrize("url", ["nonsense", "mysql://u:hunter2@h/db", "postgres://u:hunter2@h:port/db"])
def test_a_bad_database_url_is_refused_without_being_quoted(tmp_path, url):
    with pytest.raises(HostingError, match="DATABASE_URL") as refusal:
        environment.database(url, tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("text", ["fast", "-1", "nan", "inf"])
def test_a_rate_limit_must_be_a_rate(text):
    with pytest.raises(HostingError, match="TABLETOP_RATE_LIMIT"):
        environment.rate_limit(text)
