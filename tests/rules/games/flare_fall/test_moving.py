"""One way to move, paid once. R is Rook, W is Wren and X is the robot. A square is a metre."""

import json

import pytest

from rules.common.maps.moving import MoveToken
from rules.common.rolling import RollAgain
from tests.rules.games.flare_fall.test_on_a_map import choices, mark, stand
from tests.rules.maps import dragging, move, square, squares, where
from tests.rules.table import ANA, BEN, GM


@pytest.fixture
def mapped(fight):
    """Rook, whose Speed of 2 is below Sprint's threshold, has 12 AP."""
    stand(fight, "R W X")
    return fight


def sprint(table, *dice, **args):
    args = {"to": square(5, 0), "gait": "sprint", **args}
    return table.send("move_token", args, character=table.rook, by=ANA, dice=list(dice))


def fog(table, *box):
    table.send("set_fog", {"fogged": True, "box": squares(*box)})


def gaits(table, seat=ANA):
    return {gait.label: gait for group in table.panel("palette", seat).groups for gait in group.gaits}


@pytest.mark.parametrize(("die", "place"), [(7, (0, 0)), (8, (5, 0))])
def test_a_sprint_below_its_threshold_moves_the_token_only_if_the_roll_passes(mapped, die, place):
    sprint(mapped, die)
    assert where(mapped, mapped.rook) == place
    assert mapped.rook.ap.current == 9


def test_a_failed_sprint_moves_the_token_once_luck_saves_it(mapped):
    mapped.set("rook", luck=2)
    sprint(mapped, 1)
    assert where(mapped, mapped.rook) == (0, 0)
    pushed = mapped.press(ANA, "Push your luck", 1)
    assert where(mapped, mapped.rook) == (5, 0)
    mapped.undo(pushed)
    assert where(mapped, mapped.rook) == (0, 0)


def test_a_drag_shows_the_dc_and_chance_of_a_sprint(mapped):
    assert dragging(mapped, mapped.rook, 5, 0, gait="sprint").remark(mapped.view(ANA)) == "3 AP · DC 10, 42%"


def test_a_drop_can_stop_to_show_the_dc_and_chance(mapped):
    with mapped.refusing("needs_a_roll", "Speed roll: DC 10, 42%") as caught:
        sprint(mapped, warn=True)
    retry = caught.value.detail["retry"]
    mapped.act("rook", retry["move"], 12, **retry["args"])
    assert where(mapped, mapped.rook) == (5, 0)


def test_a_drop_gives_no_chance_for_a_sprint_that_would_be_refused(mapped):
    with mapped.refusing("too_far"):
        sprint(mapped, warn=True, to=square(9, 0))


def test_a_drop_that_needs_no_roll_does_not_stop(mapped):
    sprint(mapped, gait="walk", warn=True)
    assert where(mapped, mapped.rook) == (5, 0)


def test_a_blind_sprint_moves_the_token_when_it_is_revealed(mapped):
    blind = mapped.act("rook", "sprint", 12, to=square(5, 0), audience="blind")
    assert where(mapped, mapped.rook) == (0, 0)
    mapped.send("reveal", {"seq": blind.seq})
    assert where(mapped, mapped.rook) == (5, 0)


@pytest.mark.parametrize(("action", "args"), [("move", {"metres": 3}), ("sprint", {})])
def test_on_a_map_nothing_is_paid_for_a_move_without_a_place(mapped, action, args):
    with mapped.refusing("on_the_map"):
        mapped.act("rook", action, **args)


def test_the_gm_can_charge_for_a_move_and_leave_the_token(mapped):
    mapped.act("rook", "move", metres=3, overrule=["on_the_map"])
    assert mapped.rook.ap.current == 9
    assert where(mapped, mapped.rook) == (0, 0)


def test_a_place_needs_a_map(fight):
    with fight.refusing("invalid", "no map"):
        fight.act("rook", "move", metres=1, to=square(1, 1))


def test_a_player_cannot_move_into_the_fog_by_naming_the_place(mapped):
    fog(mapped, 3, 0)
    with mapped.refusing("in_fog"):
        mapped.act("rook", "move", metres=3, to=square(3, 0))


def test_on_a_map_the_palette_takes_up_the_token_instead_of_charging(mapped):
    assert not {"Move", "Sprint"} & mapped.palette().keys()
    assert [gait.value for gait in gaits(mapped).values()] == ["walk", "sprint"]
    assert gaits(mapped)["Sprint"].risky


