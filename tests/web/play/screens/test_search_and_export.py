import csv
import io
import re
import zlib

from asgiref.sync import async_to_sync
from markdown_it import MarkdownIt

from tabletop.screens.nights import export, search
from tabletop.screens.nights.formats import inert
from tests.web.play.conftest import found, join

AWKWARD = 'D\'Arc "Ash" <b> & Co'


def get(bot, path, query=None, **headers):
    return bot.browser().get(f"/c/{bot.seat.campaign_id}/{path}", query, headers=headers)


def hits(bot, text, **query):
    page = get(bot, "log/search/", {"q": text, **query}).content.decode()
    return re.findall(r'<p class="lines">(.*?)</p>', page), re.findall(r"before=(\d+)", page)


@async_to_sync
async def body(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def rows(bot):
    return list(csv.DictReader(io.StringIO(body(get(bot, "log.csv")).decode("utf-8-sig"), newline="")))


def test_a_search_needs_every_word_in_any_case_or_accent_and_pages(bram, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 2)
    for text in "Élodie opens door one", "the door, ELODIE, two", "a door", "elodie's door three", "50% off":
        bram.play("say", text=text)
    latest, [older] = hits(bram, "DOOR élodie")
    assert latest == ["Bram: elodie&#x27;s door three", "Bram: the door, ELODIE, two"]
    assert hits(bram, "DOOR élodie", before=older) == (["Bram: Élodie opens door one"], [])
    assert hits(bram, "%", before="soon") == (["Bram: 50% off"], [])
    assert hits(bram, " \0") == ([], [])


def test_nobody_finds_or_exports_what_they_cannot_see(gm, bram, nim):
    wolf = gm.make("create_npc", "Wolf")
    gm.play("set_field", document=wolf, path="secret", value=True)
    gm.play("roll", expression="1d20+7777", character=wolf, dice=[5])
    bram.play("roll", expression="1d20", label="eavesdrop", audience="blind")
    nim.play("say", text="treachery", to=[bram.seat.key])
    nim.play("roll", expression="1d20", label="pickpocket", audience="gm")
    words = "7782", "7777", "eavesdrop", "treachery", "pickpocket"
    for bot, seen in (
        (gm, ["7782", "7777", "eavesdrop", "pickpocket"]),
        (bram, ["7782", "treachery"]),
        (nim, ["7782", "treachery", "pickpocket"]),
    ):
        assert [word for word in words if hits(bot, word)[0]] == seen
        for name in "log.csv", "log.md":
            text = body(get(bot, name)).decode()
            assert [word for word in words if word in text] == seen


def test_the_x_card_stays_anonymous(gm, bram):
    bram.play("x_card")
    last = rows(gm)[-1]
    assert (last["Text"], last["Who"]) == ("Play is paused", "")
    assert hits(gm, "paused bram")[0] == []


def test_an_export_says_who_rolled_for_what_and_how_it_came_out():
    gm = found("Gwen", "astro-inferno")
    bram = join(gm, "Bram")
    ash = bram.make("create_character", AWKWARD)
    bram.play("check", character=ash, skill="Sneak", goal=11, dice=[20])
    row = next(row for row in rows(bram) if row["Kind"] == "roll")
    assert (row["Who"], row["Dice"], row["Marks"]) == (AWKWARD, "20", "real dice")
    assert "Sneak" in row["What for"]
    assert row["Outcome"] == "Botch"
    assert "11" in row["What for"] + row["Text"]


def test_an_export_has_each_card_once_in_order_over_batches_and_nights(gm, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 2)
    for face in 1, 2, 3:
        last = gm.play("roll", expression="1d6", dice=[face])[0]
        if face == 2:
            gm.play("end_night")
    gm.play("undo", seq=last["seq"])
    rolls = [(row["Night"], row["Dice"], row["Marks"]) for row in rows(gm) if row["Kind"] == "roll"]
    assert rolls == [
        ("1", "1d6: 1", "real dice"),
        ("1", "1d6: 2", "real dice"),
        ("2", "1d6: 3", "real dice, undone"),
    ]
    zipped = get(gm, "log.md", accept_encoding="gzip")
    assert zipped["Content-Disposition"] == 'attachment; filename="the-long-thaw-log.md"'
    # This reads one gzip member only, as some browsers do.
    assert zlib.decompressobj(31).decompress(body(zipped)) == body(get(gm, "log.md"))


def test_what_people_typed_stays_text(bram):
    typed = "=1+1 <img src=x> [a](b) **c** `d` &amp; \\\n# e"
    bram.play("say", text=typed)
    assert rows(bram)[-1]["Text"] == f"'{typed}"
    line = MarkdownIt().parse(body(get(bram, "log.md")).decode())[-4]
    assert {token.type for token in line.children} == {"text", "strong_open", "strong_close"}
    assert line.children[-1].content == f" · {' '.join(typed.split())}"


def test_no_cell_can_start_a_formula():
    for cell in "=A1", "+A1", "-2+3", "@SUM(A1)", " =A1", "＝A1", '"=A1':
        assert inert(cell) == f"'{cell}"
    assert inert("a;=A1\t+B1\n@C1") == "a;'=A1\t'+B1\n'@C1"
    assert [inert(cell) for cell in ("-3", "2d6+3", "")] == ["-3", "2d6+3", ""]
