"""The log says what really changed, and nothing owed is lost without a word."""

import pytest

from rules.common.requests import Request
from rules.common.scenes import RemoveFromScene
from rules.common.tasks import ClearTask
from rules.games.astro_inferno.aspects_and_truths import ApplyEffect, SetEffect
from rules.games.astro_inferno.offerings import AnswerOffering, MakeOffering, Offering
from rules.games.astro_inferno.story_points import BuyAction, BuyFact
from rules.games.astro_inferno.tasks import SetResearch, SetTask, TakeReward
from rules.games.astro_inferno.verses import BeginVerse, NextStep
from tests.rules.games.astro_inferno.test_tasks import research
from tests.rules.table import ANA, BEN, GM


def test_a_strain_reports_the_sanity_that_was_really_lost(table):
    table.edit(table.vesper, "sanity.current", 1)
    strained = table.strain(roll := table.check(17), 6)
    assert "lost 1 Sanity" in strained.sentence()
    assert table.lines(roll)["Strain"] == "d6 shows 6: −1 Sanity, all that was left"


def test_an_offering_reports_what_it_really_gave(table):
    table.edit(table.vesper, "life.current", 9)
    table.play(MakeOffering(benefit="life", amount=5), character=table.vesper)
    accepted = table.play(AnswerOffering(prompt=table.state.all(Offering)[0].id, accept=True), by=ANA)
    assert accepted.benefit == "1 Life (now at its maximum)"


@pytest.mark.parametrize(("life", "result"), [(1, "−1 Life"), (0, "no change")])
def test_an_effect_reports_what_it_really_did_to_each(table, life, result):
    table.edit(table.moth, "life.current", life)
    table.play(SetEffect(fact=(cold := table.establish("Cold")), effect="life", amount=-3))
    assert table.play(ApplyEffect(fact=cold)).text == f"Cold: −3 Life, for Vesper; {result}, for Moth."


def test_an_effect_does_not_tell_how_little_a_secret_npc_had_left(table):
    wraith = table.npc("Wraith", {"life.current": 1, "secret": True})
    table.play(SetEffect(fact=(cold := table.establish("Cold")), effect="life", amount=-3))
    assert table.play(ApplyEffect(fact=cold, characters=(wraith.id,))).text == "Cold: −3 Life, for Wraith."


def test_an_overruled_purchase_reports_the_points_that_were_really_spent(table):
    move = BuyFact(roll=table.check(9).id, kind="truth")
    assert table.play(move, overrule=["too_few_points"]).price == 1


def test_a_sentence_gives_the_tasks_total_as_the_card_does(table):
    task = table.play(SetTask(name="The wall", difficulty=2)).document
    roll = table.check(17, task=task)
    assert roll.sentence().endswith(" The wall: 0 of 2.")
    table.strain(roll)
    table.strain(roll)
    assert table.play(BuyAction(roll=roll.id, task=task)).sentence().endswith(" The wall: 2 of 2. Done.")


def test_two_who_take_the_suggested_share_of_five_leave_nothing(table):
    task = research(table, experience=5)
    for seat in (ANA, BEN):
        table.tap(table.panel("stakes", seat).tasks[0].controls[0], by=seat)
    assert (table.vesper.experience, table.moth.experience) == (3, 2)
    assert table[task].experience == 0


def test_clearing_research_warns_of_the_rewards_that_are_left(table):
    task = research(table, experience=5, increase=1)
    with table.refusing("rewards_left", "5 experience and 1 of lasting increase") as refusal:
        table.play(ClearTask(task=task))
    assert refusal.value.detail["overrulable"]


def test_research_cleared_with_nothing_taken_logs_its_findings_and_can_pay_later(table):
    task = research(table, experience=5, information="It is a lullaby")
    cleared = table.play(ClearTask(task=task), overrule=["rewards_left"])
    assert "Learned from The choir: It is a lullaby" in cleared.told(BEN)
    table.act(TakeReward(task=research(table, experience=2), reward="experience", amount=2))
    assert table.vesper.experience == 2


def test_research_cleared_with_a_share_taken_has_paid_out(table):
    task = research(table, experience=5)
    table.act(TakeReward(task=task, reward="experience", amount=2))
    table.play(ClearTask(task=task), overrule=["rewards_left"])
    with table.refusing("researched"):
        research(table)


def test_research_that_is_given_up_keeps_its_findings_secret(table):
    task = table.play(SetResearch(name="The choir", difficulty=2, information="It is a lullaby")).document
    table.play(ClearTask(task=task))
    assert "lullaby" not in table.received(ANA)


def test_the_trouble_waits_for_a_defence_check_that_was_asked_for(table):
    table.play(Request(characters=(table.vesper.id,), args={"skill": "jump"}, note="Long ago"))
    table.play(BeginVerse())
    table.play(NextStep())
    table.play(Request(characters=(table.moth.id,), args={"skill": "climb"}))
    with table.refusing("roll_owed", "owed by Moth"):
        table.play(NextStep())
    table.tap(table.buttons(BEN)["Roll Climb"], by=BEN)
    table.play(NextStep())
    assert table.scene.step == "trouble"


def test_someone_who_is_elsewhere_is_not_told_that_it_is_their_turn(table):
    table.play(BeginVerse())
    table.play(RemoveFromScene(), character=table.moth)
    assert [table.turn(seat).yours for seat in (ANA, BEN)] == [True, False]


def test_a_forbidden_skill_is_not_offered_to_its_player(table):
    bound = table.establish("Bound", about=table.vesper.id)
    table.play(SetEffect(fact=bound, effect="forbids", detail="Climb"))
    assert table.panel("actions", ANA).by_key["climb"].barred == "Bound"
    assert table.panel("actions", GM, character=table.vesper.id).by_key["climb"].barred == ""


def test_after_the_main_check_skills_are_offered_only_as_an_aside(table):
    table.play(BeginVerse())
    table.check(17)
    assert all(roll.barred for roll in table.panel("actions", ANA).by_key.values())
    assert not table.panel("actions", ANA, aside=1).by_key["climb"].barred


def test_the_dead_are_offered_no_checks(table):
    table.send("set_status", {"status": "dead"}, character=table.vesper)
    assert all(roll.barred for roll in table.panel("actions", ANA).by_key.values())
