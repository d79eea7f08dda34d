import pytest

from rules.games.anesidora.game import GAME
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, MemoryTable


@pytest.fixture
def table():
    return MemoryTable(GAME)


@pytest.fixture
def hero(table):
    return table.pc("Kassandra", ANA, {"skills.melee.rank": 3, "skills.melee.tier": 2})


@pytest.fixture
def fight():
    return Fight()
