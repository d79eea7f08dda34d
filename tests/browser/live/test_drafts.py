"""What is typed is saved once and goes to whom it was meant for, whenever its page is left."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.party import button, dialog, edit, live, log, press, say
from tests.browser.slow_line import SlowLine

# How far a save has got when its page is left.
NEVER_ARRIVES = ["before it is sent", "command lost"]
ARRIVES = ["command delayed", "reply delayed", "after the reply"]


@pytest.fixture
def party(gather):
    return gather("freeform")


@pytest.fixture
def ana(party):
    page = party.join("Ana")
    page.line = SlowLine(page)
    return party.open(page)


@pytest.fixture
def sheet(party, ana):
    path = f"sheets/{party.command(ana, 'create_character', name='Ash')}/"
    for page in (ana, party.gm):
        party.open(page, path)
    return path


@pytest.fixture
def notebook(party, ana):
    path = f"notes/{party.command(party.gm, 'add_note', name='Clues', text='- Ivo', notebook=True)}/"
    for page in (ana, party.gm):
        press(party.open(page, path), "Edit")
    return path


def field(page, label):
    return page.get_by_label(label, exact=True)


def spoken(page):
    return log(page).locator(".spoken")


def saved(page):
    expect(page.locator(".saving")).to_have_text("All changes saved")


def note_saved(page):
    expect(page.locator("#note-editor").get_by_role("status", include_hidden=True)).to_have_text("Saved")


def write(page, text):
    field(page, "Text").fill(text)
    field(page, "Text").blur()
    note_saved(page)


def leave(party, page, moment, *, send, arrived):
    """Starts a save with `send`, and leaves the page at that moment of it. `arrived` waits for the server."""
    line = page.line
    line.commands.clear()
    line.holds = {"reply delayed": "replies", "after the reply": None}.get(moment, "commands")
    if moment != "before it is sent":
        send()
        line.wait_for_commands(1)
    if moment in ("reply delayed", "after the reply"):
        arrived()
    if moment == "after the reply":
        party.command(page, "chat", text="/help")
    party.open(page, "nights/")
    if moment == "command delayed":
        line.deliver_late(line.commands[0])
        arrived()


@pytest.mark.parametrize("moment", ARRIVES)
def test_reopening_a_sheet_keeps_the_gms_correction(party, ana, sheet, moment):
    gm = party.gm
    edit(gm, "Concept", "Thief")
    expect(field(ana, "Concept")).to_have_value("Thief")
    field(ana, "Concept").fill("Queen")
    leave(
        party,
        ana,
        moment,
        send=field(ana, "Concept").blur,
        arrived=lambda: expect(field(gm, "Concept")).to_have_value("Queen"),
    )
    edit(gm, "Concept", "Thief")
    party.open(ana, sheet)
    party.command(ana, "chat", text="/help")
    expect(field(ana, "Concept")).to_have_value("Thief")
    expect(field(gm, "Concept")).to_have_value("Thief")
    expect(dialog(ana)).to_have_count(0)


@pytest.mark.parametrize("moment", NEVER_ARRIVES + ARRIVES)
def test_a_change_to_a_counter_is_made_once(party, ana, sheet, moment):
    gm = party.gm
    field(ana, "Health").fill("-3")
    leave(
        party,
        ana,
        moment,
        send=field(ana, "Health").blur,
        arrived=lambda: expect(field(gm, "Health")).to_have_value("7"),
    )
    party.open(ana, sheet)
    party.command(ana, "chat", text="/help")
    expect(field(ana, "Health")).to_have_value("7")
    expect(field(gm, "Health")).to_have_value("7")


def test_what_is_typed_during_a_save_is_saved_after_a_reload(party, ana, sheet):
    ana.line.holds = "replies"
    field(ana, "Concept").fill("Relic")
    ana.keyboard.press("Enter")
    expect(field(party.gm, "Concept")).to_have_value("Relic")
    field(ana, "Concept").fill("Relic thief")
    ana.reload()
    expect(field(party.gm, "Concept")).to_have_value("Relic thief")
    saved(ana)


def test_going_back_to_a_sheet_does_not_save_what_the_browser_remembers(party, ana, sheet):
    edit(ana, "Notes", "Owes a debt")
    party.open(ana, "nights/")
    edit(party.gm, "Notes", "Paid")
    ana.go_back()
    party.command(live(ana), "chat", text="/help")
    expect(field(ana, "Notes")).to_have_value("Paid")
    expect(dialog(ana)).to_have_count(0)


@pytest.mark.parametrize("moment", NEVER_ARRIVES + ARRIVES)
def test_a_line_is_added_to_the_notebook_once(party, ana, notebook, moment):
    gm = party.gm
    field(ana, "Text").fill("- Ivo\n- Marta")
    leave(
        party,
        ana,
        moment,
        send=field(ana, "Text").blur,
        arrived=lambda: expect(field(gm, "Text")).to_have_value("- Ivo\n- Marta"),
    )
    write(gm, field(gm, "Text").input_value() + "\n- The mill")
    party.open(ana, notebook)
    note_saved(ana)
    whole = "- Ivo\n- Marta\n- The mill" if moment in ARRIVES else "- Ivo\n- The mill\n- Marta"
    expect(field(ana, "Text")).to_have_value(whole)
    expect(field(gm, "Text")).to_have_value(whole)


@pytest.mark.parametrize("moment", NEVER_ARRIVES + ARRIVES)
def test_a_line_for_the_gm_is_said_once_and_to_the_gm(party, ana, moment):
    gm, ben = party.gm, party.join("Ben")
    field(ana, "Send to").select_option(label="To the GM")
    field(ana, "Message").fill("I pocket the ring")
    leave(
        party,
        ana,
        moment,
        send=lambda: field(ana, "Message").press("Enter"),
        arrived=lambda: expect(spoken(gm)).to_have_count(1),
    )
    party.open(ana)
    if moment == "before it is sent":
        field(ana, "Message").press("Enter")
    expect(field(ana, "Message")).to_have_value("")
    party.command(ana, "say", text="Onward")
    expect(spoken(gm)).to_have_text(["I pocket the ring", "Onward"])
    expect(spoken(ben)).to_have_text(["Onward"])


def test_a_line_is_resent_unchanged_though_the_dice_mode_has_changed(party, ana):
    ana.line.holds = "replies"
    say(ana, "/roll 1d1000")
    expect(log(party.gm).locator(".roll")).to_have_count(1)
    ana.evaluate("async () => (await scriptNamed('roll-mode.js')).setRollMode({real: true})")
    ana.reload()
    ana.line.wait_for_commands(2)
    assert ana.line.commands[1] == ana.line.commands[0]


def test_sending_an_unconfirmed_line_again_with_enter_says_it_once(party, ana):
    ana.line.holds = "replies"
    say(ana, "Hello")
    expect(spoken(party.gm)).to_have_count(1)
    # A restore is one of the ways in which a page gives up on an answer.
    party.open(ana, "nights/")
    ana.evaluate("""() => Object.keys(sessionStorage).forEach((key) =>
        sessionStorage[key] = sessionStorage[key].replace(/"epoch":"\\w+"/, '"epoch":"older"'))""")
    party.open(ana)
    expect(field(ana, "Message")).to_have_value("Hello")
    expect(ana.locator(".composer")).to_contain_text("restored")
    field(ana, "Message").press("Enter")
    party.command(ana, "say", text="Onward")
    expect(spoken(party.gm)).to_have_text(["Hello", "Onward"])


def test_a_draft_keeps_its_voice_and_its_whisper(party, ana):
    ben = party.join("Ben")
    party.command(ana, "create_character", name="Ash")
    expect(field(ana, "Speak as")).to_contain_text("As Ash")
    field(ana, "Speak as").select_option(label="As myself")
    field(ana, "Send to").select_option(label="Whisper to Ben")
    field(ana, "Message").fill("Pizza?")
    ana.reload()
    field(live(ana), "Message").press("Enter")
    expect(log(ben).locator(".say")).to_contain_text("whispers to Ben")
    expect(log(ben).locator(".say header b")).to_have_text("Ana")


@pytest.mark.parametrize("meanwhile", ["", "nights/"])
def test_a_whisper_to_someone_who_has_left_is_not_sent(party, ana, meanwhile):
    gm = party.gm
    party.join("Ben").close()
    field(ana, "Send to").select_option(label="Whisper to Ben")
    ben = field(ana, "Send to").input_value()
    field(ana, "Message").fill("I am the traitor")
    if meanwhile:
        party.open(ana, meanwhile)
    gm.goto(f"{party.table}people/{ben}/")
    gm.locator("[value=remove]").evaluate("button => button.click()")
    gm.wait_for_url("**/people/")
    if meanwhile:
        party.open(ana)
    expect(ana.locator(".composer").get_by_role("alert")).to_contain_text("has left the table")
    field(ana, "Message").press("Enter")
    expect(field(ana, "Message")).to_have_value("I am the traitor")
    assert ana.line.commands == []

    field(ana, "Send to").select_option(label="To the GM")
    expect(ana.locator(".composer [data-problem]")).to_be_empty()
    field(ana, "Message").press("Enter")
    expect(log(party.open(gm)).locator(".say")).to_contain_text("whispers to the GM")


def test_a_line_in_a_voice_that_has_gone_is_not_sent_in_another(party, ana):
    ash = party.command(ana, "create_character", name="Ash")
    expect(field(ana, "Speak as")).to_have_value(ash)
    field(ana, "Message").fill("Onward")
    party.command(party.gm, "archive", ash)
    expect(ana.locator(".composer").get_by_role("alert")).to_contain_text("no longer speak “As Ash”")
    field(ana, "Message").press("Enter")
    expect(field(ana, "Message")).to_have_value("Onward")


def test_a_refused_whisper_does_not_join_the_next_line(party, ana):
    ben = party.join("Ben")
    ana.line.holds = "replies"
    field(ana, "Send to").select_option(label="To the GM")
    say(ana, "/mee pockets the ring")
    field(ana, "Send to").select_option(label="To everyone")
    field(ana, "Message").fill("Onward")
    ana.line.release()
    expect(ana.get_by_role("list", name="Lines that are not sent")).to_contain_text("pockets the ring")
    field(ana, "Message").press("Enter")
    expect(spoken(ben)).to_have_text(["Onward"])
    ana.reload()
    press(ana, "Edit and send")
    expect(field(ana, "Message")).to_have_value("/mee pockets the ring")
    expect(field(ana, "Send to")).to_have_value("gm")


def test_a_line_kept_by_an_older_version_waits_for_a_recipient(party, ana):
    root = "/c/" + ana.table.partition("/c/")[2]
    party.open(ana, "nights/")
    older = json.dumps({"message": "I pocket the ring", "fields": []})
    ana.evaluate("([key, value]) => sessionStorage[key] = value", [f"{root}:drafts table ", older])
    field(party.open(ana), "Message").press("Enter")
    expect(field(ana, "Message")).to_have_value("I pocket the ring")
    expect(ana.locator(".composer").get_by_role("alert")).to_contain_text("Choose who hears this")


def test_two_people_who_start_a_bullet_at_the_end_get_one_each(party, ana, notebook):
    gm = party.gm
    ana.line.holds = "replies"
    for page in (gm, ana):
        field(page, "Text").press("Control+End")
        page.keyboard.type("\n- ")
        if page is gm:
            note_saved(gm)
    ana.line.release()
    note_saved(ana)
    gm.keyboard.type("Marta")
    expect(ana.locator("#note-text")).to_contain_text("Marta")
    ana.keyboard.type("The mill")
    for page in (ana, gm):
        expect(field(page, "Text")).to_have_value("- Ivo\n- Marta\n- The mill")
        expect(field(page, "Text")).to_be_focused()


def test_a_clash_in_a_note_waits_until_its_writer_asks_to_see_it(party, ana, notebook):
    ana.line.holds = "replies"
    write(party.gm, "- Ivo ran")
    field(ana, "Text").fill("- Ivo hid")
    ana.line.release()
    expect(button(ana, "Compare them")).to_be_visible()
    ana.keyboard.type(" well")
    press(ana, "Compare them")
    expect(dialog(ana).get_by_label("Yours")).to_have_value("- Ivo ran\n- Ivo hid well")


def test_a_clash_on_a_sheet_leaves_the_focus_in_the_next_field(party, ana, sheet):
    field(ana, "Concept").fill("Thief")
    edit(party.gm, "Concept", "Saint")
    field(ana, "Notes").focus()
    expect(button(ana, "Compare them")).to_be_visible()
    expect(field(ana, "Notes")).to_be_focused()
    press(ana, "Compare them")
    press(ana, "Save mine")
    expect(field(party.gm, "Concept")).to_have_value("Thief")


def test_a_handout_waits_for_a_pause_in_typing(party, ana):
    letter = party.command(party.gm, "add_note", name="The letter")
    ana.clock.install(time=0)
    party.open(ana)
    # A longer jump would look like a dropped connection, which a paused page never retries.
    ana.clock.pause_at(ana.evaluate("Date.now()") / 1000 + 3)
    field(live(ana), "Message").press_sequentially("I open")
    party.command(party.gm, "show_note", note=letter)
    expect(log(ana)).to_contain_text("The letter")
    ana.clock.run_for(100)
    party.command(ana, "chat", text="/help")
    ana.keyboard.type(" the door")
    expect(field(ana, "Message")).to_have_value("I open the door")
    ana.clock.resume()
    expect(dialog(ana)).to_contain_text("The letter")


def before_the_scripts(page, address, act):
    held = []
    page.route("**/js/live.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/js/live.js"):
        page.goto(address, wait_until="commit")
    act()
    held[0].continue_()
    live(page)


def test_a_field_typed_in_before_the_scripts_have_loaded_is_saved(party, ana, sheet):
    def type_in_two_fields():
        field(ana, "Notes").fill("Owes a debt")
        field(ana, "Concept").fill("Thief")

    before_the_scripts(ana, ana.table + sheet, type_in_two_fields)
    expect(field(party.gm, "Notes")).to_have_value("Owes a debt")
    expect(field(party.gm, "Concept")).to_have_value("Thief")


def test_a_line_typed_before_the_scripts_have_loaded_stays_in_the_box(party, ana):
    before_the_scripts(ana, ana.table, lambda: say(ana, "Hello"))
    assert ana.url == ana.table
    field(ana, "Message").press("Enter")
    expect(spoken(party.gm)).to_have_text(["Hello"])


@pytest.mark.parametrize(("place", "label"), [("sheet", "Notes"), ("notebook", "Text")])
def test_what_is_typed_during_a_pause_is_saved_when_play_resumes(party, ana, request, place, label):
    request.getfixturevalue(place)
    press(party.gm, "X-card")
    expect(ana.locator("#pause")).to_be_visible()
    field(ana, label).fill("Owes a debt")
    field(ana, label).blur()
    notice = ana.get_by_text("This will be saved when the GM resumes it")
    expect(notice).to_be_visible()
    press(party.gm, "Resume play")
    expect(field(party.gm, label)).to_have_value("Owes a debt")
    expect(notice).to_be_hidden()


def test_a_form_that_is_sent_again_while_its_note_opens_makes_one_note(party):
    gm = party.open(party.gm, "notes/")
    # An empty answer leaves the browser on the list, as a slow one does for a while.
    gm.route("**/notes/*/", lambda route: route.fulfill(status=204))
    gm.get_by_label("Title of a new note").fill("The letter")
    for _ in range(2):
        with gm.expect_response("**/notes/*/"):
            press(gm, "New note")
    expect(gm.get_by_role("link", name="The letter")).to_have_count(1)


def test_a_double_click_on_a_button_that_makes_something_makes_one(party):
    gm = party.open(party.gm, "notes/")
    # Like the library's Add, which stays where it is after a press.
    gm.locator("main").evaluate("""main => main.insertAdjacentHTML("afterbegin",
        `<button data-move="add_note" data-args='{"name": "Clue"}'>Add a clue</button>`)""")
    add = button(gm, "Add a clue")
    for clicks in (1, 2, 1):
        add.dispatch_event("click", {"detail": clicks})
        expect(add).not_to_have_attribute("aria-busy", "true")
    expect(gm.get_by_role("link", name="Clue")).to_have_count(2)
