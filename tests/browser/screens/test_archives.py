import os

from PIL import Image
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


def test_the_page_follows_an_export_to_its_end(gather):
    party = gather("freeform")
    press(party.gm, "Menu")
    party.gm.get_by_role("link", name="Archive or delete").click()
    with party.gm.expect_download():
        party.gm.get_by_role("link", name="Download the archive").click()
    expect(party.gm.get_by_role("progressbar", name="The whole archive has been sent")).to_be_visible()


def test_a_player_is_told_that_a_picture_does_not_fit_and_the_gm_sees_who_has_the_room(gather, tmp_path):
    party = gather("freeform")
    gm, bram = party.gm, party.join("Bram", phone=True)
    key = party.command(bram, "create_character", name="Ash")
    party.open(bram, f"sheets/{key}/")
    Image.new("RGB", (40, 40), "teal").save(file := tmp_path / "face.png")
    bram.get_by_label("Add a portrait").set_input_files(file)
    expect(bram.get_by_role("button", name="Add a portrait")).to_have_count(0)
    [stored] = party.server.data.glob("pictures/*/*.thumbnail.webp")
    os.truncate(stored, 50 * 2**20)

    bram.locator("[data-upload*='/portrait/'] input").set_input_files(file)
    expect(bram.get_by_text("over a player’s limit of 50 MB")).to_be_visible()
    assert all("422" in error for error in bram.errors)
    bram.errors.clear()
    press(gm, "Menu")
    gm.get_by_role("link", name="Pictures").click()
    expect(gm.get_by_role("progressbar", name="Bram")).to_be_visible()
    expect(gm.get_by_text("This is over the limit")).to_be_visible()
