"""A page with no websocket."""

import asyncio
import json
from urllib.parse import urlencode

import pytest
from django.test import AsyncClient

from tabletop.display.models import DisplayLink
from tabletop.hosting.static import build
from tabletop.live import polling
from tabletop.live.hub import hub
from tabletop.seating import seats
from tests.web.play.clients import command

TOKEN = "a" * 32


class Page:
    def __init__(self, network, bot):
        self.network, self.path = network, f"/c/{bot.seat.campaign_id}/poll"
        self.client = AsyncClient(enforce_csrf_checks=True)
        self.client.cookies = bot.browser().cookies
        self.client.cookies["csrftoken"] = TOKEN
        now = bot.view()
        self.query = {"screen": "table", "build": build(), "after": now["seq"], "epoch": now["epoch"]}
        self.query |= {"line": "one", "turn": 0}

    def post(self, *messages, **headers):
        body = "\n".join(map(json.dumps, [*messages, {"type": "ping"}]))
        headers = {"Origin": "http://testserver", "X-CSRFToken": TOKEN} | headers
        address = f"{self.path}?{urlencode(self.query)}"
        self.query["turn"] += 1
        return self.network.run(self.client.post(address, body, "text/plain", headers=headers))

    def poll(self, *messages):
        answer = self.post(*messages).json()
        self.closed_with = answer["close"]
        return answer["frames"]


def lines():
    return [line for browser in polling._lines.values() for line in browser.values()]


@pytest.fixture
def page(network, bram):
    yield Page(network, bram)

    async def leave():
        for line in lines():
            line.close()
            await line.running

    network.run(leave())


def test_a_poll_gets_the_frames_that_the_socket_gets_and_counts_as_present(network, page, gm, bram):
    page.poll()
    assert [attendee.seat for attendee in hub.attendees(bram.seat.campaign_id)] == [bram.seat.key]
    socket = network.page(bram)
    socket.drain()
    page.poll()
    gm.play("say", text="For everyone")
    gm.play("roll", expression="1d6 # For the GM", audience="gm")
    pushed = socket.drain()
    assert page.poll() == [*pushed, {"type": "pong"}]
    assert ("For everyone" in str(pushed), "For the GM" in str(pushed)) == (True, False)


def test_after_a_lost_answer_the_page_is_caught_up_and_its_command_is_not_done_twice(page, gm):
    roll = command("roll", expression="1d1000000")
    page.poll(roll)
    page.query["turn"] = 0
    frames = page.poll(roll)
    assert "1d1000000" in str(frames[0]["entries"])
    assert [frame for frame in frames if frame["type"] == "reply"] == [
        {"type": "reply", "id": roll["id"], "document": None}
    ]
    assert sum("1d1000000" in event["text"] for event in gm.events()) == 1
    assert len(lines()) == 1


def test_a_command_needs_the_token_the_origin_and_the_epoch(page, gm):
    before, say = gm.everything(), command("say", text="Hello")
    assert page.post(say, **{"X-CSRFToken": "b" * 32}).status_code == 403
    assert page.post(say, Origin="http://other.test").status_code == 403
    assert page.post(*[say] * polling.MOST_MESSAGES).status_code == 413
    page.query["epoch"] = "before-a-restore"
    assert "log" in page.poll(say)[0]
    assert page.closed_with == 4011
    assert gm.everything() == before


def test_a_removed_seat_is_told_so_and_sent_nothing(page, gm, bram):
    page.poll()
    seats.remove(bram.seat)
    gm.play("say", text="Now that he has gone")
    assert "has gone" not in str(page.poll())
    assert (page.poll(), page.closed_with) == ([], 4003)


def test_a_shared_screen_polls_too(page, gm):
    page.path = DisplayLink.objects.create(campaign=gm.seat.campaign).path + "poll"
    gm.play("roll", expression="1d1000000")
    assert "1d1000000" in str(page.poll())
    assert page.closed_with is None


def test_one_browser_has_only_so_many_lines(page):
    for number in range(polling.MOST_LINES + 2):
        page.query["line"] = number
        page.poll()
    assert len(lines()) == polling.MOST_LINES


def test_a_line_that_is_not_polled_ends(network, page, monkeypatch):
    page.poll()
    [line] = lines()
    monkeypatch.setattr(polling, "IDLE_SECONDS", 0)
    page.poll()
    network.run(asyncio.wait([line.running]))
    assert (lines(), hub.rooms) == ([], {})


def test_a_line_holds_only_so_much(network, page, gm, monkeypatch):
    page.poll()
    [line] = lines()
    monkeypatch.setattr(polling, "MOST_UNSENT", 1000)
    for _ in range(2):
        gm.play("say", text="x" * 1000)
    network.run(asyncio.wait([line.running]))
    assert line.closed_with == 4008
    assert len(page.poll()[0]["entries"]) == 2
