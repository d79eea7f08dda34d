"""A data folder that the first release left in the middle of six fights, served by today's code."""

import json
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta
from itertools import count
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.party import last_roll, live, log, say
from tests.browser.server import Server
from tests.hosting.backups.folders import FIXTURES, sql

FACTS = json.loads((FIXTURES / "mid-fight.json").read_text(encoding="utf-8"))
# The GM's way on from where each fight stands, once its prompts are answered.
GO_ON = {
    "anesidora": "end_turn",
    "astro-inferno": "begin_verse",
    "flare-fall": "end_turn",
    "infinity": "next_turn",
    "afterhack": "count_down",
    "freeform": "end_turn",
}
_ids = count()


@pytest.fixture(scope="module")
def server():
    with upgraded() as server:
        yield server


def upgraded():
    server = Server()
    with ZipFile(FIXTURES / "mid-fight.zip") as backup:
        backup.extractall(server.data, ["tabletop.sqlite3", "secret"])
    # As if it were upgraded tonight: no session has lapsed, and no silence has ended the night.
    database, now = server.data / "tabletop.sqlite3", datetime.now(UTC)
    sql(database, f"UPDATE django_session SET expire_date = '{now + timedelta(days=1):%F %T}'")
    sql(database, f"UPDATE table_command SET created = '{now:%F %T}'")
    return server


@pytest.fixture(params=FACTS["campaigns"])
def slug(request):
    return request.param


class Client:
    def __init__(self, server, slug, token):
        self.url, self.token = f"{server.url}/api/v1/campaigns/{FACTS['campaigns'][slug]['id']}", token

    def call(self, path="", body=None):
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Authorization": f"Bearer {self.token}"})
        try:
            with urllib.request.urlopen(request) as response:
                return json.load(response)
        except urllib.error.HTTPError as refused:
            return json.load(refused)

    def attempt(self, move, args=None, **settings):
        return self.call("/commands", {"id": f"new-{next(_ids)}", "move": move, "args": args, **settings})

    def play(self, move, args=None, **settings):
        reply = self.attempt(move, args, **settings)
        assert "error" not in reply, (self.url, move, args, reply)
        return reply["events"]


def test_it_has_every_game():
    assert FACTS["campaigns"].keys() == GO_ON.keys() <= GAMES.keys()


def test_the_fight_opens_as_it_was_left_and_goes_on(server, slug):
    facts = FACTS["campaigns"][slug]
    gm, ana = Client(server, slug, FACTS["token"]), Client(server, slug, facts["ana"])
    assert gm.call()["seq"] == facts["seq"]
    assert sorted(prompt["id"] for prompt in gm.call()["prompts"]) == facts["prompts"]
    assert "Lurker" in json.dumps(gm.call())
    assert "Lurker" not in json.dumps([ana.call(), ana.call("/events")])
    assert next(record for record in ana.call()["records"] if "fog" in record)["fog"]

    gm.play("reveal", {"seq": facts["blind"]})
    assert ana.call(f"/events?after={facts['seq']}")["events"][0]["data"]["who"]["name"] == "Ben"

    request = next(prompt for prompt in ana.call()["prompts"] if prompt["kind"] == "roll_request")
    assert ana.play("answer_request", {"prompt": request["id"]})
    answer_the_prompts(gm)

    before = gm.call()["scene"]
    refusal = gm.attempt(GO_ON[slug]).get("error")
    if refusal:
        assert refusal["overrulable"], refusal
        gm.play(GO_ON[slug], overrule=[refusal["code"]])
    assert gm.call()["scene"] != before


def test_what_the_release_stored_is_undone_and_redone():
    with upgraded() as server:
        for slug, facts in FACTS["campaigns"].items():
            gm = Client(server, slug, FACTS["token"])
            left = gm.call() | {"seq": None}
            stored = "SELECT seq FROM table_command WHERE undoable AND campaign_id = '{id}' ORDER BY seq DESC"
            undos = []
            for (seq,) in sql(server.data / "tabletop.sqlite3", stored.format(**facts)):
                undos.append(gm.play("undo", {"seq": seq})[0]["seq"])
                if "And a horse." not in json.dumps(gm.call()):
                    break
            assert "Łukasz owes us a ferry." in json.dumps(gm.call(), ensure_ascii=False)
            for seq in reversed(undos):
                gm.play("redo", {"seq": seq})
            assert gm.call() | {"seq": None} == left, slug


def answer_the_prompts(gm):
    """Each takes one of its choices, and an answer may lead to another prompt."""
    answered = set()
    while prompts := [one for one in gm.call()["prompts"] if one["choices"] and one["id"] not in answered]:
        answered.add(prompts[0]["id"])
        choices = reversed(prompts[0]["choices"])
        assert any(
            "events" in gm.attempt(c["move"], c["args"], character=c.get("character")) for c in choices
        )


def test_a_seated_browser_keeps_its_seat_and_finds_its_log(server, new_page, slug):
    facts, page = FACTS["campaigns"][slug], new_page()
    page.context.add_cookies([{"name": "sessionid", "value": FACTS["ana_cookie"], "url": server.url}])
    page.goto(f"{server.url}/c/{facts['id']}/")
    expect(live(page).locator("#character")).to_contain_text(facts["ana_plays"])
    say(page, "/roll 1d6 # still here")
    expect(last_roll(page)).to_contain_text("still here")
    expect(log(page)).not_to_contain_text("Lurker")
    found = page.request.get(f"{server.url}/c/{facts['id']}/log/search/?q=lukasz")
    assert "Łukasz is late" in found.text()
