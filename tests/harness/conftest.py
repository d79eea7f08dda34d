from datetime import UTC, datetime

import pytest

from rules.registry import GAMES

pytest.register_assert_rewrite(
    "tests.harness.checks", "tests.harness.evening", "tests.harness.fair_play", "tests.harness.tabs"
)


@pytest.fixture(params=GAMES)
def game(request):
    """Every registered game joins every harness."""
    return GAMES[request.param]


@pytest.fixture(autouse=True)
def _real_commits_and_a_stopped_clock(transactional_db, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2030, 1, 1, tzinfo=UTC))
