"""Commands that make no sense, and actions whose people leave halfway."""

import pytest

from rules.games.flare_fall.game import GAME
from tests.rules.table import ANA, BEN, GM, MemoryTable, refused


@pytest.mark.parametrize(
    ("move", "args", "code", "saying"),
    [
        ("attack", {"target": "robot", "weapon": "axe"}, "not_found", "Rook has no such weapon"),
        ("attack", {"target": "robot", "weapon": "gun", "hold": True}, "forbidden", "Only a GM"),
        ("attack", {"target": "robot", "weapon": "gun", "fumbled": True}, "forbidden", "Only a GM"),
        ("attribute_roll", {"dc": 10}, "invalid", "Give a score"),
        ("shove", {"target": "rook"}, "invalid", "needs someone else"),
        ("reload", {"weapon": "gun"}, "loaded", "needs no Reload"),
        ("recover", {"tag": "none"}, "not_found", "no such leg or arm hit"),
        ("drop_tag", {"tag": "none"}, "not_found", "already ended"),
    ],
)
def test_a_mistake_is_explained_and_costs_nothing(fight, move, args, code, saying):
    with fight.refusing(code, saying):
        fight.act("rook", move, **args)


def test_a_tag_needs_a_name_or_an_effect(table):
    with table.refusing("invalid", "Choose a condition"):
        table.tag("rook")


def test_combat_begins_once_and_needs_someone_to_fight(fight):
    with fight.refusing("already_begun"):
        fight.send("begin_turns")
    with refused("nobody", "Add a character or an NPC"):
        MemoryTable(GAME).send("begin_turns")


def test_someone_who_has_left_is_no_target(fight):
    fight.leave("robot")
    with fight.refusing("not_there", "Robot is not in this scene"):
        fight.shoot("rook", "robot")


def test_a_called_shot_cannot_be_rolled_ahead_of_the_reactions(under_fire):
    attack = under_fire.shoot("robot", "rook", part="Legs")
    with under_fire.refusing("settled", "no Called Shot to roll now"):
        under_fire.act("robot", "called_shot", 12, attack=attack.id)


def test_a_contest_that_the_gm_closes_comes_to_nothing(table):
    grapple = table.act("robot", "grapple", target="rook")
    table.dismiss("resist")
    assert (table.lines(grapple)["Effect"], table.tags("rook"), table.offers()) == ("Resisted.", [], [])


def add_a_copy(table):
    """A copy is deleted when it leaves the scene."""
    table.act("robot", "add_to_scene", copies=1)
    table.ids["copy"] = table.scene.cast[-1].id


def test_there_is_nothing_to_resist_once_the_npc_is_deleted(table):
    add_a_copy(table)
    grapple = table.act("copy", "grapple", target="rook")
    table.act("copy", "remove_from_scene")
    table.press(ANA, "Resist")
    assert (table.lines(grapple)["Effect"], table.tags("rook")) == ("There is nothing left to resist.", [])


def test_a_reaction_that_the_gm_closes_lets_the_attack_go_on(under_fire):
    attack = under_fire.shoot("robot", "rook", near=[])
    assert under_fire.dismiss("reaction", 3, 3).events()[1].total == 6
    assert under_fire.lines(attack)["GM"] == "No longer waiting."


def test_luck_that_the_gm_closes_fails_the_sidestep_and_leaves_the_damage_to_roll(under_fire):
    under_fire.set("rook", luck=3)
    under_fire.set("robot", speed=4)
    under_fire.shoot("robot", "rook", near=[])
    sidestep = under_fire.press(ANA, "Sidestep", 1)
    under_fire.dismiss("luck")
    assert under_fire.lines(sidestep)["Effect"] == "The Sidestep fails."
    assert under_fire.press(GM, "Roll damage", 3, 3).total == 6


def test_whoever_is_restrained_while_an_attack_waits_can_only_let_it_pass(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.tag("wren", condition="restrained")
    assert list(under_fire.buttons(BEN)) == ["No reaction"]


def test_a_failed_interpose_leaves_the_target_as_it_was(under_fire):
    under_fire.set("wren", vigor=2)
    attack = under_fire.shoot("robot", "rook")
    attempt = under_fire.act("wren", "interpose", 7, attack=attack.id)
    assert under_fire.lines(attempt)["Effect"] == "Too late to get in between."
    assert under_fire[attack.id].targets == (under_fire.rook.id,)


def test_the_turn_passes_on_from_an_npc_that_is_deleted(fight):
    add_a_copy(fight)
    fight.turn_of("copy")
    fight.act("copy", "remove_from_scene")
    assert (fight.scene.round, fight.scene.active) == (2, fight.rook.id)


def test_a_lucky_shot_at_someone_who_has_left_is_not_rolled(fight):
    fight.turn_of("robot")
    fight.shoot("robot", "rook", lucky=True)
    fight.leave("rook")
    told = fight.press(GM, "Resist").told()
    assert ("nothing left to resist" in told[0], fight.rook.hp.current, fight.offers()) == (True, 6, [])


def test_a_sidestep_changes_nothing_once_the_attacker_is_dead(under_fire):
    under_fire.set("rook", luck=3)
    under_fire.set("robot", speed=4)
    under_fire.shoot("robot", "rook", near=[])
    sidestep = under_fire.press(ANA, "Sidestep", 1)
    under_fire.act("robot", "set_status", status="dead")
    under_fire.press(ANA, "Push your luck", 1)
    assert ("Effect" in under_fire.lines(sidestep), under_fire.offers()) == (False, [])


def test_an_attacker_whom_the_gm_hides_again_leaves_players_nothing_to_react_to(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.act("robot", "set_hidden", hidden=True)
    assert (under_fire.offers(ANA), "Skip the wait" in under_fire.buttons(GM)) == ([], True)
