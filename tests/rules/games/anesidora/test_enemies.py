"""The enemies' attacks, Escapes, and the end of a Combat."""

import pytest

from rules.common.sheets.status import SetStatus
from rules.games.anesidora.enemies import EndCombat, Flee, NpcAttack
from rules.games.anesidora.movement import Escape
from rules.games.anesidora.turns import StartRound
from tests.rules.games.anesidora.dice import CIRCLE, FOUR_CIRCLES, INFINITY, LIGHTNING, WADJET
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, BEN, GM, refused


def strike(fight, npc, dice=None, **args):
    return fight.play(NpcAttack(target=fight.hero.id, **args), character=npc, dice=dice)


def harm(fight):
    hero = fight[fight.hero]
    return hero.morale.current, hero.wounds, len(hero.injuries)


def beaten_at_the_end_of_the_round(fight):
    fight.edit(fight.hero, "morale.current", 0)
    fight.begin()
    fight.end_turns()
    fight.play(StartRound())


def test_damage_four_on_armor_one_with_circle_infinity_and_wadjet(fight):
    fight.edit(fight.hero, "armor", 1)
    strike(fight, fight.enemy(damage=4), [CIRCLE, INFINITY, WADJET])
    assert harm(fight) == (7, 1, 1)


def test_an_npcs_penetration_ignores_armor(fight):
    fight.edit(fight.hero, "armor", 3)
    assert strike(fight, fight.enemy(damage=4, penetration=2)).morale_lost == 3


def test_all_dice_are_rolled_when_morale_runs_out_and_they_trigger_no_fate_effect(fight):
    fight.edit(fight.hero, "morale.current", 1)
    strike(fight, fight.enemy(damage=5), [LIGHTNING] * 4 + [CIRCLE])
    assert harm(fight) == (0, 1, 0)


def test_the_sixth_wound_kills(fight):
    strike(fight, fight.enemy(damage=7), [CIRCLE] * 7)
    fight.choose("Confirm death", by=GM)
    assert (fight[fight.hero].wounds, fight[fight.hero].status) == (6, "dead")


