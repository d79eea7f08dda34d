"""HARNESS_EVENINGS=100 plays that many evenings of each kind, for a longer search."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.harness import checks

EVENINGS = int(os.environ.get("HARNESS_EVENINGS", "2"))


@pytest.mark.parametrize(
    ("check", "steps"),
    [
        (checks.live_equals_reload, 35),
        (checks.nothing_leaks, 60),
        (checks.nothing_crashes, 100),
        (checks.undo_restores, 60),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_whatever_is_played(game, check, steps):
    # A failure tells its last steps. Shrinking a seed would find nothing simpler.
    @seed(f"{game.slug} {check.__name__}")
    @settings(
        max_examples=EVENINGS,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def play(random):
        evening = check(game, random.getrandbits(32), steps)
        assert evening.played.total() > steps / 5, "Nearly everything was refused, so little was checked"

    play()
