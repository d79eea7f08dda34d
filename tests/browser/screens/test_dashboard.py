"""The GM runs the evening from one screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.party import (
    add_npc,
    button,
    dialog,
    hero,
    last_roll,
    live,
    log,
    make_character,
    press,
    submit,
    tab,
    turn,
)


def row(gm, name):
    return gm.get_by_role("listitem", name=name, exact=True)


@pytest.fixture
def party(gather):
    party = gather("anesidora", width=1366, height=768)
    party.open(party.gm, "dashboard/")
    return party


def test_a_requested_blind_roll_stays_blind_and_a_mistake_is_undone(party):
    gm, ana = party.gm, party.join("Ana", phone=True)
    make_character(ana, "Ysolde")
    tab(gm, "Ask")
    ask = gm.get_by_role("region", name="Ask for a roll")
    ask.get_by_label("Skill").select_option("stealth")
    press(ask, "3")
    ask.get_by_label("Who sees").select_option(label="Only the GM")
    press(ask, "Ask")
    press(ana, "Roll Stealth at Difficulty 3")
    expect(last_roll(ana)).to_contain_text("Rolled blind")
    expect(last_roll(gm).locator(".die")).to_have_count(4)
    expect(ana.locator(".die")).to_have_count(0)

    tab(gm, "Cast")
    morale = row(gm, "Ysolde").get_by_label("Morale", exact=True)
    for typed, result in (("-3", "7"), ("-4", "3")):
        morale.fill(typed)
        morale.press("Enter")
        expect(morale).to_have_value(result)
    expect(button(ana, "Morale")).to_contain_text("3 / 10")
    press(log(gm).locator(".entry").filter(has_text="10 → 7"), "Undo")
    press(gm, "Undo that too")
    expect(button(ana, "Morale")).to_contain_text("10 / 10")

    morale.fill("abc")
    morale.press("Enter")
    expect(gm.locator("#bubble")).to_contain_text("Morale must be a whole number")
    expect(morale).to_have_value("abc")


def test_a_scene_is_prepared_in_private_started_and_left_with_its_state_kept(party):
    gm, ana = party.gm, party.join("Ana")
    make_character(ana, "Ysolde")
    add_npc(gm, "Hound", Morale=4)
    press(gm, "Start Combat")
    tab(gm, "Scenes")
    press(gm, "Prepare a scene")
    submit(gm, Name="Downriver")
    gm.wait_for_url("**/scenes/*/")
    live(gm).get_by_label("GM notes").fill("The ferryman lies.")
    add_npc(gm, "Ferryman", Hidden=True)
    press(gm, "Library")
    press(gm.locator("#library li").filter(has_text="Hound"), "Copies")
    submit(gm)
    expect(gm.locator("#npcs li")).to_have_count(6)
    assert "Downriver" not in ana.content()

    party.open(gm, "dashboard/")
    press(gm.locator("#scenes"), "Start")
    expect(ana.get_by_role("region", name="Scene")).to_contain_text("Hound 5")
    expect(gm.get_by_label("GM notes")).to_have_value("The ferryman lies.")
    assert "erryman" not in ana.content()
    tab(gm, "Cast")
    press(row(gm, "Ferryman"), "Reveal")
    expect(ana.get_by_role("region", name="Scene")).to_contain_text("Ferryman")
    row(gm, "Hound 5").get_by_label("Morale", exact=True).fill("0")
    gm.keyboard.press("Enter")
    press(row(gm, "Hound 5"), "Remove")
    expect(ana.get_by_role("region", name="Scene")).not_to_contain_text("Hound 5")

    tab(gm, "Scenes")
    press(gm.locator("#scenes"), "Start")
    expect(turn(ana)).to_have_text("Your turn, Ysolde")


def test_thirteen_characters_are_beside_the_stage_and_a_seat_is_viewed_and_lent(party):
    gm, ana, ben = party.gm, party.join("Ana"), party.join("Ben")
    make_character(ana, "Ysolde")
    for name in ("Bram", "Nim", "Teodor", "Hal"):
        party.command(gm, "create_character", name=name)
    add_npc(gm, "Eel", Hidden=True)
    press(row(gm, "Eel"), "More for")
    press(gm, "Add copies")
    submit(gm, Numbered_copies=7)
    expect(dialog(gm)).to_have_count(0)
    press(gm, "Start Combat")
    expect(gm.locator(".card.drawn")).to_be_visible()
    for line in gm.locator(".roster li").all():
        line.evaluate("line => line.scrollIntoView({block: 'center'})")
        expect(line).to_be_in_viewport(ratio=0.95)
        expect(gm.locator(".scene")).to_be_in_viewport(ratio=1)
    expect(gm.locator(".roster li")).to_have_count(13)
    gm.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    results = Axe().run(gm)
    assert results.violations_count == 0, results.generate_report()

    tab(gm, "Scenes")
    press(gm, "More for the seat of Ana")
    press(gm, "Away, and lend to Ben")
    expect(gm.locator(".roster li[aria-label=Ysolde]")).to_contain_text("lent to Ben")
    expect(button(hero(ben), "Roll Craft")).to_be_visible()

    press(gm, "More for the seat of Ben")
    gm.get_by_role("link", name="View as Ben").click()
    gm.wait_for_url("**/?as=*")
    assert "Eel" not in live(gm).content()
    press(gm, "Roll Craft")
    expect(gm.locator("#bubble")).to_contain_text("only viewing")
