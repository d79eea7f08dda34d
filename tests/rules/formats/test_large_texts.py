"""Readers of people's text, at and past their limits.

Some texts are far past any move's limit, so that a quadratic reader would need hours for them.
"""

import json
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from random import Random

import pytest

from rules.common import chat
from rules.common.notes import merging
from rules.common.roll_tables import reading
from rules.common.roll_tables.dice import Throw
from rules.common.roll_tables.editing import AddRollTable, ImportRollTable
from rules.common.roll_tables.record import RollTable
from rules.common.sheets.pasting import Paste
from rules.dice import checks
from rules.engine.forms import fields_of
from rules.formats import cells, character_file
from rules.formats.columns import MOST_ROWS, Column, read_spreadsheet
from rules.registry import GAMES
from rules.values import limits
from rules.values.words import folded
from tests.rules.formats.test_character_files import altered, exported, load
from tests.rules.table import ANA, BEN, GM, MemoryTable, refused

HUGE = 2_000_000
NAME = Column("name", "Name", required=True)
ACCENTS = "\u0301\u0323"


@pytest.mark.parametrize(
    ("start", "unit", "end"),
    [("", ",", "x"), ("", ";", "x"), ("", "(", ",x"), ("1,a", ACCENTS, ""), ('"', " ", "x")],
    ids=["commas", "semicolons", "brackets", "accents", "spaces"],
)
def test_a_spreadsheet_of_one_huge_row_is_read(start, unit, end):
    assert len(reading.read(start + unit * HUGE + end).rows) == 1


def test_a_huge_pile_of_accents_is_folded_away():
    assert folded("é" + ACCENTS * HUGE) == "e"


def test_a_huge_pile_of_accents_is_not_a_number():
    with pytest.raises(cells.Unreadable, match="not a number"):
        cells.number("1" + ACCENTS * HUGE)


def test_a_table_with_too_many_columns_is_refused():
    with refused("limit", "100 columns"):
        read_spreadsheet("Name" + ",x" * cells.MOST_COLUMNS + "\na", [NAME])


@pytest.mark.parametrize(
    "read",
    [lambda text: read_spreadsheet(text, [NAME]), reading.read, lambda text: reading.read(text, "ranges")],
    ids=["table", "one column", "lines"],
)
def test_reading_stops_at_the_limit_on_rows(read):
    with refused("limit", "2,500 rows"):
        read("Name\n" + "a\n" * MOST_ROWS)


def test_a_large_table_keeps_the_rows_below_the_part_that_shows_its_layout(table):
    rows = "".join(f'{number},"{"Wolves, " * 12}"\n' for number in range(1, 1001))
    made = table.play(ImportRollTable(text=f"d1000,Entry\n{rows}"))
    assert len(table[made.document].entries) == 1000


def test_a_tables_different_rolls_are_limited(table):
    with refused("limit", "4,000 characters in all"):
        table.play(AddRollTable(name="Loot", text="\n".join(f"[[1d6+{n}]]" for n in range(1000))))
    assert not table.state.all(RollTable)


def test_a_roll_that_every_entry_has_is_checked_once(table, monkeypatch):
    checked = []
    monkeypatch.setattr(checks, "_checked", lambda text, variables: checked.append(text))
    table.play(AddRollTable(name="Loot", text="[[3d7+1234]] coins\n" * 1000))
    assert checked == ["3d7+1234"]


@pytest.mark.parametrize("dice", ["d6", "3d6+2", "d8+d12-30", "d66", "d666", "2d1+d2"])
def test_a_tables_dice_have_the_ways_that_enumeration_gives(dice):
    throw = Throw.read(dice)
    every = product(*(range(1, sides + 1) for sides, _ in throw.dice))
    assert dict(throw.ways()) == dict(Counter(map(throw.total, every)))


def test_inline_rolls_are_found_where_they_are_replaced():
    random = Random(1)
    for _ in range(2000):
        text = "".join(random.choices(["[", "[[", "]", "]]", "\n", "a", "x" * 299], k=random.randrange(14)))
        assert list(chat.bracketed(text)) == chat.INLINE.findall(text), text


