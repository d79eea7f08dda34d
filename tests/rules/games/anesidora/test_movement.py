"""A Turn's Action and movement, running, and the Zones."""

import pytest

from rules.common.editing import RemoveItem
from rules.common.nights import EndNight
from rules.common.scenes import RemoveFromScene
from rules.games.anesidora.challenges import FateRoll, SkipCrossing
from rules.games.anesidora.movement import LayOutZones, LinkZones, MoveToZone, Run
from rules.games.anesidora.turns import StartRound
from tests.rules.games.anesidora.dice import FOUR_CIRCLES
from tests.rules.table import ANA, BEN, refused

CHALLENGE = FateRoll(skill="melee", difficulty=2)


def test_a_turn_allows_two_zones_of_movement(fight):
    fight.begin()
    fight.go(1)
    fight.go(2)
    fight.forbids(MoveToZone(zone=fight.road[3]), "too_far", "A Turn allows 2, or 6 when running")
    assert fight.where(fight.hero) == 3


def test_a_turn_allows_one_action_and_a_forced_challenge_does_not_use_it(fight):
    fight.begin()
    fight.act(CHALLENGE.but(forced=True))
    fight.act(CHALLENGE)
    fight.act(CHALLENGE.but(forced=True))
    fight.forbids(CHALLENGE, "action_used", "one Action")


def test_a_challenge_outside_ones_turn_is_forced(fight):
    fight.begin(BEN)
    fight.act(CHALLENGE)
    assert not fight.scene.doings_of(fight.hero).acted
    fight.forbids(MoveToZone(zone=fight.road[1]), "not_your_turn", "not Kassandra’s Turn")


def test_the_next_round_brings_a_new_action_and_movement(fight):
    fight.begin()
    fight.go(2)
    fight.act(CHALLENGE)
    fight.end_turns()
    fight.stack(ANA)
    fight.play(StartRound())
    assert fight.turn(ANA).note == "1 Action · 2 Zones"
    assert fight.turn(BEN).note == "Round 2 · 1 Action · 2 Zones"


def test_with_the_deck_put_away_nobody_counts_steps(fight):
    fight.enemy(at=1)
    fight.go(7)
    assert fight.where(fight.hero) == 7


def test_movement_stops_on_entering_the_zone_of_a_melee_armed_enemy(fight):
    fight.enemy(at=3)
    fight.begin()
    assert "an enemy stops them" in fight.go(5, run=True).text
    assert fight.where(fight.hero) == 3
    fight.forbids(MoveToZone(zone=fight.road[4]), "stopped", "melee-armed enemy")


@pytest.mark.parametrize("kind", [{"ranged": True}, {"hidden": True}, {"enemy": False}])
def test_archers_hidden_enemies_and_friends_stop_nobody(fight, kind):
    fight.enemy(at=1, **kind)
    fight.begin()
    fight.go(2)
    assert fight.where(fight.hero) == 2


def test_a_hero_goes_round_an_enemy_when_there_is_a_way(fight):
    for pair in ((0, 7), (1, 6)):
        fight.play(LinkZones(zones=tuple(fight.road[place] for place in pair), joined=True))
    fight.enemy(at=1)
    fight.begin()
    fight.go(6)
    assert fight.where(fight.hero) == 6


def test_running_triples_movement(fight):
    fight.begin()
    with refused("too_far"):
        fight.go(7, run=True)
    fight.go(6, run=True)
    assert fight.where(fight.hero) == 6


def test_skill_total_two_at_difficulty_three_while_running_is_four_fate_dice(fight):
    fight.begin()
    fight.act(Run())
    reading = fight.act(CHALLENGE.but(difficulty=3)).reading
    assert (len(reading.fate), reading.runes) == (4, ())


def test_running_cannot_be_declared_after_a_challenge(fight):
    fight.begin()
    fight.act(CHALLENGE.but(forced=True))
    with refused("too_late_to_run"):
        fight.go(3, run=True)
    fight.forbids(Run(), "too_late_to_run", "before a Challenge")


def test_difficult_terrain_forces_a_challenge_that_leaves_the_action(fight):
    fight.edit(fight.hero, "skills.physical.rank", 2)
    fight.terrain(1, difficult=True)
    fight.begin()
    fight.go(2)
    fight.choose("Physical at Difficulty 2", dice=FOUR_CIRCLES)
    assert (fight.choices(), fight.scene.doings_of(fight.hero).acted) == ([], False)
    with refused("settled"):
        fight.act(SkipCrossing())


def test_a_cut_link_cannot_be_crossed(fight):
    fight.play(LinkZones(zones=tuple(fight.road[:2]), joined=False))
    with refused("no_way", "No way leads"):
        fight.go(1)


def test_whoever_stood_in_a_removed_zone_is_still_on_the_board(fight):
    fight.go(2)
    fight.play(RemoveItem(document=fight.scene.id, path=f"zones.{fight.road[2]}"))
    assert fight.where(fight.hero) == 0


def test_a_smaller_grid_keeps_the_zones_that_fit(fight):
    fight.terrain(1, cover=2)
    fight.play(LayOutZones(columns=2, rows=1, names="Gate, Yard"))
    assert [(zone.name, zone.cover) for zone in fight.scene.zones] == [("Gate", 0), ("Yard", 2)]
    with refused("invalid", "3 names for 2 Zones"):
        fight.play(LayOutZones(columns=2, rows=1, names="a, b, c"))


def test_running_is_declared_once(fight):
    fight.begin()
    fight.act(Run())
    with refused("already_running"):
        fight.act(Run())


def test_a_move_to_a_zone_or_in_a_scene_that_has_gone_is_refused(fight):
    with refused("not_found", "no such Zone"):
        fight.act(MoveToZone(zone="gone"))
    with refused("not_found", "no longer in play"):
        fight.act(MoveToZone(zone=fight.road[1], scene="another"))


def test_only_neighbouring_zones_can_be_joined(fight):
    with refused("invalid", "Zone A1 and Zone C1 are not neighbours"):
        fight.play(LinkZones(zones=(fight.road[0], fight.road[2]), joined=True))


def test_an_npc_outside_the_scene_cannot_be_placed(fight):
    wolf = fight.enemy()
    fight.play(RemoveFromScene(), character=wolf)
    with refused("not_there", "Wolf is not in this Scene"):
        fight.put(wolf, 1)


def test_the_gm_may_call_for_no_roll_in_difficult_terrain(fight):
    fight.terrain(1, difficult=True)
    fight.go(1)
    assert fight.choose("No roll").told() == ["Kassandra needs no roll."]
    assert fight.choices() == []
    with refused("settled"):
        fight.act(SkipCrossing())


def test_a_crossing_is_still_owed_on_the_next_night(fight):
    fight.terrain(1, difficult=True)
    fight.begin()
    fight.go(1)
    fight.play(EndNight())
    assert "Physical at Difficulty 2" in fight.choices()


def test_a_way_through_difficult_terrain_says_so_beforehand(fight):
    fight.terrain(1, difficult=True)
    fight.edit(fight.hero, f"weapons.{fight.bow}.ranged", False)
    fight.enemy(at=2)
    fight.begin()
    moves = {cell.zone.id: cell.move for cell in fight.panel("board", ANA).cells}
    assert moves[fight.road[1]].hint == ""
    assert moves[fight.road[2]].hint == "Difficult way · you stop here"
    assert fight.panel("dock", ANA).lead.hint == "Difficult way"
