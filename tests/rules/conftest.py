import pytest

from rules.registry import GAMES
from tests.rules.fate import FAILS, fate_roll
from tests.rules.table import BEN, MemoryTable


@pytest.fixture
def table():
    return MemoryTable(GAMES["freeform"])


@pytest.fixture
def fated():
    """A game with open rolls, prices and deaths."""
    return MemoryTable(GAMES["anesidora"])


@pytest.fixture
def ash(table):
    return table.pc("Ash")


@pytest.fixture
def birch(table):
    return table.pc("Birch", BEN)


@pytest.fixture
def hero(fated):
    return fated.pc("Ione")


@pytest.fixture
def failure(fated, hero):
    """A failed roll of Ana's, with Hubris on offer."""
    return fate_roll(fated, hero, FAILS)
