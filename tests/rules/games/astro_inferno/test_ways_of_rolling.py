"""Whatever bears on a check does so however the check is made."""

import pytest

from rules.common.requests import Answer, Request, RollRequest
from rules.common.rolling import RollAgain
from rules.common.scenes import RemoveFromScene
from rules.engine.approval import Agree, Approval, Review
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.offerings import AnswerOffering, MakeOffering, Offering
from rules.games.astro_inferno.story_points import BuyAction
from rules.games.astro_inferno.tasks import ComplexTask, SetTask
from tests.rules.table import ANA, BEN, GM

DIE = 9


def choose(table, move, **args):
    return table.send(move, args, by=ANA, character=table.vesper)


def work(table, **args):
    task = table.play(SetTask(**{"name": "The wall", "difficulty": 3, "period": "1 hour"} | args)).document
    choose(table, "work_on_task", task=task)
    return task


def work_at_a_penalty(table):
    table.check(19, by=BEN, task=work(table, penalty=2, required=1))


def claim(table):
    choose(table, "make_claim", claim="A rope")


def claim_an_assist(table):
    choose(table, "claim_assist", helper=table.moth.id)


def buy_an_assist(table):
    table.play(BuyAction(roll=table.check(5, by=BEN).id, assists=table.vesper.id), by=BEN)


def everything(table):
    work(table)
    claim(table)
    buy_an_assist(table)


def ask(table, secrecy="all", **args):
    table.play(Request(characters=(table.vesper.id,), args={"skill": "climb", **args}, secrecy=secrecy))
    return table.state.all(RollRequest)[-1].id


def from_the_table(table, earlier):
    args = {"skill": "climb", "modifier": 0, "required": 0, "panic": False}
    return table.send("check", args, by=ANA, character=table.vesper, dice=[DIE])


def from_the_sheet_or_the_api(table, earlier):
    return table.check(DIE)


def by_the_gm(table, earlier):
    return table.play(Check(skill="climb"), character=table.vesper, dice=[DIE])


def from_a_request(table, earlier):
    prompt = ask(table, claim="", assists=[], task=None)
    return table.play(Answer(prompt=prompt), by=ANA, dice=[DIE])


def from_a_request_with_a_claim(table, earlier):
    ask(table)
    return table.tap(table.turn(ANA).controls[0], by=ANA, dice=[DIE])


def by_rolling_again(table, earlier):
    return table.play(RollAgain(seq=earlier.seq), by=ANA, dice=[DIE])


def blind_and_revealed(table, earlier):
    return table.play(Reveal(seq=table.check(DIE, audience="blind").seq))


def after_an_undo(table, earlier):
    table.undo(table.check(2))
    return table.check(DIE)


def amended(table, earlier):
    return table.play(Amend(seq=table.check(DIE, modifier=3).seq, args={"modifier": 0}))


def with_approval_first(table, earlier):
    table.edit("options", "approval_first", True)
    ask(table)
    prompt = table.state.all(RollRequest)[0].id
    if table.vesper.plan.claim or table.vesper.plan.assists:
        table.play(Answer(prompt=prompt), by=ANA)
        return table.play(Agree(prompt=table.state.all(Approval)[0].id), dice=[DIE])
    return table.play(Answer(prompt=prompt), by=ANA, dice=[DIE])


WAYS = [
    from_the_table,
    from_the_sheet_or_the_api,
    by_the_gm,
    from_a_request,
    from_a_request_with_a_claim,
    by_rolling_again,
    blind_and_revealed,
    after_an_undo,
    amended,
    with_approval_first,
]


def checked(played):
    return next(event for event in played.events() if event.kind == "check")


def planned(table):
    return [tag.control.label for tag in table.panel("actions", ANA).planned]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("bearing", "points", "progress", "left"),
    [
        (work, 1, [(1, "1 hour")], ["Task: The wall"]),
        (work_at_a_penalty, 0, [(0, "2 hours")], ["Task: The wall"]),
        (claim, 2, [], []),
        (claim_an_assist, 2, [], []),
        (buy_an_assist, 2, [], []),
        (everything, 3, [(1, "1 hour")], ["Task: The wall"]),
    ],
)
def test_the_same_die_leaves_the_same_state_by_every_way(table, way, bearing, points, progress, left):
    earlier = table.check(17)
    bearing(table)
    assert checked(way(table, earlier)).story_points == points
    assert [(task.successes, task.time_used) for task in table.state.all(ComplexTask)] == progress
    assert planned(table) == left


