import pytest

from tests.rules.games.afterhack.camp import Camp


@pytest.fixture
def table():
    return Camp()
