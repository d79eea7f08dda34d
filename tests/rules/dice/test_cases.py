"""Every example in cases.json. A refusal must give the right reason and the right corrections."""

import json
from pathlib import Path

import pytest

from rules.dice import check, roll
from rules.dice.source import TypedDice
from rules.values.refusal import Refusal

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
ROLLS = [case for case in CASES if "total" in case]
ERRORS = [case for case in CASES if "error" in case]

# Expression: words of the refusal, then every offer.
REFUSALS = {
    "1d6/0": ["divides by zero"],
    "0/0": ["divides by zero"],
    "10/(1d4-1)": ["divides by zero"],
    "1d8//2": ["use floor", "floor((1d8)/2)"],
    "1d20%3": ["remainders"],
    "1d6**2": ["no powers"],
    "1d6^2": ["no powers"],
    "floor(1d6,2)": ["floor takes one value"],
    "sqrt(1d100)": ["no function called sqrt"],
    "2(1d6)": ["operator is missing", "2*(1d6)"],
    "2d6dl5": ["drops every die"],
    "1d20d4": ["drops every die", "1d20+d4"],
    "4d6kh0": ["keeps nothing"],
    "3d6kh2dl1": ["stacked keeps and drops", "3d6kh2", "3d6dl1"],
    "4d6kh3kl1": ["stacked keeps and drops", "4d6kh3", "4d6kl1"],
    "2d20+5kh1": ["must follow its dice", "2d20kh1+5"],
    "4d6pl1": ["Avrae", "4d6dl1"],
    "4d6-L": ["another roller", "4d6dl1"],
    "d1!!": ["explodes, so it would never end"],
    "d1!p": ["explodes, so it would never end"],
    "1d6!>=1": ["explodes, so it would never end"],
    "1d1e1": ["Write ! to explode"],
    "3d6!>4": ["includes 4 in Roll20", "3d6!>=4", "3d6!>=5"],
    "8d4kh4!": ["keep or explode first", "8d4!kh4", "8d4!!kh4"],
    "1d6x10": ["explodes in Foundry", "1d6*10", "1d6!"],
    "1d6!!!": ["only one explode", "1d6!!", "1d6!"],
    "999d2!": ["limit of 1,000 dice"],
    "1d6r<=6": ["once in Foundry", "1d6ro<=6"],
    "1d6rr<=6": ["rerolled, so it would never end"],
    "1d2rr1rr2": ["only one reroll", "1d2rr1", "1d2rr2"],
    "1d1rr": ["rerolled, so it would never end"],
    "2d6ro<2": ["includes 2 in Roll20", "2d6ro<=2", "2d6ro<=1"],
    "4d6kh3rr1": ["keep or reroll first", "4d6rr1kh3"],
    "10d10>7": ["includes 7 in Roll20", "10d10>=7", "10d10>=8"],
    "4d6<3": ["includes 3 in Roll20", "4d6<=3", "4d6<=2"],
    "2d6>=7": ["no single die can reach 7"],
    "2d10 >= 10": ["count dice or test their sum", "2d10>=10"],
    "1d20+5>=15": ["Comparing a total"],
    "1d20+1d12>=10": ["put it in brackets", "1d20+(1d12>=10)"],
    "4d6>=5+1": ["put it in brackets", "(4d6>=5)+1"],
    "10d10cs>=8": ["cs counts in Foundry", "10d10>=8"],
    "1d20cf1": ["cf counts in Foundry", "1d20"],
    "5d10f1": ["need a success target"],
    "3d6>=2f<=3": ["both succeed and fail"],
    "{2d6}>=7": ["one member"],
    "{2d6+1d8}kh1": ["one member"],
    "{}": ["braces are empty"],
    "{1d6,1d8}!": ["A group can keep, drop or count"],
    "(1d6,1d8)kh1": ["written with braces", "{1d6,1d8}kh1"],
    "1d20+@vigour": ["no value called @vigour", "1d20+@vigor"],
    "(@vigor-5)d6": ["negative number of dice"],
    "(@vigor/2)d6": ["floor or ceil"],
    "1d(2-2)": ["at least one side"],
    "1d6²": ["superscripts"],
    "1d6+½": ["with a slash", "1d6+(1/2)"],
    "1d20+1 0": ["missing between two terms", "1d20+1 + 0"],
    "1d20+5 d6": ["operator is missing", "1d20+5 + d6", "1d20+5d6"],
    "2 d 6": ["no spaces inside", "2d6"],
    "4d6 kh3": ["no spaces inside", "4d6kh3"],
    "2d6 3d8": ["missing between two terms", "2d6 + 3d8"],
    "1d1,000": ["without commas", "1d1000"],
    "1d20 adv": ["looks like an instruction", "2d20kh1 # adv", "1d20 # adv"],
    "2d20 kh": ["looks like part of the roll", "2d20kh", "2d20 # kh"],
    "2d6 fire + 3": ["square brackets", "2d6[fire] + 3"],
    "1d20+5 vs AC 15": ["needs a #", "1d20+5 # vs AC 15"],
    "1d6[fire": ["closing ]", "1d6[fire]"],
    "1d6[fire]!": ["label goes after", "1d6![fire]"],
    "6#4d6d1": ["cannot repeat", "4d6d1"],
    "6x4d6kh3": ["cannot repeat", "4d6kh3"],
    "[[1d6]]": ["inside a chat message", "1d6"],
    "1d0": ["at least one side"],
    "d00": ["tens die", "d100"],
    "1001d6": ["limit of 1,000 dice"],
    "100000d6": ["limit of 1,000 dice"],
    "600d6+600d6": ["limit of 1,000 dice"],
    "1d1000001": ["limit of 1,000,000 sides"],
    "6d12000000000000000000000000000000": ["limit of 1,000,000 sides"],
    "1d6+12345678901": ["limit of 9 digits"],
    "(" * 21 + "1d6" + ")" * 21: ["deeper than the limit of 20"],
    "1" + "+1" * 250: ["limit of 500 characters"],
    "": ["nothing to roll"],
    "# just words": ["nothing to roll"],
    "3d": ["number of sides"],
    "1d6.5": ["whole number of sides"],
    "1d20+": ["nothing after the +", "1d20"],
    "(1d6+2": ["closing )", "(1d6+2)"],
    "1d20+5 &{tracker}": ["Roll20 chat option", "1d20+5"],
}


