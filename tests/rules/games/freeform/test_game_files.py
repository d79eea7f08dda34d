"""A game as a file."""

import json
from pathlib import Path

import pytest

from rules.common.cards.records import every_card
from rules.games.freeform.definition import OWN_GAME, OwnGame
from rules.games.freeform.editing import STARTERS, ImportGame, UseStarter
from rules.games.freeform.game_file import written
from rules.registry import GAMES
from tests.rules.games.freeform.own import ROLL, at, define, game_file
from tests.rules.table import MemoryTable

SEA = [{"name": "Sea"}, {"name": "Sea Legs"}]
CARDS = {
    "deck": "own",
    "hand_size": 2,
    "own": [{"name": "Storm", "text": "Lose a sail.", "copies": 3}, {"name": "Calm"}],
}


@pytest.mark.parametrize("name", [*STARTERS, "with cards"])
def test_a_game_is_the_same_in_another_campaign(table, name):
    assert written(table.view()) is None
    table.play(UseStarter(starter=name) if name in STARTERS else ImportGame(file=game_file(cards=CARDS)))
    file, away = json.loads(json.dumps(written(table.view()))), MemoryTable(GAMES["freeform"])
    away.play(ImportGame(file=file))
    assert written(away.view()) == file
    assert len(every_card(away.state)) == (0 if name in STARTERS else 4)


def test_the_example_in_the_manual_opens(table):
    manual = (Path(__file__).parents[4] / "docs/gms/game-files.md").read_text(encoding="utf-8")
    table.play(ImportGame(file=json.loads(manual.split("```json")[1].split("```")[0])))
    assert written(table.view())["name"] == "Salt & Lantern"


def test_a_field_of_the_same_name_keeps_its_values_under_a_new_game(table, ash):
    define(table)
    table.edit(ash, "own.grit.value", 3)
    define(table, [{"name": "GRIT", "id": "other"}], health=None)
    assert table[ash].variables_in(table.state) == {"GRIT": 3}


def test_a_file_opens_whatever_was_left_in_the_game_that_it_was_saved_from(table):
    fields = [
        {"name": "Mind"},
        {"name": "Guard", "kind": "formula", "formula": "10 - @Mind"},
        {"name": "Oil", "kind": "track", "low": 0},
    ]
    define(table, fields, [ROLL | {"dice": "2d6 + @value to hit"}], None)
    table.send("remove_item", {"document": OWN_GAME, "path": at("mind")}, overrule=["removes_fields"])
    table.edit(OWN_GAME, at("oil", "high"), -2)
    away = MemoryTable(GAMES["freeform"])
    away.play(ImportGame(file=written(table.view())))
    assert [field.formula for field in OwnGame.of(away.state).fields("pc")] == ["10 - 0", ""]


def test_a_file_with_fewer_rolls_asks_first(table):
    define(table, rolls=[ROLL, {"name": "Damage", "dice": "d6"}])
    with table.refusing("removes_fields", "The game loses 1 roll: “Damage”. Undo brings it back."):
        table.play(ImportGame(file=game_file()))


def _formulas(count, formula=lambda number: "1"):
    return [{"name": f"F{n}", "kind": "formula", "formula": formula(n)} for n in range(count)]


