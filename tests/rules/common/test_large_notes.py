from dataclasses import replace

import pytest

from rules.common.notes.moves import AddNote, MergeNote
from tests.rules.table import refused

ONE_LINK = f"[a]: https://example.org/{'x' * 25_000}\n\n" + "[a] " * 6000
BOMBS = {
    "one link": (ONE_LINK, "100,000 characters in links"),
    "a title": ("> - [É\\]]:\n>   http://a\n>   '" + "x\n" * 500 + "'\n\n" + "[b][é\\]]" * 200, "in links"),
    "ragged table": ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250, "10,000 table cells"),
    "quoted table": ("> " + "|a" * 250 + "\n> " + "|:-" * 250 + "\n" + "> a\n" * 250, "10,000 table cells"),
    "quotations": ("> # a\nb\n" * 1000, "10,000 quoted lines"),
    "nesting": (">" * 19 + "a\n" * 1000, "10,000 quoted lines"),
    "emphasis": ("*_" * 25_000, "20,000 lines and formatting marks"),
    "brackets": ("[" * 50_000, "20,000 lines and formatting marks"),
    "long list": ("-\n" * 25_000, "20,000 lines and formatting marks"),
}
ORDINARY = {
    "prose": "The **old** mill, said [Ivo](https://example.org), lies _north_ of the river.\n\n",
    "tasks": "- [ ] Ask Ivo\n",
    "tables": "| Item | Cost |\n|---|--:|\n" + "| Rope | - |\n" * 100 + "\n",
    "quotation": "> Meet at the mill\n",
    "references": "See [the map][map] and [Ivo], who knows the way.\n\n[map]: https://example.org\n\n",
}


def written(table, text="Meet at the mill"):
    return table[table.play(AddNote(name="The letter", text=text)).document]


def stored(table, text):
    """A note from before there was a limit."""
    note = written(table)
    documents = {**table.state.documents, note.body: table[note.body].but(text=text)}
    table.state = replace(table.state, documents=documents)
    return note


@pytest.mark.parametrize(("text", "limit"), BOMBS.values(), ids=BOMBS)
def test_a_note_that_would_draw_too_much_is_refused_by_every_way_in(table, text, limit):
    note = written(table)
    with refused("limit", limit):
        written(table, text)
    with refused("limit", limit):
        table.edit(note.body, "text", text)
    with refused("limit", limit):
        table.play(MergeNote(note=note.id, base="Meet at the mill", text=text))
    assert table[note.body].text == "Meet at the mill"


@pytest.mark.parametrize("unit", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_note_can_be_as_long_as_any_text(table, unit):
    text = (unit * 5000)[:50_000]
    assert table[written(table, text).body].text == text


def test_two_edits_that_only_together_draw_too_much_are_not_merged(table):
    note = written(table, "*" * 15_000 + "\nmiddle\nend")
    with refused("limit", "formatting marks"):
        table.play(MergeNote(note=note.id, base="start\nmiddle\nend", text="start\nmiddle\n" + "_" * 15_000))


def test_a_stored_note_past_the_limit_can_shrink_in_steps_and_not_grow(table):
    note = stored(table, ONE_LINK)
    with refused("limit", "in links"):
        table.edit(note.body, "text", ONE_LINK + "[a]")
    table.edit(note.body, "text", ONE_LINK[:-400] + "and words")
    assert table[note.body].text.endswith("and words")


def test_undo_brings_back_a_note_past_the_limit(table):
    note = stored(table, ONE_LINK)
    table.undo(table.edit(note.body, "text", "Short"))
    assert table[note.body].text == ONE_LINK


def test_a_base_can_be_given_as_lines_of_the_text(table):
    note = written(table, "one\ntwo\nthree\nfour\nFIVE")
    table.play(MergeNote(note=note.id, base_lines=("one\ntwo", (1, 4)), text="ONE\nthree\nfour\nfive"))
    assert table[note.body].text == "ONE\nthree\nfour\nFIVE"


@pytest.mark.parametrize(
    ("args", "code", "saying"),
    [
        ({}, "invalid", "“base” is needed"),
        ({"base_lines": [[0, 2]]}, "invalid", "lines that the text lacks"),
        ({"base_lines": [[0, 0]]}, "invalid", "lines that the text lacks"),
        ({"base_lines": [[0, 1]] * 10_000}, "limit", "50,000 characters"),
    ],
    ids=["none", "beyond the end", "empty", "too long"],
)
def test_a_base_that_cannot_be_put_together_is_refused(table, args, code, saying):
    with refused(code, saying):
        table.send("merge_note", {"note": written(table).id, "text": "x" * 1000, **args})
