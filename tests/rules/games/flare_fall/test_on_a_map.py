"""R is Rook, W is Wren and X is the robot. A square is a metre."""

import json

import pytest

from rules.common.ui.map import figure
from rules.games.flare_fall.positions import too_far_to_interpose
from tests.rules.maps import dragging, lay_out, move, squares, where
from tests.rules.table import ANA, BEN, GM


def stand(table, picture):
    lay_out(table, picture, R=table.rook, W=table.wren, X=table.robot)


def mark(table, kind, *box):
    table.send("mark_area", {"kind": kind, "box": squares(*box)})


def choices(table):
    return {label: choice.control for label, choice in table.palette(target="robot").items()}


@pytest.mark.parametrize(
    ("metres", "gait", "ap"), [(3, "", 3), (6, "walk", 8), (3, "crawl", 6), (3, "climb", 6), (5, "sprint", 3)]
)
def test_a_drag_shows_its_price_and_pays_it(fight, metres, gait, ap):
    fight.set("rook", speed=3)
    stand(fight, "R W X")
    mark(fight, "difficult_terrain", 4, 0, 2, 1)
    before = fight.rook.ap.current
    assert dragging(fight, fight.rook, metres, 0, gait=gait).remark(fight.view(ANA)) == f"{ap} AP"
    moved = move(fight, fight.rook, metres, 0, by=ANA, gait=gait)
    assert (before - fight.rook.ap.current, where(fight, fight.rook)) == (ap, (metres, 0))
    fight.undo(moved, by=ANA)
    assert (fight.rook.ap.current, where(fight, fight.rook)) == (before, (0, 0))


@pytest.mark.parametrize(
    ("who", "seat", "metres", "gait", "remark", "code"),
    [
        ("rook", ANA, 13, "", "13 AP: too many", "too_few_ap"),
        ("rook", ANA, 6, "sprint", "too far to Sprint", "too_far"),
        ("wren", BEN, 2, "", "not your turn", "not_your_turn"),
    ],
)
def test_a_refused_move_leaves_the_token(fight, who, seat, metres, gait, remark, code):
    stand(fight, "R W X")
    assert dragging(fight, fight.ids[who], metres, 0, gait=gait).remark(fight.view(seat)) == remark
    with fight.refusing(code):
        move(fight, fight.ids[who], metres, 0, by=seat, gait=gait)


def test_the_gm_can_overrule_a_price_and_stages_others_for_free(fight):
    stand(fight, "R W X")
    move(fight, fight.rook, 15, 0, overrule=["too_few_ap"])
    assert dragging(fight, fight.wren, 9, 1).remark(fight.view(GM)) == ""
    move(fight, fight.wren, 9, 1)
    assert (fight.rook.ap.current, fight.wren.ap.current) == (0, 11)


def test_a_correction_is_free_and_everyone_is_told(fight):
    stand(fight, "R W X")
    assert dragging(fight, fight.wren, 4, 1, gait="free").remark(fight.view(BEN)) == "at no cost"
    corrected = move(fight, fight.wren, 4, 1, by=BEN, gait="free")
    assert (fight.card(corrected, ANA).text, fight.wren.ap.current) == (
        "Wren is put 4 m away, at no cost.",
        11,
    )


def test_outside_combat_moving_is_free(table):
    stand(table, "R W X")
    move(table, table.rook, 15, 0, by=ANA)
    assert table.rook.ap.current == 12


def test_a_ring_shows_how_far_the_ap_go_and_focus_halves_it(fight):
    stand(fight, "R W X")
    assert figure(fight.view(ANA), fight.rook.id, 1).rings == (("12 AP", 12),)
    assert figure(fight.view(BEN), fight.wren.id, 1).rings == ()
    fight.act("rook", "aim", target="robot")
    seen = figure(fight.view(ANA), fight.rook.id, 1)
    assert (seen.rings, seen.conditions) == ((("7 AP", 3),), ("Aiming",))


def test_reach_comes_from_the_map_unless_the_table_states_it(fight):
    fight.arm("rook", melee=True)
    stand(fight, "R.X W")
    for action, args in (("attack", {"weapon": "gun"}), ("shove", {}), ("grapple", {}), ("hack", {})):
        with fight.refusing("out_of_reach"):
            fight.act("rook", action, target="robot", **args)
    shove = choices(fight)["Shove"]
    assert (shove.hint, json.loads(shove.args)["distance"]) == ("3 AP · out of reach", 2)
    assert fight.tap(shove, by=ANA, dice=[12], distance=1).outcome == "success"


def test_the_next_square_on_the_diagonal_is_within_reach(fight):
    stand(fight, "R. .X W.")
    assert fight.act("rook", "grapple", 12, target="robot").outcome == "success"


