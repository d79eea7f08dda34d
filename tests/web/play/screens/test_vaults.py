"""Vaults in and out, and notes as each reader is drawn them."""

import io
import re
from zipfile import ZipFile

import pytest
from asgiref.sync import async_to_sync

from tabletop.pictures import storage
from tabletop.table import randomness
from tabletop.table.models import Command, IndexEntry, Record
from tests import vaults
from tests.web.play.conftest import found
from tests.web.play.screens.test_notes import page


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def send(bot, content, *steps):
    """The answer to the last step, or to the first that fails."""
    browser, address = bot.browser(), f"/c/{bot.seat.campaign_id}/vault/one/"
    answer = browser.put(f"{address}0/", content)
    for step in steps or ("pictures", "import"):
        if answer.status_code < 300:
            answer = browser.post(f"{address}{len(content)}/", {"step": step})
    return answer


def key(bot, name):
    return Record.objects.get(campaign=bot.seat.campaign_id, kind="note", name=name).key


def exported(bot):
    async def whole(response):
        return b"".join([piece async for piece in response])

    content = async_to_sync(whole)(page(bot, "notes.zip"))
    with ZipFile(io.BytesIO(content)) as archive:
        return content, {name: archive.read(name) for name in archive.namelist()}


def titles(bot, query):
    return re.findall(r'class="(?:grows )?name">([^<]*)', page(bot, f"reading/{query}").text)


@pytest.fixture
def psalter(gm):
    assert send(gm, vaults.zipped()).status_code == 204
    return {name: key(gm, f"The {name}") for name in ("Wax Chapel", "Candle Ledger", "Cantor")}


def test_a_preview_names_what_is_left_out_and_stores_nothing(gm):
    files = vaults.FILES | {"Psalter/art/forged-by-the-cantor.png": b"no picture"}
    preview = send(gm, vaults.zipped(files), "pictures", "preview").text
    assert all(name in preview for name in ("Broken.md", "art/forged-by-the-cantor.png", "plan.canvas"))
    assert ".obsidian" not in preview
    assert not Record.objects.filter(kind="note").exists()


@pytest.mark.parametrize("content", [b"words", b"[1]\n", b'[["a.md", "x"]]\n', vaults.zipped()[:-40]])
def test_what_is_no_vault_is_refused_in_a_sentence(gm, content):
    answer = send(gm, content)
    assert (answer.status_code, "not a zip" in answer.text) == (422, True)


def test_only_a_gm_imports(bram):
    assert send(bram, vaults.zipped()).status_code in (403, 404)


def test_a_refused_import_leaves_no_note_and_no_picture(gm):
    gm.play("x_card")
    assert send(gm, vaults.zipped()).status_code == 422
    assert not Record.objects.filter(kind="note").exists()
    assert not storage.files(gm.seat.campaign_id)


def test_importing_again_adds_nothing_and_an_undo_takes_all_of_it_back(gm, psalter):
    assert "left out: 3 notes" in send(gm, vaults.zipped(), "pictures", "preview").text
    command = Command.objects.get(order__move="import_notes")
    assert "args" not in command.order
    gm.play("undo", seq=command.seq)
    assert not IndexEntry.objects.filter(kind__startswith="note").exists()
    assert titles(gm, "found/?q=candle") == []


def test_an_export_comes_back_as_the_same_notes(gm, psalter):
    content, files = exported(gm)
    assert files["Places/The Wax Chapel.md"].decode() == vaults.CHAPEL
    assert b"![[forged-by-the-cantor.webp]]" in files["Handouts/The Candle Ledger.md"]
    assert "left out: 3 notes" in send(gm, content, "pictures", "preview").text
    other = found("Ida")
    assert send(other, content).status_code == 204
    again = exported(other)[1]
    assert again.keys() == files.keys()
    assert all(again[name] == files[name] for name in files if name.endswith(".md"))


