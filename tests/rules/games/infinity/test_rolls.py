import pytest

from rules.common.requests import Request
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.infinity.rolls import NormalRoll, summed
from rules.games.infinity.wounds import ArmorRoll
from tests.rules.table import ANA, BEN


@pytest.mark.parametrize(
    ("target", "die", "outcome", "level"),
    [
        (13, 13, "success", 4),
        (13, 2, "success", 0),
        (13, 14, "failure", 0),
        (13, 19, "failure", 2),
        (0, 1, "failure", 0),
        (-5, 1, "failure", 2),
        (25, 20, "success", 6),
    ],
)
def test_a_normal_roll_is_high_but_not_over(table, target, die, outcome, level):
    roll = table.send("normal_roll", {"target": target}, dice=[die])
    assert (roll.outcome, roll.level) == (outcome, level)
    assert table.card(roll, ANA).detail == f"Level of {'Effect' if die <= target else 'Failure'} {level}"


@pytest.mark.parametrize(
    ("criticals", "targets", "dice", "winner", "level"),
    [
        (False, (13, 13), [9, 18], 0, 3),
        (False, (13, 13), [12, 7], 0, 2),
        (False, (13, 13), [7, 12], 1, 2),
        (False, (13, 13), [8, 7], 0, 0),
        (False, (13, 13), [9, 9], None, 0),
        (False, (13, 13), [14, 20], None, 0),
        (False, (5, 13), [5, 12], 1, 3),
        (False, (25, 13), [8, 12], 1, 2),
        (True, (5, 13), [5, 12], 0, 0),
        (True, (5, 13), [5, 13], None, 0),
        (True, (25, 13), [8, 12], 0, 0),
        (True, (25, 13), [14, 13], 1, 0),
        (True, (25, 13), [15, 13], None, 0),
        (True, (25, 13), [19, 3], 0, 7),
    ],
)
def test_face_to_face_the_higher_success_wins(table, criticals, targets, dice, winner, level):
    table.set("options", "criticals", criticals)
    roll = table.send("face_to_face", {"target": targets[0], "opposing_target": targets[1]}, dice=dice)
    assert (roll.winner, roll.level) == (winner, level)


@pytest.mark.parametrize(("die", "wounds"), [(9, 2), (14, 0), (13, 0), (12, 1), (10, 1), (1, 4)])
def test_armor_loses_a_wound_for_every_three_short_or_part_of_three(table, die, wounds):
    assert table.send("armor_roll", {"dam": 13, "effect": 3, "arm": 3}, dice=[die]).wounds == wounds


@pytest.mark.parametrize(
    ("skill", "working"),
    [
        ("ranged_combat", "Physique 12 + Ranged Combat 1 + 3 = 16"),
        ("subterfuge", "Physique 12 − Subterfuge 3 + 3 = 12"),
        ("knowledge", "Willpower 10 − Knowledge 3 + 3 = 10"),
        ("wip", "Willpower 10 + 3 = 13"),
    ],
)
def test_the_target_is_attribute_plus_skill_plus_modifier(table, skill, working):
    roll = table.do("Kit", NormalRoll(skill=skill, modifier=3), dice=[12])
    assert table.card(roll, BEN).working[0].text == working
    assert roll.outcome == ("failure" if skill == "knowledge" else "success")


def test_a_roll_needs_a_target_or_a_skill(table):
    with table.refusing("invalid", "Give a target"):
        table.send("normal_roll", {"skill": "dodge"})


def test_the_gm_asks_for_a_roll(table):
    asked = table.play(Request(args={"skill": "dodge", "modifier": -3}))
    (roll,) = table.buttons(ANA).values()
    assert (roll.label, roll.hint) == ("Roll Dodge −3", "45%")
    table.tap(roll, by=ANA, dice=[9])
    assert [line.text for line in table.card(asked).working] == ["Success · Level of Effect 3", "asked"]


def test_a_blind_armor_roll_wounds_once_when_it_is_revealed(table):
    roll = table.do("Kit", ArmorRoll(dam=13), dice=[7], audience="blind")
    assert (table.wounds("Kit"), roll.told(ANA)) == (12, ["Kit rolled blind."])
    table.play(Reveal(seq=roll.seq))
    with table.refusing("settled"):
        table.play(Reveal(seq=roll.seq))
    assert table.wounds("Kit") == 10


def test_a_private_roll_reaches_only_its_roller_and_the_gm(table):
    roll = table.do("Kit", NormalRoll(skill="dodge"), dice=[9], audience="gm")
    assert roll.told(ANA) == roll.told() == ["Kit, Dodge: Success · Level of Effect 3."]
    assert roll.told(BEN) == []


def test_an_amended_armor_roll_keeps_its_die_and_wounds_once(table):
    roll = table.do("Kit", ArmorRoll(dam=13), dice=[7])
    table.play(Amend(seq=roll.seq, args={"effect": 3}))
    assert table.wounds("Kit") == 9


@pytest.mark.parametrize(
    ("target", "words", "modifier", "shown"),
    [
        (10, "Willpower 10", 0, "Willpower 10"),
        (10, "Willpower 10", -3, "Willpower 10 − 3 = 7"),
        (13, "Physique 12 + Dodge 1", 0, "Physique 12 + Dodge 1 = 13"),
        (-5, "-5", 0, "-5"),
    ],
)
def test_only_a_sum_ends_in_its_total(target, words, modifier, shown):
    assert summed(target, words, (modifier, ""))[1] == shown
