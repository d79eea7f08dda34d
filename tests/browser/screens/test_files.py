"""A portrait and a character file, from a phone."""

from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.party import button, fits_the_screen, last_roll, live, press


def choose(page, label, path):
    with page.expect_file_chooser() as chooser:
        press(page, label)
    chooser.value.set_files(path)


def test_a_portrait_is_uploaded_exported_and_imported(gather, tmp_path):
    party = gather("freeform")
    ana = party.join("Ana", phone=True)
    ash = party.command(ana, "create_character", name="Ash")
    party.open(ana, f"sheets/{ash}/")
    picture = tmp_path / "ash.png"

    picture.write_text("not a picture")
    choose(ana, "Add a portrait", picture)
    expect(ana.locator("#bubble")).to_have_text("That file is not a PNG, JPEG, WebP or GIF picture.")
    assert ["422" in error for error in ana.errors] == [True]
    ana.errors.clear()

    Image.radial_gradient("L").save(picture)
    choose(ana, "Add a portrait", picture)
    expect(ana.locator(".sigil img")).to_have_js_property("naturalWidth", 320)
    expect(party.gm.locator(".token img").first).to_have_js_property("naturalWidth", 320)
    assert fits_the_screen(ana)

    with ana.expect_download() as download:
        ana.get_by_role("link", name="Export").click()
    party.open(party.gm, "sheets/")
    choose(party.gm, "Import a character", Path(download.value.path()))
    party.gm.wait_for_url("**/sheets/*/")
    expect(live(party.gm).locator(".sigil img")).to_have_js_property("naturalWidth", 320)

    party.command(ana, "roll", ash, expression="1d6")
    press(ana, "Remove portrait")
    expect(button(ana, "Add a portrait")).to_be_visible()
    expect(ana.locator(".sigil img")).to_have_count(0)

    party.open(party.gm)
    expect(last_roll(party.gm).locator(".avatar")).to_have_text("A")
    expect(last_roll(party.gm).locator(".avatar img")).to_have_count(0)
    for page in (party.gm, ana):
        page.errors[:] = [error for error in page.errors if not ("404" in error and "/pictures/" in error)]
