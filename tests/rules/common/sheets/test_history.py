"""How a sheet's history reads, and to whom."""

import pytest

from rules.common.sheets.history import describe
from rules.core.past import Change
from rules.core.view import View
from rules.engine.changes import read
from rules.engine.forms import fields_of
from tests.rules.games.freeform.own import define
from tests.rules.table import ANA, BEN, GM, refused


def history(table, character, seat=ANA, changes=None):
    view = View.of(table.game, table.state, seat)
    sheet = view.state.documents[character.id]
    own = (change for change in changes or table.commands[-1].changes if change.document == sheet.id)
    found = (describe(view, sheet, fields_of(view, sheet), change) for change in own)
    return [(each.label, each.before, each.after, each.revertible) for each in found if each]


def test_a_new_sheet_starts_with_its_making(table, ash):
    assert history(table, ash) == [("Created", "", "", False)]


@pytest.mark.parametrize(
    ("move", "args", "line"),
    [
        ("set_field", {"path": "notes", "value": "A long story"}, ("Notes changed", "", "", True)),
        ("archive", {}, ("Archived", "", "", True)),
        ("set_picture", {"picture": "a/b"}, ("Portrait changed", "", "", True)),
        ("give", {"seat": BEN.id}, ("Owners", "Ana", "Ben", False)),
        ("share_by_default", {"access": "edit"}, ("Access by default", "Can view", "Can edit", True)),
        ("share", {"seat": BEN.id, "access": "edit"}, ("Access for Ben", "Default", "Can edit", True)),
    ],
)
def test_each_change_reads_in_words_and_says_whether_the_owner_may_revert_it(table, ash, move, args, line):
    table.send(move, args | ({"document": ash.id} if move == "set_picture" else {}), character=ash)
    assert history(table, ash) == [line]


def test_the_first_change_to_a_campaigns_own_number_does_not_call_it_empty(table, ash):
    define(table)
    table.edit(ash, "own.grit.value", 3)
    assert history(table, ash) == [("Grit set to 3", "", "", True)]
    table.send("revert", {"seq": table.commands[-1].seq, "path": "own.grit.value"}, character=ash)
    assert history(table, ash) == [("Grit reset", "", "", True)]


def test_those_who_may_not_see_a_change_are_not_shown_it(table, ash):
    wolf = table.npc("Wolf")
    table.edit(wolf, "concept", "Hungry")
    assert (history(table, wolf), len(history(table, wolf, GM))) == ([], 1)
    table.edit(ash, "gm_notes", "A traitor")
    assert history(table, ash) == []


def test_a_mere_change_of_order_is_left_out(table, ash):
    reordered = Change(kind="pc", path=(ash.id, "numbers", "#"), before=["a", "b"], after=["b", "a"])
    assert history(table, ash, changes=[reordered]) == []


def test_reverting_who_may_see_a_sheet_is_told_to_its_readers_alone(table, ash):
    table.send("share_by_default", {"access": "hidden"}, character=ash, by=ANA)
    opened = table.send("share_by_default", {"access": "view"}, character=ash, by=ANA)
    reverted = table.send("revert", {"seq": opened.seq, "path": "shared"}, character=ash, by=ANA)
    assert (table[ash].shared, len(reverted.told(ANA)), reverted.told(BEN)) == ("hidden", 1, [])


def test_a_grant_that_has_gone_cannot_be_reverted(table, ash):
    *_, changed, _ = (
        table.send("share", {"seat": BEN.id, "access": access}, character=ash)
        for access in ("hidden", "edit", "default")
    )
    with refused("not_found", "removed since"):
        table.send("revert", {"seq": changed.seq, "path": f"grants.{BEN.id}.access"}, character=ash)


def test_nothing_is_found_below_a_plain_value():
    assert read({"name": "Ash"}, ["name", "first"]) is None


@pytest.mark.parametrize(
    ("new", "summary"),
    [
        ("Owes Ivo a debt\nand a horse", "Added “and a horse”"),
        ("Owes a debt", "Removed “Ivo”"),
        ("Owes Old Marta a debt", "“Ivo” → “Old Marta”"),
        ("Owes Ivo\na debt", "Only the spacing"),
    ],
)
def test_a_long_text_says_which_words_changed_and_keeps_the_old_ones(table, ash, new, summary):
    table.edit(ash, "notes", "Owes Ivo a debt")
    table.edit(ash, "notes", new)
    view = View.of(table.game, table.state, ANA)
    sheet = view.state.documents[ash.id]
    difference = describe(view, sheet, fields_of(view, sheet), *table.commands[-1].changes)
    assert difference.summary == summary
    assert difference.old_text == "Owes Ivo a debt"


def test_a_field_of_several_parts_that_changed_as_a_whole_is_only_named(table, ash):
    whole = Change(kind="pc", path=(ash.id, "hit_points"), before=None, after={"current": 3, "maximum": 3})
    assert history(table, ash, changes=[whole]) == [("Health changed", "", "", True)]