def test_enemies_act_at_the_end_of_the_round(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.forbids(NpcAttack(target=fight.hero.id), "not_your_turn", "end of the Round", by=GM, character=wolf)


def test_an_npc_acts_once_a_round(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.end_turns()
    strike(fight, wolf)
    fight.forbids(NpcAttack(target=fight.hero.id), "action_used", "acted this Round", by=GM, character=wolf)


@pytest.mark.parametrize(
    ("kind", "saying"), [({"at": 1}, "its own Zone"), ({"at": 4, "ranged": True}, "Range of 3")]
)
def test_an_npc_attacks_only_within_reach(fight, kind, saying):
    fight.forbids(
        NpcAttack(target=fight.hero.id), "out_of_reach", saying, by=GM, character=fight.enemy(**kind)
    )


def test_a_maneuver_weakens_an_enemy_for_this_round_only(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.maneuver("Its Damage −1")
    fight.end_turns()
    assert strike(fight, wolf).morale_lost == 2
    fight.play(StartRound())
    fight.end_turns()
    assert strike(fight, wolf).morale_lost == 3


def test_a_group_attacks_with_those_in_reach_and_on_their_feet(fight):
    pack = [fight.enemy(f"Wolf {n}", at, group="Pack") for n, at in enumerate((0, 0, 0, 1))]
    fight.play(SetStatus(status="down"), character=pack[2])
    strike(fight, pack[0], [WADJET] * 6, group=True)
    assert harm(fight) == (4, 0, 0)


def test_attacking_reveals_only_the_hidden_npcs_that_strike(fight):
    far, _ = (fight.enemy(name, at, group="Pack", hidden=True) for name, at in (("Far one", 1), ("Near", 0)))
    assert strike(fight, far, [WADJET] * 3, group=True).told(BEN) == ["Near attacks Kassandra: −3 Morale."]
    assert "Far one" not in fight.received(BEN)


def test_an_escape_is_an_action_that_succeeds_if_the_hero_survives_the_round(fight):
    fight.begin()
    fight.act(Escape())
    with refused("action_used"):
        fight.act(Escape())
    fight.end_turns()
    assert fight[fight.hero].status == "active"
    fight.play(StartRound())
    assert fight[fight.hero].status == "fled"


def test_a_hero_who_dies_that_round_does_not_escape(fight):
    archer = fight.enemy(at=2, ranged=True, damage=10)
    fight.begin()
    fight.act(Escape())
    fight.end_turns()
    strike(fight, archer, [CIRCLE] * 10)
    fight.play(StartRound())
    assert (fight.scene.round, fight[fight.hero].status) == (2, "active")


@pytest.mark.parametrize("enemies_at", [(3,), (1, 5)])
def test_an_escape_needs_a_zone_without_enemies_and_a_clear_way_to_the_edge(fight, enemies_at):
    fight.put(fight.hero, 3)
    for zone in enemies_at:
        fight.enemy(at=zone, ranged=True)
    fight.forbids(Escape(), "no_way_out", "clear way to the edge")


def test_a_beaten_hero_gets_a_free_move_and_escape_after_the_enemies_act(fight):
    fight.enemy()
    beaten_at_the_end_of_the_round(fight)
    fight.go(1)
    fight.tap(fight.turn(ANA).controls[0], by=ANA)
    assert fight[fight.hero].status == "fled"


def test_a_beaten_hero_who_does_nothing_escapes_as_the_next_round_starts(fight):
    beaten_at_the_end_of_the_round(fight)
    fight.play(StartRound())
    assert fight[fight.hero].status == "fled"


def test_a_beaten_hero_with_no_way_out_tries_again_next_round(fight):
    fight.put(fight.hero, 3)
    fight.enemy(at=2)
    fight.enemy(at=4)
    beaten_at_the_end_of_the_round(fight)
    assert fight.turn(ANA).controls == ()
    assert "Kassandra has no way out, and tries again next Round." in fight.play(StartRound()).told(ANA)


def test_without_zones_the_table_judges_an_escape():
    fight = Fight(zones=False)
    fight.enemy()
    beaten_at_the_end_of_the_round(fight)
    assert fight.act(Escape()).text == "Kassandra has Escaped."


@pytest.mark.parametrize(
    ("result", "news"), [("victory", "The Heroes win"), ("falling_back", "The Heroes fall back")]
)
def test_when_combat_ends_morale_refills_and_wounds_and_injuries_stay(fight, result, news):
    pack = [fight.enemy(name, group="Pack") for name in ("Wolf", "Cub")]
    fight.begin()
    fight.end_turns()
    strike(fight, pack[0], [CIRCLE, INFINITY, WADJET])
    fight.edit(pack[0], "morale.current", 0)
    fight.play(Flee(group=True), character=pack[0])
    assert fight.play(EndCombat(result=result)).text == news
    assert harm(fight) == (10, 1, 1)
    assert [(fight[npc].status, *fight.morale(npc)) for npc in pack] == [("fled", 20)] * 2
    with refused("no_combat"):
        fight.play(EndCombat())


def test_the_beaten_do_not_join_their_groups_attack(fight):
    wolf, cub = fight.enemy(group="Pack", damage=1), fight.enemy("Cub", group="Pack", damage=2)
    fight.edit(cub, "morale.current", 0)
    strike(fight, wolf, [WADJET], group=True)
    assert harm(fight) == (9, 0, 0)


def test_an_npc_takes_only_morale_from_another_npc(fight):
    wolf, guide = fight.enemy(), fight.enemy("Guide", enemy=False, armor=1)
    struck = fight.play(NpcAttack(target=guide.id), character=wolf)
    assert (fight.morale(guide), fight[guide].wounds, struck.dice) == ([18], 0, ())


def test_an_npc_cannot_attack_itself_or_flee_twice(fight):
    wolf = fight.enemy()
    with refused("not_there", "Wolf cannot be attacked"):
        fight.play(NpcAttack(target=wolf.id), character=wolf)
    fight.play(Flee(), character=wolf)
    with refused("not_there", "Wolf is not in the fight"):
        fight.play(Flee(), character=wolf)


def test_the_card_of_an_enemys_attack_shows_its_dice_and_the_harm(fight):
    card = fight.card(strike(fight, fight.enemy(), [CIRCLE, INFINITY, WADJET]), BEN)
    assert (card.title, card.outcome, card.detail) == ("attacks Kassandra", "−3 Morale", "1 Wound, 1 Injury")
    assert [face.marks for face in card.dice[0].faces] == [("counts",), ("counts",), ()]


def test_without_zones_a_beaten_hero_stays_until_the_table_lets_them_escape():
    fight = Fight(zones=False)
    fight.edit(fight.hero, "morale.current", 0)
    fight.begin()
    fight.end_turns()
    fight.play(StartRound())
    assert "no way out" not in str(fight.play(StartRound()).told())
    assert (fight.scene.round, fight[fight.hero].status) == (2, "active")


def test_once_the_beaten_have_escaped_the_round_is_over(fight):
    fight.edit(fight.hero, "morale.current", 0)
    fight.begin()
    fight.end_turns()
    fight.play(StartRound())
    fight.act(Escape())
    assert fight.turn().title == "The Round is over"
    assert [control.label for control in fight.turn().controls] == ["End Combat", "Next Round"]


def test_the_dead_regain_no_morale(fight):
    fight.begin()
    fight.edit(fight.hero, "morale.current", 2)
    fight.play(SetStatus(status="dead"), character=fight.hero)
    fight.play(EndCombat())
    assert (fight.morale(fight.hero), fight[fight.hero].status) == ([2], "dead")
