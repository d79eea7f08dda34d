from dataclasses import replace

import pytest

from tests.rules.table import ANA, BEN, GM, SPECTATOR


def test_an_attack_does_not_wait_for_those_below_the_threshold(fight):
    fight.turn_of("robot")
    assert fight.shoot("robot", "rook", 1, 1).total == 2


def test_nor_for_those_who_lack_the_ap_or_are_too_far(under_fire):
    under_fire.edit(under_fire.rook, "ap.current", 2)
    assert under_fire.shoot("robot", "rook", 1, 1, near=[]).total == 2


def test_a_sidestep_gives_disadvantage_and_leaves_twelve_ap_for_the_next_turn(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.press(ANA, "Sidestep", 1)
    under_fire.press(BEN, "No reaction")
    damage = under_fire.press(GM, "Roll damage", 3, 3, 1, 1)
    assert (damage.total, under_fire.lines(damage)["Disadvantage"]) == (2, "Sidestep")
    under_fire.turn_of("rook")
    assert under_fire.rook.ap.current == 12


def test_a_lost_sidestep_changes_nothing(under_fire):
    under_fire.set("robot", speed=3)
    under_fire.shoot("robot", "rook", near=[])
    under_fire.press(ANA, "Sidestep", 3)
    assert under_fire.press(GM, "Roll damage", 3, 3).total == 6


def test_whoever_interposes_becomes_the_target(under_fire):
    attack = under_fire.shoot("robot", "rook", cover="heavy")
    with under_fire.refusing("too_far", "2 m"):
        under_fire.act("wren", "interpose", attack=attack.id, distance=3)
    under_fire.press(BEN, "Interpose")
    under_fire.press(GM, "Roll damage", 3, 3)
    assert (under_fire.rook.hp.current, under_fire.wren.hp.current, under_fire.wren.ap.current) == (6, 6, 8)


def test_the_allys_sidestep_does_not_help_the_one_who_interposes(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.press(ANA, "Sidestep", 12)
    under_fire.press(BEN, "Interpose")
    assert under_fire.press(GM, "Roll damage", 3, 3).total == 6


def test_interposing_is_loud_and_sidestepping_is_not(under_fire):
    hidden = [{"id": "t", "name": "Hidden", "condition": "hidden"}]
    under_fire.shoot("robot", "rook")
    under_fire.set("rook", tags=hidden)
    under_fire.set("wren", tags=hidden)
    under_fire.press(ANA, "Sidestep", 12)
    under_fire.press(BEN, "Interpose")
    assert (under_fire.tags("rook"), under_fire.tags("wren")) == (["Hidden"], [])


def test_each_reacts_once_and_in_their_own_way(under_fire):
    attack = under_fire.shoot("robot", "rook")
    with under_fire.refusing("wrong_reaction"):
        under_fire.act("wren", "sidestep", 12, attack=attack.id)
    under_fire.press(ANA, "Sidestep", 12)
    with under_fire.refusing("settled"):
        under_fire.act("rook", "sidestep", 12, attack=attack.id)


def test_the_gm_can_hold_an_attack_for_a_volunteer(fight):
    fight.turn_of("robot")
    fight.shoot("robot", "rook", hold=True)
    fight.press(BEN, "Try to Interpose", 8)
    fight.press(GM, "Go on", 3, 3)
    assert (fight.rook.hp.current, fight.wren.hp.current) == (6, 4)


def test_only_the_gm_can_skip_the_wait(fight):
    fight.set("robot", speed=5)
    attack = fight.shoot("rook", "robot")
    with fight.refusing("waiting"):
        fight.act("rook", "go_on", 1, 1, attack=attack.id)
    assert fight.press(GM, "Skip the wait", 1, 1).total == 2


def test_the_player_rolls_against_an_npcs_sidestep(fight):
    fight.set("robot", speed=5)
    fight.shoot("rook", "robot")
    fight.press(GM, "Sidestep")
    fight.press(ANA, "Resist", 8, 3, 3, 1, 1)
    assert fight.robot.running_damage == 2


def test_players_can_react_to_an_npc_that_is_kept_secret(under_fire):
    under_fire.edit(under_fire.robot, "secret", True)
    under_fire.shoot("robot", "rook")
    assert under_fire.buttons(ANA)["Sidestep"].hint == "3 AP"
    assert "DC" not in under_fire.lines(under_fire.press(ANA, "Sidestep", 12), ANA)


def test_a_private_attack_still_meets_reactions_and_they_stay_private(fight):
    fight.set("robot", speed=5)
    told = fight.events(BEN)
    fight.shoot("rook", "robot", audience="gm")
    fight.press(GM, "Sidestep")
    fight.press(ANA, "Resist", 9, 3, 3)
    assert (fight.robot.running_damage, fight.events(BEN)) == (6, told)


def test_an_attack_goes_on_when_the_one_it_waits_for_dies(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.press(ANA, "No reaction")
    under_fire.act("wren", "set_status", status="dead", by=GM)
    assert under_fire.press(GM, "Roll damage", 1, 1).total == 2


def test_an_attack_ends_when_its_target_leaves(under_fire):
    attack = under_fire.shoot("robot", "rook", near=[])
    under_fire.reseat(GM, replace(ANA, away=True), BEN, SPECTATOR)
    assert (under_fire.lines(attack)["Attack"], under_fire.offers()) == ("There is nobody left to hit.", [])


def test_the_gm_can_hold_every_attack_until_further_notice(fight):
    fight.tap(fight.panel("tracker").controls[-1])
    fight.shoot("rook", "robot")
    assert fight.press(GM, "Go on", 1, 2).total == 3
    assert fight.tap(fight.panel("tracker").controls[-1]).told() == ["Attacks no longer wait for the GM."]
    assert fight.shoot("rook", "robot", 1, 1).total == 2


def test_an_npc_that_interposes_shows_its_threshold_and_a_hidden_one_is_not_asked(fight):
    guard = fight.npc("Guard", {"attributes.vigor": 4}, hidden=True)
    assert fight.shoot("rook", "robot", 1, 1).total == 2
    fight.send("set_hidden", {"hidden": False}, character=guard)
    fight.shoot("rook", "robot")
    assert fight.buttons(GM)["Interpose"].hint == "Guard · 1 action"
    hit = fight.press(GM, "Interpose", 3, 3)
    assert (fight[guard].hp.current, fight[guard].targeted) == (2, True)
    assert "6 damage: Guard loses 1 HP." in hit.told(ANA)


@pytest.mark.parametrize("answer", ["No reaction", "Interpose"])
def test_the_gms_answer_leaves_the_damage_to_a_player_with_real_dice(fight, answer):
    fight.npc("Guard", {"attributes.vigor": 4})
    fight.shoot("rook", "robot")
    fight.tap(fight.buttons(GM)[answer])
    assert fight.press(ANA, "Roll damage", 3, 3).total == 6


def test_the_gm_can_still_roll_for_a_player_with_real_dice(fight):
    fight.set("robot", speed=5)
    fight.shoot("rook", "robot")
    fight.tap(fight.buttons(GM)["No reaction"])
    assert fight.tap(fight.buttons(GM)["Roll damage"]).total >= 2


def test_without_real_dice_the_damage_follows_the_gms_answer_at_once(fight):
    fight.set("robot", speed=5)
    fight.tap(fight.panel("dock", ANA).lead, by=ANA)
    fight.tap(fight.buttons(GM)["No reaction"])
    assert "Roll damage" not in fight.buttons(ANA)
