"""Filling the armoury, and taking from it."""

import pytest

from rules.core.view import View
from rules.engine.forms import form_for
from rules.games.infinity.armoury import ARMOURY, MOST_ITEMS, AddEquipment, ImportEquipment, TakeEquipment
from rules.games.infinity.ui.armoury import AT_A_TIME, racks
from rules.registry import GAMES
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable, refused

BOOK = "Weapon;Damage;B;ARM;Cost;Traits\nRifle;13;3;-;12,5;Loud\nVest;-;-;2;8;\n"


@pytest.fixture
def table():
    return MemoryTable(GAMES["infinity"])


def importing(text):
    return ImportEquipment(armoury=ARMOURY, text=text)


def many(items):
    return importing("\n".join(["name", *(f"Gun {number:04}" for number in range(items))]))


def stock(table):
    return [(i.name, i.dam, i.burst, i.arm, i.cost, i.notes) for i in table[ARMOURY].items]


def take(table, name, character, **how):
    item = next(item for item in table[ARMOURY].items if item.name == name)
    return table.play(TakeEquipment(armoury=ARMOURY, equipment=item.id), character=character, **how)


def view(table, seat=ANA, **dials):
    return View.of(table.game, table.state, seat).turned_to(dials)


def test_a_burst_of_0_is_read_as_no_burst(table):
    table.play(importing("name,DAM,Burst\nKnife,10,0\nRifle,13,3"))
    assert [item.burst for item in table[ARMOURY].items] == [1, 3]


def test_an_import_is_one_move_and_a_second_makes_no_duplicates(table):
    table.play(AddEquipment(armoury=ARMOURY, values={"name": "Rope"}), by=BEN)
    before = stock(table)
    played = table.play(importing(BOOK), by=ANA)
    assert played.told(BEN) == ["Ana imports equipment: 2 new."]
    assert table.play(importing(BOOK), by=ANA).told(ANA) == ["Nothing changed."]
    assert stock(table) == [*before, ("Rifle", 13, 3, 0, 12.5, "Loud"), ("Vest", 0, 1, 2, 8, "")]
    table.undo(played, by=ANA)
    assert stock(table) == before


def test_a_known_name_changes_only_the_columns_given_as_the_preview_said(table):
    table.play(importing(BOOK))
    again = importing("name,cost\nRifle,20\nVest,8\nLamp,1\nLamp,1")
    preview = again.preview(view(table))
    assert preview.hint == "1 new, 1 changed, 1 unchanged"
    assert [(row.number, row.fate, *row.cells) for row in preview.rows] == [
        (2, "changed", "Rifle", "20"),
        (3, "unchanged", "Vest", "8"),
        (4, "new", "Lamp", "1"),
    ]
    table.play(again)
    assert stock(table) == [
        ("Rifle", 13, 3, 0, 20, "Loud"),
        ("Vest", 0, 1, 2, 8, ""),
        ("Lamp", 0, 1, 0, 1, ""),
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Cannon;100", "Row 4: Damage must be at most 99."),
        ("Cannon;1,5", "Row 4: Damage must be a whole number."),
        ("Sword;PH", "Row 4: Damage is “PH”, which is not a number."),
        ("RIFLE;14", "Row 4: RIFLE is also in row 2, with other values. Give them different names."),
    ],
)
def test_one_bad_row_stops_the_whole_import(table, line, fault):
    assert importing(BOOK + line).preview(view(table)).faults == (fault,)
    with refused("unreadable", f"Nothing was imported. {fault}"):
        table.play(importing(BOOK + line))
    assert ARMOURY not in table.state.documents


def test_limits(table):
    with refused("limit", "1,000 items"):
        table.play(many(MOST_ITEMS + 1))
    with refused("empty", "no rows"):
        table.play(many(0))
    with refused("unreadable", "Row 6: Name is empty. And 3 more rows."):
        table.play(importing("name,cost" + "\n,1" * 8))


