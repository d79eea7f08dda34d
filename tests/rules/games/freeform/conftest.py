import pytest

from rules.games.freeform.game import GAME
from tests.rules.table import MemoryTable


@pytest.fixture
def table():
    return MemoryTable(GAME)
