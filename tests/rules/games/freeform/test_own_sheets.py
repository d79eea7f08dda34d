"""One sheet for the campaign, and what becomes of people's values when it changes."""

import pytest

from rules.common.editing import AddItem, Adjust, RemoveItem
from rules.common.sheets.creating import CreateNpc
from rules.common.sheets.giving import GiveItem
from rules.common.sheets.pasting import Paste
from rules.core.commands import Order
from rules.engine.forms import fields_of, form_for
from rules.games.freeform import sheet as sheets
from rules.games.freeform.definition import OWN_GAME, OwnGame
from rules.games.freeform.editing import AddToGame, AdoptSheet, DropGame, MoveInGame, UseStarter
from rules.games.freeform.faults import unknown_names
from rules.registry import GAMES
from tests.rules.formats.test_character_files import exported, load
from tests.rules.games.freeform.own import FIELDS, ROLL, at, define
from tests.rules.table import ANA, BEN, GM, MemoryTable


def shown(table, sheet, seat=GM):
    """Each of the campaign's fields by name, as it reads on that sheet."""
    view = table.view(seat).of_state(table.view(seat).state.having([table[sheet].at_level(3)]))
    fields = fields_of(view, view.state.documents[sheet.id]).by_name["own"].children
    values = {
        one.label: [
            part.value or [item.label for item in part.children] or part.value for part in one.children
        ]
        for one in fields
    }
    return {label: parts[0] if len(parts) == 1 else tuple(parts) for label, parts in values.items()}


@pytest.fixture
def game(table, ash):
    return define(table)


def test_every_character_gets_the_sheet_and_follows_its_usual_values_until_they_type(table, ash, game):
    usual = {
        "Grit": 1,
        "Breath": (6, 6),
        "Oil": (0, 4),
        "Promise": "",
        "Owes": False,
        "Calling": None,
        "Gear": None,
        "Guard": 2,
    }
    assert shown(table, ash) == shown(table, table.pc("Birch", BEN)) == usual
    table.edit(ash, "own.grit.value", 3, by=ANA)
    table.edit(ash, "own.owes.ticked", True, by=ANA)
    table.edit(OWN_GAME, at("grit", "start"), 0)
    table.edit(OWN_GAME, at("breath", "high"), 8)
    assert shown(table, ash) == usual | {"Grit": 3, "Owes": True, "Guard": 8, "Breath": (8, 8)}
    assert table.send("roll", {"expression": "@guard + @Breath"}, character=ash).total == 16


@pytest.mark.parametrize(
    ("path", "value", "code", "saying"),
    [
        ("own.grit.value", 4, "invalid", "Grit goes from −1 to 3."),
        ("own.calling.text", "Cook", "invalid", "Calling must be one of these: Pilot, Diver."),
        ("own.breath.current", 7, "invalid", "above its maximum"),
        ("own.guard.value", 1, "forbidden", ""),
    ],
)
def test_a_value_that_a_field_does_not_take_is_refused(table, ash, game, path, value, code, saying):
    with table.refusing(code, saying):
        table.edit(ash, path, value, by=ANA)


def test_a_list_holds_so_many_things_and_they_can_be_given(table, ash, birch, game):
    for name in ("Lamp", "Chart"):
        table.play(AddItem(document=ash.id, path="own.gear.things", values={"name": name}), by=ANA)
    with table.refusing("limit", "at most 2 things"):
        table.play(AddItem(document=ash.id, path="own.gear.things", values={"name": "Oar"}), by=ANA)
    ((lamp, _),) = table[ash].carried().values()
    table.play(GiveItem(item=lamp.id, to=birch.id), by=ANA, character=ash)
    assert (shown(table, ash)["Gear"], shown(table, birch)["Gear"]) == (["Chart"], ["Lamp"])
    asked = form_for(
        table.view(ANA), Order(move=AddItem.slug, args={"document": ash.id, "path": "own.gear.things"})
    )
    assert [field.name for _, field in asked.fields] == ["name", "description"]


def test_renaming_reordering_or_changing_a_field_keeps_what_was_typed(table, ash, game):
    table.play(Paste(text="Grit 2\nBreath 3/5\nPromise: 7\nCalling: diver"), by=ANA, character=ash)
    table.edit(OWN_GAME, at("grit", "name"), "True grit")
    table.play(MoveInGame(path=at("breath"), direction="up"))
    table.edit(OWN_GAME, at("calling", "choices"), "Pilot")
    assert OwnGame.of(table.state).fields("pc")[-1].formula == "floor(@{True grit} * 5 / 2) + @Owes"
    assert list(shown(table, ash).items())[:2] == [("Breath", (3, 5)), ("True grit", 2)]
    assert (shown(table, ash)["Guard"], shown(table, ash)["Calling"]) == (5, "Diver")
    for field, kind, reads in (
        ("breath", "number", 3),
        ("breath", "text", "3"),
        ("breath", "tick", True),
        ("breath", "list", None),
        ("breath", "track", (3, 5)),
        ("promise", "track", (7, 10)),
        ("promise", "text", "7"),
    ):
        table.edit(OWN_GAME, at(field, "kind"), kind)
        assert shown(table, ash)[field.title()] == reads


