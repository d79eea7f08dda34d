from contextlib import suppress
from random import Random

import pytest

from rules.characters import Character, Npc
from rules.common.order.moves import EndTurn, GiveTurn, Reorder, RollInitiative, SetInitiative
from rules.common.roster import SetHidden
from rules.common.scenes import RemoveFromScene
from rules.refusal import Refusal
from tests.rules.freeform.order import begin, enter, order
from tests.rules.table import ANA, BEN, SPECTATOR, refused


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


def test_the_marker_stays_put_during_a_hidden_turn(table, lurker):
    begin(table)
    before = table.received(BEN)
    table.play(EndTurn(), by=ANA)
    assert (order(table), order(table, BEN), table.received(BEN)) == ("1: A [Lurker] B", "1: [A] B", before)
    table.play(EndTurn())
    assert order(table, BEN) == "1: A [B]"


def test_a_hidden_npc_at_the_top_does_not_start_a_round_for_players(table, lurker):
    table.play(SetInitiative(initiative=30), character=lurker)
    before = table.received(ANA)
    begin(table)
    assert table.received(ANA) == before
    for _ in range(3):
        table.play(EndTurn())
    assert (order(table), order(table, ANA)) == ("2: [Lurker] A B", "1: A [B]")


def test_giving_a_hidden_npc_the_turn_or_moving_it_does_not_move_the_marker(table, lurker):
    begin(table, 2)
    before = table.received(ANA)
    table.play(GiveTurn(), character=lurker)
    assert table.received(ANA) == before
    table.play(Reorder(direction="earlier"), character=lurker)
    assert table.received(ANA) == before


def test_the_marker_falls_back_when_its_character_leaves_during_a_hidden_turn(table, a, lurker):
    enter(table, "C", 25)
    begin(table, 2)
    table.play(RemoveFromScene(), character=a)
    assert (order(table), order(table, BEN)) == ("1: C [Lurker] B", "1: [C] B")


def test_a_player_cannot_end_a_hidden_turn(table, lurker):
    begin(table, 1)
    with refused("turn_over"):
        table.tap(table.turn(ANA).controls[0], by=ANA)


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
        menus = [control for standing in tracker.standings for control in standing.menu if not control.form]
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
            assert seen.active in seen.ids if seen.round else seen.active is None
        assert not any(npc.hidden and npc.id in repr(shown) for npc in table.state.all(Npc))
    assert "Lurker" not in table.received(ANA)
