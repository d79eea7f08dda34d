"""What can follow a Fate Roll: Hubris, a Sacrifice, and spending Heroic Successes."""

import pytest

from rules.common.requests import Request
from rules.core.prompts import Prompt
from rules.engine.approval import Dismiss
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.fate_rolls import OpenFateRoll
from rules.games.anesidora.hubris import AcceptFailure, Hubris, Sacrifice, SpendHeroic
from tests.rules.games.anesidora.dice import (
    BIOHAZARD,
    CIRCLE,
    EIGHT_CIRCLES,
    FOUR_CIRCLES,
    INFINITY,
    LIGHTNING,
    NOTHING,
    VALKNUT,
    VALKNUTS,
    WADJET,
)
from tests.rules.table import ANA, BEN, GM, SPECTATOR, refused

INTERVENTION = [WADJET] * 4 + [CIRCLE, LIGHTNING, LIGHTNING]


@pytest.fixture
def roll(table, hero):
    return lambda dice: table.play(FateRoll(skill="melee", difficulty=5), by=ANA, character=hero, dice=dice)


def choices(table, seat=ANA):
    return [offer.title for offer in table.offers(seat)]


def injuries(table, hero):
    return [injury.name for injury in table[hero].injuries]


def test_a_plain_failure_offers_hubris_with_its_chance_to_the_roller_and_the_gm(table, roll):
    roll(NOTHING)
    assert [choices(table, seat) for seat in (ANA, GM, BEN, SPECTATOR)] == [["Hubris"], ["Hubris"], [], []]
    assert table.offers(ANA)[0].controls[0].hint == "49%"


@pytest.mark.parametrize("dice", [FOUR_CIRCLES, EIGHT_CIRCLES, INTERVENTION, [BIOHAZARD] * 7, VALKNUTS])
def test_there_is_no_hubris_after_a_success_or_a_fate_effect(table, roll, dice):
    rolled = roll(dice)
    assert "Hubris" not in choices(table)
    with refused("settled"):
        table.play(Hubris(roll=rolled.id), by=ANA)


def test_hubris_that_succeeds_costs_nothing(table, hero, roll):
    rolled = roll(NOTHING)
    second = table.play(Hubris(roll=rolled.id, price="an_injury"), by=ANA, dice=FOUR_CIRCLES)
    card = table.card(rolled, BEN)
    assert (second.outcome, card.outcome, table[hero]) == ("success", "Success", hero)
    assert [handful.replaced for handful in card.dice] == [True, False]


@pytest.mark.parametrize("second", [NOTHING, INTERVENTION])
def test_hubris_that_fails_is_paid_for_once_and_cannot_be_repeated(table, hero, roll, second):
    move = Hubris(roll=roll(NOTHING).id, price="an_injury", words="Torn shoulder")
    assert table.play(move, by=ANA, dice=second).told(BEN)[-1] == "Price paid: an Injury, Torn shoulder"
    with refused("settled"):
        table.play(move, by=ANA)
    assert (injuries(table, hero), choices(table)) == (["Torn shoulder"], [])


@pytest.mark.parametrize(
    ("price", "hurt", "supply"),
    [
        ("an_injury", ["An Injury"], 8),
        ("lost_supply", [], 7),
        ("a_broken_item", [], 8),
        ("as_we_said", [], 8),
    ],
)
def test_an_injury_or_lost_supply_reaches_the_sheet(table, hero, roll, price, hurt, supply):
    table.play(Hubris(roll=roll(NOTHING).id, price=price), by=ANA, dice=NOTHING)
    assert (injuries(table, hero), table[hero].supply.current) == (hurt, supply)


def test_hubris_rolls_the_same_pool_although_the_sheet_has_changed(table, hero, roll):
    rolled = roll(NOTHING)
    table.edit(hero, "skills.melee.rank", 9)
    assert len(table.play(Hubris(roll=rolled.id), by=ANA).reading.symbols) == 7


def test_the_second_roll_can_bring_insight_and_heroic_successes(table, roll):
    dice = [LIGHTNING] * 4 + [INFINITY, WADJET, WADJET]
    second = table.play(Hubris(roll=roll(NOTHING).id), by=ANA, dice=dice)
    assert (second.fate_effect, second.heroic, choices(table)) == ("insight", 1, ["Heroic Success"])


@pytest.mark.parametrize(("sacrifices", "hurt", "supply"), [(True, [], 7), (False, ["An Injury"], 8)])
def test_a_sacrifice_on_the_second_roll_decides_which_price_is_paid(
    table, hero, roll, sacrifices, hurt, supply
):
    id = roll(NOTHING).id
    table.play(Hubris(roll=id, price="an_injury"), by=ANA, dice=VALKNUTS)
    assert table[hero] == hero
    table.play(Sacrifice(roll=id, price="lost_supply") if sacrifices else AcceptFailure(roll=id), by=ANA)
    assert (injuries(table, hero), table[hero].supply.current, choices(table)) == (hurt, supply, [])


def test_a_roll_from_plain_numbers_can_use_hubris(table):
    rolled = table.play(FateRoll(skill_total=2, difficulty=2), by=BEN, dice=NOTHING)
    assert table.play(Hubris(roll=rolled.id, price="an_injury"), by=BEN, dice=NOTHING).outcome == "failure"


def test_the_gm_can_choose_for_a_hero_and_another_player_cannot(table, roll):
    move = Hubris(roll=roll(NOTHING).id)
    with refused("forbidden"):
        table.play(move, by=BEN)
    assert table.play(move, by=GM, dice=FOUR_CIRCLES).who.name == "Kassandra"


