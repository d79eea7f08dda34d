"""Displayed chances, against a count of every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod
from random import Random
from typing import get_args

import pytest

from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.faces import Pool, Reading, Symbol
from rules.games.anesidora.options import AnesidoraOptions
from tests.rules.table import ANA

FATE_SYMBOLS = ("lightning", "valknut", "wadjet", "biohazard")


def succeeds(symbols):
    """The rules once more, sharing no code with the game. A Sacrifice has a price, so it is not counted."""
    count = symbols.count
    commonest = max(FATE_SYMBOLS, key=count)
    if count(commonest) >= 4 and commonest in ("lightning", "valknut"):
        return commonest == "lightning"
    return 2 * count("infinity") + count("circle") + count("half") // 2 >= 4


def handfuls(die, dice):
    for symbols in combinations_with_replacement(sorted(set(die)), dice):
        counts = Counter(symbols)
        orders = factorial(dice) // prod(map(factorial, counts.values()))
        yield symbols, orders * prod(die.count(symbol) for symbol in symbols)


def enumerated(options, pool):
    rolls = list(product(handfuls(options.fate_die, pool.fate), handfuls(options.rune_die, pool.runes)))
    wins = sum(ways * rune_ways for (fate, ways), (runes, rune_ways) in rolls if succeeds(fate + runes))
    return Fraction(wins, len(options.fate_die) ** pool.fate * len(options.rune_die) ** pool.runes)


def shown(table, skill, **dials):
    return table.panel("actions", ANA, **dials).by_key[skill].chance


@pytest.mark.parametrize(("total", "chance"), list(enumerate([27, 38, 49, 55, 63, 71])))
def test_the_chance_beside_a_skill_at_difficulty_two(table, hero, total, chance):
    table.edit(hero, "skills.craft.rank", total)
    move = FateRoll(skill="craft", difficulty=2)
    assert shown(table, "craft") == chance
    assert table.view(ANA).preview(move.order(character=hero.id)).hint == f"{chance}%"


@pytest.mark.parametrize("net", range(-8, 7))
def test_chances_equal_enumeration(net):
    options = AnesidoraOptions()
    assert options.chance(Pool.of(net)) == enumerated(options, Pool.of(net))


@pytest.mark.parametrize("seed", range(30))
def test_chances_equal_enumeration_with_edited_dice(seed):
    random = Random(seed)
    fate, rune = (tuple(random.choices(get_args(Symbol), k=random.randint(1, 6))) for _ in range(2))
    options, pool = AnesidoraOptions(fate_die=fate, rune_die=rune), Pool.of(random.randint(-3, 3))
    assert options.chance(pool) == enumerated(options, pool)


def test_the_chance_is_the_share_of_all_rolls_that_the_game_calls_a_success():
    options = AnesidoraOptions()
    outcomes = Counter(Reading(fate=fate).outcome for fate in product(options.fate_die, repeat=5))
    assert options.chance(Pool.of(-2)) == Fraction(outcomes["success"], 6**5)


def test_chances_follow_the_difficulty_and_the_modifier(table, hero):
    assert shown(table, "melee", difficulty=4) == 55
    assert shown(table, "melee", difficulty=4, modifier=-3) == 27
    assert shown(table, "melee", difficulty="abc", modifier="") == 71
    assert shown(table, "melee", modifier=-99) == 0


def test_chances_follow_edited_dice(table, hero):
    table.edit("options", "fate_die", ["circle", "blank"])
    assert shown(table, "melee", difficulty=5) == 50


def test_a_near_certainty_does_not_read_as_certain(table, hero):
    assert shown(table, "melee", modifier=60) < 100


def test_no_chance_is_shown_for_a_pool_too_large_to_roll_or_to_count(table, hero):
    assert shown(table, "melee", modifier=99) is None
    table.edit("options", "rune_die", list(get_args(Symbol)))
    assert shown(table, "melee", modifier=50) is None
