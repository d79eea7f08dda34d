"""Roll tables as people type, paste and save them."""

import json
from pathlib import Path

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
        ("1. Rats\n1. Bats", ("d2", [("1", "Rats"), ("2", "Bats")])),
        ("1-2 Men with\n12 casks\n3-4 Fog", ("d4", [("1–2", "Men with 12 casks"), ("3–4", "Fog")])),
        ("1 Fog\n2 Men with\n12 casks", ("d2", [("1", "Fog"), ("2", "Men with 12 casks")])),
        ("d2\n1\n2 men hanged\n2\nFog", ("d2", [("1", "2 men hanged"), ("2", "Fog")])),
        ("1 Rats\n2 bats\n3 to 4 cats", ("d4", [("1", "Rats"), ("2", "bats"), ("3–4", "cats")])),
        ("Eel 50%\nBoot: 30 %\nRing (20%)", ("", [("×50", "Eel"), ("×30", "Boot"), ("×20", "Ring")])),
        ("Catch\nEel 67%\nBoot 34%", ("", [("×67", "Eel"), ("×34", "Boot")])),
        ("Prices rise 10%\nPrices fall 5%", ("", [("×1", "Prices rise 10%"), ("×1", "Prices fall 5%")])),
        ("Eel (60% chance)\nBoot (30% chance)\nTotal: 90%", ("", [("×60", "Eel"), ("×30", "Boot")])),
        ("- 60% - Eel\n- 40% - Boot", ("", [("×60", "Eel"), ("×40", "Boot")])),
        ("Fish,Drop rate\nEel,60%\nBoot,40%", ("", [("×60", "Eel"), ("×40", "Boot")])),
        (
            "d66\n11-16 Eels\n21 old boots\n22-66 Mud",
            ("d66", [("11–16", "Eels"), ("21", "old boots"), ("22–66", "Mud")]),
        ),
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
        ("1-3 a\n4-6 c\nWolves", "unreadable", "Row 3: It has no range."),
        ("An ogre\nA dragon\n1-4 goblins", "unreadable", "Row 1: It has no range."),
        ("1-4 goblins\nAn ogre\nA dragon", "unreadable", "Row 2: It has no range."),
        ("1-3 a\n## Night\n4-6 c", "unreadable", "Row 2: It has no range."),
        ("Clear 1-3\nRain\nStorm 6", "unreadable", "Row 2: It has no range."),
        ("Clear\n1-3\nRain\n4-6", "unreadable", "Row 4: It has a number but no entry."),
        ("1-3 Clear 4-6 Rain", "unreadable", "Row 1: It runs on into “4-6”."),
        ("1 Rat 3 Bat\n2 Cat 4 Dog", "unreadable", "Row 1: It runs on into “3”."),
        ("d6 Smells\nSmoke\nTar", "invalid", "for each of its 6 totals"),
        ("Roll,Entry\none,Clear\ntwo,Rain", "unreadable", "Row 2: “one” is not a number or a range"),
        ("|a|b|\n|-|-|\n|1|x|\n\n|c|d|\n|-|-|\n|2|y|", "unreadable", "more than one table"),
        ('{"name": "Sky", "results": [', "unreadable", "not a whole table from Foundry"),
        ('{"name": "Ash", "type": "character"}', "unreadable", "not a whole table from Foundry"),
        ("d4 Loot\n1 week of food\n1 pound of salt", "unreadable", "It overlaps"),
        ("Clear 50%\nRain, enough to\nsoak 30%\nStorm 20%", "unreadable", "Row 2: It has no percentage."),
        ("Common 62.5%\nRare 37.5%", "unreadable", "must be a whole number"),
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


SKY = ("d6", [("1–5", "Clear"), ("6", "Hail")])
SMELLS = ("d4", [("1", "Smoke."), ("2", "Wet dog."), ("3", "Onions."), ("4", "Tar.")])
FINDS = [
    ("1", "A brass key, green with salt and tied to a cork float"),
    ("2", "A sealed jar that rattles when nobody holds it"),
    ("3", "Half of a chart"),
    ("4", "A boot"),
]
FILES = {
    "wrapped-lines.txt": ("Harbour Finds", ("d4", FINDS)),
    "range-on-own-line.txt": ("", ("d100", [("1–90", "Calm water"), ("91–100", "A kraken")])),
    "die-then-list.txt": ("The inn smells of", SMELLS),
    "bold-ranges.md": ("Sky", SKY),
    "aligned-rule.md": ("Sky", SKY),
    "title-line.txt": ("Harbour Weather", SKY),
    "links-in-entries.md": ("Visitor", ("d6", [("1–5", "[[Miller Tam]]"), ("6", "[[Drowned Monk]]")])),
    "foundry-table.json": ("Sky", SKY),
    "foundry-inline-roll.txt": ("", ("d6", [("1–5", "[[2d6]] leeches"), ("6", "A heron")])),
    "modifier-in-heading.csv": ("Mood", ("d6+2", [("3–4", "Sour"), ("5–8", "Bright")])),
    "negative-ranges.csv": ("Mood", ("d3-2", [("-1", "Sour"), ("0", "Flat"), ("1", "Bright")])),
    "entry-in-third-column.csv": ("Encounter", ("", [("×3", "Leeches"), ("×1", "A heron")])),
}


def _both_ways(table, text):
    added = stored(table, AddRollTable(name="T", text=text))
    assert stored(table, ImportRollTable(text=text)) == added
    return ImportRollTable(text=text).draft().name, added


@pytest.mark.parametrize("file", FILES)
def test_files_as_gms_have_them_are_read_alike_when_added_and_imported(table, file):
    assert _both_ways(table, text_of((Path(__file__).parent / "tables" / file).read_bytes())) == FILES[file]


