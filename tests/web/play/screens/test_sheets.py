import re
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from rules.registry import GAMES
from tabletop.screens.sheets import history
from tests.web.play.conftest import found


@pytest.fixture
def ash(bram):
    return bram.make("create_character", "Ash")


def address(bot, path):
    return f"/c/{bot.seat.campaign_id}/{path}"


def history_of(bot, key, query=""):
    return bot.browser().get(address(bot, f"sheets/{key}/history/{query}")).text


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def link_to(bot, key):
    made = bot.browser().post(address(bot, f"sheets/{key}/link/"))
    return re.search(r"/sheet/[\w-]+/", made.text)[0]


def test_history_says_who_what_and_why(gm, bram, ash):
    gm.play("adjust", character=ash, path="hit_points.current", amount=-3)
    bram.play("paste", character=ash, text="Concept: Thief")
    assert words(history_of(bram, ash)).startswith(
        "B Concept (empty) → Thief You · Paste values · G Health 10 → 7 Gwen · B Created You · Ash joins"
    )


def test_secrets_leave_no_mark_on_a_players_history(gm, bram, ash, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 1)
    before = history_of(bram, ash)
    gm.play("set_field", character=ash, path="gm_notes", value="a traitor")
    assert history_of(bram, ash) == before == history_of(gm, ash, f"?as={bram.seat.key}")
    assert "GM notes changed" in history_of(gm, ash)
    gm.play("paste", character=ash, text="GM notes: worse\nConcept: Thief")
    assert "Thief" in history_of(bram, ash)
    assert "GM notes" not in history_of(bram, ash)


def test_only_readers_have_a_history_and_only_editors_revert(bram, nim, ash):
    bram.play("set_field", character=ash, path="concept", value="Thief")
    assert "Revert" in history_of(bram, ash)
    assert "Thief" in history_of(nim, ash)
    assert "Revert" not in history_of(nim, ash)
    bram.play("share", character=ash, seat=nim.seat.key, access="hidden")
    assert words(history_of(nim, ash)) == "No changes yet."


def test_history_is_paged_without_gaps(bram, ash, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    for _ in range(3):
        bram.play("adjust", character=ash, path="hit_points.current", amount=-1)
    first = history_of(bram, ash)
    second = history_of(bram, ash, re.search(r"\?before=\d+", first)[0])
    assert re.findall(r"→ (\d+)", words(first + second)) == ["7", "8", "9"]
    assert "earlier" not in second


def test_a_history_that_is_fetched_again_keeps_the_pages_that_were_open(bram, ash, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    for _ in range(5):
        bram.play("adjust", character=ash, path="hit_points.current", amount=-1)
    shown = history_of(bram, ash)
    shown += history_of(bram, ash, re.search(r"\?before=\d+", shown)[0])
    for expected in (["4", "5", "6", "7"], ["3", "4", "5", "6"]):
        bram.play("adjust", character=ash, path="hit_points.current", amount=-1)
        pages = re.findall(r'name="pages" value="(\d+)"', shown)
        shown = history_of(bram, ash, "?" + "&".join(f"pages={count}" for count in pages))
        assert re.findall(r"→ (\d+)", words(shown)) == expected


def test_a_link_shows_the_sheet_without_secrets_until_it_is_revoked(gm, bram, nim, ash):
    gm.play("paste", character=ash, text="GM notes: a traitor\nNotes: <b>a key</b>")
    link = link_to(bram, ash)
    page = Client().get(link).text
    assert "&lt;b&gt;a key" in page
    assert not re.search("traitor|GM notes|data-move", page)
    for method in (nim.browser().get, nim.browser().post, nim.browser().delete):
        assert method(address(nim, f"sheets/{ash}/link/")).status_code == 422
    bram.browser().delete(address(bram, f"sheets/{ash}/link/"))
    assert link_to(bram, ash) != link
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("move", ["create_character", "create_npc"])
def test_every_games_sheets_can_be_read_by_link_and_offer_no_move(game, move):
    gm = found("Gwen", game)
    key = gm.make(move, "Ione")
    gm.play("set_field", character=key, path="gm_notes", value="a traitor")
    page = Client().get(link_to(gm, key)).text
    assert 'aria-label="Notes"' in page
    assert not re.search("traitor|data-move|data-step", page)


def test_a_link_to_an_npc_stops_while_it_is_hidden(gm):
    npc = gm.make("create_npc", "Eel")
    link = link_to(gm, npc)
    assert Client().get(link).status_code == 200
    gm.play("set_hidden", character=npc, hidden=True)
    assert Client().get(link).status_code == 404


def test_archived_sheets_are_listed_for_those_who_may_restore_them(gm, bram, nim, ash):
    bram.play("archive", character=ash)
    gm.play("archive", character=gm.make("create_npc", "Eel"))
    pages = [bot.browser().get(address(bot, "archived-sheets/")).text for bot in (gm, bram, nim)]
    assert [re.findall(r"Restore (\w+)", page) for page in pages] == [["Ash", "Eel"], ["Ash"], []]
