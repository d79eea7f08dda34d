"""Before a roll, its DC and chance are shown, or else why they are not."""

import pytest

from tests.rules.table import ANA, GM


def test_a_sidestep_shows_its_chance_against_an_attacker_whom_nobody_has_targeted(under_fire):
    under_fire.shoot("robot", "rook")
    assert under_fire.buttons(ANA)["Sidestep"].hint == "3 AP · 100%"


def test_a_sidestep_shows_no_chance_against_an_attacker_who_is_kept_secret(under_fire):
    under_fire.set("robot", secret=True)
    under_fire.shoot("robot", "rook")
    assert under_fire.buttons(ANA)["Sidestep"].hint == "3 AP"


def test_an_attack_that_nobody_can_sidestep_tells_nothing_of_the_attacker(under_fire):
    under_fire.tag("rook", condition="restrained")
    under_fire.shoot("robot", "rook")
    assert not under_fire.robot.targeted


@pytest.mark.parametrize(("move", "args"), [("taunt", {}), ("attack", {"weapon": "gun", "lucky": True})])
def test_a_contest_with_an_unknown_npc_says_how_to_learn_the_chance(fight, move, args):
    _, lines = fight.preview("rook", move, target=fight.robot.id, **args)
    assert lines["Chance"] == "Unknown until you tap Robot to size them up. The GM may keep it secret."


def test_an_npc_risks_an_action_and_not_ap(fight):
    _, lines = fight.preview("robot", "distract", GM, target=fight.rook.id)
    assert lines["Cost"] == "1 action. The action is lost if the roll fails. Backing out now is free."


def test_an_npcs_reaction_costs_it_an_action(fight):
    fight.set("robot", speed=5)
    fight.shoot("rook", "robot")
    assert fight.offers(GM)[0].note == "A reaction leaves fewer actions for its next turn."