def _foundry(formula="1d6", **words):
    first = {key: value.format("Clear") for key, value in words.items()} | {"range": [1, 5], "weight": 5}
    last = {key: value.format("Hail") for key, value in words.items()} | {"range": [6, 6]}
    return json.dumps({"name": "Sky", "formula": formula, "results": [first, last]}, indent=2)


@pytest.mark.parametrize(
    "text",
    [
        "# Sky\n\nThe day.\n\n| d6 | Weather |\n|--|--|\n| 1–5 | *Clear* |\n| 6 | __Hail__ |\n^sky",
        "---\ntags: [table]\n---\n## Sky\n%% from the book %%\n"
        "> | `dice: d6` | Result |\n> |-|-|\n> |1-5|Clear|\n> |6|Hail|",
        "d6 | Sky\n:-: | ---\n1-5 | Clear\n6 | Hail",
        "| d6 | Sky |\n| 1-5 | Clear |\n| 6 | Hail |",
        "| Sky | Roll |\n|-|-|\n| Clear | 1-5 |\n| Hail | 6 |",
        "**Sky** (1d6)\n***\n- **1-5** Clear\n- **6** Hail\n---",
        "Sky\nRoll a d6:\n(1-5) Clear\n(6) Hail",
        "Sky\n\n1-5\nClear\n6\nHail",
        "Sky\nClear 1-5\nHail 6",
        "Sky (d6 table)\n1-5Clear\n6Hail",
        "**Sky**\n\n|Roll|Look|Roll|Look|\n|-|-|-|-|\n|1-5|Clear|6|Hail|",
        "Sky (d6)\nClear ........ 1–5\nHail (6)",
        "Sky\nd6\tResult\n1-5\tClear\nd6\tResult\n6\tHail",
        "Sky,,\nChance,Result,\n1-5,Clear,\n6,Hail,",
        "Sky;\n1-5 Clear;\n6 Hail;",
        _foundry(text="{}"),
        _foundry(name="{}", description=""),
        _foundry(name="", description="<p><strong>{}</strong></p>"),
    ],
)
def test_other_tables_of_each_kind(table, text):
    assert _both_ways(table, text) == ("Sky", SKY)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3 Clear\n4-5 Rain,\nthen fog\n6 Storm", WEATHER),
        ("1-3,Clear\n4-5,Rain, then fog\n6,Storm", WEATHER),
        ("d6,Weather\n1-3,Clear\n4-5,Rain, then fog\n6,Storm", WEATHER),
        ("|d4|\n|-|\n|Smoke.|\n|Wet dog.|\n|Onions.|\n|Tar.|", SMELLS),
        ("Smells\nd4 of these\nSmoke.\nWet dog.\nOnions.\nTar.", SMELLS),
        ("# Weather\n* Clear\n* Rain, then fog", PLAIN),
        ("|Sky|HP|\n|-|-|\n|Clear|7|\n|Rain, then fog|2|", PLAIN),
        ("75% Clear\n25% Rain", ("", [("×75", "Clear"), ("×25", "Rain")])),
        ("1 Gold, 20\n2 Silver, 30", ("d2", [("1", "Gold, 20"), ("2", "Silver, 30")])),
        ("1 or 2 Rat\n3 or 4 @UUID[Actor.x.Bat]", ("d4", [("1–2", "Rat"), ("3–4", "[[Bat]]")])),
        ('<p>Rat</p><section class="secret">ill</section>', ("", [("×1", "Rat %% ill %%")])),
        ("Rat %% ill %%\n%% rare %%\nBat", ("", [("×1", "Rat %% ill %%"), ("×1", "Bat")])),
        ("Room 1\nRoom 2", ("", [("×1", "Room 1"), ("×1", "Room 2")])),
        ("d2,Gold\n1,100\n2,250", ("d2", [("1", "100"), ("2", "250")])),
        ("1d4 Rats\n2d6 Bats", ("", [("×1", "1d4 Rats"), ("×1", "2d6 Bats")])),
        ("2d4−3 Mood\n-1–0 Sour\n1 to 5 Fine", ("2d4-3", [("-1 to 0", "Sour"), ("1–5", "Fine")])),
        (
            "|d2|Who|\n|-|-|\n|1|[[Tam|he]]|\n|2|[[Ida\\|she]]|",
            ("d2", [("1", "[[Tam|he]]"), ("2", "[[Ida|she]]")]),
        ),
        (_foundry("", text="{}"), ("", [("×5", "Clear"), ("×1", "Hail")])),
        (_foundry(text="@UUID[Actor.x]{{{}}}"), ("d6", [("1–5", "[[Clear]]"), ("6", "[[Hail]]")])),
    ],
)
def test_what_a_table_is_taken_for(table, text, expected):
    assert _both_ways(table, text)[1] == expected


def test_the_gm_picks_the_column_where_more_than_one_could_hold_the_entries(table):
    text = "d2,Beast,Doing\n1,Rat,Hiding\n2,Bat,Asleep"
    guessed = AddRollTable(name="T", text=text).preview(table.view())
    assert (guessed.choices, guessed.left_out) == (((2, "Beast"), (3, "Doing")), ("the column “Doing”",))
    assert stored(table, ImportRollTable(text=text, column=3))[1] == [("1", "Hiding"), ("2", "Asleep")]
    assert stored(table, AddRollTable(name="T", text=text, column=0))[1][0] == ("1", "Rat · Hiding")
    assert not ImportRollTable(text="d2,Beast\n1,Rat\n2,Bat").preview(table.view()).choices
    assert ImportRollTable(text=" ").preview(table.view()) is None