def test_merging_repeated_lines_stops_comparing_at_its_limit(monkeypatch):
    pairs, find = [], SequenceMatcher.find_longest_match

    def counting(matcher, start, end, *rest):
        pairs.append(sum(len(matcher.b2j.get(line, ())) for line in matcher.a[start:end]))
        return find(matcher, start, end, *rest)

    monkeypatch.setattr(SequenceMatcher, "find_longest_match", counting)
    base, mine = "a\n" * 197 + "c", "b\na\n" * 98 + "d"
    assert merging.merged(base, base, mine).text == mine
    assert 0 < sum(pairs) <= 100_000


def test_a_long_misspelt_name_gets_no_guess(table, ash):
    name = "Knowledge of the northern marches"
    table.send("add_item", {"document": ash.id, "path": "numbers", "values": {"name": name}})
    with refused("bad_expression", "no value called") as caught:
        table.send("roll", {"expression": f"d20+@{{{name}s}}"}, character=ash, by=ANA)
    assert "offers" not in caught.value.detail


def test_a_large_sheet_takes_fewer_pasted_lines(table, ash):
    table.edit(ash, "notes", "x" * limits.LONG_TEXT)
    with refused("limit", "Paste at most 79 lines"):
        table.play(Paste(text="".join(f"Skill{n}x 1\n" for n in range(100))), character=ash, by=ANA)


def test_a_file_with_more_values_than_any_sheet_is_refused():
    with refused("limit", "25,000 names and values"):
        character_file.read(altered(sheet={"name": [[]] * 25_000}).encode())


def test_commas_and_brackets_in_a_files_texts_are_not_values():
    sheet = {"name": '[1, "2"],\\' * 50_000}
    assert character_file.read(altered(sheet=sheet).encode()).sheet == sheet


def _long_rolls(count):
    return [{"name": f"Roll {number}", "expression": "d6 # " + "x" * 495} for number in range(count)]


def test_a_file_with_too_much_dice_is_refused(table):
    with refused("limit", "20,000 characters of dice"):
        load(table, altered(sheet={"name": "Ash", "rolls": _long_rolls(41)}))


def test_a_sheet_cannot_gain_more_dice_than_a_file_may_have(table):
    full = load(table, altered(sheet={"name": "Ash", "rolls": _long_rolls(40)})).document
    values = {"name": "One more", "expression": "d6"}
    with refused("limit", "20,000 characters of dice"):
        table.send("add_item", {"document": full, "path": "rolls", "values": values})


def _fullest(table, kind):
    """A character with every list full, and notes that bring it to the very limit on a document's size."""
    blank = table.pc("Ash") if kind == "pc" else table.npc("Hound")
    lists = [field.name for field in fields_of(table.view(), blank).children if field.control == "list"]
    sheet = {name: [{"name": f"{name} {n}"} for n in range(limits.LIST_ITEMS)] for name in lists}
    # Their names come from the rulebook.
    sheet.pop("masteries", None)
    for roll in sheet.get("rolls", ()):
        roll["expression"] = "d6"
    table.send("import_character", {"game": table.game.slug, "kind": kind, "sheet": sheet, "onto": blank.id})
    for path in ("notes", "gm_notes"):
        # JSON spells a control character with six.
        wide, narrow = divmod(min(limits.DOCUMENT_SIZE - table[blank].size, 290_000), 6)
        table.edit(blank, path, "\x01" * wide + "龍" * narrow)
    return table[blank]


@pytest.mark.parametrize("kind", ["pc", "npc"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_largest_character_is_exported_and_imported_again(game, kind):
    home = MemoryTable(game)
    character = _fullest(home, kind)
    assert character.size == limits.DOCUMENT_SIZE
    file = exported(home, character, GM)
    host = replace(GM, id="the seat of another GM")
    away = MemoryTable(game, seats=(host, BEN))
    copy = away[load(away, file, by=host).document]
    names = json.loads(file)["sheet"].keys()
    assert copy.model_dump(include=set(names)) == character.model_dump(include=set(names))


def test_an_exported_text_of_symbols_comes_back_the_same(table, ash):
    table.edit(ash, "name", "a → b")
    table.edit(ash, "notes", "a → b €20")
    assert table[load(table, exported(table, table[ash], ANA)).document].notes == "a → b €20"
