"""Nothing moves on past a roll that is owed, and the turn line says who owes it."""

import pytest

from rules.common.nights import EndNight
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.creating import SetHidden
from rules.common.sheets.status import SetStatus
from rules.games.infinity.initiative import EndConflict, NextTurn, PassSide
from rules.games.infinity.wounds import ArmorRoll
from tests.rules.table import ANA, BEN, GM


@pytest.fixture
def shot(fight):
    """Kit, at 1 W, has moved and been hit by the Guard's Reaction. The crew has an Action left."""
    fight.set("Kit", "wounds.current", 1)
    fight.act("Kit", "move")
    fight.react("Guard", "ranged_combat", 9)
    fight.roll()
    return fight


def test_the_armor_roll_comes_before_another_action(shot):
    with shot.refusing("roll_owed", "Kit’s armor roll comes first"):
        shot.act("Kit", "move")
    shot.armor(20, by=ANA)
    shot.act("Kit", "move")
    assert shot.action.character == shot.ids["Kit"]


def test_the_gm_can_let_someone_act_before_their_armor_roll(shot):
    shot.unseen("Kit", "move", overrule=["roll_owed"])
    assert len(shot.hits) == 1


def test_someone_who_owes_an_armor_roll_is_offered_no_action(shot):
    board = shot.panel("palette", ANA)
    assert board.short == ()
    assert board.note == "The armor roll comes first."
    assert not shot.turn(ANA).yours
    assert shot.turn(ANA).title == "Waiting for you"


def test_an_ally_acts_without_waiting_for_it(shot):
    assert shot.turn(BEN).yours
    shot.act("Oro", "move")
    assert shot.action.character == shot.ids["Oro"]


def test_the_armor_roll_comes_before_a_reaction(shot):
    shot.play(PassSide(), overrule=["roll_owed"])
    shot.act("Guard", "move")
    assert "Dodge" not in shot.buttons(ANA)
    with shot.refusing("roll_owed"):
        shot.react("Kit", "dodge", 5)
    shot.armor(20, by=ANA)
    assert "Dodge" in shot.buttons(ANA)


@pytest.mark.parametrize(("move", "by"), [(PassSide(), BEN), (PassSide(), GM), (EndConflict(), GM)])
def test_neither_the_side_nor_the_conflict_moves_on_past_an_armor_roll(shot, move, by):
    with shot.refusing("roll_owed", "Kit’s armor roll"):
        shot.play(move, by=by)


def test_pass_is_not_offered_while_an_armor_roll_is_owed(shot):
    assert shot.turn(BEN).controls == ()


def test_a_conflict_does_not_begin_past_an_armor_roll(table):
    table.unseen("Guard", "ranged_combat", at="Kit", dice=[9])
    with table.refusing("roll_owed"):
        table.play(NextTurn())


def test_a_conflict_does_not_end_past_an_open_action(fight):
    fight.act("Kit", "move")
    with fight.refusing("action_open"):
        fight.play(EndConflict())


def test_a_side_does_not_pass_a_valor_roll_but_the_conflict_can_end(fight):
    fight.add("Kit", "masteries", name="Valor")
    fight.set("Kit", "wounds.current", 0)
    with fight.refusing("roll_owed", "Kit’s Valor roll"):
        fight.play(PassSide(), by=BEN)
    fight.play(EndConflict())
    assert fight.offers(ANA) == []


def test_a_secret_npcs_armor_roll_is_waited_for_like_any_other(fight):
    fight.set("Guard", "secret", True)
    fight.unseen("Kit", "ranged_combat", at="Guard", dice=[9])
    assert fight.turn(ANA).controls == ()
    with fight.refusing("roll_owed"):
        fight.play(PassSide(), by=ANA)


def test_a_hidden_npcs_armor_roll_holds_no_player_up_and_is_not_lost(fight):
    fight.unseen("Kit", "ranged_combat", at="Guard", dice=[9])
    fight.do("Guard", SetHidden(hidden=True))
    fight.tap(fight.turn(ANA).controls[0], by=ANA)
    assert fight.hits == [("Guard", 13, 3)]


def test_players_wait_for_the_gm_when_only_a_hidden_npcs_roll_keeps_the_floor(fight):
    fight.unseen("Oro", "move")
    fight.unseen("Kit", "ranged_combat", at="Guard", dice=[9])
    fight.do("Guard", SetHidden(hidden=True))
    assert fight.turn(ANA).title == "Waiting for the GM"
    assert fight.turn(ANA).controls == ()
    assert "Guard" not in str(fight.turn(ANA))


