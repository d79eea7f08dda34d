import pytest

from rules.common.tasks import MOST_TASKS, ClearTask
from rules.engine.approval import Review
from rules.engine.blind import Reveal
from rules.games.astro_inferno.offerings import AnswerOffering, MakeOffering, Offering
from rules.games.astro_inferno.story_points import BuyAction
from rules.games.astro_inferno.tasks import SetResearch, SetTask, TakeReward
from tests.rules.table import ANA, BEN


def set_task(table, difficulty=3, **args):
    return table.play(SetTask(name="The wall", difficulty=difficulty, **args)).document


def research(table, name="The choir", **rewards):
    """Finished, with both taking part."""
    task = table.play(SetResearch(name=name, difficulty=1, **rewards)).document
    table.check(17, by=BEN, task=task)
    table.check(5, task=task)
    return task


def take(table, task, amount, by=ANA, reward="experience", **args):
    return table.act(TakeReward(task=task, reward=reward, amount=amount, **args), by)


def test_each_success_adds_one_and_each_check_takes_its_time(table):
    task = set_task(table, 2, period="40 min")
    for die in (1, 17, 20, 15):
        table.check(die, task=task)
    assert (table[task].successes, table[task].done, table[task].time_used) == (2, True, "2 hours 40 minutes")
    with table.refusing("task_done", "The wall is already done"):
        table.check(5, task=task)


def test_a_failure_lights_no_pip_of_its_own(table):
    table.check(5, task=(task := set_task(table)))
    assert table.card(table.check(17, task=task)).gauges[0].pips == ("old", "", "")


def test_progress_follows_strains_and_offerings(table):
    roll = table.check(17, task=(task := set_task(table)))
    table.strain(roll)
    table.strain(roll)
    assert (table[task].successes, table.card(roll, BEN).gauges[0].note) == (1, "1 of 3")
    table.play(MakeOffering(roll=roll.id))
    table.play(AnswerOffering(prompt=table.state.all(Offering)[0].id, accept=True), by=ANA)
    assert (table[task].successes, table.card(roll, BEN).gauges[0].note) == (0, "0 of 3")


def test_an_extra_action_adds_a_success_but_is_not_a_rolled_check(table):
    task = set_task(table, 2, minimum=2)
    table.play(BuyAction(roll=table.check(5, task=task).id, task=task), by=ANA)
    assert (table[task].successes, table[task].done, len(table.state.all(Review))) == (2, False, 1)
    table.check(19, task=task)
    assert table[task].done


def test_an_unrelated_checks_points_add_nothing(table):
    move = BuyAction(task=set_task(table), roll=table.check(5).id)
    with table.refusing("unrelated_check", "a check for The wall"):
        table.play(move, by=ANA)


def test_repeating_a_skill_adds_the_penalty_to_the_die_whoever_used_it(table):
    task = set_task(table, 9, penalty=4)
    rolls = [("climb", ANA), ("pantheon", ANA), ("climb", BEN), ("climb", ANA)]
    assert [table.check(5, skill, by=by, task=task).reading.result for skill, by in rolls] == [5, 5, 9, 9]


def test_only_the_gm_raises_the_requirements(table):
    task = set_task(table)
    with table.refusing("forbidden"):
        table.edit(task, "difficulty", 1, by=ANA)
    table.edit(task, "required", 2)
    assert table.check(9, task=task).outcome == "failure"


def test_a_task_is_rolled_for_in_the_open_or_blind(table):
    task = set_task(table)
    with table.refusing("not_in_the_open"):
        table.check(5, task=task, audience="gm")
    roll = table.check(5, task=task, audience="blind")
    assert table[task].successes == 0
    table.play(Reveal(seq=roll.seq))
    assert table[task].successes == 1


def test_tasks_outlast_scenes_and_have_a_limit(table):
    tasks = [set_task(table) for _ in range(MOST_TASKS)]
    table.next_scene()
    with table.refusing("limit", "Clear one away"):
        set_task(table)
    assert table.play(ClearTask(task=tasks[0])).told(BEN) == ["The wall is given up."]


