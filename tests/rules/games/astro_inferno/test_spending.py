import pytest

from rules.common.editing import AddItem
from rules.engine.approval import Approval, Review
from rules.engine.undo import Amend
from rules.games.astro_inferno.story_points import BoostAttack, BuyAction, BuyFact
from rules.games.astro_inferno.strain import AcceptResult
from rules.games.astro_inferno.verses import MoveOn
from tests.rules.table import ANA, BEN


def buy(table, roll, name="Loose cables", **args):
    return table.play(BuyFact(roll=roll.id, name=name, spent=table[roll].spent, **args), by=ANA)


@pytest.mark.parametrize(
    ("args", "price"),
    [
        ({}, 1),
        ({"supernatural": True}, 2),
        ({"universal": True}, 2),
        ({"kind": "truth"}, 3),
        ({"kind": "truth", "supernatural": True, "universal": True}, 5),
    ],
)
def test_the_price_shown_is_the_price_paid(table, args, price):
    roll = table.check(1)
    assert table.view(ANA).preview(BuyFact(roll=roll.id, **args).order()).hint.startswith(f"{price} story")
    buy(table, roll, **args)
    assert table[roll].points == 6 - price
    assert table.facts["Loose cables"].kind == args.get("kind", "aspect")


def test_a_purchase_needs_no_words_and_may_be_about_anyone(table):
    npc = table.npc("Warden")
    buy(table, table.check(5), "", about=npc.id)
    assert [fact.name for fact in table[npc].facts] == ["As we said"]


def test_nobody_spends_more_than_they_earned_unless_the_gm_overrules(table):
    roll = table.check(5)
    with table.refusing("too_few_points", "costs 3 story points, and this check has 2 left"):
        buy(table, roll, kind="truth")
    with table.refusing("forbidden", "Only the GM changes a price"):
        buy(table, roll, kind="truth", price=1)
    with table.refusing("forbidden"):
        table.play(BuyAction(roll=roll.id), by=BEN)
    table.play(BuyFact(roll=roll.id, kind="truth"), overrule=["too_few_points"])
    assert (table[roll].points, table.moves()) == (0, set())


def test_a_second_tap_buys_nothing(table):
    move = BuyAction(roll=table.check(1).id, spent=0)
    table.play(move, by=ANA)
    with table.refusing("settled", "5 left"):
        table.play(move, by=ANA)


def test_points_outlast_anothers_check_but_not_ones_own(table):
    roll = table.check(5)
    table.check(5, by=BEN)
    assert table[roll].points == 2
    table.check(12)
    with table.refusing("settled"):
        table.play(BuyAction(roll=roll.id), by=ANA)


def test_by_option_any_check_ends_them(table):
    table.edit("options", "any_check_ends_points", True)
    roll = table.check(5)
    table.check(5, by=BEN)
    assert not table.is_open(roll)


def test_points_lapse_when_the_player_is_done_or_the_gm_moves_on(table):
    rolls = table.check(5), table.check(5, by=BEN)
    table.play(AcceptResult(roll=rolls[0].id, done=True), by=ANA)
    assert [table.is_open(roll) for roll in rolls] == [False, True]
    table.play(MoveOn())
    assert not table.is_open(rolls[1])


def test_a_bought_assist_waits_for_the_next_check_of_the_one_helped(table):
    roll = table.check(5)
    with table.refusing("cannot_assist", "Nobody assists themselves"):
        table.play(BuyAction(roll=roll.id, assists=table.vesper.id), by=ANA)
    table.play(BuyAction(roll=roll.id, assists=table.moth.id), by=ANA)
    assert table.scene.spot(table.vesper.id).assists == table.moth.id
    table.check(5, by=BEN)
    assert table.scene.spot(table.vesper.id).assists is None


