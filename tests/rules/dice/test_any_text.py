"""Whatever is typed gives a result or a refusal."""

import json
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Rolled, check, roll
from rules.dice.checks import prepare
from rules.dice.odds import histogram, odds
from rules.dice.source import RandomDice
from rules.dice.spans import Spans
from rules.values.refusal import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

VARIABLES = {"n": 2, "Max HP": -3, "huge": 10**15}
PIECES = [
    *"0126dfkhlrxe!<>=+-*/%.,(){}[]@# ²½−≥Ｄ火İ\\",
    *["1d6", "4d6", "d20", "dF", "kh", "ro", "rr", "min", "max(", "floor(", ">=", "cs", " adv", " fire"],
    *["999999999", "1000", "@n", "@huge", "@{max hp}", "[x]"],
]
near_misses = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def spelled(template, *parts):
    return st.builds(template.format, *(st.sampled_from(p) if isinstance(p, list) else p for p in parts))


terms = spelled(
    "{}d{}{}{}{}",
    ["", "0", "2", "3", "(@n)", "(1d2)"],
    ["2", "3", "6", "F", "(1d2+1)"],
    ["", "", "!", "!!", "!p", "ro", "rr1", "min2", "max2!", "!ro1", "rr1!!", "!!1max4"],
    ["", "", "kh1", "kl2", "dl1", "dl1dh1"],
    ["", "", ">=2", ">=2f1", "<=1"],
)
expressions = st.recursive(
    terms | st.sampled_from(["0", "2", "0.3", "999999999", "@huge", "@max_hp"]),
    lambda inner: (
        spelled("({}){}({})", inner, list("+-*/"), inner)
        | spelled("{}({})", ["floor", "ceil", "round", "abs", "-"], inner)
        | spelled("{}({},{})", ["min", "max"], inner, inner)
        | spelled("{{{},{}}}{}", inner, inner, ["", "kh1", "dh1", ">=2"])
    ),
    max_leaves=4,
)
damaged = st.builds(
    lambda text, at, piece: text[:at] + piece + text[at:],
    expressions,
    st.integers(0, 20),
    st.sampled_from(PIECES),
)


@settings(seeded, max_examples=500)
@given(st.text() | near_misses | expressions | damaged, st.integers(0, 99))
def test_any_text_is_rolled_or_refused_with_valid_offers(text, seed):
    dice = RandomDice(Random(seed))
    try:
        rolled = roll(text, dice, VARIABLES)
    except Refusal as refusal:
        code, offers = refusal.code, refusal.detail.get("offers", [])
    else:
        assert abs(rolled.total) < 2**53
        assert Rolled.model_validate(json.loads(rolled.model_dump_json())) == rolled
        assert [face.value for term in rolled.terms for face in term.faces] == dice.faces
        check(text)
        return
    assert code in ("bad_expression", "limit")
    for offer in offers:
        check(offer, VARIABLES)


@settings(seeded, max_examples=60)
@given(expressions, st.integers(0, 99))
def test_the_odds_and_the_span_both_allow_for_whatever_is_rolled(text, seed):
    with suppress(Refusal):
        total = roll(text, RandomDice(Random(seed)), VARIABLES).total
        expression = prepare(text, VARIABLES)
        span = Spans(expression.values).of(expression.tree)
        assert float(span.low) <= total <= float(span.high)
        found = odds(text, VARIABLES)
        assert total in {float(value) for value, _ in found.outcomes}
        assert span.low <= found.outcomes[0][0] <= found.outcomes[-1][0] <= span.high
        assert 0 < len(histogram(found)) <= 24


def test_the_longest_and_deepest_expressions_are_rolled():
    for text in [
        "-" * 498 + "d1",
        "d1" + "*1" * 249,
        "1d(" * 20 + "1" + ")" * 20,
        "{0," * 20 + "1" + "}k" * 20,
    ]:
        assert roll(text, RandomDice(Random(0))).total == 1
        assert odds(text).mean == 1
