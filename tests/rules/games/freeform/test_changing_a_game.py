"""Where a change to a campaign's own game meets its sheets, turns and files."""

import pytest

from rules.common.editing import AddItem, RemoveItem, SetField
from rules.common.requests import Request
from rules.common.sheets.giving import GiveItem
from rules.common.turns.moves import BeginTurns
from rules.games.freeform.definition import OWN_GAME, OwnGame
from rules.games.freeform.editing import AddToGame, AdoptSheet, DropGame, ImportGame, UseStarter
from rules.games.freeform.game_file import written
from rules.games.freeform.outcomes import Try, chances
from rules.games.freeform.ui.turns import lineup
from rules.registry import GAMES
from tests.rules.formats.test_character_files import exported, load
from tests.rules.games.freeform.own import FIELDS, ROLL, at, define, game_file
from tests.rules.games.freeform.test_own_sheets import shown
from tests.rules.table import ANA, BEN, MemoryTable


def remove(table, field, layout="pc"):
    table.play(RemoveItem(document=OWN_GAME, path=at(field, layout=layout)), overrule=["removes_fields"])


def test_a_bonus_to_a_count_of_successes_is_one_success_more(table):
    bands = [{"name": "None", "high": 0}, {"name": "One", "low": 1.0, "high": 1}, {"name": "Two", "low": 2}]
    (roll,) = define(table, rolls=[{"name": "Pool", "dice": "(@value)d6>=5", "outcomes": bands}]).rolls
    assert [chance * 3 for _, chance in chances(Try.of(roll, {}, 1, modifier=1))] == [0, 2, 1]


def test_a_modifier_adds_dice_where_only_the_highest_counts(table):
    six = {"name": "Six", "reads": "highest", "low": 6, "high": None}
    (roll,) = define(table, rolls=[{"name": "Pool", "dice": "(@value)d6", "outcomes": [six]}]).rolls
    assert [chance * 36 for _, chance in chances(Try.of(roll, {}, 1, modifier=1))] == [11]


def test_a_number_that_the_initiative_names_is_renamed_on_both_sheets(table, ash):
    define(table, turns="rolled", initiative="d6 + @Grit")
    ogre = table.npc("Ogre")
    table.edit(OWN_GAME, at("grit", "name"), "Nerve")
    table.edit(OWN_GAME, at("oil", "name"), "Fuel")
    assert shown(table, ogre).items() >= {"Nerve": 1, "Guard": 2, "Oil": (0, 4)}.items()
    table.play(BeginTurns(), dice=[3, 3])
    assert [place.initiative for place in table.scene.order] == [4, 4]


def test_a_number_that_was_removed_reads_0_in_the_initiative_and_in_the_file(table, ash):
    define(table, turns="rolled", initiative="d6 + @Grit")
    with table.refusing("removes_fields", "names it will read 0"):
        table.play(RemoveItem(document=OWN_GAME, path=at("grit")))
    remove(table, "grit")
    table.play(BeginTurns(), dice=[3])
    assert table.scene.order[0].initiative == 3
    remove(table, "grit", "npc")
    away = MemoryTable(GAMES["freeform"])
    away.play(ImportGame(file=written(table.view())))
    assert OwnGame.of(away.state).initiative == "d6 + 0"


@pytest.mark.parametrize(("first", "second", "whose"), [("pc", "npc", "character’s"), ("npc", "pc", "NPC’s")])
def test_removing_a_field_says_whose_sheets_lose_it(table, first, second, whose):
    define(table)
    with table.refusing("removes_fields", f"takes Oil off every {whose} sheet"):
        table.play(RemoveItem(document=OWN_GAME, path=at("oil", layout=first)))
    remove(table, "oil", first)
    with table.refusing("removes_fields", "takes Oil off every sheet"):
        table.play(RemoveItem(document=OWN_GAME, path=at("oil", layout=second)))


def test_an_order_shows_no_initiative_once_players_choose_who_is_next(table, ash):
    define(table, turns="cards")
    table.play(BeginTurns())
    table.edit(OWN_GAME, "turns", "chosen")
    assert lineup(table.view()).standings[0].initiative == ""


