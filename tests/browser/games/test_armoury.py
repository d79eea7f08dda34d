"""A GM imports the group's book, and a player on a phone shops from it."""

from playwright.sync_api import expect

from tests.browser.party import dialog, edit, fits_the_screen, live, press, submit

BOOK = "Our book\r\nWeapon;Damage;Cost\r\nSeñal rifle;13;12,5\r\nSword;PH;3\r\n"
# Enough for a preview that is too long for an address.
SPARES = "".join(f"Spare part {number};;1\r\n" for number in range(150))


def test_importing_editing_and_taking(gather):
    party = gather("infinity")
    gm, ana = party.gm, party.join("Ana", phone=True)
    party.command(ana, "create_character", name="Vega")
    party.command(gm, "set_field", document="options", path="budget", value=20)
    party.open(ana, "pages/armoury/")
    gm.get_by_role("link", name="Armoury").click()
    gm.wait_for_url("**/armoury/")

    press(live(gm), "Import")
    file = {"name": "book.csv", "mimeType": "text/csv", "buffer": (BOOK + SPARES).encode("cp1252")}
    gm.get_by_label("CSV file").set_input_files(file)
    expect(dialog(gm)).to_contain_text("Row 4: Damage is “PH”, which is not a number.")
    box = gm.get_by_label("Or paste cells")
    box.fill(box.input_value().replace("PH", "11"))
    expect(dialog(gm)).to_contain_text("152 new")
    submit(gm)

    ana.get_by_label("Search the armoury").fill("rifle")
    expect(ana.locator(".stock li")).to_have_count(1)
    press(gm, "Edit Señal rifle")
    edit(gm, "Señal rifle Damage", 14)
    expect(ana.locator(".stock")).to_contain_text("Damage 14")
    press(ana, "Take Señal rifle")
    expect(ana.locator(".stock")).to_contain_text("1 carried")
    expect(ana.locator(".catalogue")).to_contain_text("7.5 of the budget left")
    press(ana, "Take Señal rifle")
    expect(ana.locator("#bubble")).to_contain_text("equipment budget is 20")
    assert fits_the_screen(ana)
