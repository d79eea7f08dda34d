from playwright.sync_api import expect

from tests.browser.party import press


def test_a_campaign_is_downloaded_deleted_imported_and_restored(gather, tmp_path):
    party = gather("freeform")
    gm, bram = party.gm, party.join("Bram", phone=True)
    party.command(bram, "say", text="Remember the ford")

    press(gm, "Menu")
    gm.get_by_role("link", name="Archive or delete").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the archive").click()
    assert download.value.suggested_filename.startswith("the-long-thaw-")
    download.value.save_as(archive := tmp_path / "whole.zip")

    gm.get_by_role("link", name="Delete it").click()
    press(gm, "Delete the campaign")
    expect(bram.get_by_text("You have no seat here")).to_be_visible()
    assert all("404" in error for error in bram.errors)
    bram.errors.clear()

    gm.get_by_role("link", name="Import").click()
    gm.wait_for_url("**/import/")
    (cut := tmp_path / "cut.zip").write_bytes(archive.read_bytes()[:-100])
    gm.locator("[type=file]").set_input_files(cut)
    expect(gm.get_by_role("alert")).to_contain_text("This archive is damaged")
    gm.locator("[type=file]").set_input_files(archive)
    expect(gm.get_by_text("you are its GM")).to_be_visible()

    gm.get_by_role("link", name="Manage Bram").click()
    bram.goto(gm.locator("[data-copy*='/seat/']").last.get_attribute("data-copy"))
    press(bram, "Continue as Bram")
    expect(bram.get_by_text("Remember the ford").first).to_be_attached()

    gm.goto(party.server.url)
    press(gm, "Restore")
    expect(gm.locator(".page-tile")).to_have_count(2)
