"""Each figure against a calculation that shares no code with it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.games.afterhack.checks import Check
from rules.games.afterhack.combat import Strike
from rules.games.afterhack.effect_dice import PlainDice, expected_periods
from rules.games.afterhack.reading import winning
from rules.ui.controls import percent
from tests.rules.table import ANA

D20 = range(1, 21)


def succeeds(chance, die):
    return die == 1 or (die != 20 and die <= chance)


def standing(chance, die):
    if die == 1:
        return 1000 + max(0, chance - 1)
    return -1000 + min(-1, chance - 20) if die == 20 else chance - die


def wins(chances, must_succeed=False):
    won = sum(
        standing(chances[0], dice[0]) > max(map(standing, chances[1:], dice[1:]))
        and (succeeds(chances[0], dice[0]) or not must_succeed)
        for dice in product(D20, repeat=len(chances))
    )
    return Fraction(won, 20 ** len(chances))


def periods_by_following_every_path(chance, sides, bonus, points, start):
    """The sum, over the periods, of the chance of still being at work."""
    rolls = [max(0, sum(faces) + bonus) for faces in product(*(range(1, n + 1) for n in sides))]
    changes = Counter(
        max(rolls) if die == 1 else -roll if die == 20 else roll if die <= chance else 0
        for die, roll in product(D20, rolls)
    )
    working, expected = {start: 1.0}, 0.0
    while (unfinished := sum(working.values())) > 1e-10:
        expected += unfinished
        before, working = working, Counter()
        for (progress, weight), (change, ways) in product(before.items(), changes.items()):
            if progress + change < points:
                working[max(0, progress + change)] += weight * ways / changes.total()
    return expected


def test_the_chance_of_a_check(table):
    view = table.view()
    for chance in range(-2, 24):
        shown = view.preview(Check(skills=(chance,)).order()).hint
        assert shown == f"{5 * sum(succeeds(chance, die) for die in D20)}%"


@pytest.mark.parametrize("chances", [(15, 10), (0, 0), (25, 22), (-3, 1), (12, 9, 21)])
def test_the_chance_of_a_contest(chances):
    assert winning(chances) == wins(chances)
    assert winning(chances, succeeding=True) == wins(chances, must_succeed=True)


def test_the_chance_of_a_blow_is_shown_only_to_those_who_know_the_defence(table):
    order = Strike(target=table.raider, weapon=table.knife).order(character=table.wren)
    assert table.view().preview(order).hint == f"{percent(wins((15, 10), must_succeed=True))}%"
    assert table.view(ANA).preview(order).hint == "75% if unopposed"


@pytest.mark.parametrize(
    ("chance", "sides", "bonus", "points"),
    [
        (12, (6,), 0, 10),
        (14, (10, 2), 0, 30),
        (25, (10,), 1, 30),
        (0, (4,), 0, 6),
        (1, (1,), 0, 3),
        (8, (4,), -2, 7),
        (10, (8,), 0, 1),
    ],
)
def test_the_expected_number_of_periods(chance, sides, bonus, points):
    periods = expected_periods(chance, PlainDice(sides, bonus), points)
    for start in (0, points // 2, points - 1):
        exact = periods_by_following_every_path(chance, sides, bonus, points, start)
        assert periods[start] == pytest.approx(exact, rel=1e-7)


def test_no_figure_is_given_for_a_die_that_adds_nothing_or_a_vast_task():
    assert expected_periods(10, PlainDice((2,), -2), 5) is None
    assert expected_periods(10, PlainDice((10,)), 99_999) is None
