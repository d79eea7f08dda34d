import pytest

from rules.common.editing import AddItem
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.status import SetStatus
from rules.engine.approval import Agree, Approval, Review
from rules.engine.undo import Amend
from rules.games.astro_inferno.aspects_and_truths import Establish
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.open_check import Reminder
from rules.games.astro_inferno.story_points import BuyAction
from rules.games.astro_inferno.verses import MoveOn
from tests.rules.table import ANA, BEN, GM


@pytest.mark.parametrize(
    ("args", "die", "outcome", "story_points", "skill_points"),
    [
        ({"goal": 20}, 16, "success", 0, 0),
        ({"goal": 20}, 15, "success", 1, 0),
        ({"goal": 20}, 8, "success", 2, 0),
        ({"goal": 20}, 5, "success", 3, 0),
        *(({"goal": 20}, die, "failure", 0, 0) for die in (17, 18, 19)),
        *(({"goal": goal}, 1, "perfect", n, 1) for goal, n in {0: 0, 5: 2, 10: 4, 15: 6, 20: 8}.items()),
        ({"goal": 15}, 5, "success", 2, 0),
        ({"goal": 15}, 16, "failure", 0, 0),
        ({"goal": 40, "modifier": -30}, 20, "botch", 0, 1),
        ({"goal": 10, "modifier": 30}, 1, "perfect", 4, 1),
        ({"goal": 15, "modifier": -9}, 2, "success", 2, 0),
        ({"goal": 20, "modifier": -3}, 19, "success", 0, 0),
        ({"goal": 30, "modifier": 5}, 15, "failure", 0, 0),
        ({"goal": 15, "required": 2}, 9, "failure", 0, 0),
        ({"goal": 20, "required": 2}, 5, "success", 1, 0),
        ({"goal": 5, "required": 3}, 1, "failure", 0, 1),
        ({"goal": 16, "panic": True}, 3, "success", 0, 0),
        ({"goal": 16, "panic": True}, 4, "botch", 0, 0),
        ({"goal": 16, "panic": True}, 20, "botch", 0, 0),
        ({"goal": 60, "panic": True}, 1, "perfect", 0, 1),
        ({"goal": 60, "panic": True, "required": 2}, 2, "success", 0, 0),
    ],
)
def test_a_check_from_plain_numbers(table, args, die, outcome, story_points, skill_points):
    event = table.send("check", args, dice=[die]).events()[0]
    assert (event.outcome, event.story_points, event.skill_points) == (outcome, story_points, skill_points)


def test_a_natural_1_shows_how_its_points_come_from_the_goal(table):
    working = {line.label: line.text for line in table.card(table.check(1)).working}
    assert working["Points"] == "A natural 1: 2 × 3 gives 6"


def test_a_request_names_a_skill_of_ones_own_or_a_plain_goal():
    assert [Check(skill="Juggling").summary, Check(goal=12).summary] == ["Juggling", "goal 12"]


def test_the_goal_is_a_skill_a_quality_or_a_skill_of_ones_own(table):
    table.edit(table.vesper, "qualities.drive", 24)
    table.act(AddItem(path="own_skills", values={"name": "Sneak", "value": 12}))
    assert [table.check(2, skill).reading.goal for skill in ("climb", "drive", "sneak")] == [15, 24, 12]
    with table.refusing("invalid", "Vesper has no such skill"):
        table.check(2, "juggling")
    with table.refusing("invalid", "Give a goal"):
        table.send("check")


def test_the_card_shows_its_working(table):
    card = table.card(table.check(7, modifier=-2, claim="Loose cables", required=1), BEN)
    assert (card.outcome, card.detail) == ("Success", "with 2 story points")
    assert {line.label: line.text for line in card.working} == {
        "Goal": "Climb 15",
        "Claim": "Loose cables",
        "Result": "7 − 2 = 5",
        "Points": "Margin 10 gives 2 + 1 claim − 1 required",
    }


