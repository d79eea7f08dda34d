import pytest

from tests.rules.afterhack.camp import Camp


@pytest.fixture
def table():
    return Camp()