def name(case):
    return case["expr"][:30]


@pytest.mark.parametrize("case", ROLLS, ids=name)
def test_an_example_comes_to_its_total_and_shows_every_die(case):
    dice = TypedDice(case["dice"])
    rolled = roll(case["expr"], dice, case.get("vars"))
    dice.finish()
    assert (rolled.total, type(rolled.total)) == (case["total"], type(case["total"]))
    assert [face.value for term in rolled.terms for face in term.faces] == case["dice"]


@pytest.mark.parametrize("case", ERRORS, ids=name)
def test_a_mistake_is_refused_with_its_reason_and_corrections(case):
    words, *offers = REFUSALS[case["expr"]]
    with pytest.raises(Refusal) as refused:
        roll(case["expr"], TypedDice(case.get("dice", [])), case.get("vars"))
    assert words in refused.value.message
    assert refused.value.code == ("limit" if "limit of" in words else "bad_expression")
    assert refused.value.detail == ({"offers": offers} if offers else {})


@pytest.mark.parametrize("case", [case for case in ERRORS if "dice" not in case], ids=name)
def test_checking_finds_every_mistake_that_needs_no_dice(case):
    with pytest.raises(Refusal) as refused:
        check(case["expr"], case.get("vars"))
    assert REFUSALS[case["expr"]][0] in refused.value.message
