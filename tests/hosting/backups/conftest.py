import pytest

from tests.hosting.backups.folders import installation, with_data


@pytest.fixture
def home(tmp_path):
    """An installation with two campaigns and a picture."""
    return with_data(installation(tmp_path / "home"))


@pytest.fixture
def empty(tmp_path):
    return installation(tmp_path / "empty")
