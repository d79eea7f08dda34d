from playwright.sync_api import expect

from tests.browser.party import button, dialog, fits_the_screen, log, press, say, submit, tab


def test_the_x_card_lines_and_veils_clocks_and_the_tabs_title(gather):
    party = gather("freeform")
    gm, ana = party.open(party.gm, "dashboard/"), party.join("Ana", phone=True)
    party.command(ana, "create_character", name="Kestrel")
    press(gm, "Begin turns")
    expect(ana).to_have_title("● Your turn · The Long Thaw · Tabletop")

    tab(gm, "Notes")
    press(gm, "Add a clock")
    submit(gm, What_is_coming="The hull wakes", Segments=4, Only_GMs=True)
    button(gm, "The hull wakes 0 of 4").click()
    press(gm, "More for The hull wakes")
    assert "hull" not in ana.content()
    press(gm, "Show to players")
    tab(ana, "Scene")
    expect(ana.locator(".clock")).to_contain_text("1 of 4")

    press(ana, "X-card")
    expect(gm.locator("#pause")).to_contain_text("Play is paused")
    assert fits_the_screen(ana)
    press(ana, "End turn")
    expect(ana.locator("#bubble")).to_contain_text("paused")
    say(ana, "Can we skip this?")
    expect(log(gm)).to_contain_text("Can we skip this?")
    press(ana, "Lines and veils")
    dialog(ana).get_by_label("A subject").fill("Spiders")
    press(ana, "Add as a veil")
    expect(dialog(ana).get_by_role("region", name="Veils")).to_contain_text("Spiders")
    press(gm, "Resume play")
    expect(ana.locator("#pause")).to_be_hidden()
    expect(gm.locator("#boundaries")).to_contain_text("Spiders")
