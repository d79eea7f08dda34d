"""Whatever bears on a roll does so however the roll is made."""

import pytest

from rules.common.requests import Request
from rules.common.rolling import RollAgain
from tests.rules.games.flare_fall.test_on_a_map import mark, stand
from tests.rules.table import ANA

VIGOR = {"attribute": "vigor", "dc": 10}


def directly(table, dice, **how):
    return table.act("rook", "attribute_roll", *dice, **VIGOR, **how)


def when_asked(table, dice):
    table.play(Request(characters=(table.rook.id,), args=VIGOR))
    table.press(ANA, "Roll Vigor at DC 10", *dice)


def repeated(table, rolled, dice):
    table.undo(rolled)
    table.play(RollAgain(seq=rolled.seq), by=ANA, dice=dice)


def again(table, dice):
    repeated(table, directly(table, dice), dice)


def revealed(table, dice):
    table.send("reveal", {"seq": directly(table, dice, audience="blind").seq})


def left(table):
    """New ids differ from way to way, so prompts are compared by their buttons."""
    return table.rook, table.wren, table.robot, list(table.buttons(ANA))


@pytest.mark.parametrize("way", [when_asked, again, revealed])
@pytest.mark.parametrize(
    ("bearing", "dice"),
    [
        (lambda table: table.act("wren", "motivate", target="rook"), [2, 9]),
        (lambda table: table.tag("rook", name="Shaken", edge="disadvantage"), [2, 9]),
        (lambda table: table.set("rook", luck=3), [2]),
    ],
    ids=["motivated", "shaken", "lucky"],
)
def test_an_attribute_roll_leaves_the_same_state_by_every_way(table, bearing, dice, way):
    bearing(table)
    direct = table.twin()
    directly(direct, dice)
    way(table, dice)
    assert left(table) == left(direct)


def from_the_palette(table, dice):
    table.tap(table.palette(target="robot")["Attack with Shotgun"].control, by=ANA, dice=dice)


def from_the_form(table, dice):
    table.tap(table.palette(target="robot")["Cover and range"].control, by=ANA, dice=dice)


def shot_again(table, dice):
    repeated(table, table.shoot("rook", "robot", *dice), dice)


def shot_revealed(table, dice):
    table.send("reveal", {"seq": table.shoot("rook", "robot", *dice, audience="blind").seq})


@pytest.mark.parametrize("way", [from_the_palette, from_the_form, shot_again, shot_revealed])
@pytest.mark.parametrize(
    ("bearing", "dice", "running"),
    [
        (lambda table: table.act("rook", "aim", target="robot"), [1, 1, 3, 3], 6),
        (lambda table: table.arm("rook", range=2), [1, 1, 3, 3], 2),
        (lambda table: mark(table, "light_cover", 3, 0), [4, 4, 1, 2], 11),
        (lambda table: table.shoot("rook", "robot", 3, 3), [2, 3], 1),
    ],
    ids=["aim", "range", "cover", "running damage"],
)
def test_an_attack_leaves_the_same_state_by_every_way(fight, bearing, dice, running, way):
    stand(fight, "R..X W")
    bearing(fight)
    direct = fight.twin()
    direct.shoot("rook", "robot", *dice)
    way(fight, dice)
    assert fight.robot.running_damage == running
    assert left(fight) == left(direct)
