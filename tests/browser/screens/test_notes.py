from playwright.sync_api import expect

from tests.browser.live.test_connection import Line
from tests.browser.party import dialog, fits_the_screen, live, log, press


def test_a_handout_shown_while_a_socket_is_down_and_a_notebook_that_two_write_in(gather):
    party = gather("freeform")
    gm, ana = party.open(party.gm, "notes/"), party.join("Ana", phone=True)
    line = Line(ana)
    party.open(ana)
    letter = party.command(gm, "add_note", name="The letter", text="Meet at the *mill*")

    line.down = False
    party.command(gm, "roll", expression="1d6", label="First")
    party.command(gm, "add_clock", name="Second")
    press(gm, "Show to players")
    expect(gm.locator("#notes")).to_contain_text("Everyone can read it")
    assert "letter" not in ana.content()
    line.down = True
    line.route.close()
    expect(dialog(ana).locator("em")).to_have_text("mill")
    assert fits_the_screen(ana)
    missed = log(ana).text_content()
    assert [missed.count(words) for words in ("First", "Second", "The letter")] == [1, 1, 1]
    assert missed.index("First") < missed.index("Second") < missed.index("The letter")

    press(gm, "Start the party notebook")
    gm.wait_for_url("**/notes/*/")
    boxes = [page.get_by_label("Text", exact=True) for page in (live(gm), ana)]
    boxes[0].fill("Ivo\nMarta")
    boxes[0].blur()
    expect(gm.locator("#note-text")).to_contain_text("Marta")
    # The handout is still the latest, and would be in the way if a new page opened it again.
    party.open(ana, gm.url.removeprefix(party.table))
    press(ana, "Edit")

    def write(ours, anas):
        """Ana has not seen the GM's words when she saves hers."""
        boxes[1].evaluate("(box, text) => box.value = text", anas)
        boxes[0].fill(ours)
        boxes[0].blur()
        expect(ana.locator("#note-text")).to_contain_text(ours.splitlines()[0])
        boxes[1].focus()
        boxes[1].blur()

    write("Ivo lied\nMarta", "Ivo\nMarta is dead")
    for box in boxes:
        expect(box).to_have_value("Ivo lied\nMarta is dead")
    write("Ivo ran\nMarta is dead", "Ivo hid\nMarta is dead")
    expect(dialog(ana).get_by_label("Theirs")).to_have_value("Ivo ran\nMarta is dead")
    press(ana, "Save mine")
    expect(boxes[0]).to_have_value("Ivo ran\nIvo hid\nMarta is dead")

    expect(dialog(ana)).to_have_count(0)
    party.command(gm, "show_note", note=letter)
    expect(dialog(ana)).to_contain_text("The letter")
    party.command(gm, "share_note", note=letter)
    expect(dialog(ana)).to_have_count(0)


def test_a_note_that_would_draw_too_much_is_refused_and_stays_in_the_box(gather):
    party = gather("freeform")
    note = party.command(party.open(party.gm), "add_note", name="The letter")
    gm = party.open(party.gm, f"notes/{note}/")
    box, ragged = gm.get_by_label("Text", exact=True), "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250
    box.fill(ragged)
    box.blur()
    expect(gm.get_by_role("alert").filter(has_text="over the limit of 10,000 table cells")).to_be_visible()
    gm.reload()
    expect(box).to_have_value(ragged)
    box.fill("Meet at the *mill*")
    box.blur()
    expect(gm.get_by_role("emphasis")).to_have_text("mill")
    expect(gm.get_by_text("over the limit")).to_have_count(0)


def test_two_people_save_a_chinese_note_at_the_limit(gather):
    party = gather("freeform")
    text = "".join(f"{number:04}{'龍' * 44}\n\n" for number in range(1000))
    note = party.command(party.open(party.gm), "add_note", name="Notebook", text=text, notebook=True)
    gm, ana = (party.open(page, f"notes/{note}/") for page in (party.gm, party.join("Ana")))
    for page in (gm, ana):
        press(page, "Edit")
    boxes = [page.get_by_label("Text", exact=True) for page in (gm, ana)]
    anas = text.replace("0001龍", "0001劍").replace("0998龍", "0998劍")
    boxes[1].evaluate("(box, text) => box.value = text", anas)
    boxes[0].evaluate("(box, text) => box.value = text", text.replace("0000龍", "0000火"))
    boxes[0].blur()
    expect(ana.locator("#note-text")).to_contain_text("0000火")
    boxes[1].focus()
    boxes[1].blur()
    expect(boxes[0]).to_have_value(anas.replace("0000龍", "0000火"))
