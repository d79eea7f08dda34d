"""Files that the first release wrote. When a test here fails, mend the code and never the file."""

import json
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from django.core.management import call_command
from django.db import connection

from rules.registry import GAMES
from tabletop.campaigns.models import Campaign, Seat
from tabletop.hosting.backups.restoring import restore
from tabletop.live.feeds import EventFeed, PageFeed
from tabletop.screens.registry import SCREENS
from tabletop.sheets.models import Character
from tabletop.table import log, snapshots
from tabletop.table.models import Command, Record
from tabletop.table.snapshots import Credential
from tests.hosting.backups.folders import FIXTURES, PLAYED, installation, played_facts
from tests.web.play.clients import Bot
from tests.web.play.conftest import found

OWN_ROLL = {
    "anesidora": ("fate_roll", {"skill_total": 4, "difficulty": 2}),
    "astro-inferno": ("check", {"goal": 12}),
    "flare-fall": ("attribute_roll", {"score": 2, "dc": 10}),
    "infinity": ("normal_roll", {"target": 12}),
    "afterhack": ("check", {"skills": [40]}),
    "freeform": ("roll", {"expression": "4d6kh3"}),
}


@pytest.fixture
def home(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    return installation(settings.DATA_DIR)


def put_back(home):
    """The backup, restored and upgraded, in place of the tests' own database."""
    restore(home, PLAYED, force=True)
    connection.ensure_connection()
    with closing(sqlite3.connect(home.database)) as database:
        database.backup(connection.connection)
    call_command("migrate", verbosity=0)
    return played_facts()


def test_every_game_in_the_backup_can_be_read_in_full_and_played_on(home):
    played = put_back(home)
    assert played["campaigns"].keys() == OWN_ROLL.keys()
    for slug, facts in played["campaigns"].items():
        campaign = Campaign.objects.get(pk=facts["id"])
        gm = Bot(campaign.seats.get(name="Gale"), played["token"])
        read_everything(GAMES[slug], campaign, facts)
        open_the_pages(gm, facts)
        play_on(gm, slug, facts)


def read_everything(game, campaign, facts):
    characters, records = (model.objects.filter(campaign=campaign) for model in (Character, Record))
    keys = [row.key for rows in (characters, records) for row in rows]
    with snapshots.reading(campaign.id, keys) as snapshot:
        documents = snapshot.state.documents
    assert documents.keys() == set(keys)
    assert len(keys) >= len(facts["characters"]) + facts["records"]
    assert sorted(documents[row.key].name for row in characters) == facts["characters"]

    events = log.read(game, log.events(campaign.id).order_by("seq"))
    assert [event.seq for event in events] == list(range(1, facts["events"] + 1))
    for seat in snapshot.state.seats:
        seen = [event.as_json(seat) for event in events if event.reaches(seat)]
        assert all(event["text"] for event in seen)
        assert ("The butler did it." in json.dumps(seen)) == (seat.role == "gm")
        assert seen[-1]["data"]["total"] == 9

    # What undo reads: each command's order, and its changes.
    commands = list(Command.objects.filter(campaign=campaign))
    assert len(log._in_full(game, commands)) == len(commands)


def open_the_pages(gm, facts):
    browser, root = gm.browser(), f"/c/{facts['id']}"
    assert "The butler did it." in browser.get(f"{root}/").text
    portrait = Character.objects.get(campaign=facts["id"], key=facts["wren"]).data["portrait"]
    assert browser.get(f"/pictures/{facts['wren']}/{portrait}.webp").content[8:12] == b"WEBP"


def play_on(gm, slug, facts):
    last = facts["events"]
    again = gm.send({"id": "last-roll", "move": "roll", "args": {"expression": "2d6+1"}, "dice": [3, 5]})
    assert [event["seq"] for event in again.json()["events"]] == [last]
    gm.play("undo", seq=last)
    move, args = OWN_ROLL[slug]
    assert gm.play(move, **args)[0]["seq"] > last + 1
    gm.play("set_field", character=facts["wren"], path="name", value="Wren the Elder")
    assert "Wren the Elder" in json.dumps(gm.view())


def test_clients_that_were_ahead_of_a_restore_get_a_fresh_view(home):
    played = put_back(home)
    seat = Seat.objects.get(campaign=played["campaigns"]["freeform"]["id"], name="Gale")
    gm, credential = Bot(seat, played["token"]), Credential.of(seat)
    gm.make("create_character", "Forgotten")
    page, program = PageFeed(credential, 0, "", "", screen=SCREENS["table"]), EventFeed(credential, 0, None)
    assert "Forgotten" in json.dumps(page.catch_up(())[0])
    while program.seq < page.seq:
        program.catch_up(())

    # The new history reaches the same number, so only the epoch tells it from the one still in memory.
    put_back(home)
    gm.make("create_character", "Remembered")
    assert gm.view()["seq"] == page.seq
    [fresh], [reset, first, *_] = page.catch_up(())[0], program.catch_up(())[0]
    assert "log" in fresh
    assert ("Remembered" in json.dumps(fresh), "Forgotten" in json.dumps(fresh)) == (True, False)
    assert (reset["type"], first["event"]["seq"]) == ("reset", gm.events()[0]["seq"])


def test_the_character_file_is_imported_with_nothing_lost(home):
    content, gm = (FIXTURES / "character.json").read_bytes(), found("Gwen", "anesidora")
    browser = gm.browser()
    sheet = browser.post(f"/c/{gm.seat.campaign_id}/import/", {"file": BytesIO(content)})["Location"]
    exported = browser.get(f"{sheet}export/").json()
    assert exported["portrait"]
    assert dict(leaves(json.loads(content)["sheet"])).items() <= dict(leaves(exported["sheet"])).items()
    assert "Orrin Sedge" in browser.get(sheet).text


def leaves(value, path=()):
    """Every value by its path, but for items' ids, which an import may renew."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if key != "id":
            yield from leaves(inner, (*path, key))
