"""Previews, forms, odds and notes, as someone with a large text meets them."""

import json
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tabletop.table import rate, snapshots
from tabletop.table.models import Record
from tests.rules.common.test_large_notes import ONE_LINK
from tests.web.play.clients import refusal

FRAGMENTS = ["moves/roll/form/", "moves/roll/preview/", "odds/"]


def address(bot, path):
    return f"/c/{bot.seat.campaign_id}/{path}"


@pytest.fixture
def still_clock(settings, monkeypatch):
    settings.TABLETOP_RATE_LIMIT = 20
    monkeypatch.setattr(rate, "monotonic", lambda: 0)
    monkeypatch.setattr(rate, "thread_time", lambda: 0)


def test_only_a_gm_previews_a_roll_table(gm, bram, spectator):
    def preview(bot):
        args = json.dumps({"text": "," * 80_000 + "x"})
        return bot.browser().post(address(bot, "moves/import_roll_table/preview/"), {"args": args}).text

    assert "not yours to do" in preview(spectator)
    assert "not yours to do" in preview(bram)
    assert "over the limit of 1,000 characters" in preview(gm)


def test_a_spectator_who_cannot_roll_gets_no_odds(spectator):
    assert "not yours to do" in spectator.browser().get(address(spectator, "odds/?expression=2d6")).text


@pytest.mark.parametrize("path", FRAGMENTS)
def test_fragments_have_the_rate_limit_of_commands_and_never_use_up_a_roll(bram, nim, still_clock, path):
    browser = bram.browser()
    slowed = ["Slow down" in browser.get(address(bram, path)).text for _ in range(61)]
    assert slowed == [False] * 60 + [True]
    assert "Slow down" not in nim.browser().get(address(nim, path)).text
    assert bram.attempt("roll", expression="d6").status_code == 200


@pytest.mark.parametrize("way", ["command", "table file", "character file"])
def test_slow_work_counts_as_many_commands(bram, nim, still_clock, monkeypatch, way):
    browser = bram.browser()
    file = {"file": SimpleUploadedFile("book.csv", b"Name")}
    work = {
        "command": lambda: bram.play("say", text="Hi"),
        "table file": lambda: browser.post(address(bram, "import/text/"), file),
        "character file": lambda: browser.post(address(bram, "import/"), file),
    }
    monkeypatch.setattr(rate, "thread_time", count().__next__)
    work[way]()
    assert refusal(bram.attempt("say", text="Again")) == (429, "too_fast")
    assert nim.attempt("say", text="Hi").status_code == 200


def test_after_a_slow_note_its_reader_gets_plain_text_and_can_still_roll(gm, bram, still_clock, monkeypatch):
    note = gm.make("add_note", "Slow", text="At the *mill*", notebook=True)
    browser, page = bram.browser(), address(bram, f"notes/{note}/text/")
    monkeypatch.setattr(rate, "thread_time", count().__next__)
    assert "<em>mill</em>" in browser.get(page).text
    assert "<pre>At the *mill*</pre>" in browser.get(page).text
    assert bram.attempt("roll", expression="d6").status_code == 200


def test_a_stored_note_that_would_draw_too_much_opens_as_plain_text(gm):
    note = gm.make("add_note", "The letter")
    body = Record.objects.get(kind="note_text")
    body.data["text"] = f"<b>\n\n{ONE_LINK}"
    body.save()
    snapshots.forget()
    page = gm.browser().get(address(gm, f"notes/{note}/text/")).text
    assert "shown as plain text, since it is over the limit of 100,000 characters in links" in page
    assert f"<pre>&lt;b&gt;\n\n{ONE_LINK}</pre>" in page
