"""A Hero's attack: reach, dice, damage, Maneuvers, splitting and Armor."""

import pytest

from rules.common.rolling import RollAgain
from rules.engine.blind import Reveal
from rules.games.anesidora.attacks import Attack, DealDamage, Maneuver
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.enemies import Flee
from rules.games.anesidora.hubris import Hubris, Sacrifice
from rules.games.anesidora.movement import LinkZones
from rules.games.anesidora.turns import Delay, EndTurn, GoNext
from rules.ui.cards import Line
from tests.rules.games.anesidora.dice import CIRCLE, EIGHT_CIRCLES, FOUR_CIRCLES, NOTHING, VALKNUTS
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, BEN, refused

TWO_CIRCLES = [CIRCLE, CIRCLE, *NOTHING[:5]]


@pytest.mark.parametrize("stated", [None, 0])
def test_melee_reaches_only_the_same_zone(fight, stated):
    fight.forbids(Attack(target=fight.enemy(at=1).id, distance=stated), "out_of_reach", "only the same Zone")


def test_shooting_needs_line_of_sight(fight):
    shot = Attack(target=fight.enemy(at=1).id, weapon=fight.bow, in_sight=False)
    fight.forbids(shot, "out_of_reach", "line of sight")


def test_a_gm_can_apply_a_blind_attack_after_its_turn_has_ended(fight):
    wolf = fight.enemy()
    fight.begin()
    blind = fight.act(Attack(target=wolf.id), audience="blind", dice=FOUR_CIRCLES)
    fight.act(EndTurn())
    with refused("differs", "Play has moved on since that roll. It is not Kassandra’s Turn.") as caught:
        fight.play(Reveal(seq=blind.seq))
    assert caught.value.detail["overrulable"]
    revealed = fight.play(Reveal(seq=blind.seq), overrule=["differs"])
    fight.act(DealDamage(roll=revealed.posted[0].card))
    assert fight.morale(wolf) == [14]
    assert fight.scene.is_turn_of(fight.friend)
    assert not fight.scene.doings_of(fight.friend).acted


def test_a_blind_roll_made_again_in_a_later_round_is_that_rounds_action(fight):
    fight.begin()
    blind = fight.act(FateRoll(skill="craft", difficulty=2), audience="blind")
    fight.end_turns()
    fight.begin()
    again = fight.play(RollAgain(seq=blind.seq), by=ANA)
    fight.play(Reveal(seq=again.seq))
    assert fight.scene.doings_of(fight.hero).acted
    with refused("action_used"):
        fight.play(RollAgain(seq=blind.seq), by=ANA)


def test_overruling_does_not_apply_a_blind_attack_on_someone_hidden_since(fight):
    wolf = fight.enemy()
    blind = fight.act(Attack(target=wolf.id), audience="blind", dice=TWO_CIRCLES)
    fight.send("set_hidden", {"hidden": True}, character=wolf)
    with refused("differs", "not at this table"):
        fight.play(Reveal(seq=blind.seq), overrule=["differs"])


def test_an_attack_is_the_turns_action(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf)
    fight.forbids(Attack(target=wolf.id), "action_used", "one Action")


@pytest.mark.parametrize(
    ("at", "cover", "to_hit", "ambush", "dice"),
    [
        (3, 0, 2, False, 0),
        (3, 0, 4, False, -2),
        (3, 0, 2, True, 1),
        (3, 2, 2, False, -2),
        (5, 1, 2, False, -3),
    ],
)
def test_a_shots_dice_follow_difficulty_ambush_cover_and_range(fight, at, cover, to_hit, ambush, dice):
    fight.terrain(at, cover=cover)
    assert fight.shoot(fight.enemy(at=at, to_hit=to_hit), ambush=ambush) == dice


def test_melee_ignores_cover_and_threat(fight):
    fight.terrain(0, cover=3)
    assert len(fight.attack(fight.enemy()).reading.symbols) == 7


@pytest.mark.parametrize("who_leaves", ["nobody", "hero", "wolf"])
def test_sharing_a_zone_with_a_melee_enemy_at_any_moment_of_the_turn_costs_a_shot_a_die(fight, who_leaves):
    wolf = fight.enemy()
    fight.begin()
    if who_leaves == "hero":
        fight.go(2)
    elif who_leaves == "wolf":
        fight.put(wolf, 2)
    assert fight.shoot(wolf) == -1


