import pytest

from rules.common.sheets.creating import SetHidden
from rules.common.turns.holding import HoldTurn
from rules.games.anesidora.game import GAME
from rules.games.anesidora.turns import Delay, Draw, EndTurn, GoNext, Pass, StartRound
from rules.ui.controls import Turn
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable


@pytest.fixture
def lurker(table, hero):
    table.pc("Brand", BEN)
    return table.npc("Lurker", hidden=True)


def seen(table):
    return table.turn(BEN), table.panel("tracker", BEN), table.view(BEN).state.scene.cards


def test_a_hidden_npc_counts_in_no_number_that_a_player_sees(table, lurker):
    table.stack(ANA)
    assert table.play(StartRound()).told(BEN)[0] == "Round 1 · 2 cards shuffled"
    assert [(deck.undrawn, deck.foes) for deck in (table.panel("tracker", s) for s in (BEN, GM))] == [
        (1, 0),
        (2, 1),
    ]


@pytest.mark.parametrize("delays", [False, True])
def test_players_wait_for_the_gm_while_a_hidden_npc_holds_up_the_deck(table, lurker, delays):
    table.stack(lurker, ANA) if delays else table.stack(ANA, lurker)
    table.play(StartRound())
    if delays:
        table.play(Delay())
    table.play(EndTurn())
    assert table.scene.card_of(lurker.id).pile == ("delayed" if delays else "drawn")
    assert table.turn(ANA) == table.turn(BEN) == Turn("Waiting for the GM", "Round 1")
    assert table.panel("tracker", ANA).drawn is None
    for seat in (ANA, SPECTATOR):
        assert "Lurker" not in table.received(seat)
        assert lurker.id not in table.received(seat)


def test_a_hidden_delayer_does_not_stop_a_player_from_waiting_on(table, lurker):
    table.stack(lurker, ANA, BEN)
    table.play(StartRound())
    table.play(Delay())
    table.play(Delay(), by=ANA)
    assert "Keep waiting" in [control.label for control in table.turn(ANA).controls]
    assert table.play(Draw(), by=ANA).told(ANA) == ["Drawn: Brand"]


def test_a_delayer_who_acts_during_a_hidden_turn_goes_next(table, lurker):
    table.stack(ANA, lurker)
    table.play(StartRound())
    table.play(Delay(), by=ANA)
    table.play(GoNext(), by=ANA)
    assert (table.turn(ANA).title, table.turn(ANA).controls) == ("Waiting for the GM", ())
    table.play(EndTurn())
    assert table.turn(ANA).yours


def test_a_hidden_member_of_a_group_is_never_named(table, hero):
    alpha = table.npc("Alpha", {"group": "Wolves"}, hidden=True)
    wolf = table.npc("Wolf", {"group": "Wolves"})
    table.stack(ANA)
    table.play(StartRound())
    table.edit(alpha, "group", "")
    table.stack(table.scene.card_of(wolf.id))
    assert table.play(EndTurn()).told(ANA)[-1] == "Drawn: Wolves"
    assert "Alpha" not in table.received(ANA)
    assert alpha.id not in table.received(ANA)


def test_a_revealed_npc_keeps_its_card(table, lurker):
    table.stack(lurker)
    table.play(StartRound())
    table.play(SetHidden(hidden=False), character=lurker)
    assert table.turn(ANA).title == "Lurker’s Turn"


def test_a_delayer_has_no_buttons_during_a_hidden_turn(table, lurker):
    table.stack(ANA, lurker)
    table.play(StartRound())
    table.play(Delay(), by=ANA)
    assert table.turn(ANA) == Turn("Waiting for the GM", "Round 1")


def after_anas_turn(*, hidden_npcs=0):
    """With no hidden NPC to come next, the GM holds Ben's Turn."""
    table = MemoryTable(GAME)
    table.pc("Kassandra", ANA)
    table.pc("Brand", BEN)
    lurkers = [table.npc("Lurker", hidden=True) for _ in range(hidden_npcs)]
    table.stack(ANA, *lurkers, BEN)
    table.play(StartRound())
    if not lurkers:
        table.play(HoldTurn(next=True))
    table.play(EndTurn(), by=ANA)
    for _ in lurkers[1:]:
        table.play(EndTurn())
    return table


@pytest.mark.parametrize("hidden_npcs", [1, 2])
def test_a_held_turn_looks_like_one_hidden_turn_or_several(hidden_npcs):
    held, hidden = after_anas_turn(), after_anas_turn(hidden_npcs=hidden_npcs)
    assert seen(held) == seen(hidden)
    assert [e.sentence() for e in held.events(BEN)] == [e.sentence() for e in hidden.events(BEN)]


@pytest.mark.parametrize("move", [EndTurn(), Delay()])
def test_a_held_turn_is_not_yet_its_players(move):
    table = after_anas_turn()
    with table.refusing("turn_over"):
        table.play(move, by=BEN)
    assert table.tap(table.turn(GM).controls[0]).told(BEN) == ["Drawn: Brand"]
    assert table.turn(BEN).yours


def test_a_held_event_keeps_its_name_from_players(table, hero):
    table.send("add_item", {"document": table.scene.id, "path": "events", "values": {"name": "Storm"}})
    table.play(HoldTurn(next=True))
    table.stack(table.scene.events[0], ANA)
    table.play(StartRound())
    table.play(EndTurn())
    assert table.turn(ANA).yours
    assert "Storm is done." not in [event.sentence() for event in table.events(ANA)]


def test_a_hold_between_turns_keeps_delayers_waiting_until_it_ends(table, hero):
    table.pc("Brand", BEN)
    table.stack(ANA, BEN)
    table.play(StartRound())
    table.play(Delay(), by=ANA)
    table.play(Delay(), by=BEN)
    table.play(HoldTurn())
    table.play(GoNext(), by=ANA)
    table.play(Pass(), by=BEN)
    assert table.turn(ANA).title == "Waiting for the GM"
    table.play(HoldTurn(held=False))
    assert table.turn(ANA).yours


def test_a_held_delayed_turn_shows_as_going_next(table, hero):
    table.play(StartRound())
    table.play(Delay(), by=ANA)
    table.play(HoldTurn(next=True))
    table.play(GoNext(), by=ANA)
    assert [going for _, going in table.panel("tracker", ANA).delayed] == [True]


def test_the_enemies_phase_can_be_held_and_let_go(fight):
    fight.begin()
    fight.end_turns()
    fight.play(HoldTurn())
    assert fight.turn(ANA).title == "Waiting for the GM"
    fight.play(HoldTurn(held=False))
    assert fight.turn(ANA).title == "The enemies act"
