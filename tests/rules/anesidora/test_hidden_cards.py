import pytest

from rules.anesidora.turns import Delay, Draw, EndTurn, GoNext, StartRound
from rules.common.roster import SetHidden
from tests.rules.table import ANA, BEN, GM, SPECTATOR


@pytest.fixture
def lurker(table, hero):
    table.pc("Brand", BEN)
    return table.npc("Lurker", hidden=True)


def seen(table):
    return table.turn(BEN), table.panel("tracker", BEN)


def test_a_hidden_npc_counts_in_no_number_that_a_player_sees(table, lurker):
    table.stack(ANA)
    assert table.play(StartRound()).told(BEN)[0] == "Round 1 · 2 cards shuffled"
    assert [(deck.undrawn, deck.foes) for deck in (table.panel("tracker", s) for s in (BEN, GM))] == [
        (1, 0),
        (2, 1),
    ]


@pytest.mark.parametrize("delays", [False, True])
def test_the_last_card_stays_face_up_while_a_hidden_npc_holds_up_the_deck(table, lurker, delays):
    table.stack(lurker, ANA) if delays else table.stack(ANA, lurker)
    table.play(StartRound())
    if delays:
        table.play(Delay())
    before = seen(table)
    table.play(EndTurn())
    assert table.scene.card_of(lurker.id).pile == ("delayed" if delays else "drawn")
    assert seen(table) == before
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
    assert (table.turn(ANA).title, table.turn(ANA).controls) == ("Kassandra goes next", ())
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
