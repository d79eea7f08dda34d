"""What waits for the GM's word, while play goes on around it."""

import pytest

from rules.engine.approval import Approval
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.claims import ClaimAssist, MakeClaim
from rules.games.astro_inferno.story_points import BuyAction, BuyFact
from rules.games.astro_inferno.strain import AcceptResult
from rules.games.astro_inferno.verses import BeginVerse, MoveOn
from tests.rules.table import ANA, BEN


@pytest.fixture(autouse=True)
def approval_first(table):
    table.edit("options", "approval_first", True)


def test_a_player_is_told_that_their_check_waits(table):
    table.act(Check(skill="climb", panic=True))
    assert table.turn(ANA).title == "Waiting for the GM"
    assert table.turn(ANA).note == "Panic check: Trying the impossible"
    assert table.turn(BEN).title == "Anyone may act"
    table.tap(table.queued(Approval, "Refuse"))
    assert table.turn(ANA).title == "Anyone may act"


@pytest.mark.parametrize(
    "go_on",
    [
        lambda table, roll: table.play(AcceptResult(roll=roll.id, done=True), by=ANA),
        lambda table, roll: table.check(17),
        lambda table, roll: table.play(MoveOn()),
        lambda table, roll: table.play(BeginVerse()),
    ],
    ids=["done", "next check", "move on", "verse"],
)
def test_a_purchase_that_waits_outlasts_the_rest_of_the_points(table, go_on):
    roll = table.check(1)
    table.play(BuyFact(roll=roll.id, name="A draught"), by=ANA)
    go_on(table, roll)
    with table.refusing("settled", "have lapsed"):
        table.play(BuyAction(roll=roll.id), by=ANA)
    assert "Spending" not in [one.note for one in table.panel("tracker", ANA).seats]
    table.tap(table.queued(Approval, "Agree"))
    assert set(table.facts) == {"A draught"}
    table.play(MoveOn())
    assert roll.id not in table.state.documents


def test_a_refused_claim_is_not_put_to_the_gm_again(table):
    table.act(MakeClaim(claim="Wings"))
    table.act(ClaimAssist(helper=table.moth.id))
    table.act(Check(skill="climb"))
    table.tap(table.queued(Approval, "Refuse"))
    assert table.panel("actions", ANA).planned == ()


def test_a_refused_panic_check_leaves_the_claim(table):
    table.act(MakeClaim(claim="Wings"))
    table.act(Check(skill="climb", panic=True))
    table.tap(table.queued(Approval, "Refuse"))
    assert table.vesper.plan.claim == "Wings"
