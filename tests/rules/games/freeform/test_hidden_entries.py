from contextlib import suppress
from random import Random

import pytest

from rules.common.scenes import RemoveFromScene
from rules.common.sheets.creating import SetHidden
from rules.common.turns.holding import HoldTurn
from rules.common.turns.moves import BeginTurns, EndTurn, GiveTurn, Reorder, RollInitiative, SetInitiative
from rules.core.characters import Character, Npc
from rules.games.freeform.game import GAME
from rules.ui.controls import Turn
from rules.values.refusal import Refusal
from tests.rules.games.freeform.order import begin, enter, order
from tests.rules.table import ANA, BEN, SPECTATOR, MemoryTable, refused


@pytest.fixture
def a(table):
    enter(table, "B", 10, player=BEN)
    return enter(table, "A", 20, player=ANA)


@pytest.fixture
def lurker(table, a):
    return enter(table, "Lurker", 15, hidden=True)


def test_players_receive_neither_the_name_nor_the_roll_of_a_hidden_npc(table, a):
    before = table.received(ANA), table.received(SPECTATOR)
    lurker = enter(table, "Lurker", hidden=True)
    table.play(RollInitiative(), character=lurker, dice=[13])
    table.play(RollInitiative(), character=lurker, dice=[4])
    table.play(SetInitiative(initiative=25), character=lurker)
    table.play(Reorder(direction="later"), character=lurker)
    assert order(table) == "0: A Lurker B"
    assert (table.received(ANA), table.received(SPECTATOR)) == before


def test_players_wait_for_the_gm_during_a_hidden_turn(table, lurker):
    begin(table)
    table.play(EndTurn(), by=ANA)
    assert order(table) == "1: A [Lurker] B"
    assert order(table, ANA) == "1: A B"
    assert table.turn(ANA) == table.turn(BEN) == Turn("Waiting for the GM", "Round 1")
    table.play(EndTurn())
    assert order(table, BEN) == "1: A [B]"


def test_several_hidden_turns_look_like_one_even_across_a_round(table, a):
    enter(table, "First", 30, hidden=True)
    enter(table, "Last", 1, hidden=True)
    begin(table, 3)
    before = table.received(ANA)
    table.play(EndTurn())
    assert order(table) == "2: [First] A B Last"
    assert table.received(ANA) == before


def test_giving_a_hidden_npc_the_turn_then_moving_it_shows_only_a_wait(table, lurker):
    begin(table, 2)
    table.play(GiveTurn(), character=lurker)
    before = table.received(ANA)
    assert table.turn(ANA).title == "Waiting for the GM"
    table.play(Reorder(direction="earlier"), character=lurker)
    assert table.received(ANA) == before


@pytest.mark.parametrize("turns_before", [0, 1, 2])
def test_a_held_turn_looks_exactly_like_a_hidden_one(turns_before):
    def as_ana_sees_it(hidden):
        table = MemoryTable(GAME)
        enter(table, "A", 20, player=ANA)
        enter(table, "B", 10, player=BEN)
        lurker = enter(table, "Lurker", (25, 15, 5)[turns_before], hidden=True)
        if not hidden:
            table.play(RemoveFromScene(), character=lurker)
        for number, move in enumerate((BeginTurns(), EndTurn(), EndTurn())[: turns_before + 1]):
            if number == turns_before and not hidden:
                table.play(HoldTurn(next=True))
            table.play(move)
        assert table.turn(ANA).title == "Waiting for the GM"
        return table.received(ANA)

    assert as_ana_sees_it(hidden=True) == as_ana_sees_it(hidden=False)


def test_a_held_turn_goes_on_when_the_gm_says(table, a):
    begin(table)
    table.tap(next(c for c in table.panel("tracker").controls if c.label == "Hold this turn"))
    with refused("turn_over"):
        table.play(EndTurn(), by=ANA)
    assert table.play(HoldTurn()).told() == ["Nothing changed."]
    assert table.tap(table.turn().controls[0]).told(ANA) == ["Round 1 · A’s turn"]
    assert table.turn(ANA).yours


def test_no_turn_can_be_held_before_the_turns_begin(table, a):
    with refused("not_begun"):
        table.play(HoldTurn())


def test_a_player_cannot_end_a_hidden_turn(table, lurker):
    begin(table)
    end = table.turn(ANA).controls[0]
    table.tap(end, by=ANA)
    with refused("turn_over"):
        table.tap(end, by=ANA)


def test_a_revealed_npc_shows_in_its_place(table, lurker):
    begin(table, 1)
    table.play(SetHidden(hidden=False), character=lurker)
    assert order(table, ANA) == "1: A [Lurker] B"


def test_undoing_a_hidden_turn_tells_players_nothing(table, lurker):
    begin(table)
    before = table.received(BEN)
    table.undo(table.play(EndTurn()))
    assert (order(table), table.received(BEN)) == ("1: [A] Lurker B", before)


@pytest.mark.parametrize("seed", range(25, 33))
def test_however_the_order_is_run_it_stays_whole_and_keeps_its_secret(table, lurker, seed):
    random = Random(seed)
    npcs = [enter(table, name) for name in "CD"]
    for _ in range(100):
        someone, tracker = random.choice(table.state.all(Character)), table.panel("tracker")
        menus = [c for one in tracker.standings for c in table.menu(one.who.character) if not c.form]
        kind = random.random()
        if kind < 0.7 and (controls := table.turn().controls if kind < 0.3 else [*menus, *tracker.controls]):
            table.tap(random.choice(controls))
        else:
            move, args, character = random.choice(
                [
                    ("undo", {"seq": random.choice(table.commands[-4:]).seq}, None),
                    ("undo", {"seq": table.commands[-1].seq}, None),
                    ("set_hidden", {"hidden": random.random() < 0.5}, random.choice(npcs)),
                    ("remove_from_scene", {}, someone),
                    ("add_to_scene", {"hidden": someone.id == lurker.id}, someone),
                ]
            )
            with suppress(Refusal):
                table.send(move, args, character=character)
        scene, shown = table.scene, table.view(ANA).state.scene
        out = {member.id for member in scene.sitting_out}
        assert sorted(scene.ids) == sorted(c.id for c in table.state.present(Character) if c.id not in out)
        for seen in (scene, shown):
            waiting = seen is shown and seen.held
            assert seen.active in seen.ids if seen.round and not waiting else seen.active is None
        assert not any(npc.hidden and npc.id in repr(shown) for npc in table.state.all(Npc))
    assert "Lurker" not in table.received(ANA)


def test_undoing_the_start_of_the_turns_ends_a_hold(table, a):
    begun = table.play(BeginTurns())
    table.play(HoldTurn())
    table.undo(begun)
    assert table.turn(ANA).title == "Anyone may act"
