import pytest

from rules.common.requests import Request
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.afterhack.checks import Check
from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.options import AfterhackOptions
from tests.rules.table import ANA, BEN, GM


def test_a_d20_at_or_below_the_chance_succeeds_and_the_gap_is_the_effect_number(table):
    for chance, die, result in [
        (12, 7, ("success", 5)),
        (12, 12, ("success", 0)),
        (12, 15, ("failure", -3)),
        (25, 20, ("fumble", -1)),
        (5, 20, ("fumble", -15)),
        (0, 1, ("critical", 0)),
        (12, 1, ("critical", 11)),
    ]:
        roll = table.send("check", {"skills": [chance]}, dice=[die])
        assert (roll.outcome, roll.effect_number) == result
    assert table.card(roll, BEN).detail == "effect number 11"


def test_skills_are_averaged_and_rounded_down_before_the_modifier(table):
    assert table.send("check", {"skills": [14, 9], "modifier": -2}, dice=[9]).effect_number == 0
    roll = table.act(Check(using=("Auto Mechanic", "rifle"), modifier=-2), 9)
    assert table.card(roll).working[0].text == "Auto Mechanic 14 and Rifle 9 average 11 − 2 = 9"


def test_each_score_has_its_effect_die():
    dice = [str(AfterhackOptions().effect_die(score)) for score in range(9)]
    assert dice == ["d1", "d2", "d3", "d4", "d6", "d8", "d10", "d10+1", "d10+d2"]


def test_an_ability_is_4_and_twice_the_score_under_whatever_name_the_gm_gives_it(table):
    assert table.act(Check(using=("Deftness",)), 10).effect_number == 4
    table.edit("options", "names.deftness", "Agility")
    table.edit("options", "ability_base", 6)
    assert table.act(Check(using=("Agility",)), 10).effect_number == 6


def test_hit_points_are_10_and_twice_health_and_at_0_a_character_is_out(table):
    table.edit(table.wren, "attributes.health", 5)
    assert table.hit_points(table.wren) == 20
    table.edit(table.wren, "hit_points.current", 0)
    assert table[table.wren].status == "down"
    table.edit(table.wren, "hit_points.current", 1)
    assert table[table.wren].status == "active"


@pytest.mark.parametrize(
    ("args", "code"), [({}, "invalid"), ({"skills": "ten"}, "invalid"), ({"using": ["Flying"]}, "no_skill")]
)
def test_a_check_needs_something_to_roll_against(table, args, code):
    with table.refusing(code):
        table.send("check", args, character=table.wren)


def test_a_secret_npc_shows_its_outcome_and_not_its_numbers(table):
    table.edit(table.raider, "secret", True)
    roll = table.play(Check(using=("Wit",), modifier=733), character=table.raider, dice=[2])
    assert table.card(roll, ANA).outcome == "Success"
    assert [("741" in table.received(seat)) for seat in (GM, ANA)] == [True, False]


def test_private_and_blind_checks_reach_nobody_else_until_revealed(table):
    told = table.events(BEN)
    table.act(Check(using=("Rifle",)), 3, audience="gm")
    blind = table.act(Check(using=("Rifle",)), 4, audience="blind")
    assert table.events(BEN) == told
    assert table.play(Reveal(seq=blind.seq)).events(BEN)[0].effect_number == 5


def test_amending_a_check_keeps_its_die(table):
    roll = table.act(Check(using=("Rifle",)), 10)
    assert table.play(Amend(seq=roll.seq, args={"modifier": 3})).events()[-1].effect_number == 2


def test_the_gm_can_ask_for_an_average(table):
    table.play(Request(characters=(table.wren,), args={"using": ["Rifle", "Knife"]}))
    assert table.answer(ANA, 10).effect_number == 2


@pytest.mark.parametrize("text", ["", "7", "d0", "10d6", "2d6!", "a rifle"])
def test_a_weapon_or_an_effect_takes_only_a_few_plain_dice(text):
    with pytest.raises(ValueError, match="a few plain dice"):
        PlainDice.read(text)


@pytest.mark.parametrize("text", ["d6d6", "d6 d6", "d6+12d4", "d6-1d4", "d6 1", "d1 0"])
def test_dice_that_run_together_are_refused_and_not_misread(text):
    with pytest.raises(ValueError, match="plain dice"):
        PlainDice.read(text)


def test_a_skill_is_found_without_its_accents(table):
    table.add(table.wren, "skills", name="Mêlée", value=12)
    assert table.send("check", {"using": ["melee"]}, character=table.wren).title == "Mêlée"
