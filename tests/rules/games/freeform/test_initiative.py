import pytest

from rules.common.editing import AddItem
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.status import SetStatus
from rules.common.turns.moves import (
    BeginTurns,
    EndTurn,
    EndTurns,
    GiveTurn,
    Reorder,
    RollInitiative,
    SetInitiative,
    SitOut,
)
from tests.rules.games.freeform.order import begin, control, enter, order
from tests.rules.table import ANA, BEN, CAST, GM, refused


@pytest.fixture
def abc(table):
    return enter(table, "A", 18, player=ANA), enter(table, "B", 12), enter(table, "C", 5, player=BEN)


def turns(table, count):
    """Who acts next, as round and name."""
    began = [table.play(EndTurn()) for _ in range(count)]
    return " ".join(f"{turn.round}{turn.who.name}" for turn in began)


def test_turns_go_down_the_order_round_after_round(table, abc):
    begin(table)
    assert (order(table), turns(table, 4)) == ("1: [A] B C", "1B 1C 2A 2B")
    assert [s.who.name for s in table.panel("tracker", ANA).standings if s.next] == ["C"]


def test_beginning_rolls_only_for_those_who_have_no_initiative(table):
    enter(table, "A", player=ANA), enter(table, "B"), enter(table, "C", 10)
    table.tap(control(table, "A", "Roll initiative", ANA), by=ANA, dice=[7])
    table.play(BeginTurns(), dice=[15])
    assert order(table) == "1: [B] C A"
    assert [s.initiative for s in table.panel("tracker", BEN).standings] == ["15", "10", "7"]
    with refused("already_begun"):
        table.play(BeginTurns())


def test_a_sheets_own_initiative_comes_before_the_campaigns(table):
    table.edit("options", "initiative", "2d6")
    a = enter(table, "A", player=ANA)
    table.play(AddItem(document=a.id, path="numbers", values={"name": "Dex", "value": 3}))
    table.edit(a, "initiative", "1d20+@dex", by=ANA)
    assert table.play(RollInitiative(), character=a, dice=[20]).total == 23
    table.edit(a, "initiative", "", by=ANA)
    assert table.play(RollInitiative(), character=a, dice=[6, 5]).total == 11


def test_a_formula_that_one_sheet_cannot_roll_is_refused_by_name_before_any_die(table):
    a = enter(table, "A", player=ANA)
    enter(table, "Ogre")
    table.play(AddItem(document=a.id, path="numbers", values={"name": "Dex"}))
    table.edit("options", "initiative", "1d20+@dex")
    with refused("bad_expression", "Ogre’s initiative cannot be rolled. There is no value called @dex."):
        table.play(BeginTurns(), dice=[])


def test_a_player_rolls_once_and_the_gm_can_roll_again(table):
    a = enter(table, "A", player=ANA)
    table.play(RollInitiative(), by=ANA, character=a, dice=[2])
    assert control(table, "A", "Roll initiative", ANA) is None
    with refused("already_rolled"):
        table.play(RollInitiative(), by=ANA, character=a)
    assert table.tap(control(table, "A", "Roll again"), dice=[9]).total == 9


def test_a_player_can_retype_an_initiative_only_until_the_turns_begin(table, abc):
    table.tap(control(table, "A", "Type initiative", ANA), by=ANA, initiative="19")
    begin(table, 1)
    assert control(table, "A", "Type initiative", ANA) is None
    with refused("already_rolled", "The GM can change it"):
        table.play(SetInitiative(initiative=1), by=ANA, character=abc[0])


def test_typed_initiatives_may_be_fractions_zero_or_negative(table):
    for name, initiative in [("A", -2), ("B", 0), ("C", 12.5), ("D", 12), ("E", None)]:
        enter(table, name, initiative)
    assert order(table) == "0: C D B A E"
    assert [s.initiative for s in table.panel("tracker").standings] == ["12.5", "12", "0", "-2", ""]


@pytest.mark.parametrize("typed", ["", "abc", "NaN", "inf", 1e9, None])
def test_a_typed_initiative_must_be_a_number(table, abc, typed):
    with refused("invalid", "Initiative"):
        table.send("set_initiative", {"initiative": typed}, character=abc[0])


def test_ties_keep_their_order_when_someone_is_added(table):
    enter(table, "A", 10), enter(table, "B", 10), enter(table, "C", 14), enter(table, "D", 10)
    assert {order(table, seat) for seat in CAST} == {"0: C A B D"}


def test_a_tie_that_the_gm_has_settled_stays_settled(table):
    enter(table, "A", 10), enter(table, "B", 10)
    table.tap(control(table, "B", "Move up"))
    enter(table, "C", 14)
    begin(table)
    assert order(table) == "1: [C] B A"


