"""Retakes the pictures in docs/, from the sample campaigns on a real server."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.conftest import ARGUMENTS
from tests.browser.party import Party, press, say, tab, turn
from tests.browser.server import Server

DOCS = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = ("Ana", "Bram", "Cleo")


def keep(page, name):
    page.wait_for_timeout(1500)
    page.screenshot(path=(file := DOCS / f"{name}.png"))
    print(file.relative_to(DOCS.parents[1]))


def at_the_climax(party):
    """Three players, the last on a phone, each with a character in the sample's last scene."""
    tab(party.open(party.gm, "dashboard/"), "Scenes")
    press(party.gm.locator("#scenes"), "Start")
    tab(party.gm, "Cast")
    players = [party.join(name, phone=name == NAMES[-1]) for name in NAMES]
    for page in players:
        page.locator(".claim").first.click()
        expect(page.locator(".claim")).to_have_count(0)
    return players


def end_the_turn(gm):
    gm.locator("#turn .button").last.click()
    gm.wait_for_timeout(500)


def anesidora(party):
    ana, bram, _ = at_the_climax(party)
    party.command(party.gm, "start_round", combat=True)
    while "Ketta" not in turn(party.gm).inner_text():
        end_the_turn(party.gm)
    say(bram, "I keep low and make for the far bank.")
    party.command(bram, "roll", expression="2d6", label="Footing")
    ana.locator(".target").first.click()
    keep(ana, "table")


def first_steps(party):
    party.gm.goto(f"{party.server.url}/new/")
    party.gm.get_by_label("Campaign name").fill("The Long Thaw")
    party.gm.get_by_text("Flare Fall", exact=True).click()
    keep(party.gm, "new-campaign")
    party.gm.goto(f"{party.table}invite/")
    keep(party.gm, "invite")


def flare_fall(party):
    first_steps(party)
    *_, cleo = at_the_climax(party)
    party.command(party.gm, "begin_turns")
    while not cleo.locator(".turn.yours").count():
        end_the_turn(party.gm)
    cleo.locator(".target").first.click()
    keep(cleo, "phone")
    while "Loader" not in turn(party.gm).inner_text():
        end_the_turn(party.gm)
    keep(party.gm, "map")


def astro_inferno(party):
    at_the_climax(party)
    tab(party.gm, "Notes")
    keep(party.gm, "dashboard")


def main():
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=ARGUMENTS)

        def new_page(phone=False):
            width, height = (360, 640) if phone else (1366, 680)
            size = {"width": width, "height": height}
            return browser.new_page(viewport=size, is_mobile=phone, has_touch=phone, color_scheme="dark")

        anesidora(Party(server, new_page, "anesidora", sample=True))
        flare_fall(Party(server, new_page, "flare-fall", sample=True))
        astro_inferno(Party(server, new_page, "astro-inferno", sample=True))


if __name__ == "__main__":
    main()
