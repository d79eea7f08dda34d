import pytest

from rules.dice.sums import Sum, plain_sum


@pytest.mark.parametrize(
    ("text", "sides", "bonus"),
    [
        ("d6", (6,), 0),
        ("2D6 + 1", (6, 6), 1),
        ("2 d 6", (6, 6), 0),
        ("d10+d2", (10, 2), 0),
        ("d8−2", (8,), -2),
        ("-1+d4", (4,), -1),
        ("d%", (100,), 0),
    ],
)
def test_a_plain_sum_is_read_as_people_write_it(text, sides, bonus):
    assert plain_sum(text) == Sum(sides, bonus, explodes=False)


def test_an_exploding_die_is_marked():
    assert plain_sum("2d6!+1") == Sum((6, 6), 1, explodes=True)


@pytest.mark.parametrize("text", ["", "3", "1 2d6", "d6-d4", "2d6*2", "4d6kh3", "@vigor+d6", "dF", "101d6"])
def test_anything_more_is_not_a_plain_sum(text):
    assert plain_sum(text) is None
