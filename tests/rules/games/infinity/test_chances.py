"""Displayed chances, against every way that the dice can fall."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.games.infinity import reading
from rules.games.infinity.reading import Throw
from rules.games.infinity.rolls import FaceToFace, NormalRoll, face_off
from rules.games.infinity.wounds import ArmorRoll
from rules.ui.cards import Who
from rules.ui.controls import percent
from tests.rules.table import ANA, GM

D20 = range(1, 21)


def strength(die, target, criticals):
    """The rule, worked out apart from the product: 0 for a miss, and 99 for a critical."""
    if criticals and target > 20:
        return 99 if die + target - 20 >= 20 else die + target - 20
    if criticals and die == target:
        return 99
    return die if die <= target else 0


def counted(target, opposing, dice=1, criticals=False):
    mine = Counter(map(max, product([strength(die, target, criticals) for die in D20], repeat=dice)))
    ways = Counter()
    for (best, times), die in product(mine.items(), D20):
        theirs = strength(die, opposing, criticals)
        ways["win" if best > theirs else "lose" if best < theirs else "neither"] += times
    return tuple(Fraction(ways[end], ways.total()) for end in ("win", "lose", "neither"))


@pytest.mark.parametrize("criticals", [False, True])
@pytest.mark.parametrize("dice", [1, 2, 3])
def test_face_to_face_chances(criticals, dice):
    for targets in product((0, 1, 7, 13, 20, 23, 40), repeat=2):
        assert reading.odds(*targets, dice=dice, criticals=criticals) == counted(*targets, dice, criticals)


def test_the_form_shows_the_chances_of_the_rolls_that_are_made(table):
    table.set("options", "criticals", True)
    roll = FaceToFace(target=22, opposing_target=9)
    ends = Counter(
        face_off(
            Who(name="Kit"), "", [("A", [Throw(a, 22, True)], ""), ("B", [Throw(b, 9, True)], "")]
        ).winner
        for a, b in product(D20, D20)
    )
    chances = reading.odds_in_words(*(Fraction(ends[winner], 400) for winner in (0, 1, None)))
    assert table.view().preview(roll.order()).working[-1].text == chances


@pytest.mark.parametrize("target", [-2, 13, 24])
def test_normal_and_armor_chances(table, target):
    normal, armor = NormalRoll(target=target), ArmorRoll(dam=target, effect=2, arm=3)
    successes = sum(table.play(normal, dice=[die]).outcome == "success" for die in D20)
    unharmed = sum(not table.play(armor, dice=[die]).wounds for die in D20)
    assert table.view().preview(normal.order()).hint == f"{5 * successes}%"
    assert table.view().preview(armor.order()).hint == f"{5 * unharmed}% unharmed"


def test_each_side_sees_its_own_chances_before_it_rolls(fight):
    fight.set("options", "burst", True)
    fight.act("Kit", "ranged_combat", at="Guard", seen_by=[fight.ids["Guard"]], by=GM)
    win, lose, neither = (percent(chance) for chance in counted(13, 12, dice=3))
    assert fight.buttons(GM)["Guard: Dodge"].hint == f"win {lose}% · lose {win}% · neither {neither}%"
    fight.roll(20, 20, 20)
    fight.act("Oro", "ranged_combat", at="Guard")
    fight.react("Guard", "dodge", 1)
    fight.tap(fight.buttons(GM)["No more Reactions"], dice=[])
    assert fight.offers(GM)[0].note == f"Against Guard: {reading.odds_in_words(*counted(13, 12))}."
    assert fight.offers(ANA) == []


@pytest.mark.parametrize("dice", [1, 3])
def test_the_three_chances_of_a_face_to_face_add_up_to_a_hundred(dice):
    for target, opposing in product(range(22), repeat=2):
        odds = reading.odds(target, opposing, dice=dice)
        shown = [int(share) for share in re.findall(r"\d+", reading.odds_in_words(*odds))]
        assert sum(shown) == 100
        assert [share == 0 for share in shown] == [chance == 0 for chance in odds]
        assert all(abs(share - 100 * chance) < 2 for share, chance in zip(shown, odds, strict=True))