@pytest.mark.parametrize(("kind", "price"), [("aspect", 1), ("truth", 3)])
def test_a_veto_refunds_one_purchase_and_leaves_the_later_ones(table, kind, price):
    roll = table.check(1, goal=10)
    buy(table, roll, "First", kind=kind)
    buy(table, roll, "Second", kind="truth" if kind == "aspect" else "aspect")
    table.play(BuyFact(roll=table.check(1, by=BEN).id, name="Third", kind=kind), by=BEN)
    table.tap(table.queued(Review, "Veto"))
    assert (set(table.facts), table[roll].points, table[roll].accepted) == ({"Second", "Third"}, price, True)


def test_the_gm_rewords_and_reprices_one_purchase_among_several(table):
    roll = table.check(1)
    first = buy(table, roll, "First")
    table.play(BuyAction(roll=roll.id), by=ANA)
    with table.refusing("too_few_points"):
        table.play(Amend(seq=first.seq, args={"price": 6}))
    table.play(Amend(seq=first.seq, args={"price": 4, "name": "Reworded"}))
    assert (set(table.facts), table[roll].points) == ({"Reworded"}, 1)


def test_with_approval_first_several_purchases_can_wait_and_a_refusal_is_free(table):
    table.edit("options", "approval_first", True)
    roll = table.check(1)
    for name in ("First", "Second", "Third"):
        buy(table, roll, name)
    assert (table.facts, table[roll].points) == ({}, 6)
    table.tap(table.queued(Approval, "Agree"))
    table.tap(table.queued(Approval, "Refuse"))
    table.tap(table.queued(Approval, "Agree"), args={"price": 2})
    assert (set(table.facts), table[roll].points) == ({"First", "Third"}, 3)


@pytest.mark.parametrize("skill", ["melee_slashing", "Melee Slashing"])
def test_points_raise_an_attack_up_to_the_weapons_limit(table, skill):
    table.act(AddItem(path="weapons", values={"name": "Sabre", "tiers": 2, "targets": 1}))
    roll = table.check(1, skill)
    for boost, what in ("tiers", "Damage tier"), ("tiers", "Damage tier"), ("targets", "Extra target"):
        assert table.play(BoostAttack(roll=roll.id, on=boost), by=ANA).what == what
    assert (table[roll].points, BoostAttack.slug in table.moves()) == (7, False)
    for boost in ("tiers", "targets"):
        with table.refusing("weapon_limit", "at its limit"):
            table.play(BoostAttack(roll=roll.id, on=boost), by=ANA)
    assert table.play(BoostAttack(roll=roll.id, on="tiers"), overrule=["weapon_limit"]).text == "+3 in all"


def test_only_an_attack_has_damage_to_raise(table):
    roll = table.check(1)
    with table.refusing("not_an_attack", "Warfare"):
        table.play(BoostAttack(roll=roll.id, on="tiers"), by=ANA)


def test_a_vetoed_claim_loses_its_point_but_not_the_die(table):
    claimed = table.check(5, claim="Thick with incense")
    assert table[claimed].reading.claims == 1
    again = table.tap(table.queued(Review, "Veto")).posted[-1].event
    assert (again.die, again.story_points) == (5, claimed.story_points - 1)


def test_a_repriced_purchase_says_its_new_price_on_the_card(table):
    bought = buy(table, roll := table.check(1), name="Bells")
    assert table.card(roll, ANA).text == ""
    told = table.play(Amend(seq=bought.seq, args={"price": 4})).told(BEN)
    assert told[-1] == "Now: Vesper spends 4 story points: aspect · “Bells”"
    assert table.card(roll, ANA).text == "The GM makes it “Bells”, for 4 story points."


def test_a_purchase_begun_before_the_gm_repriced_another_can_still_be_made(table):
    bought = buy(table, roll := table.check(1))
    begun = next(control for control in table.controls() if control.label == "Truth")
    table.play(Amend(seq=bought.seq, args={"price": 2}))
    with table.refusing("settled", "4 left") as caught:
        table.tap(begun, by=ANA)
    table.tap(begun, by=ANA, **caught.value.detail["retry"]["args"])
    assert table[roll].points == 1
