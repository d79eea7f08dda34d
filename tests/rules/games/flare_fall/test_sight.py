"""R is Rook, W is Wren and X is the robot. A wall runs between columns 4 and 5, with a door in row 1."""

import json

import pytest

from rules.games.flare_fall.positions import too_far_to_interpose
from tests.rules.maps import divide, dragging, lay_out, move, square, squares, wall, where
from tests.rules.table import ANA, GM


@pytest.fixture
def door(fight):
    fight.set("rook", vigor=5, speed=4, technique=4)
    lay_out(fight, "W...... ....R.X", R=fight.rook, W=fight.wren, X=fight.robot)
    return divide(fight)


def swing(fight, door, open=True):
    return fight.send("set_door", {"door": door, "open": open})


def do(fight, slug, by=ANA, dice=None, overrule=(), **args):
    return fight.send(slug, args, character=fight.rook, by=by, dice=dice, overrule=overrule)


def shoot(fight, **more):
    return do(fight, "attack", target=fight.robot.id, weapon=fight.rook.weapons[0].id, **more)


def dock(fight):
    return fight.panel("dock", ANA)


def test_an_attack_needs_a_line_of_sight(fight, door):
    with fight.refusing("no_line_of_sight", "Rook cannot see"):
        shoot(fight)
    assert "cannot see" in dock(fight).note
    swing(fight, door)
    assert shoot(fight).total > 0


def test_the_table_can_say_that_the_map_is_wrong(fight, door):
    offered = fight.palette(target="robot")
    attack = next(choice.control for label, choice in offered.items() if label.startswith("Attack with"))
    assert (attack.hint, offered["Aim"].control.hint) == ("out of sight", "out of sight")
    assert not fight.tap(attack, by=ANA, in_sight=True).repeatable
    fight.tap(offered["Aim"].control, by=ANA, in_sight=True)
    assert fight.rook.has("aiming")


@pytest.mark.parametrize("slug", ["aim", "analyze", "shove"])
def test_other_actions_do_not_go_through_a_door(fight, door, slug):
    move(fight, fight.robot, 5, 1)
    with fight.refusing("no_line_of_sight"):
        do(fight, slug, target=fight.robot.id)


def test_an_aim_is_lost_with_the_sight_of_its_target(fight, door):
    swing(fight, door)
    do(fight, "aim", target=fight.robot.id)
    shut = swing(fight, door, open=False)
    assert not fight.rook.has("aiming")
    fight.undo(shut)
    assert fight.rook.has("aiming")


@pytest.mark.parametrize(
    ("open", "stated", "hides"), [(False, {}, True), (True, {}, False), (True, {"in_sight": False}, True)]
)
def test_hiding_works_where_no_enemy_sees(fight, door, open, stated, hides):
    swing(fight, door, open)
    assert ("true" in fight.palette()["Hide"].control.args) == open
    do(fight, "hide", **stated)
    assert fight.rook.has("hidden") == hides


def test_a_hidden_enemy_does_not_give_itself_away_by_watching(fight, door):
    swing(fight, door)
    fight.send("set_hidden", {"hidden": True}, character=fight.robot)
    do(fight, "hide")
    assert fight.rook.has("hidden")


def test_an_enemy_that_is_heard_and_not_seen_cannot_be_shot(fight, door):
    fight.send("set_sight", {"automatic": True})
    fight.send("set_hidden", {"hidden": False}, character=fight.robot)
    with fight.refusing("no_line_of_sight"):
        shoot(fight)
    assert dock(fight).lead is None


def test_night_sight_reaches_into_the_dark(fight, door):
    swing(fight, door), move(fight, fight.robot, 12, 1)
    fight.send("set_sight", {"automatic": True, "range": 3})
    assert fight.robot.hidden
    do(fight, "analyze")
    assert not fight.robot.hidden


def test_a_move_round_a_corner_pays_for_its_real_length(fight, door):
    swing(fight, door)
    fight.send("mark_area", {"kind": "difficult_terrain", "box": squares(5, 2, 1, 2)})
    before, via = fight.rook.ap.current, [square(5, 1)]
    assert dragging(fight, fight.rook, 5, 5, via=via).remark(fight.view(ANA)) == "7 AP"
    move(fight, fight.rook, 5, 5, by=ANA, via=via)
    assert (before - fight.rook.ap.current, where(fight, fight.rook)) == (7, (5, 5))


def test_a_shove_stops_at_a_wall(fight, door):
    move(fight, fight.rook, 3, 4, gait="free"), move(fight, fight.robot, 4, 4)
    do(fight, "shove", target=fight.robot.id, dice=[12])
    assert where(fight, fight.robot) == (4, 4)


def test_nobody_interposes_through_a_wall(fight, door):
    lay_out(fight, ". . . .W R..X", R=fight.rook, W=fight.wren, X=fight.robot)
    assert not too_far_to_interpose(fight.state, fight.wren, fight.robot.id, fight.rook)
    wall(fight, (0, 4), (4, 4))
    assert too_far_to_interpose(fight.state, fight.wren, fight.robot.id, fight.rook)