def test_an_enemy_that_left_before_a_delayed_turn_is_no_threat(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.play(Delay(), by=ANA)
    fight.put(wolf, 2)
    fight.play(GoNext(), by=ANA)
    fight.play(EndTurn(), by=BEN)
    assert fight.shoot(wolf) == 0


def test_without_zones_the_player_states_distance_cover_and_threat():
    fight = Fight(zones=False)
    wolf = fight.enemy()
    assert (fight.shoot(wolf), fight.shoot(wolf, distance=5, cover=1, threatened=True)) == (0, -4)
    with refused("out_of_reach"):
        fight.attack(wolf, distance=1)


def test_fewer_than_four_circles_still_deal_damage_once_hubris_is_turned_down(fight):
    wolf = fight.enemy()
    fight.attack(wolf, TWO_CIRCLES)
    assert fight.morale(wolf) == [20]
    fight.choose("Deal 2 damage")
    assert (fight.morale(wolf), fight.choices()) == ([18], [])


def test_after_hubris_only_the_second_roll_deals_damage(fight):
    wolf = fight.enemy()
    roll = fight.attack(wolf, TWO_CIRCLES)
    fight.play(Hubris(roll=roll.id, price="lost_supply"), by=ANA, dice=[CIRCLE, *NOTHING[:6]])
    assert (fight.morale(wolf), fight[fight.hero].supply.current) == ([19], 7)


def test_a_refused_sacrifice_deals_nothing_and_earns_no_maneuver(fight):
    wolf = fight.enemy()
    fight.attack(wolf, VALKNUTS)
    fight.choose("Fail outright")
    assert (fight.morale(wolf), fight.choices()) == ([20], [])


def test_a_sacrifice_deals_its_valknuts_too(fight):
    wolf = fight.enemy()
    fight.play(Sacrifice(roll=fight.attack(wolf, VALKNUTS).id), by=ANA)
    fight.maneuver("Objective")
    assert fight.morale(wolf) == [15]


def test_eight_circles_are_eight_damage_and_three_maneuvers(fight):
    wolf = fight.enemy()
    roll = fight.attack(wolf, EIGHT_CIRCLES)
    for label in ("Wound", "Its Damage −1", "Objective"):
        fight.maneuver(label)
    assert (fight.morale(wolf), fight[wolf].wounds, fight.choices()) == ([12], 1, [])
    with refused("settled"):
        fight.play(DealDamage(roll=roll.id), by=ANA)


def test_a_double_tap_spends_one_maneuver(fight):
    wound = Maneuver(roll=fight.attack(fight.enemy(), EIGHT_CIRCLES).id, on="wound", spent=0)
    fight.play(wound, by=ANA)
    with refused("settled"):
        fight.play(wound, by=ANA)


@pytest.mark.parametrize(
    ("armor", "penetration", "taken"), [(0, 0, 6), (2, 0, 4), (2, 1, 5), (2, 5, 6), (9, 0, 0)]
)
def test_a_maneuver_adds_two_before_armor_and_penetration(fight, armor, penetration, taken):
    wolf = fight.enemy(armor=armor)
    fight.attack(
        wolf, FOUR_CIRCLES, weapon=fight.give("weapons", name="Pick", cost=0, penetration=penetration)
    )
    fight.choose("Deal 6 damage")
    assert fight.morale(wolf) == [20 - taken]


def test_each_targets_armor_applies_to_its_own_share(fight):
    wolf, cub = fight.enemy(armor=1), fight.enemy("Cub", armor=2, to_hit=1)
    fight.attack(wolf, FOUR_CIRCLES)
    with refused("invalid", "only 6"):
        fight.choose("Split", shares={cub.id: 7})
    fight.choose("Split", shares={cub.id: 3})
    assert fight.morale(wolf, cub) == [18, 19]


@pytest.mark.parametrize("kind", [{"to_hit": 3}, {"at": 1}, {"enemy": False}])
def test_damage_is_split_only_among_enemies_in_the_zone_who_are_no_harder_to_hit(fight, kind):
    wolf, other = fight.enemy(), fight.enemy("Bear", **kind)
    roll = fight.attack(wolf, FOUR_CIRCLES)
    assert "Split" not in fight.choices()
    fight.forbids(DealDamage(roll=roll.id, shares={other.id: 2}), "cannot_split", "no harder to hit")
    assert fight.morale(wolf, other) == [16, 18]


def test_a_failed_attack_on_a_crowd_is_dealt_with_one_tap_or_split(fight):
    wolf, cub = fight.enemy(), fight.enemy("Cub")
    three = [CIRCLE] * 3 + NOTHING[:4]
    fight.attack(wolf, three)
    fight.choose("Deal 3 damage")
    assert (fight.morale(wolf, cub), fight.choices()) == ([17, 20], [])
    fight.attack(wolf, three)
    fight.choose("Split it")
    fight.choose("Split", shares={cub.id: 1})
    assert fight.morale(wolf, cub) == [15, 19]


def test_the_form_that_splits_damage_says_what_is_left_for_the_target(fight):
    wolf, cub = fight.enemy(), fight.enemy("Cub")
    roll = fight.attack(wolf, FOUR_CIRCLES)
    (offer,) = fight.offers(ANA)
    assert [field.label for field in fight.form(offer.controls[1]).values()] == ["Cub"]

    def preview(share):
        return fight.view(ANA).preview(DealDamage(roll=roll.id, shares={cub.id: share}).order())

    assert preview(2).working == (Line(label="Wolf", text="takes the other 4 of 6"),)
    assert preview(7).working[0].text == "There is only 6 to share."
    fight.choose("Deal 6 damage")
    assert preview(2) is None


def test_damage_can_still_be_split_after_the_last_maneuver(fight):
    wolf, _ = fight.enemy(), fight.enemy("Cub")
    fight.attack(wolf, FOUR_CIRCLES)
    fight.maneuver("Something else")
    assert fight.choices() == ["Deal 4 damage", "Split"]


def test_an_attack_needs_a_weapon_of_ones_own_and_a_target_in_the_fight(fight):
    wolf = fight.enemy()
    with refused("not_found", "Kassandra has no such weapon"):
        fight.attack(wolf, weapon="cannon")
    fight.play(Flee(), character=wolf)
    with refused("not_there", "Wolf is not in the fight"):
        fight.attack(wolf)


def test_a_shot_across_a_chasm_needs_its_distance_stated(fight):
    wolf = fight.enemy(at=7)
    fight.play(LinkZones(zones=fight.road[3:5], joined=False))
    with refused("out_of_reach", "state the distance"):
        fight.shoot(wolf)
    assert fight.shoot(wolf, distance=4) == -1