def test_health_that_was_changed_moves_into_a_track_of_that_name(table, ash, birch):
    table.edit(ash, "hit_points.maximum", 24)
    table.edit(ash, "hit_points.current", 3)
    define(table, [{"name": "Health", "kind": "track", "high": 8}], health="Health")
    assert [shown(table, one)["Health"] for one in (ash, birch)] == [(3, 24), (8, 8)]


def test_a_characters_own_number_moves_into_a_field_that_is_given_its_name(table, ash):
    table.play(AddItem(document=ash.id, path="numbers", values={"name": "Pluck", "value": 2}))
    table.play(UseStarter(starter="blank"))
    table.play(AddToGame(path="pc.section-1.fields"))
    (field,) = OwnGame.of(table.state).fields("pc")
    table.edit(OWN_GAME, at(field.id, "name"), "Pluck")
    assert (shown(table, ash), table[ash].numbers) == ({"Pluck": 2}, ())


def test_a_library_npc_has_an_adopted_roll_once_and_dropping_the_game_warns_of_it(table, ash):
    tam = table.npc("Tam")
    for sheet in ash, tam:
        hit = {"name": "Hit", "expression": "d20 + @health with a club"}
        table.play(AddItem(document=sheet.id, path="rolls", values=hit))
    table.send("remove_from_scene", character=tam)
    table.play(AdoptSheet(), character=ash)
    table.send("add_to_scene", character=tam)
    assert (table[tam].rolls, OwnGame.of(table.state).rolls[0].dice) == ((), hit["expression"])
    with table.refusing("removes_fields", "The game loses 1 roll: “Hit”."):
        table.send("drop_game")


def test_an_adopted_sheets_rolls_are_not_there_twice(table, ash, birch):
    for sheet, dice in (ash, "d20"), (birch, "d12"):
        table.play(AddItem(document=sheet.id, path="rolls", values={"name": "Hit", "expression": dice}))
    table.play(AdoptSheet(), character=ash)
    assert [len(table[sheet].rolls) for sheet in (ash, birch)] == [0, 1]
    assert [roll.score for roll in table.panel("actions", BEN).rolls] == ["d12"]


def test_a_freeform_sheets_health_moves_to_the_track_that_the_game_counts_as_health(table, ash):
    table.edit(ash, "hit_points.current", 4)
    define(table)
    assert (table[ash].health.current, table[ash].health.maximum) == (4, 10)


def test_a_stored_formula_that_would_be_refused_as_new_holds_up_no_other_change(table):
    game = define(table)
    odd = game.rolls[0].but(outcomes=(game.rolls[0].outcomes[0].but(low="7-9"),))
    table.state = table.state.having([OwnGame.model_validate(game.but(rolls=(odd,)).model_dump())])
    table.edit(OWN_GAME, "name", "Pepper")
    assert OwnGame.of(table.state).name == "Pepper"


@pytest.mark.parametrize(
    ("kind", "slot", "typed", "reads"),
    [
        ("track", "current", 0, 0),
        ("text", "text", "3", 3),
        ("tick", "ticked", False, 0),
        ("tick", "ticked", True, 2),
    ],
)
def test_what_was_typed_last_is_what_a_field_reads_under_another_kind(table, ash, kind, slot, typed, reads):
    define(table)
    table.edit(ash, "own.grit.value", 2)
    table.edit(OWN_GAME, at("grit", "kind"), kind)
    table.edit(ash, f"own.grit.{slot}", not typed if kind == "tick" else typed)
    table.edit(ash, f"own.grit.{slot}", typed)
    table.edit(OWN_GAME, at("grit", "kind"), "number")
    assert shown(table, ash)["Grit"] == reads


def make_it(table, field, *kinds, layout="pc"):
    for kind in kinds:
        table.edit(OWN_GAME, at(field, "kind", layout), kind)