def test_a_rename_reaches_rolls_outcomes_and_initiative(table):
    named = {"name": "Dive", "dice": "d6 + @grit", "outcomes": [{"name": "Deep", "low": "@Grit"}]}
    define(table, rolls=[ROLL, named], initiative="d6 + @Grit")
    table.edit(OWN_GAME, at("grit", "name"), "Nerve")
    game = OwnGame.of(table.state)
    assert (game.rolls[1].dice, game.rolls[1].outcomes[0].low, game.initiative) == (
        "d6 + @Nerve",
        "@Nerve",
        "d6 + @Nerve",
    )
    assert game.fields("npc")[-1].formula == FIELDS[-1]["formula"].replace("Grit", "Nerve")


def test_removing_a_field_warns_and_is_undone_with_its_values(table, ash, game):
    table.edit(ash, "own.grit.value", 3)
    remove = RemoveItem(document=OWN_GAME, path=at("grit"))
    with table.refusing(
        "removes_fields", "takes Grit off every character’s sheet. 1 sheet in play will lose"
    ):
        table.play(remove)
    removed = table.play(remove, overrule=["removes_fields"])
    assert unknown_names(OwnGame.of(table.state)) == ["Guard: there is no number called @grit."]
    assert ("Grit" in shown(table, ash), shown(table, ash)["Guard"]) == (False, 0)
    table.undo(removed)
    assert shown(table, ash)["Grit"] == 3


def test_a_sheet_that_has_a_value_of_a_removed_field_can_still_be_edited(table, ash, game):
    table.edit(ash, "own.grit.value", 3)
    table.play(RemoveItem(document=OWN_GAME, path=at("grit")), overrule=["removes_fields"])
    table.edit(ash, "own.oil.current", 2, by=ANA)
    assert shown(table, ash)["Oil"] == (2, 4)


def test_health_is_a_name_in_rolls_only_where_a_sheet_has_it(table, ash, game):
    assert "Health" not in table[ash].variables_in(table.state)
    table.play(AddItem(document=ash.id, path="numbers", values={"name": "Health", "value": 4}))
    assert table[ash].variables_in(table.state)["Health"] == 4


@pytest.mark.parametrize(
    ("path", "value", "saying"),
    [
        (at("guard", "formula"), "@Guard + 1", "Guard: its formula refers to itself."),
        (at("guard", "formula"), "@Grot", "Guard: there is no number called @grot."),
        (at("guard", "formula"), "d6", "has dice in it"),
        (at("guard", "formula"), "1 +", "cannot be worked out"),
        (at("guard", "name"), "grit", "Two fields are called “grit”"),
        (at("guard", "name"), "Value", "a roll uses that name"),
        (at("guard", "name"), "a{b", "cannot have { or }"),
        (at("grit", "low"), 9, "lowest value is above"),
        (at("calling", "choices"), ",".join(map(str, range(51))), "limit of 50 options"),
        ("rolls.roll-1.dice", "2d", "cannot be rolled"),
    ],
)
def test_a_slip_in_the_editor_is_refused(table, game, path, value, saying):
    with table.refusing("invalid", saying):
        table.edit(OWN_GAME, path, value)


def test_a_formula_that_divides_by_zero_reads_0(table, ash, game):
    table.edit(OWN_GAME, at("guard", "formula"), "6 / (@Grit - 1)")
    assert shown(table, ash)["Guard"] == 0


def test_the_gm_picks_which_track_is_health_and_what_the_dashboard_shows(table, ash, game):
    tam = table.npc("Tam", {"own.breath.maximum": 10})
    table.play(Adjust(document=tam.id, path="own.breath.current", amount=-5))
    table.edit(ash, "own.owes.ticked", True)
    table.edit(ash, "own.promise.text", "The light")
    row = table.game.row(table.view(), table[ash])
    assert (row.counters, row.note, row.tags) == (("own.breath", "own.oil"), "The light · Guard 3", ("Owes",))
    seen = table.view(ANA).state.documents[tam.id]
    assert (seen.bar, seen.own, table.game.row(table.view(ANA), seen).counters) == (5, (), ())
    assert "own" not in fields_of(table.view(ANA), seen).by_name
    table.edit(OWN_GAME, "npc_health", "")
    assert table.view(ANA).state.documents[tam.id].bar is None
    asked = form_for(table.view(), Order(move=CreateNpc.slug))
    assert [field.label for into, field in asked.fields if into] == ["Grit", "Enemy"]


