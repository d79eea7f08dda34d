import pytest

from rules.games.astro_inferno.story_points import BuyAction
from rules.games.astro_inferno.strain import AcceptResult, Strain
from rules.games.astro_inferno.verses import MoveOn
from rules.values.refusal import Refusal
from tests.rules.table import ANA, BEN, GM


def test_straining_to_1_is_a_success_and_not_a_perfect(table):
    strained = table.strain(table.check(6, goal=10), 4)
    assert (strained.reading.result, strained.outcome, strained.story_points) == (1, "success", 1)
    assert (table.vesper.sanity.current, table.vesper.skill_points) == (16, 0)


def test_two_strains_turn_a_failure_and_take_back_its_reminder(table):
    roll = table.check(18, goal=9)
    assert table.strain(roll, 2).outcome == "failure"
    assert table.reminders == [("Vesper", "aspect")]
    table.strain(roll, 3)
    assert (table.card(roll, BEN).outcome, table.vesper.sanity.current, table.reminders) == (
        "Success",
        15,
        [],
    )


@pytest.mark.parametrize(("die", "lost"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_the_kink_halves_the_loss_rounding_up(table, die, lost):
    assert table.strain(table.check(17), die, kink=True).sanity_lost == lost
    assert table.vesper.sanity.current == 20 - lost


def test_sanity_stops_at_0_and_so_does_straining(table):
    table.edit(table.vesper, "sanity.current", 1)
    table.strain(roll := table.check(17), 6)
    assert table.vesper.sanity.current == 0
    assert Strain.slug not in table.moves()
    with table.refusing("no_sanity", "at least 1 Sanity"):
        table.strain(roll)
    assert table.play(Strain(roll=roll.id), dice=[3], overrule=["no_sanity"]).story_points == 1


@pytest.mark.parametrize(
    ("die", "args", "code"),
    [
        (20, {}, "natural_20"),
        (20, {"panic": True}, "natural_20"),
        (1, {}, "nothing_to_gain"),
        (5, {}, "nothing_to_gain"),
        (9, {"required": 3}, "nothing_to_gain"),
        (3, {"panic": True}, "nothing_to_gain"),
    ],
)
def test_a_strain_that_cannot_help_is_neither_offered_nor_allowed(table, die, args, code):
    roll = table.check(die, **args)
    assert Strain.slug not in table.moves()
    with table.refusing(code):
        table.strain(roll)


def test_a_botch_in_panic_can_be_strained(table):
    assert table.strain(table.check(8, panic=True)).outcome == "success"


def test_a_second_tap_does_not_strain_twice(table):
    table.check(19)
    control = next(control for control in table.controls() if control.move == Strain.slug)
    table.tap(control, by=ANA, dice=[2])
    with table.refusing("settled", "already been made"):
        table.tap(control, by=ANA, dice=[2])


@pytest.mark.parametrize(
    ("settle", "code"),
    [
        (lambda table, roll: table.play(BuyAction(roll=roll.id), by=ANA), "result_accepted"),
        (lambda table, roll: table.play(AcceptResult(roll=roll.id), by=ANA), "result_accepted"),
        (lambda table, roll: table.check(4), "settled"),
        (lambda table, roll: table.play(MoveOn()), "settled"),
    ],
)
def test_straining_ends_when_the_check_is_settled(table, settle, code):
    roll = table.check(10)
    assert Strain.slug in table.moves(ANA, roll)
    settle(table, roll)
    assert Strain.slug not in table.moves(ANA, roll)
    with table.refusing(code):
        table.strain(roll)


def test_only_the_player_and_the_gm_may_strain(table):
    roll = table.check(17)
    assert not table.moves(BEN)
    with table.refusing("forbidden"):
        table.strain(roll, by=BEN)
    table.strain(roll, 5, by=GM)
    assert table.vesper.sanity.current == 15


def test_undoing_a_strain_gives_back_the_sanity_and_the_failure(table):
    roll = table.check(17)
    table.undo(table.strain(roll, 5))
    assert (table.vesper.sanity.current, table[roll].reading.outcome) == (20, "failure")


def test_a_strain_rolls_a_d6_and_its_card_says_what_it_cost(table):
    roll = table.check(18, goal=9)
    with pytest.raises(Refusal, match="d6"):
        table.strain(roll, 7)
    table.strain(roll, 6)
    assert table.lines(roll)["Strain"] == "d6 shows 6: −6 Sanity"