def things(table, sheet, field):
    return table[sheet].fitted(table.state).by_id("own")[field].things


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Rope, lamp, rope", ["Rope", "lamp", "rope"]),
        ("Kit (flint, steel), 1,000 nails", ["Kit (flint, steel)", "1,000 nails"]),
        ("I will come back", ["I will come back"]),
        ("a" * 150, ["a" * 99 + "…"]),
        (",".join("a" * 201), ["a," * 49 + "a…"]),
        ("Map of [[Here, and there]], [[Ash]]", ["Map of", "Note"]),
    ],
)
def test_a_text_becomes_a_list_and_comes_back_whole(table, ash, typed, names):
    define(table)
    table.edit(ash, "own.promise.text", typed)
    make_it(table, "promise", "list")
    assert [thing.name for thing in things(table, ash, "promise")] == names
    make_it(table, "promise", "text")
    assert shown(table, ash)["Promise"] == typed


@pytest.mark.parametrize("way", [["list"], ["number", "list"], ["text", "list"]])
def test_a_choice_becomes_a_list_of_one(table, ash, way):
    define(table)
    table.edit(ash, "own.calling.text", "Diver")
    make_it(table, "calling", *way)
    assert shown(table, ash)["Calling"] == ["Diver"]


def test_a_list_that_was_changed_outdates_the_text_that_it_came_from(table, ash):
    define(table)
    table.edit(ash, "own.promise.text", "Rope")
    make_it(table, "promise", "list")
    table.play(AddItem(document=ash.id, path="own.promise.things", values={"name": "Lamp"}))
    make_it(table, "promise", "text")
    assert shown(table, ash)["Promise"] == "Rope, Lamp"


def test_what_was_given_away_does_not_come_back_with_another_kind(table, ash, birch):
    define(table)
    table.edit(ash, "own.promise.text", "Rope")
    make_it(table, "promise", "list")
    table.play(GiveItem(item=things(table, ash, "promise")[0].id, to=birch.id), character=ash)
    make_it(table, "promise", "text")
    assert [shown(table, one)["Promise"] for one in (ash, birch)] == ["", "Rope"]


@pytest.mark.parametrize("way", [["list"], ["number", "list"]])
def test_things_keep_their_descriptions_while_their_list_is_a_text(table, ash, way):
    define(table)
    for name in ("Rope", "Lamp"):
        values = {"name": name, "description": f"An old {name}"}
        table.play(AddItem(document=ash.id, path="own.gear.things", values=values))
    make_it(table, "gear", "text")
    table.edit(ash, "own.gear.text", "Lamp, Oar")
    make_it(table, "gear", *way)
    kept = [(thing.name, thing.description) for thing in things(table, ash, "gear")]
    assert kept == [("Lamp", "An old Lamp"), ("Oar", "")]


def test_a_list_too_long_for_a_text_comes_back_whole(table, ash):
    define(table, [{"name": "Gear", "kind": "list"}], health=None)
    for letter in "abcdef":
        table.play(AddItem(document=ash.id, path="own.gear.things", values={"name": letter * 100}))
    before = things(table, ash, "gear")
    make_it(table, "gear", "text", "list")
    assert things(table, ash, "gear") == before


@pytest.mark.parametrize("typed", ["Knife %% cursed, fatal %%, rope", "<!-- cursed, fatal --> Knife"])
def test_an_npcs_text_that_becomes_a_list_keeps_its_secrets(table, typed):
    define(table)
    ogre = table.npc("Ogre")
    table.edit(ogre, "own.promise.text", typed)
    make_it(table, "promise", "list", layout="npc")
    assert things(table, ogre, "promise")[0].description == typed
    for_players = table[ogre].veiled(table.state.aliases).model_dump_json()
    assert "Knife" in for_players
    assert "cursed" not in for_players
    assert "fatal" not in for_players


def test_fields_whose_names_would_give_the_same_id_are_told_apart(table, ash):
    define(table, [{"name": "A+"}, {"name": "A-"}, {"name": "Charm"}, {"name": "Wits"}], health=None)
    table.edit(ash, "own.charm.value", 2)
    table.edit(OWN_GAME, at("wits", "name"), "Cunning")
    table.edit(OWN_GAME, at("charm", "name"), "Wits")
    define(table, [{"name": "A+"}, {"name": "A-"}, {"name": "Charm"}, {"name": "Wits"}], health=None)
    assert shown(table, ash) == {"A+": 0, "A-": 0, "Charm": 0, "Wits": 2}