def test_players_edit_and_remove_and_spectators_only_look(table):
    table.play(importing(BOOK))
    [rifle] = racks(view(table, search="LOUD rif")).items
    [rifle] = racks(view(table, search="loud", editing=rifle.id)).items
    table.edit(ARMOURY, rifle.fields.by_name["dam"].path, 14, by=BEN)
    assert stock(table)[0][:2] == ("Rifle", 14)
    with refused("invalid", "already has"):
        table.edit(ARMOURY, rifle.fields.by_name["name"].path, "vest", by=BEN)
    with refused("forbidden"):
        table.tap(rifle.remove, by=SPECTATOR)
    with refused("forbidden"):
        table.play(importing(BOOK), by=SPECTATOR)
    watched = racks(view(table, SPECTATOR, editing=rifle.id))
    assert not watched.controls
    assert [(item.take, item.fields, item.remove) for item in watched.items] == [(None, None, None)] * 2
    table.tap(rifle.remove, by=ANA)
    assert [item.name for item in racks(view(table)).items] == ["Vest"]


def test_one_tap_takes_a_copy_for_your_own_character(table):
    vega = table.pc("Vega")
    table.play(importing(BOOK))
    rifle = racks(view(table)).items[0]
    table.tap(rifle.take, by=ANA)
    assert racks(view(table)).items[0].carried == 1
    with refused("forbidden"):
        table.tap(rifle.take, by=BEN)
    table.send("remove_item", {"document": ARMOURY, "path": f"items.{rifle.id}"})
    assert [(item.name, item.dam) for item in table[vega].gear] == [("Rifle", 13)]
    with refused("not_found", "no longer in the armoury"):
        table.tap(rifle.take, by=ANA)


def test_the_budget_holds_until_the_gm_overrules_it(table):
    vega = table.pc("Vega")
    table.play(importing(BOOK + "Stick;5"))
    table.edit("options", "budget", 20.5)
    take(table, "Rifle", vega, by=ANA)
    take(table, "Vest", vega, by=ANA)
    assert racks(view(table)).budget_left == "0"
    with refused("over_budget", "would cost 28.5"):
        take(table, "Vest", vega, by=ANA)
    take(table, "Vest", vega, by=GM, overrule=["over_budget"])
    take(table, "Stick", vega, by=ANA)
    assert [item.name for item in table[vega].gear] == ["Rifle", "Vest", "Vest", "Stick"]


def test_veterans_and_npcs_have_no_budget(table):
    vega, guard = table.pc("Vega"), table.npc("Guard", hidden=True)
    table.edit(vega, "veteran", True)
    table.play(importing(BOOK))
    table.edit("options", "budget", 1)
    take(table, "Vest", vega, by=ANA)
    assert take(table, "Vest", guard).told(ANA) == []
    assert table[vega].arm == table[guard].arm == 2


def test_a_large_armoury_is_not_at_hand_and_is_shown_a_part_at_a_time(table):
    table.play(many(500))
    assert ARMOURY not in table.state.at_hand().documents
    first = racks(view(table))
    assert (len(first.items), first.found) == (AT_A_TIME, 500)
    assert len(racks(view(table, shown=str(first.more))).items) == 2 * AT_A_TIME
    assert [item.name for item in racks(view(table, search="0499")).items] == ["Gun 0499"]
    assert [item.name for item in racks(view(table, search="gün 0499")).items] == ["Gun 0499"]


def test_the_form_for_an_item_and_the_preview_of_an_import_use_the_sheets_words(table):
    form = form_for(view(table), AddEquipment(armoury=ARMOURY, values={}).order())
    labels = [field.label for _, field in form.fields]
    assert labels == ["Name", "Damage", "Burst", "Armor", "Cost", "Close combat", "Notes"]
    preview = importing("name,melee\nSabre,x\nRifle,").foresee(table.state)
    assert [row.cells for row in preview.rows] == [("Sabre", "yes"), ("Rifle", "")]
