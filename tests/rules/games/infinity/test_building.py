import pytest

from rules.common.editing import AddItem, RemoveItem
from rules.common.rolling import Roll
from rules.games.infinity.making_a_character import ChooseSkill
from rules.games.infinity.skills import MASTERIES, SKILLS, Skill
from rules.games.infinity.ui.buttons import Totals, totals
from tests.rules.table import ANA, GM


@pytest.fixture
def table(table):
    table.ids["Kit"] = table.pc("New", ANA).id
    return table


def left(table):
    return totals(table.sheet("Kit"), table.state.options)


def test_a_new_character_has_everything_left_to_spend(table):
    new = table.sheet("Kit")
    assert (new.ph, new.wip, new.wounds.current, new.mov(table.state.options)) == (6, 6, 6, (4, 4))
    assert {new.skills.of(skill).level for skill in SKILLS} == {-3}
    assert left(table) == Totals(attributes=10, choices=4, skills=12, masteries=4, money=None)


def test_ph_and_wip_share_ten_points(table):
    table.set("Kit", "ph", 13, by=ANA)
    assert (left(table).attributes, table.wounds("Kit")) == (3, 13)
    with table.refusing("invalid", "share 10 points, and that takes 1 more"):
        table.set("Kit", "wip", 10, by=ANA)
    with table.refusing("invalid", "go no lower"):
        table.set("Kit", "wip", 5, by=ANA)


def test_a_chosen_skill_at_four_costs_five_and_an_unchosen_one_at_one_costs_four(table):
    table.do("Kit", ChooseSkill(skill="dodge"))
    table.set("Kit", "skills.dodge.level", 4, by=ANA)
    assert left(table).skills == 12 - 5
    table.set("Kit", "skills.tech.level", 1, by=ANA)
    assert left(table).skills == 12 - 5 - 4
    with table.refusing("invalid", "share 12 points, and that takes 1 more"):
        table.set("Kit", "skills.dodge.level", 6, by=ANA)


def test_a_step_costs_one_up_to_three_and_two_beyond():
    assert [Skill(level=level).cost for level in range(-3, 7)] == [0, 1, 2, 3, 4, 5, 6, 8, 10, 12]


def test_four_skills_are_chosen_and_a_choice_can_be_taken_back(table):
    for skill in SKILLS[:4]:
        table.do("Kit", ChooseSkill(skill=skill))
    with table.refusing("invalid", "Only 4 skills"):
        table.do("Kit", ChooseSkill(skill="tech"))
    with table.refusing("invalid", "starts at 0"):
        table.set("Kit", "skills.dodge.level", -1, by=ANA)
    table.do("Kit", ChooseSkill(skill="dodge", chosen=False))
    assert (table.sheet("Kit").skills.dodge, left(table).choices) == (Skill(level=-3), 1)


def test_taking_back_a_choice_never_made_keeps_the_level(table):
    table.set("Kit", "skills.tech.level", 1)
    table.do("Kit", ChooseSkill(skill="tech", chosen=False))
    assert table.sheet("Kit").skills.tech.level == 1


def test_only_a_mastery_with_levels_or_types_is_taken_again(table):
    assert len(MASTERIES) == 20
    table.add("Kit", "masteries", name="hacking")
    with table.refusing("invalid", "only if it has levels or types"):
        table.add("Kit", "masteries", name="Hacking", type="Other")
    table.add("Kit", "masteries", name="Science", type="Biology")
    with table.refusing("invalid", "only in another type"):
        table.add("Kit", "masteries", name="Science", type="biology")
    table.add("Kit", "masteries", name="Science", type="Physics")
    with table.refusing("invalid", "no Mastery called Cooking"):
        table.add("Kit", "masteries", name="Cooking")
    table.add("Kit", "masteries", name="Tough")
    with table.refusing("invalid", "has 4 Masteries"):
        table.add("Kit", "masteries", name="Tough")


def test_tough_and_superior_movement_add_what_the_options_say(table):
    for name in ("Tough", "Tough", "Superior Movement"):
        table.add("Kit", "masteries", name=name)
    assert (table.wounds("Kit"), table.sheet("Kit").mov(table.state.options)) == (10, (5, 5))
    table.set("options", "wounds_per_level", 1)
    table.set("options", "mov_per_level", 2)
    assert (table.wounds("Kit"), table.sheet("Kit").mov(table.state.options)) == (8, (6, 6))


def test_only_the_gm_lifts_the_limits(table):
    with table.refusing("forbidden"):
        table.set("Kit", "veteran", True, by=ANA)
    table.set("Kit", "veteran", True)
    table.set("Kit", "ph", 20, by=ANA)
    assert (table.sheet("Kit").ph, left(table)) == (20, None)
    for path, value in (("ph", 21), ("wip", 0), ("skills.tech.level", 7), ("skills.tech.level", -4)):
        with table.refusing("invalid"):
            table.set("Kit", path, value)


def test_arm_comes_from_gear(table):
    table.add("Kit", "gear", name="Vest", arm=2)
    table.add("Kit", "gear", name="Helmet", arm=1)
    assert (table.sheet("Kit").arm, table.sheet("Kit").weapons) == (3, ())


def test_gear_keeps_to_the_budget_unless_the_gm_overrules(table):
    table.set("options", "budget", 0.3)
    table.add("Kit", "gear", name="Knife", cost=0.1)
    table.add("Kit", "gear", name="Rope", cost=0.2)
    assert left(table).money == 0
    cannon = AddItem(path="gear", values={"name": "Cannon", "cost": 2})
    with table.refusing("over_budget", "budget is 0.3, and New’s gear would cost 2.3"):
        table.do("Kit", cannon)
    assert "The GM overruled" in table.do("Kit", cannon, by=GM, overrule=["over_budget"]).told()[-1]
    assert left(table).money == -2


def test_a_budget_set_later_takes_nothing_away(table):
    table.add("Kit", "gear", name="Cannon", cost=900)
    table.add("Kit", "gear", name="Knife", cost=1)
    table.set("options", "budget", 10)
    sold = table.do("Kit", RemoveItem(path=f"gear.{table.sheet('Kit').gear[1].id}"))
    assert left(table).money == -890
    table.undo(sold)
    assert left(table).money == -891


def test_a_character_is_unfinished_until_the_last_pick_is_made(table):
    for path, value in {"ph": 11, "wip": 11}.items():
        table.set("Kit", path, value)
    for skill in SKILLS[:4]:
        table.do("Kit", ChooseSkill(skill=skill))
        table.set("Kit", f"skills.{skill}.level", 3)
    for _ in range(4):
        assert left(table).unfinished
        table.add("Kit", "masteries", name="Tough")
    assert not left(table).unfinished


def test_a_mastery_that_opens_a_use_of_a_skill_is_a_roll_of_its_own(table):
    table.set("Kit", "wip", 14)
    table.add("Kit", "masteries", name="Science", type="Botany")
    table.add("Kit", "masteries", name="Camouflage")
    actions = table.panel("actions", ANA, character=table.ids["Kit"], modifier=3)
    assert [(one.name, one.score, one.chance) for one in actions.rolls if "·" in one.name] == [
        ("Science · Botany", "14", 70)
    ]
    assert (actions.by_key["knowledge"].name, actions.gives["Medic"]) == (
        "Knowledge",
        "Knowledge for healing",
    )
    assert [one.label for one in table.panel("actions", GM).controls] == ["Face to face", "Armor roll"]


def test_a_dice_expression_can_name_an_attribute_or_a_skill(table):
    assert table.do("Kit", Roll(expression="d20 + @PH + @Dodge"), dice=[10]).total == 13
