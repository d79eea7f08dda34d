import pytest

from tests.rules.astro_inferno.party import Party


@pytest.fixture
def table():
    return Party()