def test_accepting_failure_closes_the_roll(table, roll):
    roll(NOTHING)
    table.tap(table.offers(ANA)[0].controls[1], by=ANA)
    assert table.state.all(OpenFateRoll) == table.state.all(Prompt) == ()


def test_rolling_again_lets_hubris_lapse_but_not_a_sacrifice(table, roll):
    roll(VALKNUTS)
    roll(NOTHING)
    roll(FOUR_CIRCLES)
    assert choices(table) == ["Sacrifice"]


def test_a_sacrifice_counts_every_valknut_and_is_paid_at_once(table, hero, roll):
    rolled = roll([VALKNUT] * 5 + [CIRCLE, WADJET])
    assert table.offers(ANA)[0].controls[0].hint == "6 Circles"
    made = table.play(Sacrifice(roll=rolled.id, price="an_injury", words="Lost eye"), by=ANA)
    assert (made.outcome, made.circles, made.heroic) == ("success", 6, 1)
    with refused("settled"):
        table.play(Sacrifice(roll=rolled.id, price="an_injury"), by=ANA)
    assert (injuries(table, hero), choices(table)) == (["Lost eye"], ["Heroic Success"])


def test_a_refused_sacrifice_fails_however_many_circles_there_are(table, hero, roll):
    rolled = roll([VALKNUT] * 4 + [INFINITY] * 3)
    chosen = table.play(AcceptFailure(roll=rolled.id), by=ANA)
    assert (chosen.outcome, chosen.heroic, choices(table), table[hero]) == ("failure", 0, [], hero)
    assert table.card(rolled).detail == "the Sacrifice was refused"


def test_a_sacrifice_left_open_fails_when_the_scene_changes(table, roll):
    rolled = roll(VALKNUTS)
    table.send("start_scene", {"scene": table.send("prepare_scene", {"name": "The wreck"}).document})
    assert (table.card(rolled).outcome, choices(table)) == ("Failure", [])


@pytest.mark.parametrize("dice", [NOTHING, VALKNUTS, EIGHT_CIRCLES])
def test_the_gm_can_dismiss_a_choice_and_take_that_back(table, roll, dice):
    roll(dice)
    offered = choices(table)
    dismissed = table.play(Dismiss(prompt=table.state.all(Prompt)[0].id))
    assert choices(table) == []
    table.undo(dismissed)
    assert choices(table) == offered


def test_each_heroic_success_is_spent_once(table, roll):
    rolled = roll(EIGHT_CIRCLES)
    table.play(SpendHeroic(roll=rolled.id, on="help_for_later", words="A rope left behind"), by=ANA)
    assert table.offers(ANA)[0].note == "1 Heroic Success to spend."
    table.tap(table.offers(ANA)[0].controls[2], by=ANA)
    with refused("settled"):
        table.play(SpendHeroic(roll=rolled.id, on="achieve_more"), by=ANA)
    assert [line.text for line in table.card(rolled).working if line.label == "Heroic"] == [
        "Help for later · A rope left behind",
        "One more character counts as having succeeded",
    ]


def test_two_people_tapping_the_same_heroic_choice_spend_one(table, roll):
    roll(EIGHT_CIRCLES)
    control = table.offers(ANA)[0].controls[0]
    table.tap(control, by=ANA)
    with refused("settled"):
        table.tap(control, by=GM)
    assert table.offers(ANA)[0].note == "1 Heroic Success to spend."


def test_the_gm_can_veto_a_price_afterwards(table, hero, roll):
    table.play(Hubris(roll=roll(NOTHING).id, price="an_injury"), by=ANA, dice=NOTHING)
    (review,) = table.offers(GM)
    table.tap(review.controls[-1])
    assert (table[hero], choices(table), choices(table, GM)) == (hero, ["Hubris"], ["Hubris"])


def test_the_gm_can_reprice_hubris_without_changing_its_dice(table, hero, roll):
    second = table.play(Hubris(roll=roll(NOTHING).id, price="lost_supply"), by=ANA, dice=INTERVENTION)
    amended = table.send("amend", {"seq": second.seq, "args": {"price": "an_injury"}})
    assert amended.posted[1].event.reading == second.reading
    assert (injuries(table, hero), table[hero].supply.current) == (["An Injury"], 8)


def test_with_approval_first_the_dice_wait_for_the_gm(table, roll):
    table.edit("options", "approval_first", True)
    rolled = roll(NOTHING)
    table.play(Hubris(roll=rolled.id, words="My honour"), by=ANA)
    assert len(table.card(rolled).dice) == 1
    with table.refusing("dice_needed", "Roll 7 × Fate Die"):
        table.tap(table.offers(GM)[-1].controls[0], dice=[])
    table.tap(table.offers(GM)[-1].controls[0], dice=FOUR_CIRCLES)
    assert (table.card(rolled).outcome, choices(table, GM)) == ("Success", [])


def test_a_requested_roll_shows_its_chance_and_reports_the_outcome_after_hubris(table, hero):
    request = table.play(Request(args={"skill": "melee", "difficulty": 5}))
    (answer,) = table.offers(ANA)[0].controls
    assert (answer.label, answer.hint) == ("Roll Melee at Difficulty 5", "49%")
    table.play(Hubris(roll=table.tap(answer, by=ANA, dice=NOTHING).id), by=ANA, dice=FOUR_CIRCLES)
    assert [line.text for line in table.card(request).working] == ["Success · 4 Circles"]
