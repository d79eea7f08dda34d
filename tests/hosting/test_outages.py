"""A full disk or a locked database refuses clearly, changes nothing, and is forgotten once it has passed."""

import errno
import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created
from django.test import Client
from django.utils.html import escape
from pytest_django.asserts import assertContains

from tabletop.campaigns.models import Seat
from tabletop.hosting import outages
from tabletop.table import threads
from tabletop.uploads import receiving
from tests.web.play import conftest as play
from tests.web.play.screens.test_files import drawn, portrait

PAGE = {"Accept": "text/html"}


@pytest.fixture
def gm(transactional_db):
    return play.found("Gwen")


@pytest.fixture
def bram(gm):
    return play.join(gm, "Bram")


@contextmanager
def everywhere(pragma):
    """For this thread's connection and the commands' own, however often a failure renews them."""

    def apply(connection, **_):
        connection.connection.execute(f"PRAGMA {pragma}")

    def renew():
        connection.close()
        threads.wait_for_writing(lambda: connection.close())

    connection_created.connect(apply)
    renew()
    try:
        yield
    finally:
        connection_created.disconnect(apply)
        renew()


@contextmanager
def locked():
    other = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    with everywhere("busy_timeout = 0"), closing(other):
        other.execute("BEGIN IMMEDIATE")
        yield outages.BUSY


@contextmanager
def full():
    """The file may not grow, and triggers make any new event or seat need more than its last gaps."""
    tables = ("table_event", "campaigns_seat")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE ballast (weight)")
        for table in tables:
            grow = "INSERT INTO ballast VALUES (zeroblob(100000))"
            cursor.execute(f"CREATE TRIGGER {table}_grows AFTER INSERT ON {table} BEGIN {grow}; END")
        cursor.execute("VACUUM")
    try:
        with everywhere("max_page_count = 1"):
            yield outages.FULL
    finally:
        with connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DROP TRIGGER {table}_grows")
            cursor.execute("DROP TABLE ballast")


@pytest.mark.parametrize("outage", [full, locked])
def test_commands_joins_and_uploads_are_refused_and_then_work(gm, bram, outage, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    ash, campaign = bram.make("create_character", "Ash"), gm.seat.campaign
    page, visitor = bram.browser(), Client(raise_request_exception=False)
    before = gm.view()

    def roll():
        return bram.send({"id": "once", "move": "roll", "args": {"expression": "d20"}})

    def join():
        return visitor.post(campaign.invite_path, {"name": "Nim", "role": "player"}, headers=PAGE)

    def picture():
        return page.post(f"/c/{campaign.id}/pictures/{ash}/portrait/", {"file": BytesIO(drawn())})

    with outage() as sentence:
        assert (roll().status_code, roll().json()["error"]["message"]) == (503, sentence)
        assertContains(join(), escape(sentence), status_code=503)
        assert picture().text == sentence
        assert page.get(f"/c/{campaign.id}/").status_code == 200
    assert gm.view() == before
    assert not list(tmp_path.rglob("*.webp"))

    assert [event["seq"] for event in roll().json()["events"]] == [before["seq"] + 1]
    assert join().status_code == 302
    assert Seat.objects.filter(name="Nim").count() == 1
    assert picture().status_code == 204
    assert portrait(bram, ash)


def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_request(gm, bram, monkeypatch):
    def fail(session, force_insert, **_):
        if not force_insert:
            raise OperationalError("the connection is lost")
        save(session)

    save = Session.save
    browser, nim = bram.browser(), play.join(gm, "Nim")
    monkeypatch.setattr(Session, "save", fail)
    response = browser.post(nim.seat.link_path)
    assert (response.status_code, response.text) == (503, outages.AWAY)


@pytest.mark.parametrize(
    ("error", "status", "saying"),
    [(OSError(errno.ENOSPC, "No space"), 503, "disk is full"), (KeyError(), 500, "Something broke")],
)
def test_only_an_outage_is_called_one(bram, monkeypatch, error, status, saying):
    def fail(*_):
        raise error

    monkeypatch.setattr(receiving, "_content", fail)
    browser = bram.browser()
    browser.raise_request_exception = False
    assertContains(browser.post(f"/c/{bram.seat.campaign_id}/import/"), saying, status_code=status)
