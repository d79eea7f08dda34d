"""Random play seldom makes a table and then rolls on it, so these evenings do little else."""

import pytest

from rules.common.roll_tables.record import RollTable
from rules.registry import GAMES
from tests.harness import checks
from tests.harness.evening import ANA, GM, Step
from tests.harness.players import Players

TEXTS = ("1-3 Wolves\n4-6 [[2d6]] <b>bandits</b>", "Rope (weight 3)\nLamp\nGem")


class AtTheTables(Players):
    def next(self):
        choice, tables = self.random.choice, self.evening.snapshot().state.all(RollTable)
        written = {"name": "The road", "text": choice(TEXTS), "once_each": True}
        if not tables:
            return Step(GM, "add_roll_table", written)
        args = {"roll_table": choice(tables).id}
        roll = Step(choice((GM, ANA)), "roll_on_table", args, settings={"audience": choice(("all", "gm"))})
        keeping = [Step(GM, move, args) for move in ("share_roll_table", "put_back_entries")]
        return choice((roll, roll, *keeping, Step(GM, "edit_roll_table", args | written)))


@pytest.mark.parametrize("check", [checks.undo_restores, checks.live_equals_reload])
def test_an_evening_of_roll_tables(monkeypatch, check):
    monkeypatch.setattr(checks, "Players", AtTheTables)
    assert check(GAMES["freeform"], 1, 14).played["roll_on_table"]
