"""Nothing is lost or doubled when the connection fails."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tabletop.hosting.outages import FULL
from tests.browser.party import button, live, log, make_character, press, say, turn


class Line:
    """Stands between a page and the server, and can swallow frames in either direction."""

    def __init__(self, page):
        self.up = self.down = True
        self.sent = []
        page.route_web_socket("**/socket?*", self._connect)
        # Polls are left unanswered, or they would carry what the socket is made to lose.
        page.route("**/poll?*", lambda route: None)

    def _connect(self, route):
        self.route, server = route, route.connect_to_server()

        def from_page(message):
            self.sent.append(json.loads(message))
            if self.up:
                server.send(message)

        route.on_message(from_page)
        server.on_message(lambda message: self.down and route.send(message))


@pytest.fixture
def party(gather):
    return gather("freeform")


@pytest.fixture
def ana(party):
    page = party.join("Ana")
    page.line = Line(page)
    page.clock.install()
    return party.open(page)


def spoken(page):
    return log(page).locator(".spoken")


def test_a_silent_socket_is_noticed_and_what_was_missed_arrives_once_in_order(party, ana):
    ana.line.down = False
    for text in ("one", "two", "three"):
        say(party.gm, text)
    expect(spoken(party.gm)).to_have_count(3)
    ana.clock.run_for(30_000)
    expect(ana.locator(".connection")).to_have_text("Offline")
    expect(spoken(ana)).to_have_count(0)
    ana.line.down = True
    ana.clock.run_for(20_000)
    expect(spoken(live(ana))).to_have_text(["one", "two", "three"])


def test_a_roll_whose_answer_was_lost_is_resent_and_not_rolled_twice(party, ana):
    ana.line.down = False
    say(ana, "/roll 1d1000000")
    expect(log(party.gm).locator(".roll")).to_have_count(1)
    ana.line.down = True
    ana.line.route.close(code=1001)
    say(live(ana), "after")
    expect(spoken(party.gm)).to_have_text(["after"])
    assert sum("/roll" in str(frame) for frame in ana.line.sent) == 2
    for page in (ana, party.gm):
        expect(log(page).locator(".roll")).to_have_count(1)


def test_a_line_that_cannot_be_sent_comes_back_and_can_be_sent_again(party, ana):
    ana.line.up = ana.line.down = False
    ana.line.route.close(code=1001)
    expect(ana.locator(".connection")).not_to_have_text("Live")
    say(ana, "a long speech")
    ana.clock.run_for(16_000)
    expect(ana.locator(".composer")).to_contain_text("Not sent")
    expect(ana.get_by_label("Message")).to_have_value("a long speech")
    ana.line.up = ana.line.down = True
    ana.clock.run_for(20_000)
    press(live(ana), "Send again")
    expect(spoken(party.gm)).to_have_text(["a long speech"])
    expect(ana.get_by_label("Message")).to_have_value("")


def test_a_phone_that_wakes_catches_up_and_was_seen_as_away_meanwhile(party, ana):
    make_character(ana, "Kestrel")
    hide = """hidden => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    ana.evaluate(hide, True)
    expect(party.gm.locator("#presence")).to_contain_text("Ana, away from the screen")
    ana.line.down = False
    press(party.gm, "Begin turns")
    expect(turn(party.gm)).to_have_text("Kestrel’s turn")
    party.command(party.gm, "request_roll", args={"expression": "3d6"})
    ana.evaluate(hide, False)
    ana.line.route.close(code=1006)
    ana.line.down = True
    expect(turn(ana)).to_have_text("Your turn, Kestrel")
    expect(button(ana.locator("#asks"), "Roll 3d6")).to_be_in_viewport()
    expect(party.gm.locator("#presence")).to_contain_text("Ana, here")


def test_the_servers_sentence_for_an_outage_is_shown_but_never_a_proxys_page(party):
    gm = party.gm
    party.open(gm, f"sheets/{party.command(gm, 'create_character', name='Ash')}/")
    press(gm, "Read-only link")
    expect(button(gm, "Make a link")).to_be_visible()
    for kind, body, shown in (
        ("text/plain", FULL, FULL),
        ("text/html", "<h1>Service Unavailable</h1>", "That did not go through. Try again."),
    ):
        gm.route("**/link/", partial(answer_503, kind, body), times=1)
        press(gm, "Make a link")
        expect(gm.locator("#bubble")).to_have_text(shown)
        gm.locator("#link-title").click()
    press(gm, "Make a link")
    expect(button(gm, "Revoke the link")).to_be_visible()
    gm.errors[:] = [error for error in gm.errors if "503" not in error]


def answer_503(kind, body, route):
    route.fulfill(status=503, content_type=kind, body=body)


def test_pages_outlive_a_killed_server_with_their_drafts(party, server):
    ana = party.join("Ana", phone=True)
    make_character(ana, "Kestrel")
    press(party.gm, "Begin turns")
    # A phone goes to the scene when its turn comes, which would hide the message box.
    expect(turn(ana)).to_contain_text("Your turn")
    say(ana, "/roll 3d1000")
    result = log(party.gm).locator(".outcome").last
    expect(result).to_contain_text("3d1000")
    rolled = result.inner_text()
    ana.get_by_label("Message").fill("half a thou")

    server.kill()
    expect(ana.locator(".connection")).to_have_text("Offline")
    server.start()
    expect(button(live(ana), "End turn")).to_be_visible()
    expect(ana.get_by_label("Message")).to_have_value("half a thou")
    ana.reload()
    expect(ana.get_by_label("Message")).to_have_value("half a thou")
    expect(log(party.open(party.gm)).locator(".outcome").last).to_have_text(rolled)
    # Any request that the kill cut off fails too, such as one for the dice's symbols.
    cut_off = re.compile(r"/(socket|poll)\?|net::ERR_(CONNECTION_REFUSED|CONNECTION_RESET|EMPTY_RESPONSE)")
    for page in (ana, party.gm):
        page.errors[:] = [error for error in page.errors if not cut_off.search(error)]
