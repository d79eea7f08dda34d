"""Faults that show only when two features are used together."""

import re

import pytest
from django.test import Client
from markdown_it import MarkdownIt

from tabletop.seating import seats
from tests.web.play.clients import command
from tests.web.play.conftest import found, join
from tests.web.play.screens.test_files import portrait, upload
from tests.web.play.screens.test_search_and_export import body, get, hits, rows
from tests.web.play.screens.test_sheets import link_to


@pytest.fixture
def ash(bram):
    return bram.make("create_character", "Ash")


def bar_button(bot, name):
    """What the top bar's Undo or Redo says, and the event that it names."""
    found = re.search(rf"""data-args='{{"seq": (\d+)}}'\s+aria-label="{name}: ([^"]*)""", get(bot, "").text)
    return found and (found[2], int(found[1]))


@pytest.mark.parametrize("path", ["", "log/", "log/search/", "log.csv"])
def test_a_gm_who_views_as_a_player_reads_no_whisper_between_others(gm, bram, nim, path):
    bram.play("chat", text="/w Nim psst treachery")
    gm.play("chat", text="/w Nim psst warning")
    response = get(gm, path, {"as": nim.seat.key, "q": "psst"})
    text = body(response).decode() if response.streaming else response.text
    assert "warning" in text
    assert "treachery" not in text


def test_nor_is_such_a_whisper_pushed_to_them(network, gm, bram, nim):
    page = network.page(gm, **{"as": nim.seat.key})
    page.until("ready")
    bram.play("chat", text="/w Nim treachery")
    bram.play("chat", text="/w gm loyalty")
    bram.play("say", text="Good evening")
    frames = str(page.drain())
    assert "Good evening" in frames
    assert "treachery" not in frames


@pytest.mark.parametrize("maker", ["the player", "the GM"])
def test_a_read_only_link_ends_when_a_player_who_knows_it_is_removed(gm, bram, ash, maker):
    link = link_to(bram if maker == "the player" else gm, ash)
    seats.remove(bram.seat)
    assert Client().get(link).status_code == 404
    assert Client().get(link_to(gm, ash)).status_code == 200


def test_a_read_only_link_ends_when_its_maker_loses_the_character(gm, bram, nim, ash):
    link = link_to(bram, ash)
    gm.play("give", character=ash, seat=nim.seat.key)
    assert Client().get(link).status_code == 404
    assert link_to(nim, ash) != link


def test_typing_does_not_take_over_the_undo_button(gm, bram, ash):
    note = bram.make("add_note", "Party notebook", notebook=True)
    gm.make("create_npc", "Ogre")
    bram.play("merge_note", note=note, base="", text="We owe the miller.")
    bram.play("set_field", character=ash, path="notes", value="A key")
    assert bar_button(gm, "Undo")[0] == "Ogre enters Opening scene."


def test_an_undo_is_redone_from_the_bar_and_its_card_stands_again_on_open_pages(network, gm, bram):
    bram.play("roll", expression="1d6")
    page = network.page(bram)
    page.until("ready")
    gm.play("undo", seq=bar_button(gm, "Undo")[1])
    assert "struck" in str(page.drain())
    assert bar_button(bram, "Redo") is None
    gm.play("redo", seq=bar_button(gm, "Redo")[1])
    (card,) = (
        entry for frame in page.drain() for entry in frame.get("entries", ()) if 'data-look="roll"' in entry
    )
    assert "struck" not in card
    assert bar_button(gm, "Redo") is None


def test_the_undo_buttons_name_a_command_of_several_rolls(gm, ash):
    gm.make("create_npc", "Ogre")
    gm.play("begin_turns")
    assert bar_button(gm, "Undo")[0] == "Begin turns (3 entries)"
    assert get(gm, "").text.count('title="Undo all of “Begin turns”"') == 3


def test_a_command_with_a_mode_is_known_when_it_is_sent_again(bram):
    sent = command("roll", expression="1d1000000") | {"mode": "gm"}
    assert bram.send(sent).json() == bram.send(sent).json()


def test_the_first_chapter_of_a_recap_has_its_scenes_name(gm):
    gm.play("set_field", document=gm.view()["scene"]["id"], path="name", value="The Ferry")
    gm.play("roll", expression="1d6")
    gm.play("start_scene", scene=gm.make("prepare_scene", "Crypt"))
    assert "The Ferry" in get(gm, "nights/1/").text


def test_a_removed_players_character_has_no_player(gm, bram, ash):
    seats.remove(bram.seat)
    page = get(gm, "dashboard/").text
    assert "no player" in page
    assert "away tonight" not in page


def test_a_portrait_in_the_log_outlasts_its_scene_for_those_who_saw_it(gm, bram):
    ogre, unmet = gm.make("create_npc", "Ogre"), gm.make("create_npc", "Spy", hidden=True)
    for npc in (ogre, unmet):
        upload(gm, npc)
        gm.play("roll", character=npc, expression="1d6")
    gm.play("start_scene", scene=gm.make("prepare_scene", "Crypt"))
    (address,) = set(re.findall(r'<img src="(/pictures/[^"]+)"', get(bram, "").text))
    assert bram.browser().get(address).status_code == 200
    guess = address.replace(portrait(gm, ogre), portrait(gm, unmet)).replace(ogre, unmet)
    assert bram.browser().get(guess).status_code == 404


def test_a_search_finds_a_letter_that_has_no_accent_to_drop(bram):
    bram.play("say", text="Łukasz waits")
    assert hits(bram, "lukasz")[0] == ["Bram: Łukasz waits"]


def test_a_critical_blow_is_found_once():
    gm = found("Gwen", "afterhack")
    wren, raider = join(gm, "Ana").make("create_character", "Wren"), gm.make("create_npc", "Raider")
    gm.play("strike", character=wren, target=raider, dice=[1])
    gm.play("defend", prompt=gm.view()["prompts"][0]["id"], dice=[19])
    assert hits(gm, "rolled critical")[0] == [
        "Unarmed · Raider: Wren wins. Wren rolled 1, critical. Raider rolled 19, failure."
    ]


def test_an_export_has_a_finished_tasks_total():
    gm = found("Gwen", "afterhack")
    wren = gm.make("create_character", "Wren")
    task = gm.make("set_task", "Dig", skills="Strength", points=[2])
    gm.play("work", character=wren, task=task, dice=[5, 2])
    assert rows(gm)[-1]["Text"].endswith("Dig: 2 of 2 · Done")


def test_a_bare_address_is_a_working_link_in_the_markdown_export(bram):
    address = "https://example.org/old_mill?a=1&b=2#the_cellar"
    bram.play("say", text=f"See {address}, and *this*.")
    html = MarkdownIt().render(body(get(bram, "log.md")).decode())
    assert f'<a href="{address.replace("&", "&amp;")}">' in html
    assert "and *this*." in html
