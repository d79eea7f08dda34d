"""Roll tables as people type, paste and save them."""

import pytest

from rules.common.roll_tables.drafts import chance_of
from rules.common.roll_tables.editing import AddRollTable, ImportRollTable
from rules.common.roll_tables.record import RollTable
from rules.common.spreadsheets import text_of
from tests.rules.table import refused

WEATHER = ("d6", [("1–3", "Clear"), ("4–5", "Rain, then fog"), ("6", "Storm")])
WEIGHTED = ("", [("×3", "Clear"), ("×1", "Rain, then fog")])
PLAIN = ("", [("×1", "Clear"), ("×1", "Rain, then fog")])


def stored(table, move):
    record = table[table.play(move).document]
    return record.dice, [(chance_of(entry, record.dice), entry.text) for entry in record.entries]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3 Clear\n4-5 Rain, then fog\n6 Storm", WEATHER),
        ("d6 Weather\r\n\r\n1 – 3: Clear\r\n4 to 5. Rain, then fog\r\n6) Storm\r\n", WEATHER),
        ("6\tStorm\n≤3\tClear\n4—5\tRain, then fog", WEATHER),
        ("| d6 | Weather |\n|---|---|\n| 1-3 | Clear |\n| 4-5 | Rain, then fog |\n| 6+ | Storm |", WEATHER),
        ("01-95 Nothing\n96+ Gold", ("d100", [("1–95", "Nothing"), ("96–100", "Gold")])),
        ("01-95 Nothing\n96-00 Gold", ("d100", [("1–95", "Nothing"), ("96–100", "Gold")])),
        ("1. 3 goblins\n2. An ogre", ("d2", [("1", "3 goblins"), ("2", "An ogre")])),
        ("- Clear\n• Rain, then fog", PLAIN),
        ("Clear (weight 3)\nRain, then fog", WEIGHTED),
        ("3 goblins\n2 wolves", ("", [("×1", "3 goblins"), ("×1", "2 wolves")])),
        ("d6 rats\nAn ogre", ("", [("×1", "d6 rats"), ("×1", "An ogre")])),
    ],
)
def test_typed_lines(table, text, expected):
    assert stored(table, AddRollTable(name="T", text=text)) == expected


def test_the_gm_can_say_what_leading_numbers_are_or_give_dice_to_a_plain_list(table):
    assert (
        stored(table, AddRollTable(name="T", text="3x Clear\nRain, then fog", numbers="weights")) == WEIGHTED
    )
    assert stored(table, AddRollTable(name="T", text="1 gold\n2 gems", numbers="words"))[1][0][1] == "1 gold"
    in_order = ("2d2", [("2", "a"), ("3", "b"), ("4", "c")])
    assert stored(table, AddRollTable(name="T", text="a\nb\nc", dice="2D2")) == in_order


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('d6,Weather\n1-3,Clear\n4-5,"Rain, then fog"\n6,Storm', WEATHER),
        ("\ufeffsep=;\r\nSky;;\r\n\r\nW6;Wetter;\r\n1–3;Clear;\r\n4–5;Rain, then fog;\r\n6;Storm;", WEATHER),
        ('Result\tRoll (1d6)\nClear\t\'1-3\nRain, then fog\t="4-5"\nStorm\t6.0', WEATHER),
        ('From,To,Weather,Notes\n1,3,Clear,x\n4,5,"Rain, then fog",\n6,,Storm,', WEATHER),
        ('1-3,Clear\n4-5,"Rain, then fog"\n6,Storm', WEATHER),
        ("1;3;Clear\n4;5;Rain, then fog\n6;6;Storm", WEATHER),
        ("Roll,Entry\n1-99,Nothing\n0,Gold", ("d100", [("1–99", "Nothing"), ("100", "Gold")])),
        ("Min,Max,Entry\n1,95,Nothing\n96,0,Gold", ("d100", [("1–95", "Nothing"), ("96–100", "Gold")])),
        ('Weather,Weight\nClear,3\n"Rain, then fog",\nTotal,4', WEIGHTED),
        ("Clear\t3\nRain, then fog\t1", WEIGHTED),
        ('Result\nClear\n"Rain, then fog"', PLAIN),
        ('Notes,Name\nx,Clear\ny,"Rain, then fog"', PLAIN),
        ("Clear\nRain, then fog", PLAIN),
    ],
)
def test_saved_spreadsheets(table, text, expected):
    assert stored(table, ImportRollTable(text=text)) == expected


@pytest.mark.parametrize(
    "date", ["3-Jan", "Jan-03", "03. Mrz", "1/3/2026", "2026-01-03 00:00:00", "01.03.2026", "1/3", "46025"]
)
@pytest.mark.parametrize("headings", ["d6,Weather\n", "\n"])
def test_a_range_that_became_a_date_is_named(table, date, headings):
    with refused("unreadable", f"Row 2: “{date}” is a date"):
        table.play(ImportRollTable(text=f"{headings}{date},Clear\n4-6,Storm"))


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        ("1-2 a\n5-6 b", "unreadable", "Row 2: There is a gap before it: nothing has 3–4 on d6."),
        ("d20\n1-18 a", "unreadable", "Row 2: There is a gap after it: nothing has 19–20 on d20."),
        ("1-6 a\n2 b\n5-6 c", "unreadable", "Row 3: It overlaps row 1: both have 5–6."),
        ("3-Jan\ta\n4-6\tb", "unreadable", "Row 1: “3-Jan” is a date"),
        ("1-3 a\nb\n4-6 c", "unreadable", "Row 2: It has no range."),
        ("3-1 a\n4-6 b", "unreadable", "Row 1: “3-1” runs backwards."),
        ("1-3 a\n4-6", "unreadable", "Row 2: It has a number but no entry."),
        ("a (weight 0.5)", "unreadable", "must be a whole number"),
        ("a\n[[2d]] b", "unreadable", "Row 2: [[2d]] cannot be rolled."),
        ("5-7 a\n8-9 b", "invalid", "Say which dice"),
        ("9d100\n9-900 a", "invalid", "a few plain dice"),
        (" \n", "empty", "at least one entry"),
        pytest.param("a\n" * 1001, "limit", "1,000 entries", id="too long"),
    ],
)
def test_faults_are_named_in_the_preview_and_nothing_is_stored(table, text, code, saying):
    move = AddRollTable(name="T", text=text)
    with refused(code, saying):
        table.play(move)
    assert not table.state.all(RollTable)
    assert not text.strip() or saying in " ".join(move.preview(table.view()).faults)


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    with refused("not_text"):
        text_of(b"Loot,Weight\nRope\0,3\nLamp,12\n")


@pytest.mark.parametrize(
    ("move", "saying"),
    [
        (AddRollTable(name="T", text="Clear\nRain", dice="d6"), "for each of its 6 totals"),
        (AddRollTable(name="T", text="x" * 5000), "over the limit"),
        (ImportRollTable(name="T", text="Entry,Weight\nClear,often\n"), "The weight"),
        (ImportRollTable(name="T", text="Roll,Weight\n1,3\n"), "No column holds the entries"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(table, move, saying):
    with refused("invalid" if move.dice else "unreadable", saying):
        table.play(move)


def test_an_import_is_foreseen_as_the_same_lines_typed(table):
    imported = ImportRollTable(name="T", text="Roll,Entry\n1-3,Clear\n4-6,Rain\n").foresee(table.state)
    assert imported.hint == AddRollTable(name="T", text="1-3 Clear\n4-6 Rain").draft().preview.hint
