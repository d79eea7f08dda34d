"""What much typing and many events do to a campaign."""

import gc
import json
from random import Random

import pytest

from rules.registry import GAMES
from rules.values import limits
from tabletop.caching import MEGABYTE
from tabletop.campaigns.models import Campaign
from tabletop.live import parts
from tabletop.sheets.models import Character
from tabletop.table import journal
from tabletop.table.models import Command, Event, Record, Revision
from tests.web.play.clients import refusal
from tests.web.play.conftest import found, join
from tests.web.play.screens.test_search_and_export import get
from tests.web.play.screens.test_sheets import history_of

LONG = " ".join(Random(1).choices(["the", "old", "mill", "owes", "us", "ferries\n"], k=10_000))[:45_000]


def stored_bytes():
    return sum(
        len(json.dumps(list(model.objects.values()), default=str)) for model in (Command, Event, Revision)
    )


def text_of_the_note():
    return Record.objects.get(kind="note_text").data["text"]


def test_a_few_characters_in_a_long_note_store_under_4_kb(bram):
    note = bram.make("add_note", "Party notebook", notebook=True, text=LONG)
    before = stored_bytes()
    bram.play("merge_note", note=note, base=LONG, text=f"A {LONG[:900]}few{LONG[905:]} more")
    assert stored_bytes() - before < 4_000


def test_so_do_a_few_in_a_sheets_notes(bram):
    ash = bram.make("create_character", "Ash", values={"notes": LONG})
    before = stored_bytes()
    bram.play("set_field", character=ash, path="notes", value=f"{LONG} more")
    assert stored_bytes() - before < 4_000


@pytest.mark.parametrize("stored_whole", [(), (0,), (0, 1, 2)], ids=["new", "mixed", "old"])
def test_saves_are_undone_and_redone_however_they_were_stored(gm, bram, monkeypatch, stored_whole):
    texts = [LONG, f"One {LONG}", f"One {LONG[:100]}", f"One {LONG[:100]} and all that follows from it"]
    note, saves = bram.make("add_note", "Party notebook", notebook=True, text=LONG), []
    for number in range(3):
        with monkeypatch.context() as patch:
            if number in stored_whole:
                patch.setattr(journal, "compact", lambda change: change)
            saves.append(bram.play("merge_note", note=note, base=texts[number], text=texts[number + 1]))
    gm.play("undo", seq=gm.play("delete_note", note=note)[0]["seq"])
    assert gm.attempt("undo", seq=saves[0][0]["seq"]).json()["error"]["code"] == "in_the_way"
    undo = gm.play("undo", seq=saves[1][0]["seq"], cascade=True)
    assert text_of_the_note() == texts[1]
    gm.play("redo", seq=undo[0]["seq"])
    assert text_of_the_note() == texts[3]
    gm.play("undo", seq=saves[0][0]["seq"], cascade=True)
    assert text_of_the_note() == LONG


def test_history_shows_and_restores_a_text_from_many_saves_ago(bram):
    ash = bram.make("create_character", "Ash", values={"notes": f"A lost line. {LONG[:900]}"})
    first = bram.play("set_field", character=ash, path="notes", value=LONG[:900])
    for length in range(901, 961):
        bram.play("set_field", character=ash, path="notes", value=LONG[:length])
    assert "A lost line." in str(history_of(bram, ash, f"?before={first[0]['seq'] + 1}"))
    assert get(bram, "nights/1/").status_code == 200
    bram.play("revert", character=ash, seq=first[0]["seq"], path="notes", anyway=True)
    assert bram.view()["characters"][0]["notes"] == f"A lost line. {LONG[:900]}"


@pytest.mark.parametrize("slug", GAMES)
def test_play_goes_on_past_event_one_million(slug):
    gm = found("Gwen", slug)
    ana = join(gm, "Ana")
    hero = ana.make("create_character", "Ash")
    Campaign.objects.update(seq=999_999)
    rolled = ana.play("roll", expression="1d6")[0]["seq"]
    assert rolled == 1_000_000
    ana.play("roll_again", seq=rolled)
    gm.play("reveal", seq=ana.play("roll", expression="1d6", audience="blind")[0]["seq"])
    gm.play("amend", seq=rolled, args={"label": "Luck"})
    if slug == "astro-inferno":
        ana.play("check", character=hero, goal=10)
    edit = ana.play("set_field", character=hero, path="concept", value="Thief")[0]["seq"]
    gm.play("undo", seq=ana.play("revert", character=hero, seq=edit, path="concept")[0]["seq"])
    gm.play("end_night")
    for bot in (gm, ana):
        for path in ("", f"sheets/{hero}/history/", "nights/1/"):
            assert get(bot, path).status_code == 200, path


def test_characters_with_no_known_maker_count_towards_their_owner(gm, bram, nim, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_A_PLAYER", 2)
    old = Character.objects.get(key=bram.make("create_character", "Ash"))
    del old.data["made_by"]
    old.save()
    gm.play("create_character", name="A gift", owner=bram.seat.key)
    bram.make("create_character", "Birch")
    assert refusal(bram.attempt("create_character", name="Cedar")) == (422, "limit")
    nim.make("create_character", "Dock")


def test_a_program_reads_large_rolls_a_few_at_a_time_and_misses_none(gm):
    rolled = [gm.play("roll", expression="1000d6")[0]["seq"] for _ in range(20)]
    first = gm.get(f"/events?after={rolled[0] - 1}").json()
    assert first["more"]
    assert [event["seq"] for event in (*first["events"], *gm.events(first["events"][-1]["seq"]))] == rolled


def test_the_cache_of_drawn_parts_is_bounded_by_size():
    for number in range(100):
        str(parts.part("typing", "table/parts/typing.html", names=f"{number:>100000}"))
    assert MEGABYTE < sum(map(len, parts._in_django.cache.values())) <= 4 * MEGABYTE


def test_the_cards_of_a_large_page_are_not_kept_once_it_is_served(gm):
    for _ in range(40):
        gm.play("roll", expression="1000d6")
    assert len(get(gm, "").content) > 4 * MEGABYTE
    gc.collect()
    assert sum(map(len, parts._drawn["table/log/roll.html"].values())) < MEGABYTE
