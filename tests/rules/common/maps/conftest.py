import pytest

from tests.rules.maps import divide, lay_out


@pytest.fixture
def wolf(table):
    return table.npc("Wolf")


@pytest.fixture
def mapped(table, ash, birch, wolf):
    lay_out(table, "A.B.......W", A=ash, B=birch, W=wolf)
    return table


@pytest.fixture
def door(table, ash, birch, wolf):
    """Ash stands at a shut door, and the wolf is behind it. The party's sight is on."""
    lay_out(table, "B....... ....A..W", A=ash, B=birch, W=wolf)
    door = divide(table)
    table.send("set_sight", {"automatic": True})
    return door