def test_a_player_gets_no_passage_target_or_file_name_by_any_route(gm, bram, psalter):
    ledger = psalter["Candle Ledger"]
    gm.play("show_note", note=ledger)
    showing = Record.objects.get(kind="showing").key
    paths = ("notes/", f"notes/{ledger}/", f"showings/{showing}/", "reading/", f"reading/{ledger}/")
    paths += ("reading/found/?q=three", "reading/suggestions/?q=the", "nights/1/")
    files = exported(bram)[1]
    everything = "".join(page(bram, path).text for path in paths) + bram.everything() + repr(files)
    assert files.keys() == {"The Candle Ledger.md", "pictures/picture-1.webp"}
    assert not re.search("vesper|cantor|wax chapel", everything, re.IGNORECASE)
    assert [titles(bram, f"found/?q={word}") for word in ("STRUCK+ledger", "vesper", "cantor")] == [
        ["The Candle Ledger"],
        [],
        [],
    ]
    assert titles(gm, "found/?q=cantor") == ["The Cantor", "The Candle Ledger", "The Wax Chapel"]
    assert page(bram, f"reading/{psalter['Cantor']}/").text == page(bram, "reading/nothing/").text


def test_a_note_is_drawn_with_all_that_obsidian_draws(gm, psalter):
    html = page(gm, f"notes/{psalter['Wax Chapel']}/text/").text
    drawn = (
        "<mark>incense</mark>",
        "A bell<br>far off",
        'class="callout-title">Read aloud',
        'data-move="roll"',
    )
    assert all(piece in html for piece in (*drawn, 'checked="checked"', "Singing</span></a></td>", "twist:"))
    note = gm.make(
        "add_note", "Odd", text="`[[The Cantor]]` \ue0010\ue003 &#xe001;9&#xe003; [[2d]] [[<b>]] Cellar.md"
    )
    html = page(gm, f"notes/{note}/text/").text
    assert "<code>The Cantor</code> \ufffd0\ufffd \ufffd9\ufffd 2d &lt;b&gt; Cellar.md" in html


def test_a_folder_lists_its_own_notes_in_order_a_page_at_a_time(gm):
    gm.play(
        "import_notes", notes=[{"name": f"Room {number}", "folder": "Keep/Cellar"} for number in range(105)]
    )
    assert (titles(gm, "found/"), titles(gm, "found/?folder=Keep")) == (["Keep"], ["Cellar"])
    assert titles(gm, "found/?folder=Keep/Cellar")[8:11] == ["Room 8", "Room 9", "Room 10"]
    assert titles(gm, "found/?folder=Keep/Cellar&start=100")[0] == "Room 100"


def test_a_page_is_told_of_a_change_to_notes_only_if_it_could_see_it(gm, bram, network):
    note = gm.make("add_note", "Letter", text="a")
    socket = network.page(bram, screen="notes")
    socket.drain()

    def told(move, **args):
        gm.play(move, note=note, **args)
        return any(frame.get("notes") for frame in socket.drain())

    assert not told("merge_note", base="a", text="b")
    assert told("share_note", everyone=True)
    assert not told("merge_note", base="b", text="b %% c %%")
    assert told("share_note")


def test_ids_keep_their_order_however_many_one_command_makes():
    new_id = randomness.ids(7)
    made = [*(new_id() for _ in range(5_000)), randomness.ids(8)()]
    assert made == sorted(set(made))


def test_a_recap_has_the_story_and_what_was_gained_and_no_housekeeping():
    gm = found("Ida", "afterhack")
    ash = gm.make("create_character", "Ash")
    gm.play("chat", text="Back in five minutes")
    gm.play("chat", text="/as The ferryman: Two *coins*.")
    gm.play("show_note", note=gm.make("add_note", "A ticket"))
    for name in ("Oar", "Lamp"):
        gm.play("add_item", document=ash, path="gear", values={"name": name})
    gm.play("give_item", character=ash, item=gm.view()["characters"][0]["gear"][0]["id"], to="stash")
    gm.play("set_picture", document=ash, picture="some/face")
    gm.play("set_field", document=ash, path="notes", value="Seasick")
    words = " ".join(
        re.sub(
            "<[^>]*>", " ", page(gm, "nights/1/").text.partition("<main")[2].partition("</main>")[0]
        ).split()
    )
    assert re.search("The ferryman Two coins .*shows “ A ticket ”.*Ash Gained Lamp .*stash Gained Oar", words)
    assert not re.search("five minutes|Portrait|Notes changed|Created", words)
