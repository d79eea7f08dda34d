from rules.games.freeform.game import GAME
from tests.rules.games.freeform.order import begin, enter
from tests.rules.games.freeform.own import ROLL, define
from tests.rules.table import ANA, BEN, GM, MemoryTable


def test_the_dock_names_the_outcomes_of_all_its_rolls(table, ash):
    def legends():
        return [(rolls, [one.name for one in named]) for rolls, named in table.panel("dock", ANA).legends]

    define(table)
    assert legends() == [("", ["Miss", "Mixed", "Hit"])]
    fear = {
        "name": "Fear",
        "dice": "d6",
        "outcomes": [{"name": "Run", "high": 2}, {"name": "Sit", "low": 3}],
    }
    define(table, rolls=[ROLL, fear, {"name": "Luck", "dice": "d6"}])
    assert legends() == [("", ["Miss", "Mixed", "Hit"]), ("Fear", ["Run", "Sit"])]


def test_the_dock_has_initiative_once_there_is_an_enemy_and_rolls_only_on_ones_turn():
    table = MemoryTable(GAME)
    ash = enter(table, "Ash", player=ANA)
    assert [control.label for control in table.panel("dock", ANA).others] == ["Roll dice", "Add a roll"]
    table.send(
        "add_item", {"document": ash.id, "path": "rolls", "values": {"name": "Axe", "expression": "d6"}}
    )
    table.edit(enter(table, "Wolf", 30), "enemy", True)
    dock = table.panel("dock", ANA)
    assert ([roll.name for roll in dock.rolls], dock.others[0].label) == (["Axe"], "Roll initiative")
    table.tap(dock.others[0], by=ANA, dice=[7])
    begin(table)
    assert [table.panel("dock", seat).who for seat in (ANA, BEN)] == [None, None]
    assert table.panel("dock", GM).who.name == "Wolf"
    assert table.menu(ash, BEN) == ()
