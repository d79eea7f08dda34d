"""Attacks that are secret, blind, amended or undone, or whose target goes away."""

import pytest

from rules.common.nights import EndNight
from rules.common.scenes import RemoveFromScene
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.anesidora.attacks import Attack, DealDamage, Maneuver
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.enemies import EndCombat
from rules.games.anesidora.hubris import Sacrifice
from rules.games.anesidora.movement import LayOutZones
from rules.games.anesidora.options import SetSide
from rules.games.anesidora.supplies import ProduceItem, UseItem
from rules.games.anesidora.turns import EndTurn, StartRound
from tests.rules.games.anesidora.dice import FOUR_CIRCLES, LIGHTNING, NOTHING, VALKNUTS
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, BEN, GM, refused


def seen_while_attacking(**kind):
    fight = Fight()
    wolf = fight.enemy()
    bystander = fight.enemy("Shade", **kind)
    fight.begin()
    board = fight.panel("board", ANA, target=bystander.id, weapon=fight.bow)
    fight.attack(wolf, FOUR_CIRCLES)
    return board, fight.received(ANA)


@pytest.mark.parametrize("kind", ["hidden", "secret"])
def test_nothing_that_a_player_sees_depends_on_the_numbers_of_a_hidden_or_secret_npc(kind):
    easy, hard = (seen_while_attacking(to_hit=number, armor=number, **{kind: True}) for number in (1, 5))
    assert easy == hard


def test_nothing_that_a_player_sees_depends_on_where_a_hidden_npc_stands():
    near, far = (seen_while_attacking(hidden=True, at=zone) for zone in (0, 1))
    assert near == far
    assert "Shade" not in str(near)


def test_a_hidden_npc_is_refused_like_an_unknown_one(fight):
    with refused("not_found", "not at this table"):
        fight.attack(fight.enemy(hidden=True))


def test_an_attack_on_a_secret_npc_shows_no_chance_working_or_armor(fight):
    wolf = fight.enemy(secret=True, armor=1)
    with refused("limit", "too many dice"):
        fight.attack(wolf, modifier=500)
    fight.attack(wolf, NOTHING)
    assert fight.view(ANA).preview(Attack(target=wolf.id).order(character=fight.hero.id)) is None
    assert [fight.offers(seat)[0].controls[0].hint for seat in (ANA, GM)] == ["", "49%"]
    roll = fight.attack(wolf, FOUR_CIRCLES)
    fight.choose("Deal 6 damage")
    for word in ("Armor", "Difficulty"):
        assert (word in str(fight.card(roll, ANA)), word in str(fight.card(roll, GM))) == (False, True)


def test_a_blind_attack_counts_only_when_revealed_and_only_once(fight):
    wolf = fight.enemy()
    fight.begin()
    blind = fight.act(Attack(target=wolf.id), audience="blind", dice=FOUR_CIRCLES)
    assert (fight.choices(), fight.morale(wolf)) == ([], [20])
    fight.play(Reveal(seq=blind.seq))
    fight.choose("Deal 6 damage")
    with refused("settled"):
        fight.play(Reveal(seq=blind.seq))
    assert (fight.morale(wolf), fight.scene.doings_of(fight.hero).acted) == ([14], True)


def test_an_amended_attack_keeps_its_dice_and_hits_only_the_new_target(fight):
    wolf, bear = fight.enemy(), fight.enemy("Bear")
    fight.begin()
    roll = fight.attack(wolf, FOUR_CIRCLES)
    fight.choose("Deal 6 damage")
    fight.play(Amend(seq=roll.seq, args={"target": bear.id}, cascade=True))
    fight.choose("Deal 6 damage")
    assert fight.morale(wolf, bear) == [20, 14]


def test_undoing_an_attack_gives_back_the_action_and_the_morale(fight):
    wolf = fight.enemy()
    fight.begin()
    before = fight.state
    roll = fight.attack(wolf, FOUR_CIRCLES)
    fight.maneuver("Wound")
    fight.undo(roll, cascade=True)
    assert fight.state == before


def test_with_approval_first_a_sacrifice_deals_nothing_until_the_gm_agrees(fight):
    fight.edit("options", "approval_first", True)
    wolf = fight.enemy()
    fight.play(Sacrifice(roll=fight.attack(wolf, VALKNUTS).id, price="lost_supply"), by=ANA)
    assert "Deal 7 damage" not in fight.choices()
    fight.choose("Agree", by=GM)
    fight.choose("Deal 7 damage")
    assert (fight.morale(wolf), fight[fight.hero].supply.current) == ([13], 7)


def test_rolling_again_deals_the_open_damage(fight):
    wolf = fight.enemy()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.attack(wolf, NOTHING)
    assert fight.morale(wolf) == [14]


@pytest.mark.parametrize(
    ("dice", "morale", "choices"),
    [(FOUR_CIRCLES, 14, []), (NOTHING, 20, []), (VALKNUTS, 20, ["Sacrifice", "Fail outright"])],
)
def test_open_damage_lands_before_the_enemies_act_but_a_sacrifice_waits(fight, dice, morale, choices):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, dice)
    fight.end_turns(overrule=["roll_owed"])
    assert (fight.morale(wolf), fight.choices()) == ([morale], choices)


