"""Who is asked to react, with which buttons, and who then rolls."""

import json

import pytest

from rules.common.scenes import RemoveFromScene
from rules.engine.forms import form_for
from rules.engine.undo import Amend
from rules.games.infinity.actions import Act
from rules.games.infinity.initiative import PassSide
from rules.games.infinity.open_action import RollAction
from rules.games.infinity.reactions import React
from tests.rules.table import ANA, BEN, GM


def primary(table, seat):
    return [label for label, control in table.buttons(seat).items() if control.style == "primary"]


def choices(table, control, seat=GM):
    order = React(**json.loads(control.args)).order(character=control.character)
    form = form_for(table.view(seat), order)
    return {field.name: [label for _, label in field.choices] for _, field in form.fields}


def test_the_gm_has_four_buttons_however_many_npcs_there_are(fight):
    for name in ("Drone", "Dog"):
        fight.enlist(name)
    fight.act("Kit", "ranged_combat", at="Sniper")
    buttons = fight.buttons(GM)
    assert list(buttons) == ["Sniper: Ranged Combat", "Sniper: Dodge", "No Reaction", "Another Reaction"]
    offered = choices(fight, buttons["Another Reaction"])
    assert offered["reactor"] == ["Sniper", "Guard", "Drone", "Dog"]
    assert offered["skill"] == ["Move", "Close Combat", "Ranged Combat", "Dodge", "Perception"]
    fight.tap(buttons["Another Reaction"], reactor=fight.ids["Dog"], skill="close_combat", dice=[4])
    assert (fight.tally("Dog").count, fight.tally("Sniper").count) == (1, 0)


def test_a_players_form_has_their_own_weapons_and_nobody_else_to_choose(table):
    table.act("Guard", "dodge")
    offered = choices(table, table.buttons(ANA)["Another Reaction"], ANA)
    assert (offered["weapon"], "reactor" in offered) == (["Rifle"], False)
    with table.refusing("forbidden", "Oro is not yours"):
        table.react("Kit", "dodge", 4, reactor=table.ids["Oro"])


@pytest.mark.parametrize(("target", "suggested"), [("Oro", "Dodge"), ("Kit", "No Reaction")])
def test_the_unarmed_are_nudged_to_dodge_only_an_attack_at_them(table, target, suggested):
    table.act("Guard", "ranged_combat", at=target)
    assert (primary(table, ANA), primary(table, BEN)) == (["Ranged Combat"], [suggested])


def test_a_hidden_opponent_can_ambush_and_is_revealed_by_it(fight):
    fight.enlist("Lurker", hidden=True)
    fight.enlist("Friend", hidden=True, enemy=False)
    fight.act("Kit", "move")
    ambush = fight.buttons(GM)["Ambush"]
    assert choices(fight, ambush)["reactor"] == ["Guard", "Sniper", "Lurker, hidden"]
    with fight.refusing("not_asked"):
        fight.react("Friend", "dodge", 4)
    assert fight.tap(ambush, dice=[9]).told(ANA) == ["Lurker: reacts with Ranged Combat"]
    assert "Ambush" not in fight.buttons(GM)
    fight.roll()
    assert fight.hits == [("Kit", 12, 3)]


def test_reactions_that_cannot_be(fight):
    fight.do("Sniper", RemoveFromScene())
    fight.act("Kit", "dodge")
    with fight.refusing("own_action"):
        fight.react("Kit", "dodge", 1)
    with fight.refusing("not_there"):
        fight.react("Sniper", "dodge", 1)
    with fight.refusing("not_found", "no such Short or Long Skill"):
        fight.react("Guard", "flying", 1)
    late = React(action=fight.action.id, skill="dodge")
    fight.roll(5)
    with fight.refusing("settled"):
        fight.do("Guard", late, dice=[1])
    assert fight.view().preview(late.order(character=fight.ids["Guard"])) is None


def test_a_skill_with_no_roll_has_no_chance_to_show(fight):
    fight.act("Kit", "dodge")
    move = React(action=fight.action.id, skill="move")
    assert fight.view().preview(move.order(character=fight.ids["Guard"])) is None
    assert fight.view().preview(Act(skills=("dodge",)).order()) is None


