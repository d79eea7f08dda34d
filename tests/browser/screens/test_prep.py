"""A GM's prep, from its files to the table."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests import vaults
from tests.browser.party import button, dialog, fits_the_screen, log, press, say, tab


def _pane(page):
    return page.locator("#reader")


def _link(scope, words):
    return scope.locator("a.link", has_text=words).first


def _import(party, tmp_path):
    vaults.lay_out(tmp_path)
    party.open(party.gm, "notes/")
    press(party.gm, "Import")
    party.gm.get_by_label("A folder of notes").set_input_files(tmp_path / "Psalter")
    expect(dialog(party.gm)).to_contain_text("3 notes and 1 picture to import")


def test_a_vault_is_imported_a_scene_is_run_from_its_notes_and_a_handout_is_shown(gather, tmp_path):
    party = gather("astro-inferno")
    gm, ana = party.gm, party.join("Ana", phone=True)
    _import(party, tmp_path)
    expect(dialog(gm)).to_contain_text("Broken.md That file is not text")
    press(gm, "Import 3 notes")
    expect(gm.get_by_role("list", name="Folders").get_by_role("link")).to_have_count(3)

    party.command(gm, "create_npc", name="Mother Tallow", alias="A veiled nun", enter=False)
    party.command(gm, "prepare_scene", name="The Ember Stair")
    party.open(gm, "dashboard/")
    tab(gm, "Notes")
    party.command(gm, "start_scene", scene=party.command(gm, "prepare_scene", name="The Wax Chapel"))
    pane = _pane(gm)
    expect(pane.locator(".handout-card").first).to_contain_text("Handout · not shown yet")
    expect(pane.locator(".passage", has_text="Only you see this")).to_contain_text("The last line is forged")
    expect(pane.locator(".callout-title")).to_have_text("Read aloud")
    expect(pane.get_by_role("checkbox", name="light the candles")).to_be_checked()
    press(pane, "2d6")
    expect(log(ana).locator(".roll")).to_have_count(1)

    _link(pane, "Mother Tallow").click()
    expect(pane).to_contain_text("Known as A veiled nun")
    press(pane, "Add to the scene")
    expect(button(pane, "Add to the scene")).to_have_count(0)
    press(pane, "Back")
    press(pane, "Show The Candle Ledger")
    handout = ana.locator("#handout-dialog")
    expect(handout).to_contain_text("Three names are struck out, by a shaking hand.")
    ana.wait_for_function("() => document.querySelector('#handout-dialog img').naturalWidth === 240")
    press(handout, "Close")

    say(
        gm,
        "/as Mother Tallow: You *kneel* like a debtor. Read [[The Candle Ledger]], not [[The Cantor|that]].",
    )
    tab(ana, "Log")
    line = log(ana).locator(".say").last
    expect(line).to_contain_text("A veiled nun")
    expect(line.locator("em")).to_have_text("kneel")
    expect(line.locator("a")).to_have_text(["The Candle Ledger"])
    line.locator("a").click()
    expect(_pane(ana)).to_contain_text("Three names are struck out")
    press(_pane(ana), "Search notes")
    _pane(ana).get_by_role("searchbox").fill("fourth")
    expect(_pane(ana)).to_contain_text("No note has those words.")
    _pane(ana).get_by_role("searchbox").fill("struck")
    expect(_pane(ana).get_by_role("link")).to_contain_text("The Candle Ledger")
    assert fits_the_screen(ana)
    for secret in ("Tallow", "Cantor", "cantor", "Vesper", "Handouts/"):
        assert secret not in ana.content()

    party.open(gm, "nights/1/")
    expect(gm.locator(".recap-story").last).to_contain_text("You kneel like a debtor")
    _link(gm.locator(".recap-news"), "The Candle Ledger").click()
    expect(dialog(gm)).to_contain_text("the fourth is Vesper")


def test_links_are_suggested_survive_a_rename_and_are_exported(gather, tmp_path):
    party = gather("freeform")
    gm = party.gm
    party.open(gm, "notes/")
    press(gm, "Import")
    zipped = {"name": "vault.zip", "mimeType": "application/zip", "buffer": vaults.zipped()}
    gm.get_by_label("A zip or files of notes").set_input_files(zipped)
    press(gm, "Import 3 notes")
    gm.get_by_role("link", name="People").click()
    gm.get_by_role("link", name="The Cantor").click()
    expect(gm.get_by_label("Linked from").get_by_role("link")).to_have_count(2)
    press(gm, "Edit")
    box = gm.get_by_label("Text", exact=True)
    box.press("Control+End")
    box.press_sequentially("He forged [[ledg")
    expect(gm.get_by_role("option")).to_have_text([re.compile("The Candle Ledger")])
    box.press("Enter")
    _link(gm.locator("#note-text"), "The Candle Ledger").click()
    gm.get_by_label("Title").fill("Debts: volume 1")
    gm.get_by_label("Title").press("Enter")
    _link(gm.get_by_label("Linked from"), "The Wax Chapel").click()
    expect(_link(gm.locator("#note-text"), "Debts: volume 1")).to_be_visible()

    party.open(gm, "notes/")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export").click()
    with ZipFile(download.value.path()) as archive:
        assert "Handouts/Debts- volume 1.md" in archive.namelist()
        assert "[[Debts- volume 1|Debts: volume 1]]" in archive.read("People/The Cantor.md").decode()


def test_a_name_to_speak_under_lasts_until_another_voice_is_chosen(gather):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana")
    for line in ("/as Hooded stranger", "Halt.", "Who goes there?"):
        say(gm, line)
    expect(log(ana).locator(".say b")).to_have_text(["Hooded stranger"] * 2)
    gm.reload()
    say(gm, "Well?")
    expect(log(ana).locator(".say b")).to_have_text(["Hooded stranger"] * 3)
    gm.get_by_label("Message").click()
    gm.get_by_label("Speak as").select_option(label="As the GM")
    say(gm, "Roll for it.")
    expect(log(ana).locator(".say b").last).to_have_text("Gwen")


def test_as_with_no_name_gives_a_gm_their_own_voice_and_not_a_players(gather):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana")
    party.command(ana, "create_character", name="Kit")
    expect(gm.get_by_label("Speak as")).to_contain_text("As Kit")
    for line in ("/as Hooded stranger", "Halt.", "/as", "The stranger runs."):
        say(gm, line)
    expect(log(ana).locator(".say b")).to_have_text(["Hooded stranger", "Gwen"])


def test_a_gm_is_asked_before_a_secret_goes_out_in_chat_or_in_a_shared_note(gather):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana")
    say(gm, "A chest. %% A mimic. %%")
    expect(gm.locator(".composer")).to_contain_text("Chat hides nothing")
    say(gm, "A chest.")
    expect(log(ana).locator(".say")).to_have_count(1)
    expect(log(ana)).not_to_contain_text("mimic")
    say(gm, "Type %% and %% to hide words")
    press(gm, "Send it anyway")
    expect(log(ana)).to_contain_text("Type %% and %% to hide words")

    party.command(gm, "create_npc", name="Vex", alias="A monk")
    letter = party.command(gm, "add_note", name="Letter")
    party.command(gm, "share_note", note=letter, everyone=True)
    party.open(gm, f"notes/{letter}/"), party.open(ana, f"notes/{letter}/")
    gm.clock.install()
    gm.get_by_label("Text", exact=True).fill("Signed, [[ve")
    gm.clock.run_for(5_000)
    expect(gm.locator("#note-editor [role=status]")).to_have_text("Not saved yet")
    gm.get_by_label("Text", exact=True).fill("Signed, Vex")
    expect(gm.get_by_text("Players would read the true name of A monk.")).to_be_visible()
    expect(ana.locator("#note-text")).not_to_contain_text("Vex")
    press(gm, "Do it anyway")
    expect(ana.locator("#note-text")).to_contain_text("Signed, Vex")


def test_a_character_file_with_a_true_name_is_imported_once_the_gm_says_so(gather):
    party = gather("freeform")
    gm = party.gm
    lena = party.command(gm, "create_character", name="Lena Brandt")
    exported = gm.request.get(f"{party.table}sheets/{lena}/export/").body()
    party.command(gm, "archive", lena)
    party.command(gm, "create_npc", name="Sergeant Brandt", alias="A guard")
    party.open(gm, "sheets/")
    chosen = {"name": "lena.json", "mimeType": "application/json", "buffer": exported}
    gm.locator("[data-upload$='/import/'] > input").set_input_files(chosen)
    expect(gm.get_by_text("from the true name of A guard")).to_be_visible()
    press(gm, "Do it anyway")
    gm.wait_for_url("**/sheets/*/")
    gm.errors.clear()


def test_an_item_is_given_in_two_taps_and_taken_from_the_stash_in_one(gather):
    party = gather("afterhack")
    ana, ben = party.join("Ana", phone=True), party.join("Ben")
    ash = party.command(ana, "create_character", name="Ash")
    party.command(ben, "create_character", name="Birch")
    values = {"name": "Rifle", "dice": "2d6", "description": "Its stock is cracked."}
    party.command(ana, "add_item", document=ash, path="weapons", values=values)
    party.open(ana, f"sheets/{ash}/")
    press(ana, "Give Rifle")
    press(dialog(ana), "The party’s stash")
    expect(ben.get_by_label("The party’s stash")).to_contain_text("Missile dice 2d6 · Its stock is cracked.")
    press(ben, "Take Rifle")
    press(ben.get_by_label("Carried"), "Give Rifle")
    press(dialog(ben), "Ash")
    expect(ana.get_by_label("Rifle Description")).to_have_value("Its stock is cracked.")
    press(party.gm, "Undo")
    expect(ben.get_by_label("Carried")).to_contain_text("Rifle")
    expect(button(ana, "Give Rifle")).to_have_count(0)


def test_the_gm_picks_a_tables_column_in_its_preview(gather):
    party = gather("freeform")
    gm = party.open(party.gm, "roll-tables/")
    press(gm, "Import")
    dialog(gm).get_by_label("Or paste the table").fill("d2,Beast,Doing\n1,Rat,Hiding\n2,Bat,[[Moods]]")
    dialog(gm).get_by_label("The entries are in").select_option(label="Doing")
    expect(dialog(gm).get_by_role("cell", name="Hiding")).to_be_visible()
    press(dialog(gm), "Import the table")
    party.command(gm, "add_roll_table", name="Moods", text="Sulking")
    press(gm, "Doing")
    _link(gm.get_by_label("Entries"), "Moods").click()
    press(dialog(gm), "Roll")
    expect(log(gm)).to_contain_text("Sulking")
