from playwright.sync_api import expect

from tests.browser.party import dialog, fits_the_screen, press, submit


def test_ending_a_night_and_coming_back_to_its_recap(gather):
    party = gather("freeform")
    gm, ana = party.open(party.gm, "nights/"), party.join("Ana", phone=True)
    for number in range(8):
        party.command(ana, "roll", expression="1d20", label=f"Lock no{number}")

    press(gm, "Menu")
    press(gm.locator("#bar-menu"), "End the night")
    expect(dialog(gm).get_by_role("heading")).to_have_text("End the night")
    submit(gm, Where_we_left_off="The vault is open.")
    expect(gm.locator(".nights")).to_contain_text("The vault is open.")
    expect(gm.get_by_role("link", name="archive")).to_be_visible()
    notice = ana.locator("#left-off")
    expect(notice.get_by_text("The vault is open.")).to_be_visible()
    assert fits_the_screen(ana)
    press(notice, "Dismiss")
    party.open(ana)
    expect(notice).to_be_hidden()

    press(gm, "Edit where we left off")
    submit(gm, Where_we_left_off="The vault is empty.")
    notice.get_by_role("link", name="Recap of night 1").click()
    expect(ana.locator("main")).to_contain_text("The vault is empty.")
    expect(ana.locator("main")).to_contain_text("6 of 8 rolls")
    assert fits_the_screen(ana)

    gm.get_by_label("Search the whole log").fill("lock no7")
    expect(gm.locator("#hits li")).to_have_count(1)
    with gm.expect_download() as download:
        gm.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text().count(",roll,Ana,Lock") == 8