def test_a_newcomer_finds_their_place_in_an_order_that_the_gm_has_changed(table, abc):
    for _ in range(2):
        table.play(Reorder(direction="earlier"), character=abc[2])
    enter(table, "D", 8)
    assert order(table) == "0: C A B D"


def test_nobody_moves_past_either_end(table, abc):
    assert control(table, "A", "Move up") is control(table, "C", "Move down") is None
    with refused("no_room"):
        table.play(Reorder(direction="earlier"), character=abc[0])


def test_adding_someone_mid_fight_leaves_the_turn_alone(table, abc):
    begin(table, 4)
    began = sum(event.kind == "turn_began" for event in table.events())
    enter(table, "D", 15)
    assert order(table) == "2: A D [B] C"
    assert sum(event.kind == "turn_began" for event in table.events()) == began
    assert turns(table, 3) == "2C 3A 3D"


def test_a_latecomer_who_rolls_on_their_turn_gives_nobody_a_second_one(table, abc):
    begin(table, 2)
    d = enter(table, "D")
    table.play(EndTurn())
    table.play(RollInitiative(), character=d, dice=[15])
    assert (order(table), turns(table, 4)) == ("1: A [D] B C", "2A 2D 2B 2C")


def test_moving_the_active_character_up_gives_nobody_a_second_turn(table, abc):
    begin(table, 1)
    table.tap(control(table, "B", "Move up"))
    assert (order(table), turns(table, 3)) == ("1: [B] A C", "1C 2B 2A")


def test_moving_the_active_character_up_and_back_changes_nothing(table, abc):
    begin(table, 1)
    table.tap(control(table, "B", "Move up"))
    table.tap(control(table, "B", "Move down"))
    assert (order(table), turns(table, 2)) == ("1: A [B] C", "1C 2A")


@pytest.mark.parametrize("move", [Reorder(direction="later"), SetInitiative(initiative=8)])
def test_moving_the_active_character_down_skips_nobody(table, abc, move):
    begin(table)
    assert table.play(move, character=abc[0]).told(BEN)[-1] == "Round 1 · B’s turn"
    assert (order(table), turns(table, 3)) == ("1: [B] A C", "1A 1C 2B")


@pytest.mark.parametrize("leaves", [RemoveFromScene(), SitOut(), SetStatus(status="dead")])
def test_removing_the_active_last_combatant_starts_the_next_round(table, abc, leaves):
    begin(table, 2)
    assert table.play(leaves, character=abc[2]).told(ANA)[-1] == "Round 2 · A’s turn"
    assert order(table) == "2: [A] B"


def test_removing_someone_else_leaves_the_turn_alone(table, abc):
    begin(table, 1)
    table.play(RemoveFromScene(), character=abc[0])
    assert order(table) == "1: [B] C"


def test_removing_everyone_ends_the_turns(table):
    a = enter(table, "A", 1)
    begin(table)
    table.play(RemoveFromScene(), character=a)
    assert (order(table), table.turn().title, table.turn().controls) == ("0: ", "Anyone may act", ())


def test_only_the_gm_brings_back_someone_who_sits_out(table, abc):
    table.tap(control(table, "A", "Take out of the order"))
    for move in (RollInitiative(), SetInitiative(initiative=20)):
        with refused("not_there", "not in the order"):
            table.play(move, by=ANA, character=abc[0])
    add = table.panel("tracker").controls[0]
    assert (table.tap(add).told(ANA), table.tap(add).told(ANA)) == (["A joins the order."], [])
    assert order(table) == "0: B C A"


@pytest.mark.parametrize(
    ("move", "code"), [(BeginTurns(), "nobody"), (EndTurn(), "not_begun"), (EndTurns(), "not_begun")]
)
def test_an_empty_encounter_gets_a_hint(table, move, code):
    with refused(code):
        table.play(move)


def test_the_last_player_in_the_order_ends_the_round_without_the_gm(table, abc):
    begin(table, 2)
    assert (table.turn(BEN).yours, table.turn(ANA).controls) == (True, ())
    table.tap(table.turn(BEN).controls[0], by=BEN)
    assert order(table) == "2: [A] B C"


@pytest.mark.parametrize(
    "move", [GiveTurn(), Reorder(direction="earlier"), SitOut(), BeginTurns(), EndTurns()]
)
def test_a_player_cannot_run_the_order(table, abc, move):
    begin(table)
    with refused("forbidden"):
        table.play(move, by=BEN, character=abc[2])


