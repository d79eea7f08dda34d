"""A GM defines a game, and two phones play it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.party import (
    Party,
    button,
    dialog,
    dock,
    faces,
    fits_the_screen,
    hero,
    last_roll,
    press,
    real_dice,
    say,
    tab,
)
from tests.browser.server import Server
from tests.vaults import picture


def _type(box, value):
    box.fill(str(value))
    box.press("Enter")
    expect(box.page.locator(".saving")).not_to_have_text("Saving…")


def _add(gm, label, name, **settings):
    """Whatever is added comes with its name selected."""
    gm.get_by_role("button", name=label, exact=True).click()
    expect(gm.locator("input:focus")).to_be_visible()
    gm.keyboard.type(name)
    gm.keyboard.press("Enter")
    for setting, value in settings.items():
        _type(gm.get_by_label(f"{name} {setting}", exact=True), value)


def _define(party):
    gm = party.gm
    gm.get_by_role("link", name="Your game").click()
    press(gm, "Start from nothing")
    _type(gm.get_by_label("The game’s name"), "Salt & Lantern")
    _add(gm, "Number", "Wits", From=-1, to=3)
    _add(gm, "Track", "Breath")
    gm.get_by_label("Health", exact=True).select_option(label="Breath")
    _add(gm, "Add a roll", "Dare")
    _add(gm, "Add an outcome", "Miss", to=6)
    gm.get_by_label("Miss Colour").select_option(label="Bad")
    _add(gm, "Add an outcome", "Hit", **{"from": 10})
    expect(gm.get_by_text("Nothing covers a total of 7 to 9")).to_be_visible()
    _add(gm, "Add an outcome", "Mixed", **{"from": 7, "to": 9, "What happens": "You do it, at a price."})
    expect(gm.get_by_text("Nothing covers")).to_have_count(0)
    expect(gm.locator(".chances-drawn")).to_contain_text("Mixed 44%")


def test_a_gm_defines_a_game_two_phones_play_it_and_its_file_opens_on_another_server(gather, new_page):
    party = gather("freeform")
    gm = party.gm
    _define(party)
    press(gm.get_by_label("What a player sees"), "Roll Wits")
    expect(gm.get_by_label("What a player sees").locator(".roll")).to_be_visible()

    phones = [party.join(name, phone=True) for name in ("Ana", "Ben")]
    for page, name, wits in zip(phones, ("Isaude", "Corin"), (1, 3), strict=True):
        party.open(page, f"sheets/{party.command(page, 'create_character', name=name)}/")
        _type(page.get_by_label("Wits", exact=True), wits)
    ana, ben = phones
    expect(button(ana, "Roll Wits")).to_contain_text("Miss 28%")
    press(ana, "Modifier up 1")
    expect(button(ana, "Roll Wits")).to_contain_text("Miss 17%")
    press(ana, "Roll Wits")
    expect(button(ana, "Roll Wits")).to_contain_text("Miss 28%")
    assert fits_the_screen(ana)

    party.open(ben)
    tab(ben, "Scene")
    gm.get_by_role("button", name="Wits −1 to +3").click()
    _type(gm.locator(".opened").get_by_label("Wits", exact=True), "Cunning")
    expect(dock(ben).locator(".dock-key")).to_have_text("Chances of Miss · Hit · Mixed")
    press(dock(ben), "Roll Cunning")
    expect(ana.get_by_label("Cunning", exact=True)).to_have_value("1")
    tab(ben, "Log")
    expect(last_roll(ben)).to_contain_text("3 Cunning")
    expect(last_roll(ben).locator(".outcome strong")).to_have_text(re.compile("Miss|Mixed|Hit"))

    with gm.expect_download() as download:
        gm.get_by_role("link", name="Save as a file").click()
    assert json.loads(download.value.path().read_text("utf-8"))["name"] == "Salt & Lantern"
    with Server() as other:
        away = Party(other, new_page, "freeform").gm
        away.get_by_role("link", name="Your game").click()
        press(away, "Four Fudge dice")
        expect(away.get_by_label("What a player sees")).to_be_visible()
        chooser = away.get_by_label("A game file")
        chooser.set_input_files({"name": "list.json", "mimeType": "application/json", "buffer": b"[]"})
        expect(away.get_by_text("That is not a game file")).to_be_visible()
        chooser.set_input_files(download.value.path())
        expect(away.get_by_text("That is not a game file")).to_be_hidden()
        expect(away.get_by_text(re.compile("That takes .+ off every sheet"))).to_be_visible()
        press(away, "Do it anyway")
        expect(away.get_by_label("What a player sees")).to_contain_text("Cunning")
        away.errors.clear()
        away.close()


def test_a_starter_is_offered_with_a_new_campaign_and_removing_a_field_asks_first(gather):
    party = gather("freeform")
    gm = party.gm
    gm.goto(f"{party.server.url}/new/")
    expect(gm.get_by_text("Four Fudge dice")).to_be_hidden()
    gm.get_by_label("Campaign name").fill("The Mile")
    gm.get_by_text("Freeform", exact=True).click()
    gm.get_by_text("d20 plus a modifier").click()
    press(gm, "Create campaign")
    gm.wait_for_url("**/invite/")
    party.table = gm.url.removesuffix("invite/")
    party.open(gm)
    party.command(gm, "create_character", name="Ash")
    party.command(gm, "create_npc", name="Ogre")
    gm.get_by_label("Act as", exact=True).select_option(label="Act as Ash")
    hero(gm).get_by_label("Advantage").select_option(label="Advantage")
    expect(button(hero(gm), "Roll Might")).to_contain_text("Critical 10%")
    press(hero(gm), "Roll Might")
    expect(last_roll(gm)).to_contain_text("advantage")
    expect(button(hero(gm), "Roll Might")).to_contain_text("Critical 5%")
    gm.get_by_role("link", name="Your game").click()
    gm.get_by_role("button", name="Mind −5").click()
    press(gm.locator(".opened"), "Remove")
    expect(gm.get_by_text("That takes Mind off every sheet.")).to_be_visible()
    press(gm, "Do it anyway")
    expect(gm.get_by_label("What a player sees")).not_to_contain_text("Mind")
    press(gm, "Undo")
    expect(gm.get_by_label("What a player sees")).to_contain_text("Mind")


def test_an_empty_text_shows_its_name_once(gather):
    party = gather("freeform")
    party.command(party.gm, "use_starter", starter="highest-d6")
    ana = party.join("Ana", phone=True)
    party.open(ana, f"sheets/{party.command(ana, 'create_character', name='Isaude')}/")
    hint = ana.get_by_label("Your trade").evaluate("box => getComputedStyle(box, '::placeholder').color")
    assert hint == "rgba(0, 0, 0, 0)"


def test_cards_of_ones_own_are_dealt_passed_and_played_in_any_game(gather):
    party = gather("afterhack")
    gm, ana, ben = party.gm, party.join("Ana", phone=True), party.join("Ben")
    party.open(gm, "cards/")
    press(gm, "Cards of your own")
    party.command(gm, "add_card", name="Squall", text="Lose a sail.", copies=2)
    gm.get_by_label("A picture for Squall").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    )
    expect(gm.locator(".playing-card img")).to_be_visible()
    tab(party.open(gm, "dashboard/"), "Ask")
    press(gm, "Deal")
    dialog(gm).get_by_label("Cards each").fill("1")
    dialog(gm).get_by_text("Ana").click()
    press(dialog(gm), "Deal")
    expect(ben.get_by_label("Cards", exact=True)).to_contain_text("Ana holds 1")
    assert "Squall" not in ben.content()
    tab(ana, "Character")
    press(ana.get_by_label("Your hand"), "Squall")
    ana.wait_for_function("() => document.querySelector('.playing-card img').naturalWidth > 0")
    press(ana, "Pass it")
    press(dialog(ana), "Ben")
    press(ben.get_by_label("Your hand"), "Squall")
    press(ben, "Play Squall")
    expect(ana.get_by_label("On the table")).to_contain_text("Squall")
    expect(last_roll(gm)).to_contain_text("Lose a sail.")


def test_real_dice_are_typed_as_they_show(gather):
    gm = gather("freeform").gm
    real_dice(gm)
    for dice, shown, total in ("d100", "00", "100"), ("2d10", "0 3", "13"), ("4dF", "+ + − 0", "1"):
        say(gm, f"/roll {dice}")
        faces(gm, shown)
        expect(last_roll(gm).locator(".outcome strong")).to_have_text(total)