@pytest.mark.parametrize(
    ("file", "code", "saying"),
    [
        (game_file() | {"format": "tabletop-character"}, "not_a_game", "“format”"),
        (game_file() | {"version": 2}, "newer_version", "version 1 only"),
        (game_file() | {"version": True}, "invalid", "“version” must be 1"),
        (game_file() | {"script": "x"}, "invalid", "“script” is not something"),
        (game_file(turns="random"), "invalid", "Turns must be"),
        (game_file(health="Grit"), "invalid", "“health” of “characters” is “Grit”, and there is no track"),
        (game_file([{"name": "Wits", "kind": "dial"}]), "invalid", "Field “Wits”: Kind must be"),
        (game_file([{"name": "Wits", "low": "few"}]), "invalid", "Field “Wits”: From must be a whole number"),
        (game_file([{"name": "Wits", "formula": "1"}]), "invalid", "“formula” needs “kind” to be “formula”."),
        (game_file([{"name": "Hat", "choices": ["Fez"]}]), "invalid", "Field “Hat”: “choices” needs “kind”"),
        (game_file([{"name": "Oil", "kind": "track", "start": 2}]), "invalid", "“start” needs “kind”"),
        (game_file([{"name": "Oil", "kind": "track", "high": -2}]), "invalid", "maximum cannot be below 0"),
        (game_file(rolls=[ROLL | {"outcomes": [{"name": "Crit", "face": 1}]}]), "invalid", "“face” needs"),
        (game_file(cards=CARDS | {"deck": "52"}), "invalid", "need “deck” to be “own”"),
        (game_file(_formulas(1, lambda n: "@Sea Legs + 1")), "invalid", "in braces: @{Sea Legs}."),
        (game_file(_formulas(1, lambda n: "@Grit x 2")), "invalid", "To multiply, write *."),
        (game_file([*SEA, *_formulas(1, lambda n: "1 + @sea legs")], health=None), "invalid", "@{Sea Legs}"),
        (
            game_file(_formulas(1, lambda n: "6 squared"), health=None),
            "invalid",
            "“squared” cannot be worked out",
        ),
        (game_file(SEA, [ROLL | {"dice": "d6 + @Sea Legs"}], None), "invalid", "in braces: @{Sea Legs}."),
        (game_file(SEA, health=None, initiative="d6 + @Sea Legs"), "invalid", "in braces: @{Sea Legs}."),
        (game_file(rolls=[ROLL | {"dice": "@value d6"}]), "invalid", "write (@value)d6."),
        (
            game_file(rolls=[ROLL | {"outcomes": [{"name": "Mixed", "low": "7-9"}]}]),
            "invalid",
            "a range",
        ),
        (game_file(rolls=[ROLL | {"outcomes": [{"name": "Hit", "low": "10+"}]}]), "invalid", "open end"),
        (game_file([{"kind": "text"}]), "invalid", "Field “1”: Name is needed"),
        (
            game_file([{"name": "A", "choices": ["a, b"]}]),
            "invalid",
            "Field “A”: a choice cannot have a comma",
        ),
        (game_file("Wits"), "invalid", "“fields” of “All” must be a list of objects"),
        (
            game_file(_formulas(1, lambda n: "__import__('os')"), health=None),
            "invalid",
            "Field “F0”: “__import__",
        ),
        (
            game_file(_formulas(1, lambda n: "@Luck"), health=None),
            "invalid",
            "F0: there is no number called @luck",
        ),
        (
            game_file(_formulas(2, lambda n: f"@F{1 - n}"), health=None),
            "invalid",
            "refers to itself, by way of F",
        ),
        (game_file(_formulas(51), health=None), "invalid", "limit of 50 numbers"),
        (game_file(_formulas(151)), "limit", "limit of 150 entries"),
        (
            game_file(
                characters={
                    "sections": [
                        {"name": n, "fields": [{"name": f"{n}{m}"} for m in range(76)]} for n in "AB"
                    ]
                }
            ),
            "invalid",
            "limit of 150 fields",
        ),
        (game_file(rolls=[ROLL | {"dice": "2d"}]), "invalid", "Roll “The roll”: “2d” cannot be rolled"),
        (game_file(rolls=[ROLL, ROLL]), "invalid", "Two rolls are called"),
        (
            game_file(rolls=[ROLL | {"outcomes": [{"name": "Hit", "tone": "red"}]}]),
            "invalid",
            "Outcome “Hit”: Colour",
        ),
        (game_file(cards=CARDS | {"own": [{"name": "A", "copies": 101}] * 2}), "limit", "200 cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_field_and_the_cause_and_nothing_changes(table, file, code, saying):
    with table.refusing(code, saying):
        table.play(ImportGame(file=file))