@pytest.mark.parametrize("rolled", [True, False])
def test_an_accepted_offering_is_a_failed_check_for_the_task_before_or_after_the_die(table, rolled):
    everything(table)
    table.play(MakeOffering(roll=table.check(DIE).id if rolled else None), character=table.vesper)
    table.play(AnswerOffering(prompt=table.state.all(Offering)[0].id, accept=True), by=ANA)
    (task,) = table.state.all(ComplexTask)
    assert (task.successes, task.periods) == (0, 1)
    assert [worker.id for worker in task.workers] == [table.vesper.id]
    assert planned(table) == ["Task: The wall"]


def test_an_offering_accepted_before_a_requested_check_answers_the_request(table):
    task = table.play(SetTask(name="The wall", difficulty=3)).document
    card = table[ask(table, task=task)].card
    table.play(MakeOffering(), character=table.vesper)
    table.play(AnswerOffering(prompt=table.state.all(Offering)[0].id, accept=True), by=ANA)
    assert table.state.all(RollRequest) == ()
    assert table.lines(card) == {"Vesper": "Failure · accepted an offering"}
    assert table[task].periods == 1


def test_a_request_shows_the_chance_with_the_task(table):
    work_at_a_penalty(table)
    ask(table)
    assert table.buttons(ANA)["Roll Climb"].hint == "40%"


def test_a_private_check_takes_the_claim_and_says_that_it_misses_the_task(table):
    task = work(table, required=2)
    claim(table)
    ask(table, "gm")
    control = table.buttons(ANA)["Roll Climb · for the GM"]
    assert control.hint == "75%"
    roll = table.tap(control, by=ANA, dice=[DIE])
    assert roll.story_points == 2
    assert table.lines(roll, ANA)["Task"] == "This check does not count for The wall"
    assert table[task].periods == 0


def test_rolling_again_does_not_use_a_claim_or_an_assist_twice(table):
    everything(table)
    assert table.play(RollAgain(seq=table.check(DIE).seq), by=ANA, dice=[DIE]).story_points == 1


def test_a_check_that_answered_a_request_cannot_be_rolled_again(table):
    assert table.check(DIE).repeatable
    assert not table.play(Answer(prompt=ask(table)), by=ANA).repeatable


def test_a_request_for_a_task_that_has_since_been_done_is_still_rolled(table):
    task = table.play(SetTask(name="The wall", difficulty=1)).document
    prompt = ask(table, task=task)
    table.check(5, by=BEN, task=task)
    assert table.play(Answer(prompt=prompt), by=ANA, dice=[DIE]).task is None


def test_a_check_that_names_an_unknown_task_is_refused_even_as_an_aside(table):
    with table.refusing("not_found"):
        table.check(DIE, task="nothing", aside=True)


def test_a_check_that_finished_the_task_it_named_can_be_rolled_again(table):
    roll = table.check(5, task=table.play(SetTask(name="The wall", difficulty=1)).document)
    assert table.play(RollAgain(seq=roll.seq), by=ANA, dice=[DIE]).task is None


def test_what_a_check_names_itself_comes_first(table):
    chosen, named = work(table), table.play(SetTask(name="The door", difficulty=3)).document
    claim(table)
    assert table.lines(table.check(DIE, task=named, claim="A key"))["Claim"] == "A key"
    assert (table[chosen].periods, table[named].periods) == (0, 1)


def test_a_vetoed_claim_is_gone_and_the_bought_assist_stands(table):
    everything(table)
    table.check(DIE)
    assert checked(table.tap(table.queued(Review, "Veto"))).story_points == 2
    assert planned(table) == ["Task: The wall"]