def test_hubris_that_waits_for_the_gm_outlasts_the_last_turn(fight):
    wolf = fight.name_a_price(NOTHING, "Give in to Hubris")
    fight.end_turns(overrule=["roll_owed"])
    fight.choose("Agree", by=GM, dice=FOUR_CIRCLES)
    fight.choose("Deal 6 damage")
    assert fight.morale(wolf) == [14]


def test_an_attack_whose_target_has_left_can_still_be_finished(fight):
    wolf, cub = fight.enemy(), fight.enemy("Cub")
    roll = fight.attack(wolf, FOUR_CIRCLES)
    fight.play(RemoveFromScene(), character=wolf)
    assert fight.choices() == ["Deal 6 damage", "Split", "1 Maneuver"]
    with refused("not_there", "no longer there"):
        fight.play(Maneuver(roll=roll.id, on="wound"), by=ANA)
    assert "4 to a target that has left" in str(fight.choose("Split", shares={cub.id: 2}).told(BEN))
    assert (fight.morale(wolf, cub), fight.choices()) == ([20, 18], [])


def test_removing_the_zones_does_not_change_an_open_attack(fight):
    wolf, cub = fight.enemy(), fight.enemy("Cub")
    fight.attack(wolf, FOUR_CIRCLES)
    fight.play(LayOutZones(columns=0, rows=0))
    fight.choose("Split", shares={cub.id: 2})
    assert fight.morale(wolf, cub) == [16, 18]


def test_ending_the_combat_closes_an_open_attack(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.play(EndCombat())
    assert (fight.morale(wolf), fight.choices()) == ([20], [])


def test_edited_dice_change_later_attacks_and_not_an_open_one(fight):
    wolf = fight.enemy()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.play(SetSide(die="fate_die", side=6))
    fight.play(SetSide(die="fate_die", side=LIGHTNING, symbol="circle"))
    fight.choose("Deal 6 damage")
    assert fight.attack(wolf, NOTHING).circles == 2


def test_a_die_keeps_at_least_one_side(fight):
    for _ in range(5):
        fight.play(SetSide(die="rune_die", side=1))
    with refused("invalid", "at least one side"):
        fight.play(SetSide(die="rune_die", side=1))


@pytest.mark.parametrize("first", [ANA, BEN], ids=["in the Hero's Turn", "before it"])
@pytest.mark.parametrize("attacks", [True, False], ids=["attack", "Challenge"])
def test_a_blind_roll_revealed_a_round_later_takes_nothing_from_the_new_turn(fight, first, attacks):
    wolf = fight.enemy()
    fight.begin()
    move = Attack(target=wolf.id) if attacks else FateRoll(skill="melee", difficulty=2)
    blind = fight.act(move, audience="blind", dice=FOUR_CIRCLES)
    fight.end_turns()
    fight.stack(first)
    fight.play(StartRound())
    fight.play(Reveal(seq=blind.seq), overrule=["differs"])
    done = fight.scene.doings_of(fight.hero)
    assert not done.acted
    assert not done.challenged


def test_a_blind_attack_revealed_in_its_own_turn_is_that_turns_action(fight):
    wolf = fight.enemy()
    fight.begin()
    blind = fight.act(Attack(target=wolf.id), audience="blind", dice=FOUR_CIRCLES)
    fight.play(Reveal(seq=blind.seq))
    assert fight.scene.doings_of(fight.hero).acted


@pytest.mark.parametrize("next_round", [False, True])
def test_a_running_heros_blind_attack_lands_when_it_is_revealed_after_the_turn(fight, next_round):
    wolf = fight.enemy(at=3)
    fight.begin()
    fight.go(3, run=True)
    blind = fight.act(Attack(target=wolf.id), audience="blind", dice=FOUR_CIRCLES[:5])
    fight.act(EndTurn())
    if next_round:
        fight.end_turns()
        fight.play(StartRound())
    revealed = fight.play(Reveal(seq=blind.seq), overrule=["differs"])
    assert "− 2 running" in revealed.posted[0].event.working[0].text
    fight.act(DealDamage(roll=revealed.posted[0].card))
    assert fight.morale(wolf) == [14]


def test_a_late_reveal_leaves_the_dice_of_an_item_used_since(fight):
    charm = fight.give("inventory", name="Charm", single_use=True)
    fight.act(ProduceItem(item=charm))
    fight.begin()
    blind = fight.act(FateRoll(skill="melee", difficulty=2), audience="blind", dice=FOUR_CIRCLES)
    fight.act(UseItem(item=charm))
    fight.act(EndTurn())
    fight.play(Reveal(seq=blind.seq))
    assert fight[fight.hero].boost == 1


def test_a_sacrifice_that_waits_for_the_gm_can_be_agreed_on_the_next_night(fight):
    wolf = fight.name_a_price(VALKNUTS, "Sacrifice")
    fight.play(EndNight())
    fight.choose("Agree", by=GM)
    fight.choose("Deal 7 damage")
    assert fight.morale(wolf) == [13]
