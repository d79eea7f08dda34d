"""What the board offers a player and the GM, and the editor that lays it out."""

import pytest

from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.movement import LinkZones
from tests.rules.games.anesidora.dice import FOUR_CIRCLES, NOTHING, WADJET
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, BEN, GM, refused


def labels(controls):
    return [control.label for control in controls]


def piece(board, name):
    pieces = (one for cell in board.cells for one in cell.pieces)
    return next(one for one in pieces if one.who.name == name)


def aiming(fight, target, seat=ANA, **dials):
    return fight.panel("palette", seat, target=target.id, **dials)


@pytest.mark.parametrize(
    ("at", "label", "cost"), [(2, "Move into reach", ""), (4, "Run into reach", "−2 dice")]
)
def test_aiming_a_melee_weapon_from_afar_offers_the_move_into_reach(fight, at, label, cost):
    wolf = fight.enemy(at=at)
    fight.begin()
    (move,) = aiming(fight, wolf, weapon="unarmed").controls
    assert (move.label, move.hint) == (label, cost)
    fight.tap(move, by=ANA)
    assert fight.where(fight.hero) == at
    assert labels(aiming(fight, wolf, weapon="unarmed").controls) == ["Attack", "Ambush"]


def test_no_move_is_offered_to_an_enemy_too_far_off_or_behind_another(fight):
    far = fight.enemy(at=7)
    fight.begin()
    hand = aiming(fight, far, weapon="unarmed")
    assert (hand.controls, hand.note) == ((), "Melee reaches only the same Zone.")
    fight.enemy("Guard", at=1)
    assert aiming(fight, fight.enemy("Archer", at=2), weapon="unarmed").controls == ()


def test_each_known_enemy_shows_the_chance_with_the_first_weapon_that_reaches_it(fight):
    fight.hero = fight.friend
    fight.edit(fight.hero, "skills.melee.rank", 5)
    fight.give("weapons", name="Axe", cost=0)
    fight.give("weapons", name="Sling", cost=0, ranged=True)
    for npc in (fight.enemy("Near", ranged=True), fight.enemy("Far", at=2)):
        fight.send("target", {"npc": npc.id}, by=BEN)
    board = fight.panel("board", BEN)
    assert (piece(board, "Near").note, piece(board, "Far").note) == ("71%", "27%")


def test_an_attack_has_no_chance_without_a_hero(fight):
    assert fight.view().preview(Attack(target=fight.enemy().id).order()) is None


def test_the_form_of_a_shot_starts_from_what_the_zones_say(fight):
    fight.terrain(4, cover=2)
    fight.begin()
    changes, escape = aiming(fight, fight.enemy(at=4)).menu
    values = {name: field.value for name, field in fight.form(changes).items()}
    assert values == {"ambush": False, "distance": 4, "cover": 2, "modifier": 0, "in_sight": True}
    assert escape.label == "Escape"


def test_without_zones_a_shot_asks_for_distance_and_threat_and_running_is_a_button():
    fight = Fight(zones=False)
    wolf = fight.enemy()
    fight.begin()
    assert labels(fight.panel("palette", ANA).controls) == ["Run", "Escape"]
    (attack,) = aiming(fight, wolf).controls
    assert {"distance", "cover", "threatened"} <= fight.form(attack).keys()


def test_the_gm_can_aim_for_a_hero_who_has_acted_and_then_overrule(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, NOTHING)
    assert aiming(fight, wolf) is None
    with refused("action_used") as caught:
        fight.tap(aiming(fight, wolf, GM, character=fight.hero.id).controls[0], dice=FOUR_CIRCLES)
    assert caught.value.detail["overrulable"]


def test_the_gm_can_place_a_hero_where_they_could_not_move(fight):
    fight.play(LinkZones(zones=fight.road[3:5], joined=False))
    assert fight.panel("board", ANA).cells[4].note == "No way there"
    place = fight.panel("board", character=fight.hero.id).cells[4].move
    fight.tap(place)
    assert (place.label, fight.where(fight.hero)) == ("Place here", 7)


def test_the_gm_is_handed_each_enemy_that_is_still_to_act(fight):
    fight.enemy("Lurker", hidden=True)
    fight.edit(fight.enemy("Cub"), "morale.current", 0)
    fight.enemy(damage=1)
    fight.enemy("Bear", at=3)
    fight.begin()
    fight.end_turns()
    board, hand = (fight.panel(name, character=fight.hero.id) for name in ("board", "palette"))
    assert (hand.title, hand.note) == ("Wolf", "Damage 1 · Melee · tap a target")
    fight.tap(piece(board, "Kassandra").tap, dice=[WADJET])
    board, hand = fight.panel("board"), fight.panel("palette")
    assert (hand.title, piece(board, "Wolf").note) == ("Bear", "Acted")
    assert hand.note.endswith("nobody in reach: tap a Zone to move")
    with refused("out_of_reach") as caught:
        fight.tap(hand.menu[0], target=fight.hero.id)
    assert caught.value.detail["overrulable"]


def test_one_tap_attacks_with_all_of_a_group_unless_the_gm_parts_them(fight):
    wolf, _ = (fight.enemy(name, group="Pack") for name in ("Wolf", "Cub"))
    notes = [piece(fight.panel("board", character=wolf.id, group=on), "Brand").note for on in (1, 0)]
    assert notes == ["Attack · ×2 · Damage 3", "Attack · Damage 3"]


def test_the_editor_places_the_chosen_token_and_cuts_links(fight):
    wolf = fight.enemy(at=1)
    first, second, *_ = fight.panel("layout", scene=fight.scene.id, piece=wolf.id).cells
    assert (first.move.label, second.move) == ("Place here", None)
    assert labels(first.links) == ["Cut Zone A1 and Zone B1", "Join Zone A1 and Zone A2"]
    fight.tap(first.move)
    fight.tap(first.links[0])
    assert fight.where(wolf) == 0
    assert fight.panel("board").cells[0].walls == (True, True)
    assert fight.panel("layout", ANA, scene=fight.scene.id) is None
