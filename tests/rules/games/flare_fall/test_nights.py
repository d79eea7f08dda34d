"""A night can end in mid-combat, and nothing that was paid for is lost."""

from rules.common.nights import EndNight
from tests.rules.table import ANA, BEN, GM


def test_the_damage_of_a_called_shot_is_rolled_on_the_next_night(fight):
    fight.shoot("rook", "robot", 3, 3)
    fight.shoot("rook", "robot", 12, part="Optics")
    fight.play(EndNight(), dice=[])
    fight.press(ANA, "Roll damage", 2, 3)
    assert fight.robot.hp.current == 5


def test_an_attack_still_waits_for_its_reactions_on_the_next_night(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.play(EndNight(), dice=[])
    under_fire.press(BEN, "Interpose")
    under_fire.press(GM, "Roll damage", 3, 3)
    assert under_fire.wren.hp.current == under_fire.wren.hp.maximum - 1


def test_a_grapple_is_resisted_on_the_next_night(under_fire):
    under_fire.act("robot", "grapple", target="wren")
    under_fire.play(EndNight(), dice=[])
    under_fire.press(BEN, "Resist", 1)
    assert under_fire.tags("wren") == ["Restrained"]


def test_outside_combat_the_card_says_that_the_attack_is_called_off(table):
    attack = table.shoot("robot", "rook", hold=True)
    table.play(EndNight(), dice=[])
    assert table.lines(attack)["Attack"] == "Called off before its damage was rolled."
    assert table.offers(GM) == []
