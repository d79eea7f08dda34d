"""Exports and imports through a real server."""

import json
import sqlite3
import sys
from contextlib import closing
from http.client import IncompleteRead

import pytest

from tests.bench.archive import Host, move
from tests.bench.lengthening import lengthen_on
from tests.browser.server import Server


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is read from /proc")
def test_a_small_year_of_play_arrives_whole_in_bounded_memory():
    journey = move(events=1_000, notes=4, pictures=6, side=400)
    assert journey.sent["manifest.json"]["events"] == 1_000
    assert journey.sent["manifest.json"]["pictures"] == 12
    assert journey.arrived == journey.sent
    assert journey.peak_megabytes < 250


@pytest.fixture(scope="module")
def host():
    """Its table has a long log, with an event near the end that cannot be read."""
    server = Server().start()
    try:
        host = Host(server)
        host.roll()
        lengthen_on(server, host.table, 1, 400)
        with closing(sqlite3.connect(server.data / "tabletop.sqlite3")) as database, database:
            database.execute("UPDATE table_event SET for_seats = CAST(x'ff' AS TEXT) WHERE seq = 300")
        yield host
    finally:
        server.stop()


@pytest.mark.parametrize("file", ["archive.zip", "log.csv", "log.md"])
def test_a_download_that_fails_part_way_is_cut_off(host, file):
    with pytest.raises((IncompleteRead, ConnectionError)):
        host.ask(f"/c/{host.table}/{file}")


def test_the_page_is_told_that_its_export_failed(host):
    with pytest.raises((IncompleteRead, ConnectionError)):
        host.ask(f"/c/{host.table}/archive.zip?watcher=mine")
    assert "failed part way" in json.loads(host.ask(f"/c/{host.table}/archive/mine/"))["problem"]
