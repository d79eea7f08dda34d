"""Today's Chromium, with what an older browser lacks taken away."""

import json

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.maps import add_a_blank_map
from tests.browser.party import live, press, say
from tests.browser.test_access import copied, start_the_fight, take_a_character

# Each text that is drawn and its colour, whether pieces overlap, and whether a map covers the scene.
READABLE = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
        const { data, parentElement: holder } = texts.currentNode;
        const drawn = data.trim() && holder.checkVisibility() && holder.getBoundingClientRect().width > 1;
        if (drawn) found.push([data.trim(), getComputedStyle(holder).color]);
    }
    const boxes = [...document.querySelectorAll(".cast .token, .zone, .stakes .clock")]
        .map((each) => each.getBoundingClientRect()).filter(({ width }) => width);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const overlaps = boxes.some((one, at) => boxes.slice(0, at).some((other) => meet(one, other)));
    return { found, overlaps, map: document.querySelector(".map").checkVisibility() };
}"""


@pytest.fixture
def old_tv(new_page, pytestconfig):
    """Its stylesheets have each feature misspelt that the check against MDN's data lets the screen use."""
    listed = json.loads((pytestconfig.rootpath / "scripts/compatibility/browsers.json").read_text())

    def misspell(route):
        text = route.fetch().text()
        for written in listed["screen"]["replaced"].values():
            text = text.replace(written, f"{written[:2]}x{written[2:]}")
        route.fulfill(body=text, content_type="text/css")

    page = new_page(color_scheme="light")
    page.route("**/*.css", misspell)
    return page


@pytest.mark.parametrize("game", GAMES)
def test_an_old_tv_shows_all_that_a_new_one_does(gather, new_page, old_tv, game):
    party = gather(game, sample=True)
    gm, new_tv = party.gm, new_page(color_scheme="light")
    take_a_character(party.join("Ana"))
    gm.goto(f"{party.table}shared-screen/")
    press(gm, "Make a link")
    link = copied(gm, "screen")

    def compare():
        old, new = (live(tv.goto(link) and tv).evaluate(READABLE) for tv in (old_tv, new_tv))
        assert old == new

    compare()
    start_the_fight(party, game)
    party.command(gm, "add_clock", name="The alarm")
    party.command(gm, "roll", expression="4d6kh3", label="Luck")
    compare()
    party.command(gm, "start_scene", scene=party.command(gm, "prepare_scene", name="Crypt"))
    add_a_blank_map(party.open(gm))
    expect(old_tv.locator(".map-token").first).to_be_visible()
    compare()
    press(gm, "X-card")
    expect(old_tv.locator(".display-pause")).to_have_css("background-color", "rgb(239, 234, 224)")


def test_a_browser_that_is_too_old_to_play_is_told_so_but_can_still_be_a_screen(gather, new_page):
    party = gather("freeform")
    party.gm.goto(f"{party.table}shared-screen/")
    press(party.gm, "Make a link")
    expect(party.gm.locator("#too-old")).to_be_hidden()
    old = new_page(phone=True)
    old.add_init_script("delete HTMLElement.prototype.showPopover")
    old.goto(party.invite)
    expect(old.get_by_text("too old for Tabletop")).to_be_in_viewport()
    old.goto(copied(party.gm, "screen"))
    expect(live(old).locator("#too-old")).to_be_hidden()
    old.add_init_script("delete Array.prototype.findLast")
    old.reload()
    expect(old.get_by_text("too old for the shared screen")).to_be_in_viewport()


def test_a_refusal_is_shown_where_there_is_no_check_for_visibility(gather):
    party = gather("freeform")
    party.gm.add_init_script("delete Element.prototype.checkVisibility")
    say(party.open(party.gm), "/roll 2q6")
    expect(party.gm.locator(".composer .problem")).to_contain_text("q")
