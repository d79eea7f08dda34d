"""A stranger with a phone, and no patience."""

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.party import fits_the_screen, live, log, say


@pytest.mark.parametrize("sample", [False, True], ids=["offered", "sample"])
@pytest.mark.parametrize("game", GAMES)
def test_from_the_invite_to_a_first_roll_is_a_name_and_three_taps(gather, new_page, game, sample):
    party, phone = gather(game, sample=sample), new_page(phone=True)
    if not sample:
        party.command(party.gm, "copy_ready_made", name=GAMES[game].sample.pcs[0]["name"], unclaimed=True)
    phone.goto(party.invite)
    expect(phone.get_by_label("Your name")).to_be_focused()
    phone.keyboard.type("Ana")

    phone.get_by_role("button", name="Join the table").tap()
    character = live(phone).locator(".claim").first
    expect(character).to_be_in_viewport(ratio=1)
    name = character.locator(".name").inner_text()
    character.tap()
    phone.locator(".hero").locator(".skill").first.tap()

    expect(phone.locator(".latest .outcome")).to_be_in_viewport()
    expect(party.gm.locator(".entries .roll").last).to_contain_text(name)
    assert fits_the_screen(phone)
    assert phone.locator(".brand .name").evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_press_on_a_character_that_a_friend_takes_meanwhile_claims_no_other(gather):
    party = gather("anesidora", sample=True)
    ana, ben = party.join("Ana"), party.join("Ben")
    offered = ana.locator(".claim").count()
    ana.locator(".claim").first.hover()
    ana.mouse.down()
    ben.locator(".claim").first.click()
    expect(ana.locator(".claim")).to_have_count(offered - 1)
    ana.mouse.up()

    say(ana, "Too slow")
    expect(log(ben)).to_contain_text("Too slow")
    expect(ana.locator(".claim")).to_have_count(offered - 1)
