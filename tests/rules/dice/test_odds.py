from collections import Counter
from fractions import Fraction

import pytest

from rules.dice import roll
from rules.dice.odds import Bar, histogram, odds, percent
from rules.dice.source import TypedDice
from rules.values.refusal import Refusal


def every_throw(text, most_dice=99):
    """The chance of each total by rolling every throw, and the chance of needing more dice than that."""
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[float(roll(text, TypedDice(faces), {"n": 2}).total)] += chance
        except Refusal as refusal:
            die = refusal.detail["die"]
            shown = range(die["low"], die["high"] + 1)
            if len(faces) < most_dice:
                waiting += [((*faces, face), chance / len(shown)) for face in shown]
    return chances, 1 - chances.total()


def worked_out(text):
    return Counter({float(total): chance for total, chance in odds(text, {"n": 2}).outcomes})


@pytest.mark.parametrize(
    "text",
    [
        *["7", "0d6", "3d4+@n", "3dF", "-1d4*1d3", "1d6/1d3", "round((1d6-4)/2)", "abs(2dF)+ceil(d4*0.3)"],
        *["max(1d4,1d6,2)-min(d3,d3)", "4d4kh3", "3d4kl2", "4d3dl1dh1", "2d4kh5", "(@n)d4dl3", "3dFdh1"],
        *["2d4ro1", "2d4min2ro2", "2d4ro<=2max3", "3d4khmin3", "2d3ro1kl1", "3d4>=3f1", "3d4kh2<=2"],
        *["(1d3)d(1d3)", "(1d3-1)d4kh1", "(1d3)d3dl1dh1", "{1d4,1d6,3}kh2", "{d4,d3,d2}dl1dh1"],
        *["{2d3,d4/2}kl1", "{d4,d6,d3}dl1>=3f1", "{d4,d6}", "{d4,2d3}=4", "(2d4=4)[x]*3"],
    ],
)
def test_odds_equal_a_count_of_every_throw(text):
    assert every_throw(text) == (worked_out(text), 0)


@pytest.mark.parametrize(
    "text",
    [
        *["1d4!", "2d4!!", "1d4!p", "1dF!", "1d4!1", "1d4rr1", "2d4rr1kh1", "1d4ro1!", "1d4!ro1", "1d4!!ro1"],
        *["1d4!pmin2", "1d4min4!", "2d4!kh2", "2d4!dl1", "(1)d4!dl1dh1", "2d4!pkl1", "2d4!!kh1", "2d4>=3!f1"],
        *["2d4>=5!!", "2d4!kh2>=3", "{1d4!,1d3}kh1"],
    ],
)
def test_endless_dice_have_the_odds_of_their_short_throws_and_no_more_than_the_rest_adds(text):
    counted, unfinished = every_throw(text, most_dice=8)
    found = worked_out(text)
    assert unfinished < Fraction(1, 500)
    assert found.total() == 1
    assert all(counted[total] <= found[total] <= counted[total] + unfinished for total in counted | found)


def test_an_exploding_die_has_exact_odds_up_to_a_cut_off_that_is_stated():
    found = odds("1d2!")
    assert dict(found.outcomes)[25] == Fraction(1, 2**13)
    assert found.outcomes[-1] == (42, Fraction(1, 2**21))
    assert "after 20 extra dice" in found.cut_off


def test_the_mean_is_exact_and_plain_dice_have_no_cut_off():
    found = odds("4d6kh3")
    assert (found.mean, found.cut_off) == (Fraction(15869, 1296), "")


@pytest.mark.parametrize(
    "text",
    [
        *["100d100", "50d100kh25", "1d1000000", "2d1000kh1", "1d100!>=2", "d999*d999*d999", "(1d1000)d1000"],
        *["1d(1d1000000)", "100d20!kh50", "600d2rr1", "10/(1d4-1)", "1d(1d4)!", "(1d4/2)d6"],
    ],
)
def test_odds_that_are_ruinous_or_undefined_are_declined(text):
    with pytest.raises(Refusal) as refused:
        odds(text)
    assert refused.value.code == "odds_declined"


@pytest.mark.parametrize(
    "text", ["20d6+10d8", "15d10>=8!f1", "6d10!!kh3", "8d4!kh4", "2d100kl1", "{d12!,d6!}kh1"]
)
def test_rolls_that_games_really_use_are_within_the_budget(text):
    assert sum(chance for _, chance in odds(text).outcomes) == 1


def test_a_mistake_is_refused_as_it_would_be_when_rolled():
    with pytest.raises(Refusal) as refused:
        odds("4d6r1")
    assert refused.value.detail == {"offers": ["4d6ro1", "4d6rr1"]}


def test_few_totals_get_a_bar_each():
    assert histogram(odds("2d2")) == (
        Bar("2", "25%", 50, "100%"),
        Bar("3", "50%", 100, "75%"),
        Bar("4", "25%", 50, "25%"),
    )


def test_many_totals_share_bars():
    assert [bar.label for bar in histogram(odds("d1000"), bars=2)] == ["1 to 500", "501 to 1000"]


def test_a_long_thin_tail_is_folded_into_the_last_bar():
    bars = histogram(odds("1d6!"))
    assert (bars[0].label, bars[-1].label, bars[-1].at_least) == ("1", "23 or more", "0.2%")


def test_a_percentage_never_rounds_to_impossible_or_certain():
    chances = [0, Fraction(1, 10**6), 1 - Fraction(1, 10**6), 1]
    assert [percent(Fraction(chance)) for chance in chances] == ["0%", "<0.1%", ">99.9%", "100%"]


def test_too_many_totals_are_declined():
    with pytest.raises(Refusal, match="too many totals"):
        odds("1d200*1d200")