def test_a_character_file_opens_where_its_game_took_the_place_of_another(table, ash):
    define(table, [{"name": "Grit", "id": "made-by-hand"}], health=None)
    table.edit(ash, "own.made-by-hand.value", 3)
    away = MemoryTable(GAMES["freeform"])
    away.play(UseStarter(starter="2d6"))
    away.play(ImportGame(file=written(table.view())), overrule=["removes_fields"])
    assert shown(away, away[load(away, exported(table, table[ash], ANA)).document]) == {"Grit": 3}


def test_a_character_file_opens_after_a_field_and_a_choice_have_gone(table, ash):
    define(table)
    table.edit(ash, "own.calling.text", "Diver")
    file = exported(table, table[ash], ANA)
    table.edit(OWN_GAME, at("calling", "choices"), "Pilot")
    remove(table, "oil")
    loaded = load(table, file)
    assert shown(table, table[loaded.document])["Calling"] == "Diver"
    assert any("1 field that this game lacks" in line for line in loaded.told(ANA))


def test_a_deck_may_be_written_as_a_number(table):
    table.play(ImportGame(file=game_file(FIELDS, [ROLL], cards={"deck": 52})))
    assert written(table.view())["cards"] == {"deck": "52"}


@pytest.mark.parametrize(
    ("dice", "using", "total"), [("d6 + @value + @Oil", "grit", "5"), ("d6 + @Oil", "roll-1", "4")]
)
def test_a_roll_reads_0_for_a_field_that_was_removed(table, ash, dice, using, total):
    define(table, rolls=[{"name": "Burn", "dice": dice}])
    remove(table, "oil")
    remove(table, "oil", "npc")
    button = table.panel("actions", ANA).by_key[using].roll
    assert table.tap(button, by=ANA, dice=[4]).result == total


@pytest.mark.parametrize(
    "change",
    [
        RemoveItem(document=OWN_GAME, path=at("grit")),
        RemoveItem(document=OWN_GAME, path="rolls.roll-1"),
        SetField(document=OWN_GAME, path=at("grit", "kind"), value="text"),
        SetField(document=OWN_GAME, path=at("grit", "rolled"), value=False),
        UseStarter(starter="blank"),
        DropGame(),
    ],
)
def test_a_request_is_withdrawn_with_its_roll_and_comes_back_with_it(table, ash, change):
    define(table)
    asked = table.play(Request(args={"using": "grit"}))
    changed = table.play(change, overrule=["removes_fields"])
    assert not table.buttons(ANA)
    assert table.lines(asked) == {"Ash": "no longer asked"}
    table.undo(changed)
    assert table.tap(table.buttons(ANA)["Roll Grit"], by=ANA, dice=[3, 3]).outcome == "Mixed"


def test_a_request_follows_a_field_to_its_new_name(table, ash):
    define(table)
    table.play(Request(args={"using": "grit"}, secrecy="blind"))
    table.play(Request(args={"expression": "d6"}))
    table.edit(OWN_GAME, at("grit", "name"), "Nerve")
    assert list(table.buttons(ANA)) == ["Roll Nerve · blind", "Roll d6"]


def test_a_request_names_its_modifier_before_and_after_a_rename(table, ash):
    define(table)
    table.play(Request(args={"using": "grit", "modifier": -2}, secrecy="blind"))
    assert list(table.buttons(ANA)) == ["Roll Grit · −2 · blind"]
    table.edit(OWN_GAME, at("grit", "name"), "Nerve")
    assert list(table.buttons(ANA)) == ["Roll Nerve · −2 · blind"]


def test_a_change_that_leaves_a_request_alone_can_be_undone_after_the_answer(table, ash):
    define(table)
    table.play(Request(args={"using": "grit"}))
    changed = table.edit(OWN_GAME, "name", "Brine")
    table.tap(table.buttons(ANA)["Roll Grit"], by=ANA)
    table.undo(changed)
    assert table.state.one(OwnGame).name == "Salt"


def test_an_open_end_of_an_outcome_reads_any_in_the_editor(table):
    define(table)
    miss = table.panel("your_game").editor.roll.row.rows[0].item.by_name
    assert miss["low"].label == "any"
    assert miss["low"].full_label == "Miss from"
