"""Supplies and healing."""

import pytest

from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.healing import Cure, Heal
from rules.games.anesidora.supplies import (
    ChargeUpkeep,
    JustifyItem,
    ProduceItem,
    Resupply,
    TravelTheWild,
    UseItem,
    in_transport,
)
from tests.rules.games.anesidora.dice import EIGHT_CIRCLES, FOUR_CIRCLES, NOTHING
from tests.rules.table import ANA, GM, refused


def purses(fight):
    return fight[fight.hero].supply.current, in_transport(fight.state)


def heal(fight, dice):
    return fight.act(Heal(patient=fight.hero.id, difficulty=0), dice=dice)


def test_a_hero_has_eight_supply_and_the_transport_two_for_each_hero(fight):
    assert purses(fight) == (8, 4)


@pytest.mark.parametrize(
    ("cost", "source", "left"),
    [(3, "hero", (5, 4)), (3, "transport", (8, 1)), (9, "hero", (0, 3)), (6, "transport", (6, 0))],
)
def test_what_one_purse_lacks_comes_from_the_other(fight, cost, source, left):
    fight.act(ProduceItem(item=fight.give("inventory", name="Tent", cost=cost), source=source))
    assert purses(fight) == left


def test_an_item_cannot_cost_more_than_there_is(fight):
    fight.forbids(JustifyItem(cost=13), "no_supply", "there is 12")
    assert purses(fight) == (0, 0)


def test_an_item_is_paid_for_once_until_the_party_resupplies(fight):
    spear = fight.give("weapons", name="Spear", cost=1)
    thrust = Attack(target=fight.enemy().id, weapon=spear)
    fight.act(ProduceItem(item=spear))
    fight.act(JustifyItem(name="Rope", source="transport"))
    fight.act(thrust)
    for item in (spear, fight.bow):
        with refused("at_hand"):
            fight.act(ProduceItem(item=item))
    fight.play(Resupply())
    assert (purses(fight), fight[fight.hero].inventory) == ((8, 4), ())
    fight.forbids(thrust, "not_at_hand", "Spend Supply on it first")


@pytest.mark.parametrize(
    ("item", "cost"),
    [
        ({"kind": "single_use"}, 1),
        ({"kind": "melee_weapon"}, 1),
        ({"kind": "uncommon"}, 2),
        ({"kind": "trait", "trait_cost": 3}, 5),
        ({"kind": "gear", "pounds": 20}, 1),
        ({"kind": "gear", "pounds": 21}, 2),
        ({"kind": "ranged_weapon", "pounds": 45}, 4),
    ],
)
def test_the_typical_costs(fight, item, cost):
    move = JustifyItem(**item)
    fight.act(move)
    assert (move.preview(fight.view()).hint, purses(fight)) == (f"{cost} Supply", (8 - cost, 4))


def test_the_gm_can_edit_a_cost(fight):
    fight.edit("options", "costs.gear", 3)
    fight.act(JustifyItem())
    assert purses(fight) == (5, 4)


def test_a_single_use_item_adds_a_die_to_one_roll_and_is_gone(fight):
    fight.act(JustifyItem(kind="single_use"))
    use = UseItem(item=fight[fight.hero].inventory[0].id)
    fight.act(use)
    assert [len(fight.act(FateRoll(skill="melee", difficulty=2)).reading.runes) for _ in range(2)] == [1, 0]
    with refused("not_found"):
        fight.act(use)


def test_with_approval_first_an_item_is_paid_for_at_the_gms_price(fight):
    fight.edit("options", "approval_first", True)
    fight.act(JustifyItem(name="Rope"))
    assert purses(fight) == (8, 4)
    fight.choose("Reprice", by=GM, args={"cost": 3})
    assert purses(fight) == (5, 4)


def test_a_vetoed_item_is_refunded(fight):
    fight.act(JustifyItem(name="Rope"))
    fight.choose("Veto", by=GM)
    assert (purses(fight), fight[fight.hero].inventory) == ((8, 4), ())


def test_food_and_water_in_the_wild_come_from_each_hero_and_then_the_transport(fight):
    fight.edit(fight.hero, "supply.current", 1)
    fight.play(TravelTheWild(supply=2))
    assert (purses(fight), fight[fight.friend].supply.current) == ((0, 3), 6)