def test_nobody_outside_the_scene_is_a_target_or_draws_reactions(table):
    table.do("Sniper", RemoveFromScene())
    with table.refusing("not_there", "not in the open"):
        table.act("Kit", "ranged_combat", at="Sniper", by=GM)
    unseen = table.act("Sniper", "dodge", dice=[5], overrule=["not_there"])
    assert (unseen.told(ANA), table.offers(GM), table.card(unseen).outcome) == ([], [], "Success")


@pytest.mark.parametrize(("dice", "left_to_ana"), [(None, []), ((), ["Roll"])])
def test_the_last_answer_rolls_the_action_unless_the_actor_has_real_dice(fight, dice, left_to_ana):
    fight.act("Kit", "dodge", dice=dice)
    fight.tap(fight.buttons(GM)["No Reaction"])
    assert list(fight.buttons(ANA)) == left_to_ana


def test_real_dice_are_asked_for_by_name(table):
    def wanted(play):
        with table.refusing("dice_needed") as caught:
            play()
        return caught.value.detail["die"]["purpose"]

    assert wanted(lambda: table.initiative(9)) == "Oro’s initiative"
    assert wanted(lambda: table.initiative(9, 1, 9, 1)) == "Kit’s initiative, again"
    table.act("Kit", "ranged_combat", at="Guard")
    assert wanted(lambda: table.react("Guard", "dodge")) == "Guard’s Reaction"
    assert wanted(table.roll) == "Kit’s Rifle"
    table.roll(9)
    assert wanted(lambda: table.tap(table.buttons(GM)["Roll Guard’s armor"], dice=[])) == "Guard’s armor"


@pytest.mark.parametrize(
    ("correction", "hits"),
    [
        ({}, [("Guard", 13, 2)]),
        ({"action_modifier": -3}, [("Kit", 12, 2)]),
        ({"reaction_modifier": -9}, [("Guard", 13, 4)]),
    ],
)
def test_amending_a_rolled_action_keeps_every_die_and_reaction(fight, correction, hits):
    fight.act("Kit", "ranged_combat", at="Guard", by=GM)
    fight.react("Sniper", "move")
    # The Guard's Reaction is the last, so Kit's 12 follows its 6 at once.
    last = fight.react("Guard", "ranged_combat", 6, 12)
    fight.play(Amend(seq=last.seq + 1, args=correction), dice=[])
    assert (fight.hits, fight.tally("Guard").count, fight.pools["The crew"]) == (hits, 1, 1)


def test_undoing_the_roll_leaves_the_reactions_standing(fight):
    fight.play(PassSide())
    fight.act("Guard", "ranged_combat", at="Kit")
    fight.tap(fight.buttons(BEN)["No Reaction"], by=BEN)
    last = fight.do("Kit", React(action=fight.action.id, skill="dodge"), by=GM, dice=[3, 12])
    fight.send("undo", {"seq": last.seq + 1})
    assert (fight.hits, list(fight.buttons(GM))) == ([], ["Roll"])
    fight.roll(9)
    assert fight.hits == [("Kit", 12, 2)]


def test_a_player_cannot_change_or_hide_the_roll_of_a_declared_action(fight):
    fight.act("Kit", "dodge")
    fight.tap(fight.buttons(GM)["No Reaction"])
    with fight.refusing("forbidden", "Only a GM"):
        fight.play(RollAction(action=fight.action.id, action_modifier=6), by=ANA)
    with fight.refusing("in_the_open"):
        fight.play(RollAction(action=fight.action.id), by=ANA, audience="gm")


def test_an_action_with_no_roll_is_settled_by_its_last_reaction(table):
    table.act("Guard", "move")
    table.tap(table.buttons(BEN)["No Reaction"], by=BEN)
    table.react("Kit", "ranged_combat", 7)
    assert table.hits == [("Guard", 13, 2)]


def test_an_action_is_not_offered_again_but_a_plain_roll_is(table):
    declared = table.act("Kit", "ranged_combat", at="Guard")
    table.react("Guard", "dodge", 5)
    plain = table.send("normal_roll", {"skill": "dodge"}, character=table.ids["Kit"], dice=[5])
    assert [played.repeatable for played in (declared, table.roll(9), plain)] == [False, False, True]
