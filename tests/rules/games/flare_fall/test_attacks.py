import pytest

from tests.rules.table import ANA, BEN, GM


def test_the_shotgun_explodes_to_eleven(fight):
    assert fight.shoot("rook", "robot", 4, 2, 4, 1).total == 11


def test_five_then_seven_take_one_hp_and_the_next_needs_eight(fight):
    fight.shoot("rook", "robot", 2, 3)
    assert fight.robot.hp.current == 6
    meter = fight.card(fight.shoot("rook", "robot", 4, 2, 1), ANA).gauges[0]
    assert (fight.robot.hp.current, meter.text) == (5, "The next HP needs 8 more: 34% with another attack.")


def test_six_ten_and_nine_take_two_hp_and_the_rest_is_dropped(fight):
    for damage in (6, 10, 9):
        fight.act("robot", "inflict", damage=damage)
    assert (fight.robot.hp.current, fight.robot.running_damage) == (4, 5)
    fight.send("end_turn")
    assert fight.robot.running_damage == 0


def test_outside_combat_each_roll_stands_alone(table):
    table.shoot("rook", "robot", 3, 3)
    table.shoot("rook", "robot", 3, 3)
    assert table.robot.hp.current == 6


def test_advantage_repeats_the_whole_roll_with_its_explosions(table):
    assert table.shoot("rook", "robot", 3, 3, 4, 1, 2, advantage=1).total == 7


@pytest.mark.parametrize(("cover", "lost"), [("none", 2), ("light", 1), ("heavy", 1)])
def test_cover_adds_to_the_threshold_of_this_hit(fight, cover, lost):
    hit = fight.shoot("rook", "wren", 4, 2, 4, 1, cover=cover).events()[1]
    assert (hit.hp_lost, hit.meter.size) == (lost, {"none": 5, "light": 7, "heavy": 10}[cover])


def test_melee_adds_vigor_needs_reach_and_ignores_cover(table):
    table.arm("rook", melee=True)
    with table.refusing("out_of_reach"):
        table.shoot("rook", "wren", 1, 1, distance=2)
    assert table.shoot("rook", "wren", 1, 1, cover="heavy").events()[1].hp_lost == 1


def test_beyond_its_range_a_weapon_has_disadvantage(table):
    table.arm("rook", range=10)
    assert table.shoot("rook", "robot", 3, 3, distance=10).total == 6
    assert table.shoot("rook", "robot", 3, 3, 1, 1, distance=11).total == 2


def test_only_an_area_weapon_hits_everyone(fight):
    with fight.refusing("one_target"):
        fight.shoot("rook", "robot", 3, 3, also=[fight.wren.id])
    fight.arm("rook", area=True)
    fight.shoot("rook", "robot", 3, 3, also=[fight.wren.id])
    assert (fight.robot.running_damage, fight.wren.hp.current) == (6, 4)


def test_a_covert_weapon_hides_a_plain_attack_but_no_called_shot(table):
    table.arm("rook", covert=True)
    table.act("rook", "hide", 12)
    table.shoot("rook", "robot", 1, 1)
    assert table.tags("rook") == ["Hidden"]
    table.shoot("rook", "robot", 1, part="optics")
    assert table.tags("rook") == []


def test_attack_again_is_offered_while_the_ap_last(fight):
    fight.shoot("rook", "robot", 1, 1)
    fight.press(ANA, "Attack again", 1, 2)
    assert (fight.robot.running_damage, fight.offers(ANA)) == (5, [])


def test_a_called_shot_adds_its_effect_at_no_extra_cost(fight):
    fight.shoot("rook", "robot", 5, part="the optic")
    fight.press(ANA, "Roll damage", 3, 3)
    assert (fight.tags("robot"), fight.robot.running_damage, fight.rook.ap.current) == (["Dazed"], 6, 7)


@pytest.mark.parametrize(("part", "die"), [("optics", 4), ("tail", 12)])
def test_a_missed_called_shot_or_a_wrong_part_deals_nothing(fight, part, die):
    fight.shoot("rook", "robot", die, part=part)
    assert (fight.robot.running_damage, fight.rook.ap.current, fight.offers()) == (0, 7, [])