@pytest.mark.parametrize(
    ("picture", "stated", "far"),
    [("R...X W", {}, False), ("R....X W", {}, True), ("R....X W", {"distance": 4}, False)],
)
def test_range_comes_from_the_map(table, picture, stated, far):
    table.arm("rook", range=4)
    stand(table, picture)
    shot = table.shoot("rook", "robot", *[1] * (4 if far else 2), **stated)
    assert ("beyond 4 m" in str(table.lines(shot))) is far


def test_attacking_again_measures_again(table):
    table.arm("rook", range=4)
    stand(table, "R....X W")
    table.tap(choices(table)["Cover and range"], by=ANA, dice=[1] * 4)
    stand(table, "R.X W")
    assert "beyond" not in str(table.lines(table.press(ANA, "Attack again", 1, 1)))


@pytest.mark.parametrize(
    ("kind", "area", "stated", "needs"),
    [
        ("light_cover", (3, 0), {}, 12),
        ("heavy_cover", (3, 0), {}, 15),
        ("heavy_cover", (0, 0, 4), {}, 10),
        ("heavy_cover", (3, 0), {"cover": "none"}, 10),
    ],
    ids=["light", "heavy", "both are in it", "corrected"],
)
def test_a_target_in_marked_cover_has_it(table, kind, area, stated, needs):
    stand(table, "R..X W")
    mark(table, kind, *area)
    _, lines = table.preview("rook", "attack", GM, target=table.robot.id, weapon="gun", **stated)
    assert lines["Next HP"] == f"needs {needs} damage"


def test_the_palette_says_where_the_target_stands(table):
    stand(table, "R..X W")
    mark(table, "light_cover", 3, 0)
    assert table.panel("palette", ANA, target=table.robot.id).dossier[0].text == "3 m away · light cover"


def test_an_ally_within_two_metres_of_the_line_can_interpose_and_moves_there(fight):
    fight.set("wren", vigor=4)
    stand(fight, "R.....X ....... ...W...")
    fight.turn_of("robot")
    fight.shoot("robot", "rook")
    fight.press(BEN, "Interpose")
    assert where(fight, fight.wren) == (3, 0)


def test_an_ally_further_off_is_asked_only_if_the_attack_is_held(fight):
    fight.set("wren", vigor=4)
    stand(fight, "R.....X ....... ....... ...W...")
    fight.turn_of("robot")
    fight.shoot("robot", "rook", 1, 1)
    assert not fight.buttons(BEN)
    fight.shoot("robot", "rook", hold=True)
    assert list(fight.buttons(BEN)) == ["Try to Interpose"]


def test_a_grapple_breaks_when_the_two_are_parted_but_not_by_a_correction(table):
    stand(table, "RX W.")
    table.act("rook", "grapple", 12, target="robot")
    move(table, table.rook, 1, 1, by=ANA)
    move(table, table.robot, 9, 9, gait="free")
    assert table.tags("robot") == ["Restrained"]
    assert "The Grapple between Robot and Rook breaks." in move(table, table.robot, 1, 3).told(BEN)
    assert table.tags("rook") + table.tags("robot") == []


@pytest.mark.parametrize(
    ("picture", "lands", "holds"), [("WX. .R.", (3, 0), False), ("WX.. ..R.", (3, 0), True)]
)
def test_a_shove_moves_the_token_and_where_it_lands_decides_the_grapple(table, picture, lands, holds):
    table.set("wren", vigor=3)
    stand(table, picture)
    table.act("rook", "grapple", 12, target="robot")
    table.act("wren", "shove", 12, target="robot")
    assert (where(table, table.robot), table.robot.has("restrained")) == (lands, holds)


def test_the_map_rules_nobody_out_of_interposing_against_an_attacker_who_is_not_on_it(under_fire):
    stand(under_fire, "R.X ... ... ... W..")
    assert too_far_to_interpose(under_fire.state, under_fire.wren, under_fire.robot.id, under_fire.rook)
    assert not too_far_to_interpose(under_fire.state, under_fire.wren, None, under_fire.rook)


@pytest.mark.parametrize(
    ("condition", "gait", "remark", "rings"),
    [("restrained", "", "Restrained", 0), ("leg_hit", "sprint", "no Sprint with a leg hit", 1)],
)
def test_a_drag_names_the_condition_that_forbids_it(fight, condition, gait, remark, rings):
    stand(fight, "R W X")
    fight.tag("rook", condition=condition)
    assert dragging(fight, fight.rook, 2, 0, gait=gait).remark(fight.view(ANA)) == remark
    assert len(figure(fight.view(ANA), fight.rook.id, 1).rings) == rings
