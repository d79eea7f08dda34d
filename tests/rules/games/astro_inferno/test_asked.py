import json

import pytest

from rules.common.requests import Answer, Request, RollRequest
from rules.engine.approval import Approval, Review
from rules.games.astro_inferno.claims import AnswerClaiming, MakeClaim
from rules.games.astro_inferno.story_points import BuyAction
from tests.rules.table import ANA, BEN, SPECTATOR


def ask(table, **args):
    table.play(Request(characters=(table.vesper.id,), args={"skill": "climb", **args}))
    return table.state.all(RollRequest)[0].id


def test_a_claim_counts_towards_the_points_that_the_gm_asked_for(table):
    move = AnswerClaiming(prompt=ask(table, required=1), claim="A rope")
    assert table.view(ANA).preview(move.order(character=table.vesper.id)).hint == "75%"
    roll = table.act(move, dice=[14])
    assert (roll.outcome, roll.story_points, table.state.all(RollRequest)) == ("success", 0, ())
    assert table.view(ANA).preview(move.order(character=table.vesper.id)) is None


def test_the_gm_can_strike_that_claim_and_the_die_stands(table):
    table.act(AnswerClaiming(prompt=ask(table, required=1), claim="A rope"), dice=[14])
    again = next(event for event in table.tap(table.queued(Review, "Veto")).events() if event.kind == "check")
    assert (again.die, again.outcome) == (14, "failure")


def test_with_approval_first_the_claim_waits_for_the_gm(table):
    table.edit("options", "approval_first", True)
    table.act(AnswerClaiming(prompt=ask(table), claim="A rope"))
    agreed = table.tap(table.queued(Approval, "Agree"), dice=[14])
    assert [event.story_points for event in agreed.events() if event.kind == "check"] == [1]


@pytest.mark.parametrize(("word", "points"), [("Agree", 1), ("Refuse", 0)])
def test_a_request_stands_until_its_roll_is_made_whatever_the_gm_says_of_a_claim(table, word, points):
    table.edit("options", "approval_first", True)
    request = table.play(Request(characters=(table.vesper.id,), args={"skill": "climb"}))
    prompt = table.state.one(RollRequest).id
    table.act(AnswerClaiming(prompt=prompt, claim="A rope"))
    played = table.tap(table.queued(Approval, word), dice=[14] if points else None)
    if not points:
        played = table.act(Answer(prompt=prompt), dice=[14])
    assert [event.story_points for event in played.events() if event.kind == "check"] == [points]
    assert table.card(request).working[0].text.startswith("Success")
    assert not table.state.all(RollRequest)


def test_a_claim_that_waits_for_the_gm_goes_with_its_request(table):
    table.edit("options", "approval_first", True)
    table.act(AnswerClaiming(prompt=ask(table), claim="A rope"))
    table.send("end_night")
    assert not table.state.all(Approval)


@pytest.mark.parametrize("first", [True, False])
def test_a_gm_who_rewords_a_claim_is_warned_of_a_true_name(table, first):
    table.send("create_npc", {"name": "Vex", "alias": "A monk"})
    table.edit("options", "approval_first", first)
    table.act(AnswerClaiming(prompt=ask(table), claim="A rope"))
    reword = table.queued(Approval if first else Review, "Reword")
    with table.refusing("true_name"):
        table.send(reword.move, {**json.loads(reword.args), "args": {"claim": "Vex’s rope"}})


def test_nobody_claims_for_anothers_check(table):
    move = AnswerClaiming(prompt=ask(table), claim="A rope")
    assert (table.turn(BEN).controls, table.turn(SPECTATOR).controls) == ((), ())
    with table.refusing("forbidden"):
        table.act(move, BEN)


def test_the_form_starts_with_the_card_that_was_tapped_and_a_bought_assist(table):
    table.act(MakeClaim(claim="Fog"))
    table.play(BuyAction(roll=table.check(5, by=BEN).id, assists=table.vesper.id), by=BEN)
    prompt = ask(table)
    (control,) = table.turn(ANA).controls
    assert json.loads(control.args) == {"prompt": prompt, "claim": "Fog", "assists": [table.moth.id]}


def test_no_claim_is_offered_in_panic(table):
    ask(table, panic=True)
    assert table.turn(ANA).controls == ()