def test_upkeep_is_charged_only_for_items_at_hand(fight):
    lamp = fight.give("inventory", name="Lamp", cost=2, upkeep=1)
    with refused("nothing_owed"):
        fight.play(ChargeUpkeep())
    fight.act(ProduceItem(item=lamp))
    assert "Charge upkeep" in [control.label for control in fight.panel("actions").controls]
    fight.play(ChargeUpkeep())
    assert purses(fight) == (5, 4)


@pytest.mark.parametrize("move", [Resupply(), TravelTheWild(supply=1)])
def test_nobody_rests_or_travels_in_combat(fight, move):
    fight.begin()
    fight.forbids(move, "in_combat", "End the Combat first", by=GM)


@pytest.mark.parametrize(("dice", "left"), [(NOTHING, 5), (FOUR_CIRCLES, 4), (EIGHT_CIRCLES, 2)])
def test_healing_removes_one_wound_and_one_more_for_each_heroic_success(fight, dice, left):
    fight.edit(fight.hero, "wounds", 5)
    heal(fight, dice)
    assert fight[fight.hero].wounds == left


def test_the_healer_chooses_between_a_wound_and_an_injury(fight):
    fight.edit(fight.hero, "wounds", 1)
    fight.give("injuries", name="Limp")
    heal(fight, FOUR_CIRCLES)
    fight.choose("Heal Limp")
    assert (fight[fight.hero].wounds, fight[fight.hero].injuries, fight.choices()) == (1, (), [])


def test_healing_needs_a_hurt_patient_and_downtime(fight):
    with refused("unhurt"):
        heal(fight, FOUR_CIRCLES)
    fight.edit(fight.friend, "wounds", 1)
    fight.begin()
    fight.forbids(Heal(patient=fight.friend.id, difficulty=0), "in_combat", "takes downtime")


def test_with_approval_first_healing_waits_for_the_gms_difficulty(fight):
    fight.edit("options", "approval_first", True)
    fight.edit(fight.hero, "wounds", 2)
    heal(fight, None)
    fight.choose("Reprice", by=GM, args={"difficulty": 2}, dice=FOUR_CIRCLES[:5])
    assert fight[fight.hero].wounds == 1


def test_an_item_that_was_only_named_aloud_takes_the_name_of_its_kind(fight):
    assert fight.act(JustifyItem(kind="melee_weapon")).text == "Kassandra produces Melee weapon for 1 Supply."


def test_the_form_asks_for_the_cost_of_the_trait_that_an_item_grants(fight):
    asking, priced = (
        fight.view(ANA).preview(JustifyItem(kind="trait", trait_cost=n).order()) for n in (0, 3)
    )
    assert (asking.hint, priced.hint) == ("2 Supply", "5 Supply")
    assert "Give the Trait’s cost" in asking.working[0].text
    assert priced.working[0].text == "Item that grants a Trait 2 + the Trait 3"


def test_only_a_single_use_item_is_used_up(fight):
    with refused("not_at_hand", "Bow is not a single-use Item"):
        fight.act(UseItem(item=fight.bow))


def test_the_form_of_a_healing_roll_shows_the_healers_chance(fight):
    fight.edit(fight.hero, "skills.magic.rank", 3)
    heal = Heal(patient=fight.friend.id, skill="magic", difficulty=2)
    assert fight.view(ANA).preview(heal.order(character=fight.hero.id)).hint == "55%"
    assert fight.view(GM).preview(heal.order()) is None


def test_a_failed_healing_roll_that_lapses_heals_nothing(fight):
    fight.edit(fight.hero, "wounds", 2)
    heal = Heal(patient=fight.hero.id, difficulty=0)
    fight.act(heal, dice=NOTHING)
    fight.act(heal, dice=FOUR_CIRCLES)
    assert (fight[fight.hero].wounds, fight.choices()) == (1, [])


def test_the_same_hurt_is_not_healed_twice(fight):
    fight.edit(fight.hero, "wounds", 4)
    limp, _ = (fight.give("injuries", name=name) for name in ("Limp", "Burn"))
    roll = fight.act(Heal(patient=fight.hero.id, difficulty=0), dice=EIGHT_CIRCLES)
    fight.choose("Heal Limp")
    with refused("settled"):
        fight.play(Cure(roll=roll.id, hurt="wound", spent=0), by=ANA)
    with refused("not_found", "already been healed"):
        fight.play(Cure(roll=roll.id, hurt=limp), by=ANA)
    assert fight[fight.hero].wounds == 4