def test_outside_combat_a_map_has_no_sprint(table):
    stand(table, "R W X")
    assert list(gaits(table)) == ["Move"]


def test_a_restrained_character_is_offered_no_way_of_moving(mapped):
    mapped.tag("rook", condition="restrained")
    assert gaits(mapped) == {}


BEARINGS = {
    "nothing": lambda table: None,
    "difficult terrain": lambda table: mark(table, "difficult_terrain", 1, 0, 2, 1),
    "focus": lambda table: table.act("rook", "analyze"),
    "a grapple": lambda table: table.act("rook", "grapple", 12, target="robot", distance=1),
    "an advantage": lambda table: table.act("wren", "motivate", target="rook", overrule=["not_your_turn"]),
}


@pytest.mark.parametrize("bearing", BEARINGS)
@pytest.mark.parametrize(
    ("action", "gait", "faces"),
    [("move", "walk", []), ("sprint", "sprint", [2, 3]), ("sprint", "sprint", [12, 2])],
)
def test_a_drop_and_the_action_itself_leave_the_same_state(mapped, bearing, action, gait, faces):
    BEARINGS[bearing](mapped)
    direct, dice = mapped.twin(), faces[: 2 if bearing == "an advantage" else 1]
    sprint(mapped, *dice, gait=gait, to=square(3, 0))
    direct.act("rook", action, *dice, to=square(3, 0), metres=1)
    assert direct.state == mapped.state


def test_a_sprint_to_a_place_cannot_be_rolled_again(mapped):
    rolled = mapped.act("rook", "sprint", 12, to=square(5, 0))
    with mapped.refusing("not_repeatable"):
        mapped.play(RollAgain(seq=rolled.seq), by=ANA)


@pytest.fixture
def grappling(table):
    table.act("rook", "grapple", 12, target="robot")
    return table


@pytest.mark.parametrize(("action", "dice"), [("move", ()), ("sprint", (12,))])
def test_with_no_map_a_grappler_who_moves_lets_go(grappling, action, dice):
    moved = grappling.act("rook", action, *dice, metres=4)
    assert "The Grapple between Rook and Robot breaks." in moved.told(BEN)
    assert grappling.tags("rook") + grappling.tags("robot") == []


def test_a_grappler_whose_sprint_fails_holds_on(grappling):
    grappling.act("rook", "sprint", 2)
    assert grappling.tags("robot") == ["Restrained"]


@pytest.mark.parametrize(("label", "dice"), [("Move", ()), ("Sprint", (12,))])
def test_a_grappler_is_asked_whether_they_stay_in_reach(grappling, label, dice):
    control = grappling.palette()[label].control
    assert "keeps_hold" in control.ask
    grappling.tap(control, by=ANA, dice=list(dice), keeps_hold=True)
    assert grappling.tags("robot") == ["Restrained"]


def test_nobody_else_is_asked_about_a_hold(table):
    assert "keeps_hold" not in table.palette()["Move"].control.ask


def test_a_grapple_breaks_when_one_of_the_two_walks_off_into_the_fog(grappling):
    stand(grappling, "RX W.")
    fog(grappling, 6, 0)
    move(grappling, grappling.rook, 6, 0)
    assert grappling.tags("robot") == []


@pytest.mark.parametrize(("keeps_hold", "tags"), [(False, []), (True, ["Grappling"])])
def test_with_no_map_a_grappler_who_interposes_is_asked_too(under_fire, keeps_hold, tags):
    under_fire.act("wren", "grapple", 12, target="robot", overrule=["not_your_turn"])
    under_fire.shoot("robot", "rook")
    control = under_fire.buttons(BEN)["Interpose"]
    assert control.ask == "keeps_hold"
    under_fire.tap(control, by=BEN, keeps_hold=keeps_hold)
    assert under_fire.tags("wren") == tags


def test_a_players_correction_goes_to_the_gms_queue_to_veto(mapped):
    mapped.tag("wren", condition="restrained")
    move(mapped, mapped.wren, 8, 1, by=BEN, gait="free")
    assert [offer.quote for offer in mapped.offers(GM)] == ["8 m, at no cost"]
    mapped.press(GM, "Veto")
    assert where(mapped, mapped.wren) == (0, 1)


def test_with_approval_first_a_correction_waits_for_the_gm(mapped):
    mapped.edit("options", "approval_first", True)
    move(mapped, mapped.wren, 8, 1, by=BEN, gait="free")
    assert where(mapped, mapped.wren) == (0, 1)
    mapped.press(GM, "Agree")
    assert where(mapped, mapped.wren) == (8, 1)