def test_a_called_shot_has_the_attacks_advantage(table):
    table.act("rook", "aim", target="robot")
    assert table.shoot("rook", "robot", 1, 5, part="optics").events()[1].outcome == "success"


def test_no_called_shot_through_cover_or_with_an_area_weapon(table):
    with table.refusing("covered"):
        table.shoot("rook", "robot", 9, part="optics", cover="light")
    table.arm("rook", area=True)
    with table.refusing("area_shot"):
        table.shoot("rook", "robot", 9, part="optics")


@pytest.mark.parametrize(
    ("part", "die", "tags", "total"),
    [("legs", 4, ["Leg hit"], 2), ("arms", 6, ["Arm hit"], 2), ("head", 8, [], 6)],
)
def test_a_player_character_has_legs_arms_and_a_head(table, part, die, tags, total):
    table.set("robot", technique=4)
    table.shoot("robot", "wren", die - 1, part=part)
    assert table.offers() == []
    table.shoot("robot", "wren", die, part=part)
    assert (table.press(GM, "Roll damage", 1, 1).total, table.tags("wren")) == (total, tags)


def test_an_arm_hit_gives_attacks_disadvantage(table):
    table.tag("rook", condition="arm_hit")
    assert table.shoot("rook", "robot", 3, 3, 1, 1).total == 2


@pytest.fixture
def lucky(fight):
    fight.set("rook", luck=3)
    return fight


def lose_a_lucky_shot(table, face):
    """A 4 misses DC 8 and is too high to push. Then come the fumble and the damage."""
    return table.shoot("rook", "robot", 4, face, *[1, 1] * (2 if face == 4 else 1), lucky=True)


def test_the_target_who_loses_a_lucky_shot_fumbles_and_is_still_hit(lucky):
    lucky.shoot("rook", "robot", 5, 1, 3, 3, lucky=True)
    assert (lucky.robot.hp.current, lucky.robot.running_damage, lucky.rook.ap.current) == (5, 6, 7)


def test_a_fumble_of_one_costs_an_hp_and_of_two_the_weapon(lucky):
    lose_a_lucky_shot(lucky, 1)
    lose_a_lucky_shot(lucky, 2)
    assert lucky.rook.hp.current == 5
    with lucky.refusing("not_held"):
        lucky.shoot("rook", "robot", 1, 1)


@pytest.mark.parametrize(("face", "tags"), [(3, ["Exposed"]), (4, ["Shaken"]), (5, ["Stunned", "Dazed"])])
def test_fumbles_three_to_five_last_through_your_next_turn(lucky, face, tags):
    lose_a_lucky_shot(lucky, face)
    lucky.turn_of("rook")
    assert lucky.tags("rook") == tags
    lucky.send("end_turn")
    assert lucky.tags("rook") == []


def test_a_fumble_that_breaks_your_aim_does_so_before_the_damage(lucky):
    lucky.act("rook", "aim", target="robot")
    lose_a_lucky_shot(lucky, 5)
    assert lucky.robot.running_damage == 2


def test_a_fumble_of_six_attacks_an_ally_and_missing_ap_come_off_the_next_turn(lucky):
    lucky.act("rook", "move", metres=5)
    lose_a_lucky_shot(lucky, 6)
    assert lucky.offers(BEN) == []
    assert lucky.press(GM, "Wren", 1, 1, 3, 3).total == 6
    lucky.turn_of("rook")
    assert (lucky.wren.hp.current, lucky.rook.ap.current) == (4, 9)


def test_the_gm_edits_the_fumble_table(lucky):
    lucky.edit("options", "fumbles.lose_hp.effect", "exposed")
    lose_a_lucky_shot(lucky, 1)
    assert (lucky.rook.hp.current, lucky.tags("rook")) == (6, ["Exposed"])


def test_attack_again_is_not_offered_once_the_target_is_down(fight):
    fight.set("robot", threshold=1)
    damage = fight.shoot("rook", "robot", 3, 3)
    assert (fight.robot.downed, fight.card(damage).gauges, fight.offers()) == (True, (), [])


def test_attack_again_ends_with_the_fight(fight):
    fight.shoot("rook", "robot", 1, 1)
    assert list(fight.buttons(ANA)) == ["Attack again"]
    fight.send("end_turns")
    assert fight.offers() == []
