"""A game's own page, and the import of a table, through Infinity's armoury."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.games.infinity.armoury import ARMOURY
from tabletop.live.feeds import PageFeed
from tabletop.screens.registry import SCREENS
from tabletop.table import snapshots, write
from tabletop.table.snapshots import Credential
from tests.web.play.conftest import found

BOOK = "name,cost\n<b>Rifle</b>,3\n" + "".join(f"Gun {number},1\n" for number in range(499))


@pytest.fixture
def gm():
    return found("Gwen", "infinity")


def address(bot, path=""):
    return f"/c/{bot.seat.campaign_id}/{path}"


def test_only_a_game_with_the_page_links_to_it_and_serves_it(gm, stranger):
    for bot, has_it in ((gm, True), (stranger, False)):
        page, browser = address(bot, "pages/armoury/"), bot.browser()
        assert (page in browser.get(address(bot)).text) == has_it
        assert browser.get(page).status_code == (200 if has_it else 404)


def test_a_file_is_decoded_and_previewed_without_being_stored(bram, spectator):
    browser, before = bram.browser(), bram.events()
    file = SimpleUploadedFile("book.csv", BOOK.encode("utf-16"))
    text = browser.post(address(bram, "import/text/"), {"file": file}).text
    args = json.dumps({"armoury": ARMOURY, "text": text})
    preview = browser.post(address(bram, "moves/import_equipment/preview/"), {"args": args}).text
    assert "500 new" in preview
    assert "<td>&lt;b&gt;Rifle&lt;/b&gt;</td>" in preview
    assert not [event for event in bram.events()[len(before) :] if "equipment" in json.dumps(event)]
    assert "The armoury is empty" in browser.get(address(bram, "pages/armoury/")).text
    file.seek(0)
    assert spectator.browser().post(address(bram, "import/text/"), {"file": file}).status_code == 422


def test_an_open_page_equals_a_reload_and_other_commands_never_load_the_armoury(gm, bram):
    def opened():
        feed = PageFeed(Credential.of(bram.seat), 0, "", ARMOURY, screen=SCREENS["game_page"])
        feed.catch_up(())
        return feed

    def play(move, **args):
        events = gm.play(move, **args)
        feed.advance(updates[-1], ())
        assert feed.panels == opened().panels
        return events[0]["seq"], str(feed.panels["game-page"])

    def follow(update, **_):
        updates.append(update)

    feed, updates = opened(), []
    write.committed.connect(follow)
    try:
        seq, page = play("import_equipment", armoury=ARMOURY, text=BOOK)
        assert "Search 500 items" in page
        assert play("roll", expression="1d20")[1] == page
        assert ARMOURY not in updates[-1].snapshot.state.documents
        snapshots.forget()
        with snapshots.reading(gm.seat.campaign_id) as snapshot:
            assert ARMOURY not in snapshot.state.documents
        added, page = play("add_equipment", armoury=ARMOURY, values={"name": "Axe"})
        assert "Search 501 items" in page
        play("undo", seq=added)
        assert "The armoury is empty" in play("undo", seq=seq)[1]
    finally:
        write.committed.disconnect(follow)