@pytest.fixture
def guards(fight, door):
    """Two in the open and one hidden, all in front of Rook's scattergun."""
    fight.edit(fight.rook, f"weapons.{fight.rook.weapons[0].id}.area", True)
    guards = [fight.npc("Guard"), fight.npc("Sentry"), fight.npc("Spy", hidden=True)]
    for row, guard in enumerate(guards, 3):
        move(fight, guard, 4, row)
    return guards


def aim(fight, shape, origin, edge):
    do(fight, "place_template", shape=shape, origin=square(*origin), edge=square(*edge))


def test_a_cone_chooses_the_victims_and_each_has_its_own_cover_and_chance(fight, guards):
    assert dock(fight).aims
    fight.send("mark_area", {"kind": "heavy_cover", "box": squares(4, 4)})
    aim(fight, "cone", (4, 1), (4, 6))
    offered = dock(fight)
    # 2d4 that explode reach 5 in 10 of 16 throws, and 10 in 12 of 64.
    assert dict(offered.chances) == {guards[0].id: "63%", guards[1].id: "19%"}
    assert offered.lead.label == "Attack Guard and Sentry"
    fight.tap(offered.lead, by=ANA, dice=[3, 3])
    assert [fight[one].hp.maximum - fight[one].hp.current for one in guards] == [1, 0, 0]


def test_an_npc_with_no_hp_left_has_no_chance_of_losing_one(fight, guards):
    fight.edit(guards[0], "hp.current", 0)
    form = who_is_hit(fight)
    assert dict(dock(fight).chances) == {guards[1].id: "63%"}
    hint, working = fight.preview("rook", "attack", **json.loads(form.args))
    assert hint == ""
    assert "Next HP" not in working


def who_is_hit(fight):
    aim(fight, "cone", (4, 1), (4, 6))
    (form,) = dock(fight).others
    return form


def test_who_is_hit_starts_with_every_victim_ticked(fight, guards):
    assert json.loads(who_is_hit(fight).args)["also"] == [guards[0].id, guards[1].id]


def test_who_is_hit_can_spare_the_first_victim(fight, guards):
    fight.tap(who_is_hit(fight), by=ANA, dice=[3, 3], also=[fight.rook.id, guards[1].id])
    assert [fight[one].hp.maximum - fight[one].hp.current for one in guards] == [0, 1, 0]


def test_who_is_hit_needs_someone(fight, guards):
    form = who_is_hit(fight)
    with fight.refusing("invalid"):
        fight.tap(form, by=ANA, also=[])


def test_the_chance_of_an_attack_on_several_says_whose_it_is(fight, guards):
    fight.tap(who_is_hit(fight), by=ANA, dice=[1, 1])
    _, working = fight.preview("rook", "attack", **json.loads(who_is_hit(fight).args))
    assert working["Next HP"] == "needs 3 damage on Guard"


def test_a_spared_targets_distance_does_not_pass_to_the_next(fight, guards):
    fight.edit(fight.rook, f"weapons.{fight.rook.weapons[0].id}.range", 2)
    form = who_is_hit(fight)
    fight.tap(form, by=ANA, dice=[3, 3, 1, 1], also=[guards[1].id], distance=2)
    assert fight[guards[1]].running_damage == 2


def test_a_blast_reaches_round_a_corner_from_a_place_in_sight(fight, door, guards):
    swing(fight, door), move(fight, fight.robot, 5, 3)
    aim(fight, "circle", (6, 1), (6, 4))
    assert dock(fight).lead.label == f"Attack {fight.view(GM).who(fight.robot).short_name} and Rook"
    swing(fight, door, open=False)
    assert dock(fight).chances == ()


def test_a_shape_that_cannot_be_paid_for_or_holds_only_the_attacker_leads_nothing(fight, guards):
    aim(fight, "circle", (4, 1), (4, 0))
    assert dock(fight).chances == ()
    aim(fight, "cone", (4, 1), (4, 6))
    fight.edit(fight.rook, "ap.current", 0)
    assert dock(fight).lead is None


def test_an_attack_on_those_in_a_shape_is_not_repeated_on_the_same_names(fight, guards):
    aim(fight, "cone", (4, 1), (4, 6))
    assert not fight.tap(dock(fight).lead, by=ANA).repeatable
    assert "Attack again" not in fight.buttons(ANA)


def test_a_melee_sweep_catches_only_those_in_reach(fight, guards):
    fight.edit(fight.rook, f"weapons.{fight.rook.weapons[0].id}.melee", True)
    move(fight, guards[0], 4, 2)
    aim(fight, "cone", (4, 1), (4, 6))
    assert dock(fight).lead.label == "Attack Guard"


@pytest.mark.parametrize("slug", ["shove", "grapple", "hack"])
def test_an_enemy_that_is_heard_and_not_seen_is_out_of_reach(fight, door, slug):
    fight.send("set_sight", {"automatic": True})
    fight.send("set_hidden", {"hidden": False}, character=fight.robot)
    with fight.refusing("no_line_of_sight"):
        do(fight, slug, target=fight.robot.id)


def test_an_enemy_that_the_party_cannot_see_does_not_shove_through_a_door(fight, door):
    fight.turn_of("robot")
    fight.send("set_sight", {"automatic": True})
    with fight.refusing("no_line_of_sight"):
        fight.act("robot", "shove", target="rook")