def test_a_player_cannot_end_another_turn_or_set_another_initiative(table, abc):
    begin(table)
    with refused("turn_over"):
        table.play(EndTurn(), by=BEN)
    with refused("forbidden"):
        table.play(SetInitiative(initiative=1), by=BEN, character=abc[0])


@pytest.mark.parametrize(("first", "second"), [(ANA, GM), (GM, ANA), (GM, GM)])
def test_two_taps_end_one_turn(table, abc, first, second):
    begin(table)
    end = table.turn(ANA).controls[0]
    table.tap(end, by=first)
    with refused("turn_over"):
        table.tap(end, by=second)
    assert order(table) == "1: A [B] C"


def test_the_gm_can_give_anyone_the_turn(table, abc):
    begin(table)
    table.tap(control(table, "C", "Give the turn"))
    assert (order(table), turns(table, 1)) == ("1: A B [C]", "1B")
    assert turns(table, 1) == "2A"


def test_handing_the_turn_back_costs_the_one_who_had_it_nothing(table, abc):
    begin(table, 1)
    table.play(GiveTurn(), character=abc[0])
    assert table.play(GiveTurn(), character=abc[0]).told() == ["Nothing changed."]
    assert turns(table, 3) == "1B 1C 2A"


@pytest.mark.parametrize("edits", [[SetInitiative(initiative=25)], [Reorder(direction="earlier")] * 2])
def test_moving_someone_above_the_active_character_costs_them_no_turn(table, abc, edits):
    begin(table)
    for edit in edits:
        table.play(edit, character=abc[2])
    assert order(table) == "1: C [A] B"
    assert [s.who.name for s in table.panel("tracker", BEN).standings if s.next] == ["C"]
    assert turns(table, 4) == "1C 1B 2C 2A"


def test_moving_someone_who_has_acted_down_gains_them_no_turn(table, abc):
    begin(table, 1)
    table.play(SetInitiative(initiative=1), character=abc[0])
    assert turns(table, 3) == "1C 2B 2C"


def test_sitting_out_and_coming_back_gains_nobody_a_turn(table, abc):
    begin(table, 1)
    table.play(SitOut(), character=abc[0])
    table.play(SitOut(out=False), character=abc[0])
    assert turns(table, 2) == "1C 2B"


def test_a_round_that_was_stored_without_who_has_acted_goes_on_from_its_place(table, abc):
    begin(table, 1)
    table.state = table.state.having([table.scene.but(acted=None)])
    table.play(SetInitiative(initiative=25), character=abc[2])
    assert turns(table, 2) == "1C 2C"


def test_undo_goes_back_a_turn_at_a_time_and_never_before_the_start(table, abc):
    played = [table.play(BeginTurns()), *(table.play(EndTurn()) for _ in range(3))]
    seen = []
    for command in reversed(played):
        table.undo(command)
        seen.append(order(table, ANA))
    assert seen == ["1: A B [C]", "1: A [B] C", "1: [A] B C", "0: A B C"]
    with refused("settled"):
        table.undo(played[0])


def test_going_back_a_turn_keeps_a_later_arrival(table, abc):
    begin(table)
    ended = table.play(EndTurn(), by=ANA)
    enter(table, "D", 15)
    table.undo(ended)
    assert order(table) == "1: [A] D B C"


def test_undo_cannot_hand_the_turn_back_to_someone_who_has_left(table, abc):
    begin(table)
    ended = table.play(EndTurn())
    table.play(RemoveFromScene(), character=abc[0])
    with refused("in_the_way", "The order has changed since"):
        table.undo(ended)


def test_undoing_a_removal_restores_the_place_and_the_turn(table, abc):
    begin(table, 1)
    before = table.scene
    table.undo(table.play(RemoveFromScene(), character=abc[1]))
    assert table.scene == before


def test_ending_the_encounter_clears_every_initiative(table, abc):
    begin(table, 4)
    table.play(SitOut(), character=abc[0])
    table.tap(table.panel("tracker").controls[-1])
    assert (order(table), {s.initiative for s in table.panel("tracker").standings}) == ("0: B C A", {""})


def test_a_blind_initiative_takes_no_place_until_it_is_revealed(table):
    enter(table, "B", 10)
    a = enter(table, "A", player=ANA)
    blind = table.play(RollInitiative(), by=ANA, character=a, dice=[17], audience="blind")
    assert order(table, ANA) == "0: B A"
    table.send("reveal", {"seq": blind.seq})
    assert order(table, ANA) == "0: A B"


def test_a_name_is_shown_as_typed(table):
    enter(table, name := 'D\'Arc "Ash" <b> & Co', 3, player=ANA)
    assert table.play(BeginTurns()).told(BEN) == [f"Round 1 · {name}’s turn"]
    assert order(table, BEN) == f"1: [{name}]"
