from dataclasses import replace

import pytest

from rules.common.editing import AddItem, Adjust, RemoveItem, ResetOptions, SetField
from rules.common.sheets.creating import CreateCharacter, CreateNpc
from rules.core.commands import Order
from rules.engine.forms import fields_at, fields_of, form_for
from rules.registry import GAMES
from rules.ui.forms import revision_of
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable, refused


def test_two_people_change_different_fields_and_both_stand(table, ash):
    table.play(SetField(document=ash.id, path="notes", value="Mine", revision=revision_of("")), by=ANA)
    table.play(SetField(document=ash.id, path="concept", value="Thief", revision=revision_of("")))
    assert (table[ash].notes, table[ash].concept) == ("Mine", "Thief")


def test_a_stale_save_is_shown_the_newer_text_and_can_then_replace_it(table, ash):
    table.edit(ash, "notes", "Newer")
    stale = SetField(document=ash.id, path="notes", value="Older", revision=revision_of(""))
    with refused("clash") as caught:
        table.play(stale, by=ANA)
    assert caught.value.detail["theirs"] == table[ash].notes == "Newer"
    table.play(stale.but(revision=caught.value.detail["revision"]), by=ANA)
    assert table[ash].notes == "Older"


def test_counters_add_up_and_stop_at_their_bounds(table, ash):
    seen = []
    for seat, amount in ((ANA, -3), (GM, -4), (ANA, -9), (GM, 99)):
        table.play(Adjust(document=ash.id, path="hit_points.current", amount=amount), by=seat)
        seen.append(table[ash].hit_points.current)
    assert seen == [7, 3, 0, 10]


@pytest.mark.parametrize("value", ["", "abc", None, 1.5, -1, 11, "11", 11.0, "+11", True, [], {}])
def test_a_bad_number_is_refused_by_the_fields_name(table, ash, value):
    with refused("invalid", "Health"):
        table.edit(ash, "hit_points.current", value, by=ANA)


def test_a_new_maximum_fills_only_a_full_track(table, ash):
    table.edit(ash, "hit_points.maximum", 20)
    assert table[ash].hit_points.current == 20
    table.edit(ash, "hit_points.current", 5)
    table.edit(ash, "hit_points.maximum", 30)
    assert table[ash].hit_points.current == 5


def test_a_bad_formula_leaves_the_old_one(table, ash):
    table.edit(ash, "initiative", "1d8")
    with refused("invalid"):
        table.edit(ash, "initiative", "2d6 because blessed+")
    assert table[ash].initiative == "1d8"


@pytest.mark.parametrize("seat", [BEN, SPECTATOR])
def test_a_viewer_cannot_edit_or_roll(table, ash, seat):
    with refused("forbidden"):
        table.edit(ash, "name", "Mud", by=seat)
    with refused("forbidden"):
        table.send("roll", {"expression": "1d6"}, by=seat, character=ash)


def test_a_character_lent_by_an_absent_player_can_be_edited(table, ash):
    table.reseat(GM, replace(ANA, away=True, lent_to=BEN.id), replace(BEN, stands_in_for=(ANA.id,)))
    table.edit(ash, "concept", "Borrowed", by=BEN)
    assert table[ash].concept == "Borrowed"


@pytest.mark.parametrize("path", ["gm_notes", "owners", "id", "status", "nonsense", "hit_points.x"])
def test_a_secret_or_fixed_field_is_refused_like_an_unknown_one(table, ash, path):
    with refused("not_found", "no such field"):
        table.edit(ash, path, "x", by=ANA)
    with refused("not_found", "no such field"):
        table.play(CreateCharacter(name="Elm", values={path: "x"}), by=ANA)


def test_a_player_hears_nothing_of_a_gm_note(table, ash):
    assert table.edit(ash, "gm_notes", "A changeling").told(ANA) == []
    assert "changeling" not in table.received(ANA)


def test_players_see_an_npcs_bar_and_not_its_numbers(table):
    ogre = table.npc("Ogre", {"hit_points.maximum": 4000})
    table.edit(ogre, "hit_points.current", 1234)
    assert table.view(ANA).state.documents[ogre.id].bar == 4
    assert "1234" not in table.received(ANA)