def test_a_correction_outside_combat_is_not_put_to_the_gm(table):
    stand(table, "R W X")
    move(table, table.wren, 8, 1, by=BEN, gait="free")
    assert table.offers(GM) == []


def test_a_correction_that_moves_nothing_is_not_put_to_the_gm(mapped):
    move(mapped, mapped.wren, 0, 1, by=BEN, gait="free")
    assert mapped.offers(GM) == []


def shooter_in_the_fog(table, picture):
    table.set("wren", vigor=4)
    stand(table, picture)
    fog(table, 8, 0)
    table.turn_of("robot")


def test_against_a_shooter_in_the_fog_an_ally_four_metres_off_cannot_interpose(fight):
    shooter_in_the_fog(fight, "R.......X . . . W")
    fight.shoot("robot", "rook", 1, 1)
    assert fight.buttons(BEN) == {}


@pytest.mark.parametrize("picture", ["R.......X . W", "R.......X W"])
def test_against_a_shooter_in_the_fog_a_near_ally_goes_to_the_targets_side(fight, picture):
    shooter_in_the_fog(fight, picture)
    fight.shoot("robot", "rook")
    fight.press(BEN, "Interpose")
    assert where(fight, fight.wren) == (0, 1)


def test_a_volunteer_is_held_to_the_maps_metres_unless_they_state_others(fight):
    fight.set("wren", vigor=4)
    stand(fight, "R.....X . . . ...W")
    fight.turn_of("robot")
    attack = fight.shoot("robot", "rook", hold=True).id
    assert json.loads(fight.buttons(BEN)["Try to Interpose"].args)["distance"] == 4
    with fight.refusing("too_far"):
        fight.act("wren", "interpose", attack=attack)
    fight.act("wren", "interpose", attack=attack, distance=2)
    assert where(fight, fight.wren) == (3, 0)


def test_marked_cover_counts_against_a_shooter_in_the_fog(fight):
    shooter_in_the_fog(fight, "R.......X . . . W")
    mark(fight, "heavy_cover", 0, 0)
    assert fight.card(fight.shoot("robot", "rook", 1, 1)).gauges[0].size == 10


def test_a_shove_against_the_edge_says_how_far_the_target_went(table):
    stand(table, "XR. W")
    assert table.lines(table.act("rook", "shove", 12, target="robot"))["Effect"] == "Robot is pushed 1 m."


def test_a_melee_attack_out_of_reach_is_offered_only_as_a_form(fight):
    fight.arm("rook", melee=True)
    stand(fight, "R..X W")
    assert "Attack with Shotgun" not in choices(fight)
    assert choices(fight)["Adjust"].hint == "out of reach"


@pytest.mark.parametrize("stated", [{}, {"distance": 1}])
def test_attack_again_is_not_offered_after_walking_out_of_reach(table, stated):
    table.arm("rook", melee=True)
    stand(table, "R.X W" if stated else "RX W")
    table.shoot("rook", "robot", 1, 1, **stated)
    assert "Attack again" in table.buttons(ANA)
    move(table, table.rook, 9, 0, by=ANA)
    assert table.buttons(ANA) == {}


@pytest.mark.parametrize(
    "roll",
    [
        lambda table: table.shoot("rook", "robot", 1, 1, distance=1),
        lambda table: table.shoot("rook", "robot", 1, part="Head", cover="none"),
        lambda table: table.act("rook", "shove", 1, target="robot", distance=1),
        lambda table: table.act("robot", "shove", target="rook", distance=1),
    ],
)
def test_a_roll_whose_distance_or_cover_was_stated_on_a_map_is_not_repeatable(table, roll):
    assert roll(table.twin()).repeatable
    stand(table, "R..X W")
    assert not roll(table).repeatable


def test_a_sprint_on_the_map_keeps_to_the_senders_roll_mode(mapped):
    drop = MoveToken(to=square(5, 0), gait="sprint", warn=True).order(character=mapped.rook.id, mode="gm")
    with mapped.refusing("needs_a_roll") as caught:
        mapped.play(drop, by=ANA)
    retry = caught.value.detail["retry"]
    rolled = mapped.play(drop.but(move=retry["move"], args=retry["args"]), by=ANA, dice=[12])
    assert rolled.told(BEN) == []
    assert where(mapped, mapped.rook) == (5, 0)
