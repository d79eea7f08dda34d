import pytest

from tests.rules.games.astro_inferno.party import Party


@pytest.fixture
def table():
    return Party()
