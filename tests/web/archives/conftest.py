from unittest import mock

import pytest

from tabletop.archives import importing
from tests.web.archives.moving import signed_in
from tests.web.play.conftest import _real_commits, bram, gm, network  # noqa: F401


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture(autouse=True)
def _opened_before_the_last_piece_is_answered():
    with mock.patch.object(importing._background, "submit", lambda _, job: importing.carry_out(job)):
        yield


@pytest.fixture
def ida():
    """The browser of a GM who imports."""
    return signed_in("Ida")