def test_items_are_addressed_by_id(table, ash):
    for name in ("Vigor", "Wits"):
        table.play(AddItem(document=ash.id, path="numbers", values={"name": name}), by=ANA)
    vigor, wits = table[ash].numbers
    table.play(RemoveItem(document=ash.id, path=f"numbers.{vigor.id}"))
    table.edit(ash, f"numbers.{wits.id}.value", 4, by=ANA)
    assert [(number.name, number.value) for number in table[ash].numbers] == [("Wits", 4)]
    with refused("not_found", "removed"):
        table.edit(ash, f"numbers.{vigor.id}.value", 4, by=ANA)


@pytest.mark.parametrize(("seat", "found"), [(GM, 3), (ANA, 2), (BEN, 2)])
def test_a_few_fields_alone_are_as_they_are_in_the_whole_sheet(table, ash, seat, found):
    view, paths = table.view(seat), ("hit_points.current", "gm_notes", "name", "nonsense")
    sheet = view.state.documents[ash.id]
    assert fields_at(view, sheet, paths) == tuple(filter(None, map(fields_of(view, sheet).find, paths)))
    assert len(fields_at(view, sheet, paths)) == found


def test_a_save_that_changes_nothing_troubles_nobody_else(table, ash):
    played = table.edit(ash, "name", "Ash", by=ANA)
    assert (played.told(ANA), played.told(GM)) == (["Nothing changed."], [])


def test_options_are_the_gms_to_set_and_reset(table):
    with refused("forbidden"):
        table.edit("options", "initiative", "1d6", by=ANA)
    table.edit("options", "initiative", "1d6")
    assert table.view(ANA).state.options.initiative == "1d6"
    table.play(ResetOptions())
    assert table.state.options.initiative == "1d20"


def test_only_a_gm_makes_a_character_for_someone_else(table):
    with refused("forbidden"):
        table.play(CreateCharacter(name="Elm", owner=BEN.id), by=ANA)
    with refused("not_found"):
        table.play(CreateCharacter(name="Elm", owner=SPECTATOR.id))
    assert table[table.play(CreateCharacter(name="Elm", owner=BEN.id)).document].owners == (BEN.id,)


@pytest.mark.parametrize("how", [{"hidden": True}, {"enter": False}])
def test_an_unseen_npc_is_refused_like_an_unknown_one(table, how):
    spy = table.play(CreateNpc(name="Mole", **how)).document
    assert "Mole" not in table.received(ANA)
    assert spy not in table.received(ANA)
    for id in (spy, "unknown"):
        with refused("not_found", "That is not at this table"):
            table.edit(id, "name", "x", by=ANA)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_form_for_a_new_npc_asks_for_the_games_essentials_and_can_be_sent_as_it_is(game):
    table = MemoryTable(game)
    form = form_for(table.view(), Order(move=CreateNpc.slug))
    values = {field.path: field.value for into, field in form.fields if into == "values"}
    assert tuple(values) == game.npc_essentials
    assert table.npc("Ogre", values).name == "Ogre"


def test_a_full_campaign_takes_no_more_characters(table, ash, monkeypatch):
    monkeypatch.setattr("rules.values.limits.CHARACTERS", 1)
    with refused("limit", "limit of 1 "):
        table.npc("Ogre")


@pytest.mark.parametrize(
    ("move", "args", "saying"),
    [
        ("set_field", {"path": "numbers", "value": 1}, "has several parts"),
        ("adjust", {"path": "name", "amount": 1}, "Name is not a number"),
        ("add_item", {"path": "name", "values": {}}, "Name is not a list"),
        ("remove_item", {"path": "name"}, "Name is not an item"),
    ],
)
def test_a_field_takes_only_the_edits_of_its_kind(table, ash, move, args, saying):
    with refused("invalid", saying):
        table.send(move, args, character=ash)


def test_the_log_shows_a_counters_change_but_not_a_texts(table, ash):
    edits = (table.edit(ash, "hit_points.current", 4), table.edit(ash, "concept", "Thief"))
    assert [table.card(edit, ANA).look for edit in edits] == ["change", "quiet"]


def test_a_new_track_asks_for_its_name_and_then_its_maximum(table, ash):
    form = form_for(table.view(ANA), Order(move="add_item", args={"document": ash.id, "path": "tracks"}))
    assert [field.name for _, field in form.fields] == ["name", "maximum"]
