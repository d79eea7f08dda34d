"""Reading and typing while others play."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import (
    dialog,
    fits_the_screen,
    last_roll,
    log,
    make_character,
    press,
    say,
)

AWKWARD = 'D\'Arc "Ash" <b> & Co'


@pytest.fixture
def party(gather):
    return gather("anesidora")


def test_a_push_keeps_the_draft_the_caret_and_an_open_dialog(party):
    ana = party.join("Ana")
    say(ana, "first")
    ana.keyboard.type("secnd")
    ana.keyboard.press("ArrowLeft")
    ana.keyboard.press("ArrowLeft")
    expect(party.gm.locator(".typing")).to_have_text("Ana is typing…")
    press(party.gm, "Add an NPC")
    dialog(party.gm).get_by_label("Name").fill("Hou")
    ben = party.join("Ben")
    say(ben, "/roll 1d6")
    expect(last_roll(ana)).to_contain_text("Ben")
    ana.keyboard.type("o")
    expect(ana.get_by_label("Message")).to_have_value("second")
    party.gm.keyboard.type("nd\n")
    expect(ana.get_by_role("region", name="Scene")).to_contain_text("Hound")


def test_the_reader_keeps_their_place_as_rolls_arrive_and_older_ones_load(party):
    gm = party.gm
    say(gm, "the very first line")
    for _ in range(3):
        say(gm, "/roll 20x 1d6")
    expect(log(gm).locator(".roll")).to_have_count(60)
    ana = party.join("Ana")
    expect(log(ana)).not_to_contain_text("the very first line")

    oldest = ana.locator("#" + log(ana).locator(".entry").first.get_attribute("id"))
    top = oldest.evaluate(
        "entry => (entry.scrollIntoView({block: 'center'}), entry.getBoundingClientRect().top)"
    )
    expect(log(ana)).to_contain_text("the very first line")
    say(gm, "/roll 1d1+98")
    expect(last_roll(ana)).to_contain_text("99")
    assert oldest.bounding_box()["y"] == pytest.approx(top, abs=2)
    press(ana, "Jump to latest")
    expect(last_roll(ana)).to_be_in_viewport()

    ana.get_by_role("group", name="Show").get_by_text("Chat").click()
    expect(log(ana).locator(".entry").filter(visible=True)).to_have_count(1)


def test_a_refused_line_says_why_and_stays_in_the_box(party):
    ana = party.join("Ana", phone=True)
    for text, reason in (("/roll 100000000d20", "1,000"), ("/dance", "no /dance"), ("x" * 4001, "4,000")):
        say(ana, text)
        expect(ana.locator(".composer").get_by_role("alert")).to_contain_text(reason)
        expect(ana.get_by_label("Message")).to_have_value(text)
    say(ana, "y" * 300_000)
    expect(ana.locator(".composer").get_by_role("alert")).to_contain_text("256 KB")
    say(ana, "[[1d1000000]] hours")
    said = log(party.gm).locator(".spoken")
    expect(said).to_contain_text("hours")
    expect(log(party.open(ana)).locator(".spoken")).to_have_text(said.inner_text())


def test_names_and_messages_stay_text_and_whispers_stay_private(party):
    ash, ben = party.join(AWKWARD, phone=True), party.join("Ben")
    make_character(ash, AWKWARD)
    press(party.gm, "Start a Round")
    say(party.gm, f"/w {AWKWARD} <img src=x> look out")
    say(party.gm, "/me waits")
    expect(log(ben)).to_contain_text("Gwen waits")
    expect(log(ash).locator(".whisper")).to_contain_text(f"whispers to {AWKWARD}")
    expect(log(ash).locator(".whisper .spoken")).to_have_text("<img src=x> look out")
    assert "look out" not in ben.content()
    assert fits_the_screen(ash)