def test_the_gauge_shows_what_a_check_has_added(table):
    task = set_task(table)
    table.check(5, task=task)
    (gauge,) = table.card(table.check(5, task=task), BEN).gauges
    assert (gauge.before, gauge.now) == (1, 2)


def test_a_check_outlives_its_task(table):
    roll = table.check(17, task=(task := set_task(table)))
    table.play(ClearTask(task=task))
    assert table.strain(roll).outcome == "success"


def test_rewards_are_secret_and_out_of_reach_until_the_research_is_done(table):
    task = table.play(
        SetResearch(name="Choir", difficulty=1, information="It is dead", experience=2)
    ).document
    table.check(17, task=task)
    assert "It is dead" not in table.received(ANA)
    seen = table.view(ANA).state.documents[task]
    assert (seen.experience, seen.increase) == (0, 0)
    with table.refusing("not_done"):
        take(table, task, 1)
    table.check(5, task=task)
    assert "It is dead" in table.received(BEN)
    with table.refusing("not_a_participant", "took part"):
        take(table, task, 1, BEN)


def test_participants_split_the_reward_as_they_like(table):
    take(table, task := research(table, experience=5), 3)
    with table.refusing("taken", "Only 2 is left"):
        take(table, task, 3, BEN)
    take(table, task, 2, BEN)
    with table.refusing("taken", "all been taken"):
        take(table, task, 1)
    assert (table.vesper.experience, table.moth.experience) == (3, 2)


@pytest.mark.parametrize(
    ("raises", "read", "value"),
    [
        ("climb", lambda sheet: sheet.skills.movement.climb, 17),
        ("spirit", lambda sheet: sheet.qualities.spirit, 2),
        ("aura", lambda sheet: (sheet.aura.current, sheet.aura.maximum), (12, 12)),
    ],
)
def test_an_increase_is_named_by_the_gm_or_else_chosen(table, raises, read, value):
    take(table, research(table, increase=2, raises=raises), 2, reward="increase", raises="jump")
    free = research(table, "The engine", increase=2)
    with table.refusing("invalid", "Choose a quality"):
        take(table, free, 2, BEN, "increase")
    take(table, free, 2, BEN, "increase", raises=raises)
    assert read(table.vesper) == read(table.moth) == value


@pytest.mark.parametrize("reopened", [False, True])
def test_a_subject_pays_once_in_a_campaign(table, reopened):
    take(table, task := research(table, experience=2), 2)
    if reopened:
        table.edit(task, "difficulty", 5)
        table.check(17, task=task)
    table.play(ClearTask(task=task))
    table.next_scene()
    with table.refusing("researched", "already paid out"):
        research(table, "the  CHOIR")


def test_of_two_tasks_on_one_subject_only_the_first_done_pays(table):
    slower = table.play(SetResearch(name="The choir", difficulty=1, experience=2)).document
    research(table, experience=2)
    table.check(5, task=slower)
    with table.refusing("researched"):
        take(table, slower, 1)


def test_the_gm_can_overrule_and_let_a_subject_pay_again(table):
    table.play(ClearTask(task=research(table)))
    again = SetResearch(name="The choir", difficulty=1, experience=2)
    table.check(5, task=(task := table.play(again, overrule=["researched"]).document))
    take(table, task, 2)
    assert table.vesper.experience == 2


def test_research_raises_only_a_quality_a_skill_or_a_stat(table):
    with table.refusing("invalid", "Choose a quality"):
        table.play(SetResearch(name="The choir", difficulty=1, increase=1, raises="luck"))


def test_research_that_an_offering_unfinishes_has_not_paid_out(table):
    task = table.play(SetResearch(name="The choir", difficulty=1, experience=2)).document
    table.play(MakeOffering(roll=table.check(5, task=task).id))
    table.play(AnswerOffering(prompt=table.state.all(Offering)[0].id, accept=True), by=ANA)
    table.play(ClearTask(task=task))
    take(table, research(table, experience=3), 3)
    assert table.vesper.experience == 1 + 3
