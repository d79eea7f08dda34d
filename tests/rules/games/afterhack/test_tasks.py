import pytest

from rules.common.scenes import PrepareScene, StartScene
from rules.dice.source import TypedDice
from rules.engine.blind import Reveal
from rules.games.afterhack.effect_dice import PlainDice, expected_periods
from rules.games.afterhack.tasks import PRESETS, SetPerimeter, SetTask, Work
from tests.rules.table import BEN


def set_task(table, skills="Auto Mechanic", points=(10,), **args):
    return table.play(SetTask(name="The pump", skills=skills, points=points, **args)).document


def progress(table, task):
    return [stage.progress for stage in table[task].stages]


def test_a_success_adds_the_die_a_fumble_subtracts_it_and_a_critical_adds_its_most(table):
    task = set_task(table)
    for dice, points in [((7, 4), 4), ((20, 2), 2), ((1,), 8), ((7, 3), 11)]:
        table.act(Work(task=task), *dice)
        assert progress(table, task) == [points]
    assert (table[task].done, table[task].periods, table[task].time_used) == (True, 4, "4 hours")
    with table.refusing("task_done"):
        table.act(Work(task=task), 15)


def test_a_stage_is_done_at_exactly_its_points(table):
    task = set_task(table, points=(4,))
    table.act(Work(task=task), 7, 4)
    assert table[task].done


def test_a_skill_that_is_lacking_counts_as_0(table):
    work = Work(task=set_task(table, "Welding"))
    assert table.play(work, character=table.wren, dice=[5], overrule=["no_skill"]).effect_number == -5


def test_a_bonus_is_added_to_the_dice():
    assert PlainDice.read("d6+2").roll(TypedDice([3]), "")[0] == 5


def test_a_failure_adds_nothing_and_a_fumble_stops_at_0(table):
    task = set_task(table)
    table.act(Work(task=task), 15)
    table.act(Work(task=task), 20, 6)
    assert (progress(table, task), table[task].periods) == ([0], 2)


def test_changing_the_period_leaves_the_time_already_used(table):
    task = set_task(table)
    table.act(Work(task=task, periods=2), 15, 15)
    table.edit(task, "period", "10 minutes")
    assert table[task].time_used == "2 hours"
    table.act(Work(task=task), 15)
    assert table[task].time_used == "2 hours 10 minutes"


def test_averaged_skills_use_the_effect_die_of_the_first(table):
    task = set_task(table, "Rifle, Auto Mechanic")
    assert (table.act(Work(task=task), 1).effect_number, progress(table, task)) == (10, [8])


def test_stages_have_their_own_points_and_nothing_carries_over_or_back(table):
    task = set_task(table, "Auto Mechanic, Rifle", (3, 9), several="in_stages")
    table.act(Work(task=task), 1)
    table.act(Work(task=task), 20, 8)
    assert (progress(table, task), table[task].done) == ([6, 0], False)


def test_several_characters_share_a_period(table):
    task = set_task(table)
    table.act(Work(task=task), 5, 2)
    table.play(Work(task=task), by=BEN, character=table.moss, dice=[5, 3])
    assert (progress(table, task), table[task].time_used, len(table[task].workers)) == ([5], "1 hour", 2)
    table.act(Work(task=task), 15)
    assert table[task].time_used == "2 hours"


def test_a_new_stage_takes_a_new_period(table):
    task = set_task(table, "Rifle, Auto Mechanic", (3,), several="in_stages")
    table.act(Work(task=task), 1)
    table.play(Work(task=task), by=BEN, character=table.moss, dice=[15])
    assert table[task].periods == 2


@pytest.mark.parametrize(("dice", "periods"), [((1, 1), 2), ((15, 20, 1), 2), ((15, 15, 15), 3)])
def test_rolling_on_stops_when_done_at_a_fumble_or_at_the_limit(table, dice, periods):
    task = set_task(table)
    roll = table.act(Work(task=task, periods=3), *dice)
    assert table[task].periods == periods
    assert "effect number" in next(line.text for line in table.card(roll).working if line.label == "Period 1")


def test_rolling_on_stops_at_a_stage_whose_skill_is_lacking_and_the_gm_can_overrule(table):
    task = set_task(table, "Rifle, Welding", (3,), several="in_stages")
    table.act(Work(task=task, periods=9), 1)
    with table.refusing("no_skill", "Wren has no Welding."):
        table.act(Work(task=task), 1)
    table.play(Work(task=task), character=table.wren, dice=[1], overrule=["no_skill"])
    assert progress(table, task) == [8, 1]


def test_the_forecast_adds_up_what_is_left_of_each_stage(table):
    task = set_task(table, "Auto Mechanic, Rifle", (10, 5), several="in_stages", modifier=-2)
    table.act(Work(task=task), 5, 4)
    left = expected_periods(12, PlainDice((6,)), 10)[4] + expected_periods(7, PlainDice((8,)), 5)[0]
    assert table[task].expected(table.state, table[table.wren]) == left
    assert table[task].expected(table.state, table[table.moss]) is None


def test_the_presets(table):
    jobs = [table[table.play(move).document] for move in (*PRESETS, SetPerimeter(area=25_000))]
    assert [(job.stage.name, job.stage.points, job.period) for job in jobs] == [
        ("Auto Mechanic", 30, "1 hour"),
        ("Auto Mechanic", 10, "10 minutes"),
        ("Combat Engineer", 25, "3 hours"),
    ]


def test_points_must_fit_the_stages(table):
    for points in [(0,), (100_000,), (1, 2, 3)]:
        with table.refusing("invalid", "oints") as caught:
            set_task(table, "Rifle, Knife", points, several="in_stages")
        assert caught.value.detail["field"] == "points"


def test_a_task_outlasts_its_scene_and_undo_gives_its_time_back(table):
    task = set_task(table)
    table.play(StartScene(scene=table.play(PrepareScene(name="Later")).document))
    before = table.state
    table.undo(table.act(Work(task=task), 5, 4))
    assert table.state == before


def test_blind_work_counts_once_revealed_and_private_work_is_refused(table):
    task = set_task(table)
    with table.refusing("not_in_the_open"):
        table.act(Work(task=task), 5, 4, audience="gm")
    blind = table.act(Work(task=task), 5, 4, audience="blind")
    assert progress(table, task) == [0]
    table.play(Reveal(seq=blind.seq))
    assert progress(table, task) == [4]


def test_a_task_has_at_most_ten_stages(table):
    with table.refusing("invalid", "a limit of 10 stages"):
        set_task(table, ",".join("abcdefghijk"), several="in_stages")


def test_rolling_on_tells_of_each_earlier_period(table):
    worked = table.act(Work(task=set_task(table), periods=2), 4, 3, 15)
    assert "Period 1: 4, success, effect number 10. +3 points on d6." in worked.told(BEN)


def test_a_stage_says_which_of_how_many_it_is(table):
    task = table[set_task(table, "Auto Mechanic, Rifle", (3, 9), several="in_stages")]
    assert task.gauge(task.stages[1]).text == "Stage 2 of 2: Rifle"


def test_two_stages_take_one_number_or_two(table):
    with table.refusing("invalid", "one for each of the 2 stages"):
        set_task(table, "Rifle, Knife", (1, 2, 3), several="in_stages")


def test_a_d1_shows_1_and_is_not_rolled():
    total, _ = PlainDice((1, 1)).roll(TypedDice(()), "Effect")
    assert total == 2
