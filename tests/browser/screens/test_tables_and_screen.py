from playwright.sync_api import expect

from tests.browser.party import dialog, faces, last_roll, live, press, real_dice, say, submit, tab

SAVED = "d6;Weather\r\n3-Jan;Clear\r\n4–6;[[1d4]] days of rain\r\n".encode("cp1252")


def test_a_gm_imports_and_rolls_tables_while_a_shared_screen_watches(gather, new_page):
    party = gather("freeform")
    gm, tv = party.gm, new_page(width=1920, height=1080)
    gm.goto(f"{party.table}shared-screen/")
    press(gm, "Make a link")
    tv.goto(party.server.url + gm.get_by_role("link", name="Open the screen").get_attribute("href"))
    live(tv)

    party.open(gm, "roll-tables/")
    press(gm, "Import")
    gm.get_by_label("Table file").set_input_files(
        {"name": "sky.csv", "mimeType": "text/csv", "buffer": SAVED}
    )
    expect(dialog(gm)).to_contain_text("Row 2: “3-Jan” is a date")
    cells = dialog(gm).get_by_label("Or paste the table")
    cells.fill(cells.input_value().replace("3-Jan", "1-3"))
    expect(dialog(gm)).to_contain_text("2 entries, rolled with d6")
    press(gm, "Import the table")
    real_dice(gm)
    press(gm.get_by_role("listitem", name="Weather"), "Roll")
    faces(gm, 5)
    faces(gm, 3)
    expect(tv.locator("#rolls")).to_contain_text("3 days of rain")

    press(gm, "Add a table")
    submit(gm, Name="Traitors", Entries="The cook", Each_entry=True)
    gm.locator(".table-page").get_by_text("GMs only").click()
    traitors = gm.get_by_role("listitem", name="Traitors")
    press(traitors, "Roll")
    expect(last_roll(gm)).to_contain_text("The cook")
    press(traitors, "Put all back")
    expect(traitors).to_contain_text("1 of 1 left")
    say(gm, "/table trait")
    expect(traitors).to_contain_text("0 of 1 left")
    tab(party.open(gm, "dashboard/"), "Ask")
    press(gm.locator("#quick-tables"), "Traitors")
    expect(gm.locator("#bubble")).to_contain_text("Nothing is left")
    press(gm, "X-card")
    expect(tv.locator("#pause")).to_contain_text("Play is paused")
    assert not any(secret in tv.content() for secret in ("cook", "Traitors", "Weather"))

    gm.goto(f"{party.table}shared-screen/")
    press(gm, "Revoke the link")
    expect(tv.get_by_role("heading", name="This link no longer works")).to_be_visible()
    tv.errors[:] = [error for error in tv.errors if "404" not in error]