@pytest.mark.parametrize(
    ("die", "panic", "gain"), [(1, False, 1), (20, False, 1), (9, False, 0), (20, True, 0)]
)
def test_skill_points_reach_the_sheet_once(table, die, panic, gain):
    table.check(die, panic=panic)
    table.play(MoveOn())
    assert table.vesper.skill_points == gain


@pytest.mark.parametrize(
    ("die", "args", "outcome", "points"),
    [
        (12, {}, "success", 2),
        (1, {}, "perfect", 8),
        (16, {}, "failure", 0),
        (12, {"required": 2}, "success", 0),
        (2, {"panic": True}, "success", 0),
    ],
)
def test_a_claim_and_an_assist_each_add_a_point_to_a_success(table, die, args, outcome, points):
    roll = table.check(die, claim="Loose cables", assists=(table.moth.id, table.moth.id), **args)
    assert (roll.outcome, roll.story_points) == (outcome, points)


def test_only_another_character_in_the_scene_assists(table):
    with table.refusing("cannot_assist", "Only another character"):
        table.check(5, assists=(table.vesper.id,))
    table.play(RemoveFromScene(), character=table.moth)
    move = Check(skill="climb", assists=(table.moth.id,))
    with table.refusing("cannot_assist"):
        table.act(move)
    assert table.play(move, character=table.vesper, dice=[15], overrule=["cannot_assist"]).story_points == 1


def test_the_gm_reviews_an_assist_unless_it_was_bought(table):
    table.play(BuyAction(roll=table.check(5, by=BEN).id, assists=table.vesper.id), by=BEN)
    table.check(12, assists=(table.moth.id,))
    assert not table.state.all(Review)
    table.check(12, assists=(table.moth.id,))
    assert [review.text for review in table.state.all(Review)] == ["Assisted by Moth"]


def test_the_gm_strikes_a_claim_and_the_die_stands(table):
    roll = table.check(12, claim="Born lucky")
    table.check(5, by=BEN)
    again = table.play(Amend(seq=roll.seq, args={"claim": ""})).events()[-1]
    assert (roll.story_points, again.die, again.story_points) == (1, 12, 0)


@pytest.mark.parametrize("args", [{"panic": True}, {"claim": "Born lucky"}])
def test_with_approval_first_no_die_is_rolled_until_the_gm_agrees(table, args):
    table.edit("options", "approval_first", True)
    assert [event.kind for event in table.act(Check(skill="climb", **args)).events()] == ["happened"]
    agreed = table.play(Agree(prompt=table.state.all(Approval)[0].id), dice=[1])
    assert (agreed.events()[-1].outcome, table.vesper.skill_points) == ("perfect", 1)


def test_the_dead_do_not_roll(table):
    table.play(SetStatus(status="dead"), character=table.vesper)
    with table.refusing("out_of_play", "Vesper is dead"):
        table.check(5)


def test_a_failure_reminds_the_gm_of_an_aspect_and_a_botch_of_a_truth(table):
    table.check(17)
    table.check(20, by=BEN)
    assert table.reminders == [("Vesper", "aspect"), ("Moth", "truth")]
    assert Establish.slug not in table.moves(ANA)
    table.tap(table.queued(Reminder, "Record it"), name="Torn glove")
    assert [(f.name, f.kind, f.negative) for f in table.vesper.facts] == [("Torn glove", "aspect", True)]
    assert table.reminders == [("Moth", "truth")]


def test_reminders_lapse_and_never_pile_up(table):
    table.check(17)
    table.check(20)
    assert table.reminders == [("Vesper", "truth")]
    table.check(5)
    assert table.reminders == []
    for name in "ABCDE":
        table.play(Check(goal=5), by=GM, character=table.npc(name), dice=[9])
    assert [name for name, _ in table.reminders] == ["C", "D", "E"]
    table.play(MoveOn())
    assert table.reminders == []