def test_an_npc_in_the_library_catches_up_when_it_is_next_touched(table):
    tam = table[table.play(CreateNpc(name="Tam", enter=False)).document]
    define(table)
    assert (table[tam].own, shown(table, tam)["Grit"]) == ((), 1)
    before = table.state
    edit = table.play(
        AddItem(document=tam.id, path="own.gear.things", values={"name": "Key", "description": "a %% b %%"})
    )
    assert shown(table, tam)["Gear"] == ["Key"]
    assert table[tam].veiled(()).carried()["own.gear.things"][0].description == "a"
    table.undo(edit)
    assert table.state == before


def test_an_existing_sheet_becomes_the_campaigns_and_the_others_keep_their_values():
    table = MemoryTable(GAMES["freeform"], sample=True)
    first, second, *_ = table.state.all(table.game.pc)
    table.send(
        "add_item", {"document": second.id, "path": "numbers", "values": {"name": "Debt", "value": 40}}
    )
    before = table.state
    adopted = table.play(AdoptSheet(), character=first)
    for old in before.all(table.game.pc):
        assert table[old].variables_in(table.state).items() >= old.variables().items()
        assert table[old].health == old.health
    assert (table[first].numbers, table[second].numbers[-1].name) == ((), "Debt")
    with table.refusing("settled"):
        table.play(AdoptSheet(), character=first)
    table.undo(adopted)
    assert table.state == before


def test_going_back_to_freeform_brings_health_back(table, ash, game):
    table.play(DropGame(), overrule=["removes_fields"])
    assert table[ash].health == table[ash].hit_points
    with table.refusing("not_found"):
        table.play(DropGame())


def test_a_character_file_carries_the_campaigns_fields_to_the_same_game_only(table, ash, game):
    table.edit(ash, "own.grit.value", 3)
    table.play(AddItem(document=ash.id, path="own.gear.things", values={"name": "Lamp"}))
    file, away = exported(table, table[ash], ANA), MemoryTable(GAMES["freeform"])
    for _ in range(2):
        with away.refusing("invalid", "Import the game"):
            load(away, file)
        away.play(UseStarter(starter="d20"))
    define(away)
    assert shown(away, away[load(away, file).document]) == shown(table, ash)


def test_values_of_removed_fields_give_way_when_there_is_no_room(table, ash, game, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ANSWERS", 3)
    define(table, [{"name": "Luck"}], health=None)
    assert [answer.id for answer in table[ash].own] == ["gear", "guard", "luck"]


def test_a_game_is_built_up_from_nothing(table, ash):
    table.play(UseStarter(starter="blank"))
    wits, again = (table.play(AddToGame(path="pc.section-1.fields")).document for _ in range(2))
    table.play(AddToGame(path="pc.section-1.fields", kind="track"))
    roll = table.play(AddToGame(path="rolls")).document
    section = table.play(AddToGame(path="pc")).document
    table.play(AddToGame(path="rolls"))
    table.play(AddToGame(path=f"rolls.{roll}.outcomes"))
    assert list(shown(table, ash)) == ["Number", "Number 2", "Track"]
    assert (
        table.card(table.send("own_roll", {"using": wits}, character=ash)).working[-1].text
        == "Anything is Outcome"
    )
    for _ in range(2):
        table.play(MoveInGame(path=at(again), direction="down"))
    assert [[field.name for field in one.fields] for one in OwnGame.of(table.state).pc] == [
        ["Number", "Track"],
        ["Number 2"],
    ]
    for code, move in (
        ("no_room", MoveInGame(path=f"pc.{section}", direction="down")),
        ("invalid", MoveInGame(path="name", direction="up")),
        ("invalid", AddToGame(path="name")),
    ):
        with table.refusing(code):
            table.play(move)
    with table.refusing("forbidden"):
        table.edit(OWN_GAME, "name", "Mine", by=ANA)


def test_the_editor_shows_the_game_and_tries_a_roll(table, ash):
    assert table.panel("your_game", ANA) is table.panel("rulebook") is None
    table.send("add_item", {"document": ash.id, "path": "numbers", "values": {"name": "Luck"}})
    assert [one.label for one in table.panel("your_game").start.sheets] == ["Ash"]
    define(table, rolls=[ROLL, {"name": "Luck", "dice": "d6"}])
    editor = table.panel("your_game", open="breath", at=1, **{"try": "grit 1"}).editor
    (breath,) = (row for row in editor.sections[0].rows if row.is_open)
    assert [setting.label for setting in breath.settings] == ["Maximum", "Starts full", "On the dashboard"]
    assert [(bar.label, bar.tone) for bar in editor.roll.bars[3:5]] == [("6", "bad"), ("7", "mixed")]
    assert (editor.preview.card.title, editor.preview.by_key["grit"].score) == ("Grit", "3")
    assert table.panel("your_game", roll="roll-2").editor.roll.values == ()
    assert table.panel("rulebook").rolls[0].rows[1] == ("Mixed", "7 to 9", "")
    assert [series.name for series in table.game.chart(table.state).series] == ["Miss", "Mixed", "Hit"]
    table.play(UseStarter(starter="blank"), overrule=["removes_fields"])
    assert table.panel("your_game").editor.roll is None
