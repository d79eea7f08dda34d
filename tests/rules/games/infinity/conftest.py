import pytest

from tests.rules.games.infinity.squad import Squad


@pytest.fixture
def table():
    return Squad()


@pytest.fixture
def fight(table):
    """The first Turn of a conflict, with the crew to act and two Actions in each pool."""
    table.initiative(9, 1, 5, 1)
    return table
