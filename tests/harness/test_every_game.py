"""HARNESS_EVENINGS=100 plays that many evenings of each kind, for a longer search."""

import os
from collections import Counter
from random import Random

import pytest

from rules.registry import GAMES
from tests.harness import checks, fair_play, own_games, players
from tests.harness.evening import ANA, GM, Evening, Step
from tests.harness.players import seat_a_party

EVENINGS = int(os.environ.get("HARNESS_EVENINGS", "2"))
# Each check, with the steps that it plays.
IN_ANY_GAME = [
    (checks.live_equals_reload, 35),
    (checks.nothing_leaks, 60),
    (checks.nothing_crashes, 100),
    (checks.undo_restores, 60),
    (fair_play.buttons_are_accepted, 40),
    (fair_play.your_turn_is_true, 80),
]


@pytest.mark.parametrize(
    ("check", "steps"),
    [*IN_ANY_GAME, (fair_play.ways_of_rolling_agree, 40)],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_whatever_is_played(game, check, steps):
    # A failure tells its seed and its last steps.
    random = Random(f"{game.slug} {check.__name__}")
    for _ in range(EVENINGS):
        evening = check(game, random.getrandbits(32), steps)
        assert evening.played.total() > steps / 5, "Nearly everything was refused, so little was checked"


@pytest.mark.parametrize(
    ("check", "steps"),
    IN_ANY_GAME,
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_whatever_is_played_in_a_generated_game(check, steps, monkeypatch):
    seat_a_party = players.seat_a_party

    def with_a_game(evening):
        party = seat_a_party(evening)
        own_games.define_a_game(evening)
        return party

    for module in (players, checks):
        monkeypatch.setattr(module, "seat_a_party", with_a_game)
    random, played = Random(check.__name__), Counter()
    for _ in range(EVENINGS + 1):
        played += check(GAMES["freeform"], random.getrandbits(32), steps).played
    assert played["own_roll"], played


def test_whatever_is_done_with_cards():
    random, played = Random("cards"), Counter()
    for _ in range(EVENINGS):
        played += own_games.cards_keep_their_places(
            random.choice([*GAMES.values()]), random.getrandbits(32), 80
        ).played
    assert all(played[move] for move in ("draw_cards", "pass_card", "play_card", "discard_card", "undo")), (
        played
    )


@pytest.mark.parametrize("slug", ["flare-fall", "infinity"])
@pytest.mark.parametrize(
    "check",
    [checks.nothing_leaks_through_walls, checks.undo_restores_a_map, checks.a_live_map_equals_a_reload],
)
def test_whatever_is_played_among_walls(slug, check):
    random, played = Random(f"{slug} {check.__name__}"), Counter()
    for _ in range(EVENINGS):
        played += check(GAMES[slug], random.getrandbits(32), 60).played
    assert all(played[move] for move in ("add_wall", "move_token", "place_template")), played


@pytest.mark.parametrize("slug", [slug for slug, game in GAMES.items() if "reorder" in game.moves])
def test_however_an_order_is_edited(slug):
    random = Random(slug)
    for _ in range(EVENINGS):
        assert fair_play.everyone_acts_once(GAMES[slug], random.getrandbits(32), 120) > 0, "No round ended"


@pytest.mark.parametrize("status", ["down", "fled", "dead"])
def test_a_character_who_is_out_is_offered_nothing_that_would_be_refused(game, status):
    evening = Evening(game, seed=1)
    ash, *_ = seat_a_party(evening)
    assert not evening.send(Step(GM, "set_status", {"status": status}, ash)).refusal
    assert fair_play.refused_buttons(evening, ANA, ash) == []
