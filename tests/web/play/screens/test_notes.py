"""Notes, as pages and sockets get them."""

from datetime import timedelta

from django.db.models import F

from tabletop.table import snapshots
from tabletop.table.models import Command, Record
from tests.web.play.screens.test_files import drawn, post


def page(bot, path):
    return bot.browser().get(f"/c/{bot.seat.campaign_id}/{path}")


def showing():
    return Record.objects.get(kind="showing").key


def test_a_note_and_its_picture_reach_only_its_readers(gm, bram, nim, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    note = bram.make("add_note", "My <b>doubts", text="Nim is the *traitor*")
    assert post(bram, f"pictures/{note}/picture/", drawn()).status_code == 204
    name = Record.objects.get(key=note).data["picture"]
    addresses = [f"/pictures/{note}/{name}{end}" for end in (".webp", ".thumbnail.webp")]
    addresses += [f"/c/{gm.seat.campaign_id}/notes/{note}/{end}" for end in ("", "text/")]

    def answers(bot):
        browser = bot.browser()
        return {browser.get(address).status_code for address in addresses}

    assert [answers(bot) for bot in (gm, bram, nim)] == [{200}, {200}, {404}]
    assert "Only you and the GM can read it" in page(bram, f"notes/{note}/").text
    assert "doubts" not in page(nim, "notes/").text + nim.everything()
    bram.play("share_note", note=note, seats=[nim.seat.key])
    assert answers(nim) == {200}
    assert "My &lt;b&gt;doubts" in page(nim, "notes/").text
    assert post(nim, f"pictures/{note}/picture/", drawn()).status_code == 422
    bram.play("share_note", note=note)
    assert answers(nim) == {404}


def test_a_showing_opens_only_for_the_notes_readers_and_not_long_afterwards(gm, bram, nim):
    note = gm.make("add_note", "The letter", text="Meet at the *mill*")
    gm.play("share_note", note=note, seats=[bram.seat.key])
    gm.play("show_note", note=note)
    assert "<em>mill</em>" in page(bram, f"showings/{showing()}/").text
    assert page(nim, f"showings/{showing()}/").text == ""
    assert [showing() in page(bot, "sheets/").text for bot in (bram, nim, gm)] == [True, False, False]
    Command.objects.update(created=F("created") - timedelta(minutes=16))
    assert page(bram, f"showings/{showing()}/").text == ""


def test_a_roll_loads_no_note_and_the_list_no_text(gm, bram, monkeypatch):
    notes = [gm.make("add_note", f"Note {number}", text="Long. " * 5_000) for number in range(3)]
    gm.play("show_note", note=notes[0])
    loaded = []
    for kind in ("note", "note_text"):
        model = snapshots.GAMES["freeform"].documents[kind]

        def validate(data, kind=kind, validate=model.model_validate):
            loaded.append(kind)
            return validate(data)

        monkeypatch.setattr(model, "model_validate", validate)
    snapshots.forget()
    bram.play("roll", expression="2d6")
    # Only the title of the one that is being shown.
    assert loaded == ["note"]
    assert "Note 2" in page(gm, "notes/").text
    assert loaded == ["note"] * 3
