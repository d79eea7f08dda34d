from fractions import Fraction
from itertools import product

import pytest

from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.claims import ClaimAssist, WorkOnTask
from rules.games.astro_inferno.reading import Reading
from rules.games.astro_inferno.tasks import SetTask
from rules.games.astro_inferno.ui.chart import chart
from tests.rules.table import ANA


def points(die, goal, modifier=0, claims=0, required=0, panic=False):
    """The rules written out a second time: the story points of a success, or None."""
    goal, result = goal // 5 if panic else goal, max(1, die + modifier)
    if die == 20 or (die != 1 and (result > goal or result > 16)):
        return None
    if panic:
        return 0
    earned = claims + (goal // 5 * 2 if die == 1 else (goal - result) // 5)
    return earned - required if earned >= required else None


def chance(goal, **case):
    return Fraction(sum(points(die, goal, **case) is not None for die in range(1, 21)), 20)


def test_the_chance_is_the_share_of_faces_that_succeed():
    for goal, modifier, claims, required, panic in product(
        (0, 4, 5, 16, 17, 33), (-7, 0, 4), (0, 2), (0, 3), (False, True)
    ):
        case = {"modifier": modifier, "claims": claims, "required": required, "panic": panic}
        assert Reading.of(goal, **case).chance == chance(goal, **case), (goal, case)


def test_strain_is_worth_offering_exactly_when_some_number_of_them_gains():
    for die, goal, modifier, required in product(range(1, 21), (0, 3, 12, 27), (-3, 0, 22), (0, 2)):
        after = [points(die, goal, modifier - 5 * times, required=required) for times in range(12)]
        gains = next((times for times, then in enumerate(after) if then != after[0]), None)
        assert Reading(goal=goal, die=die, modifier=modifier, required=required).strains_to_gain == gains


def test_the_chart_agrees(table):
    drawn = chart(table.state)
    cases = ({}, {"required": 1}, {"required": 3}, {"panic": True})
    for series, case in zip(drawn.series, cases, strict=True):
        assert list(series.chances) == [chance(int(goal), **case) for goal in drawn.steps]


@pytest.mark.parametrize("args", [{"modifier": 2}, {"modifier": -1, "panic": True}])
def test_the_form_and_the_button_show_what_rolling_every_face_gives(table, args):
    task = table.play(SetTask(name="The wall", difficulty=9, penalty=3, required=1)).document
    table.check(19, task=task)
    move = Check(skill="climb", task=task, assists=(table.moth.id,), **args)
    form = table.view(ANA).preview(move.order(character=table.vesper.id)).hint
    table.act(WorkOnTask(task=task))
    table.act(ClaimAssist(helper=table.moth.id))
    dials = {name: int(value) for name, value in args.items()}
    shown = table.panel("actions", ANA, **dials).by_key["climb"].chance
    table.edit(task, "difficulty", 99)
    wins = sum(table.act(move, dice=[die]).outcome in ("perfect", "success") for die in range(1, 21))
    assert (form, shown) == (f"{5 * wins}%", 5 * wins)
