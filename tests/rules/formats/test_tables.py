"""Tables as people save and paste them."""

import csv
from io import StringIO
from random import Random

import pytest

from rules.common.spreadsheets import LONGEST, text_of
from rules.formats import cells
from rules.formats.columns import Column, read_spreadsheet
from tests.rules.table import refused

COLUMNS = (
    Column("name", "Name", ("item", "weapon"), required=True),
    Column("cost", "Cost", ("price",), "number"),
    Column("rare", "Rare", kind="flag"),
    Column("notes", "Notes"),
)
CLEAN = 'name,cost,notes\nSeñal lamp,12.5,"Small, red"\nRope,1250,\n'
ROWS = [{"name": "Señal lamp", "cost": 12.5, "notes": "Small, red"}, {"name": "Rope", "cost": 1250}]


def rows(text):
    reading = read_spreadsheet(text, COLUMNS)
    assert not reading.problems
    return [row.values for row in reading.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, line_end):
    assert rows(text_of(CLEAN.replace("\n", line_end).encode(encoding))) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "name;cost;notes\nSeñal lamp;12,5;Small, red\nRope;1.250;",
        "name\tcost\tnotes\r\nSeñal lamp\t12.50\tSmall, red\r\nRope\t1,250\t—\r\n",
        "\ufeffsep=;\nname;cost;notes\nSeñal lamp;12,50 €;Small, red\nRope;1\xa0250 €;-",
        '"sep=:"\nname:cost:notes\nSeñal lamp:12.5:Small, red\nRope:1250',
        'NOTES, Price (cr) ,ITEM\n "Small, red" , $12.5 , Sen\u0303al lamp\n,"1,250.00",Rope',
        'Weapon,,\nKit; p. 2\n,,\nname,cost,notes,\n\nSeñal lamp,12.5,"Small, red",\n,,,\nRope,1250,,\n\n',
        ',name,cost,notes\n0,Señal lamp,+12.5,"Small, red"\n,name,cost,notes\n1,Rope,="1250",',
        'name,cost,notes\n# checked\nSeñal lamp,12.5,"Small, red"\nRope,1250,\nTotal,1262.5,',
        '```csv\nname,cost,notes\nSeñal lamp,1.25E+01,"Small, red"\nRope,1.25e3,\n```',
    ],
)
def test_other_ways_to_write_it_read_the_same(text):
    assert rows(text) == ROWS


def test_cells_come_back_as_the_csv_module_wrote_them():
    random = Random(1)
    for separator in cells.SEPARATORS * 25:
        table = [
            tuple(f"a{''.join(random.choices(cells.SEPARATORS + chr(34) + chr(10), k=3))}z" for _ in "ab")
            for _ in "abc"
        ]
        csv.writer(file := StringIO(), delimiter=separator, lineterminator="\n").writerows(table)
        assert [row.texts for row in cells.split(file.getvalue(), separator)] == table


def test_a_paste_keeps_its_quotation_marks_and_commas():
    assert rows('Name\n"Old" rifle\nKnife, 8"') == [{"name": '"Old" rifle'}, {"name": 'Knife, 8"'}]


def test_yes_and_no():
    found = rows("name,rare\nA,TRUE\nB,x\nC,no\nD,n/a")
    assert [row.get("rare") for row in found] == [True, True, False, None]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Rope;1,250", "Cost is “1,250”, which could mean 1.25 or 1250."),
        ("Rope;1.250", "Cost is “1.250”, which could mean 1.25 or 1250."),
        ("Rope;PH-1", "Cost is “PH-1”, which is not a number."),
        ("Rope;E5", "Cost is “E5”, which is not a number."),
        ("Rope;1 2", "Cost is “1 2”, which is not a number."),
        ("Rope;2;maybe", "Rare is “maybe”, and must be yes or no."),
        (";2", "Name is empty."),
        ("Rope;2;no;5", "It has more cells than there are headings."),
        ('"Rope;2', "A quotation mark is opened and never closed."),
    ],
)
def test_a_fault_names_the_row_as_a_spreadsheet_counts_it(line, cause):
    reading = read_spreadsheet(f'Kit\nname;cost;rare\n"Two\nlines";1\n\n{line}\nLamp;3', COLUMNS)
    [problem] = reading.problems
    assert str(problem).startswith(f"Row 5: {cause}")


def test_numbers_that_disagree_on_the_decimal_mark_settle_nothing():
    [problem] = read_spreadsheet("name;cost\nA;1,5\nB;1.5\nC;1,500", COLUMNS).problems
    assert problem.row == 4


def test_what_is_left_out_is_named():
    reading = read_spreadsheet("name,weight,,item\nRope,2,x,7\nTotal,2", COLUMNS)
    assert reading.left_out == (
        "the column “weight”",
        "column 3, which has no heading",
        "the column “item”",
        "row 3 (“Total”)",
    )


@pytest.mark.parametrize("text", ["", "Rope,2\nLamp,3", "cost,notes\n2,long"])
def test_headings_are_needed(text):
    with refused("no_headings", "with at least Name"):
        read_spreadsheet(text, COLUMNS)


def test_two_headings_for_one_column():
    with refused("unreadable", "Row 1: “Item” and “Weapon” could both be Name."):
        read_spreadsheet("Item,Weapon\n1,Rifle", COLUMNS)


@pytest.mark.parametrize(
    ("file", "code", "saying"),
    [
        (b"PK\x03\x04\x14\x00", "not_text", "Save it as CSV"),
        ("name\nВинтовка".encode("cp1251"), "not_text", "Save it as UTF-8"),
        (b" \r\n", "empty", "empty"),
        (b"x" * (LONGEST + 1), "limit", "in parts"),
    ],
    ids=["workbook", "encoding", "empty", "long"],
)
def test_files_that_hold_no_table(file, code, saying):
    with refused(code, saying):
        text_of(file)
