"""Retakes the pictures in docs/, from the sample campaigns on a real server."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.conftest import ARGUMENTS
from tests.browser.maps import hold
from tests.browser.party import Party, press, say, turn
from tests.browser.server import Server
from tests.rules.maps import square, squares

DOCS = Path(__file__).parents[2] / "docs"
NAMES = ("Ana", "Bram", "Cleo")


def keep(page, name):
    page.wait_for_timeout(1500)
    page.screenshot(path=(file := DOCS / f"{name}.png"))
    print(file.relative_to(DOCS.parent))


def at_the_climax(party):
    """Three players, the last on a phone, each with a character in the sample's last scene."""
    press(party.open(party.gm, "dashboard/").locator("#scenes"), "Start")
    players = [party.join(name, phone=name == NAMES[-1]) for name in NAMES]
    for page in players:
        page.locator(".claim").first.click()
        expect(page.locator(".claim")).to_have_count(0)
    return players


def anesidora(party):
    ana, bram, _ = at_the_climax(party)
    party.command(party.gm, "start_round")
    while "Ketta" not in turn(party.gm).inner_text():
        party.gm.locator("#turn .button").last.click()
        party.gm.wait_for_timeout(500)
    say(bram, "I keep low and make for the far bank.")
    for page in (bram, ana):
        page.locator(".skill").first.click()
    keep(ana, "table")
    keep(party.gm, "dashboard")


def flare_fall(party):
    at_the_climax(party)
    gm = party.open(party.gm)
    party.command(gm, "add_map")
    party.command(gm, "mark_area", kind="difficult_terrain", box=squares(3, 0, 3, 4))
    party.command(gm, "mark_area", kind="heavy_cover", box=squares(10, 2, 2, 3))
    party.command(gm, "set_fog", fogged=True, box=squares(11, 6, 5, 4))
    party.command(gm, "begin_turns")
    active = gm.locator(".map-token.active").get_attribute("data-key")
    party.command(gm, "move_token", active, to=square(2, 2), gait="free")
    hold(gm, (2, 2), (7, 3))
    keep(gm, "map")


def main():
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=ARGUMENTS)

        def new_page(phone=False):
            width, height = (390, 760) if phone else (1440, 900)
            size = {"width": width, "height": height}
            return browser.new_page(viewport=size, is_mobile=phone, has_touch=phone, color_scheme="dark")

        anesidora(Party(server, new_page, "anesidora", sample=True))
        flare_fall(Party(server, new_page, "flare-fall", sample=True))


if __name__ == "__main__":
    main()