def test_an_amendment_ignores_what_was_chosen_after_the_check(table):
    roll = table.check(DIE)
    task = work(table)
    claim(table)
    assert checked(table.play(Amend(seq=roll.seq, args={"modifier": -1}))).story_points == 1
    assert table[task].periods == 0
    assert planned(table) == ["Task: The wall", "Claim: A rope"]


def test_the_gm_agrees_to_the_claim_that_was_asked_about(table):
    table.edit("options", "approval_first", True)
    claim(table)
    table.act(Check(skill="climb"))
    choose(table, "make_claim", claim="Wings")
    agreed = table.tap(table.queued(Approval, "Agree"), dice=[DIE])
    assert table.lines(checked(agreed).roll)["Claim"] == "A rope"


def test_panic_leaves_claims_and_assists_for_the_next_check(table):
    everything(table)
    table.check(3, panic=True)
    assert planned(table) == ["Task: The wall", "Claim: A rope", "Assisted by Moth"]


def test_a_task_outlasts_the_scene_and_claims_do_not(table):
    everything(table)
    table.next_scene()
    assert planned(table) == ["Task: The wall"]


def test_a_helper_who_has_left_gives_no_point(table):
    claim_an_assist(table)
    table.play(RemoveFromScene(), character=table.moth)
    assert table.check(DIE).story_points == 1


def test_a_helper_who_is_hidden_again_leaves_no_trace(table):
    guide = table.npc("Guide", {"enemy": False})
    choose(table, "claim_assist", helper=guide.id)
    table.send("set_hidden", {"hidden": True}, character=guide)
    assert guide.id not in str(table.view(ANA).state.documents)


def test_one_check_can_buy_an_assist_for_each_of_two_friends_but_only_once(table):
    guide = table.npc("Guide", {"enemy": False, "skills.movement.climb": 15})
    roll = table.check(1, by=BEN)
    for friend in (table.vesper, guide):
        table.play(BuyAction(roll=roll.id, assists=friend.id), by=BEN)
    assert "Assist" not in table.buttons(BEN)
    with table.refusing("already_assisting"):
        table.play(BuyAction(roll=roll.id, assists=guide.id), by=BEN)
    assert table.play(Check(skill="climb"), character=guide, dice=[DIE]).story_points == 2
    assert table.check(DIE).story_points == 2


def test_a_private_check_offers_no_assist_since_none_would_be_recorded(table):
    table.check(5, audience="gm")
    assert "Assist" not in table.buttons(ANA)


def test_the_cards_on_the_table_choose_and_drop_a_task_and_a_claim(table):
    table.play(SetTask(name="The wall", difficulty=3))
    table.establish("Fog")
    seen = []
    for _ in range(2):
        board = table.panel("stakes", ANA)
        table.tap(board.tasks[0].choice, by=ANA)
        table.tap(board.facts[0].claim, by=ANA)
        seen.append(planned(table))
    assert seen == [["Task: The wall", "Claim: Fog"], []]


def test_tapping_a_tag_drops_it(table):
    work(table)
    claim(table)
    claim_an_assist(table)
    for tag in table.panel("actions", ANA).planned:
        table.tap(tag.control, by=ANA)
    assert planned(table) == []


def test_a_finished_task_is_let_go_and_cannot_be_chosen(table):
    task = work(table, difficulty=1)
    table.check(5)
    assert table.check(5).task is None
    with table.refusing("task_done"):
        choose(table, "work_on_task", task=task)


def test_nobody_chooses_for_anothers_character(table):
    with table.refusing("forbidden"):
        table.send("make_claim", {"claim": "A rope"}, by=BEN, character=table.vesper)


def test_a_hidden_npcs_choices_reach_no_player(table):
    task = table.play(SetTask(name="The wall", difficulty=3)).document
    lurker = table.npc("Lurker", hidden=True)
    before = table.received(ANA)
    table.send("work_on_task", {"task": task}, by=GM, character=lurker)
    table.play(Check(goal=10), character=lurker)
    assert table.received(ANA) == before


def test_clearing_a_chosen_task_can_be_undone_and_redone(table):
    undone = table.undo(table.send("clear_task", {"task": work(table)}))
    assert planned(table) == ["Task: The wall"]
    table.send("redo", {"seq": undone.seq})
    assert planned(table) == []