@pytest.mark.parametrize("seat", [ANA, BEN])
def test_it_is_nobodys_turn_while_an_action_waits_for_reactions(fight, seat):
    fight.act("Kit", "move")
    assert not fight.turn(seat).yours
    assert fight.turn(seat).title == "Waiting for the GM"


def test_the_turn_line_names_each_player_whose_reaction_is_owed(table):
    table.act("Guard", "move")
    assert table.turn(GM).title == "Waiting for Kit and Oro"
    assert table.turn(ANA).title == "Waiting for you and Oro"


def test_the_turn_line_counts_the_others_when_they_are_many(table):
    table.enlist("Ally", enemy=False)
    table.act("Guard", "move")
    assert table.turn(BEN).title == "Waiting for you and 2 others"


def test_a_secret_npcs_open_action_is_waited_for_and_shows_no_numbers(table):
    table.set("Guard", "secret", True)
    table.act("Guard", "ranged_combat", at="Kit")
    assert table.panel("palette", ANA).short == ()
    assert table.buttons(ANA)["Dodge"].hint == ""
    assert "Ranged Combat 1" not in table.received(ANA)


def test_the_open_action_of_an_npc_that_is_hidden_again_holds_no_player_up(table):
    table.act("Guard", "move")
    table.do("Guard", SetHidden(hidden=True))
    assert table.act("Kit", "move").told(ANA) == ["Kit declares Move."]


def test_an_armor_roll_is_repeatable_only_without_a_character(shot):
    assert not shot.armor(1, by=ANA).repeatable
    assert not shot.do("Oro", ArmorRoll(dam=13)).repeatable
    assert shot.play(ArmorRoll(dam=13, arm=2)).repeatable


def test_an_armor_card_reports_the_wounds_that_were_lost(shot):
    assert shot.armor(1).told() == ["Kit, Armor roll: 1 Wound · and out of action."]
    again = shot.do("Kit", ArmorRoll(dam=13), dice=[1])
    assert again.told() == ["Kit, Armor roll: 0 Wounds · already at 0 Wounds."]


FALLS = {
    "down": lambda table, name: table.set(name, "wounds.current", 0),
    "dead": lambda table, name: table.do(name, SetStatus(status="dead")),
    "removed": lambda table, name: table.do(name, RemoveFromScene()),
    "hidden": lambda table, name: table.do(name, SetHidden(hidden=True)),
}


@pytest.mark.parametrize("fall", FALLS)
def test_a_member_who_acts_and_falls_leaves_the_others_action_in_the_pool(fight, fall):
    fight.play(PassSide())
    fight.unseen("Guard", "move")
    FALLS[fall](fight, "Guard")
    assert fight.turn(ANA).note == "Turn 1 · 1 Action left"
    assert fight.turn(GM).title == "The opposition to act"


@pytest.mark.parametrize("fall", FALLS)
def test_a_member_who_falls_before_acting_takes_an_action_out_of_the_pool(fight, fall):
    fight.play(PassSide())
    fight.unseen("Guard", "move")
    FALLS[fall](fight, "Sniper")
    assert fight.scene.turn == 2


def test_a_member_who_fell_adds_nothing_to_the_next_turns_pool(fight):
    fight.play(PassSide())
    fight.unseen("Guard", "move")
    fight.set("Guard", "wounds.current", 0)
    fight.play(PassSide())
    assert fight.pools["The opposition"] == 1


def test_a_pool_does_not_name_an_actor_who_is_hidden_again(fight):
    fight.play(PassSide())
    fight.unseen("Guard", "move")
    fight.do("Guard", SetHidden(hidden=True))
    assert fight.ids["Guard"] not in str(fight.view(ANA).state.scene)


def test_an_action_and_its_reactions_are_rolled_on_the_next_night(fight):
    fight.act("Kit", "ranged_combat", at="Guard")
    fight.react("Guard", "ranged_combat", 7)
    fight.play(EndNight(), dice=[])
    fight.roll(12)
    assert fight.hits == [("Guard", 13, 2)]


def test_outside_a_conflict_the_end_of_the_night_calls_an_action_off(table):
    declared = table.act("Kit", "ranged_combat", at="Guard")
    table.play(EndNight(), dice=[])
    assert table.lines(declared)["Action"] == "Called off before it was rolled."
