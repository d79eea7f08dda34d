import pytest

from tests.rules.games.flare_fall.squad import Squad


@pytest.fixture(scope="session")
def squad():
    return Squad()


@pytest.fixture
def table(squad):
    """Before combat. A copy is much quicker than making the characters again."""
    return squad.twin()


@pytest.fixture
def fight(table):
    """Round 1, on Rook's turn."""
    table.send("begin_turns")
    return table


@pytest.fixture
def under_fire(table):
    """The robot's turn. Rook can Sidestep, Wren can Interpose, and neither has bonus AP."""
    table.edit("options", "bank_ap", False)
    table.set("rook", speed=5)
    table.set("wren", vigor=4)
    table.send("begin_turns")
    table.turn_of("robot")
    return table
