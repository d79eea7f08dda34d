"""Roll modes, held turns, redo and dials, as people meet them."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import button, choose, last_roll, log, press, say, turn


def choose_mode(page, name):
    page.get_by_role("group", name="Who sees my rolls").filter(visible=True).get_by_text(name).first.click()


def test_a_blind_mode_holds_for_a_roll_in_a_message_and_not_for_words(gather):
    party = gather("freeform", sample=True)
    ana, ben = party.join("Ana"), party.join("Ben")
    press(ana, "Play ")
    choose_mode(ana, "Blind")
    say(ana, "I sneak [[1d20]]")
    expect(last_roll(ana)).to_contain_text("Rolled blind")
    say(ana, "Nothing to see")
    expect(log(ben)).to_contain_text("Nothing to see")
    expect(log(ben)).not_to_contain_text("sneak")
    expect(log(party.gm)).to_contain_text("I sneak")

    say(ana, "/w Ben look: [[1d1]]")
    press(ana, "Roll it openly")
    expect(log(ben)).to_contain_text("look: 1")


def test_a_hidden_turn_and_a_held_one_both_read_waiting_for_the_gm(gather):
    party = gather("freeform", width=1366, height=680)
    gm, ana = party.gm, party.join("Ana", phone=True)
    ash = party.command(ana, "create_character", name="Ash")
    spy = party.command(gm, "create_npc", name="Spy", hidden=True)
    party.command(gm, "set_initiative", ash, initiative=20)
    party.command(gm, "set_initiative", spy, initiative=10)
    press(gm, "Begin turns")
    press(ana, "End turn")
    expect(turn(ana)).to_have_text("Waiting for the GM")
    expect(ana.get_by_role("region", name="Turn").get_by_role("button")).to_have_count(0)

    choose(gm, button(gm, "More for the order"), "Hold the next turn")
    expect(gm.locator(".tracker")).to_contain_text("Do not hold the next turn")
    press(gm.get_by_role("region", name="Turn"), "Next turn")
    expect(turn(gm)).to_have_text("You are holding the turn")
    expect(turn(ana)).to_have_text("Waiting for the GM")
    press(gm, "Go on")
    expect(turn(ana)).to_contain_text("Your turn")

    press(gm, "Undo: The turn goes on")
    expect(turn(ana)).to_have_text("Waiting for the GM")
    press(gm, "Redo")
    expect(turn(ana)).to_contain_text("Your turn")


@pytest.mark.parametrize(
    ("game", "dial"),
    [
        ("anesidora", "Extra dice"),
        ("astro-inferno", "Modifier"),
        ("flare-fall", "Advantage"),
        ("infinity", "Modifier"),
        ("afterhack", "Modifier"),
    ],
)
def test_a_modifier_lasts_one_roll(gather, game, dial):
    ana = gather(game, sample=True).join("Ana")
    button(ana, "Play ").first.click()
    skill = ana.locator("#actions .skill").filter(visible=True).first
    before = skill.inner_text()
    if game == "astro-inferno":
        ana.get_by_text("Claims, assists, modifier, panic").click()
    for _ in range(3):
        press(ana, f"{dial} up 1")
    expect(skill).not_to_have_text(before, use_inner_text=True)
    skill.click()
    expect(last_roll(ana)).to_be_visible()
    expect(ana.locator("#actions").get_by_label(dial, exact=True)).to_have_value("0")
    expect(skill).to_have_text(before, use_inner_text=True)


def test_a_d66_card_offers_the_other_reading(gather):
    gm = gather("freeform").gm
    say(gm, "/roll d66")
    expect(last_roll(gm)).to_contain_text("one die with 66 sides")
    press(gm, "Roll 1d6*10+1d6 instead")
    expect(last_roll(gm)).to_contain_text("1d6 × 10 + 1d6")


def test_a_hebrew_line_with_a_latin_word_reads_from_the_right(gather):
    gm = gather("freeform").gm
    say(gm, "שלום Ash חבר")
    first, last = (
        gm.get_by_text("שלום Ash חבר").last.evaluate(
            """(line, at) => {
              const range = new Range();
              range.setStart(line.firstChild, at);
              range.setEnd(line.firstChild, at + 1);
              return range.getBoundingClientRect().x;
            }""",
            at,
        )
        for at in (0, 11)
    )
    assert first > last
