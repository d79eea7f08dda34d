"""The Chaos Deck: shuffling, drawing and delaying."""

from dataclasses import replace

import pytest

from rules.common.editing import AddItem
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.games.anesidora.game import GAME
from rules.games.anesidora.turns import Delay, Draw, EndTurn, GoNext, Pass, StartRound, StopRounds
from tests.rules.table import ANA, BEN, CAST, GM, SPECTATOR, MemoryTable, refused


@pytest.fixture(autouse=True)
def brand(table, hero):
    return table.pc("Brand", BEN)


@pytest.fixture
def guide(table):
    return table.npc("Guide", {"enemy": False})


def start(table, *draws, combat=False):
    table.stack(*draws)
    return table.play(StartRound(combat=combat))


def add_event(table, name):
    table.play(AddItem(document=table.scene.id, path="events", values={"name": name}))
    return table.scene.events[-1]


def pile(table, *piles):
    return [card.face(table.state).name for card in table.scene.pile(*piles)]


def buttons(table, seat):
    return {control.label: control for control in table.turn(seat).controls}


def test_there_is_a_card_for_each_player_npc_group_and_event(table, guide):
    table.pc("Ione", ANA)
    table.npc("Wolf 1", {"group": "Wolves"})
    table.npc("Wolf 2", {"group": "wolves"})
    add_event(table, "Rockfall")
    assert start(table, ANA).told(BEN) == ["Round 1 · 5 cards shuffled", "Drawn: Kassandra and Ione"]
    assert sorted(pile(table, "undrawn")) == ["Brand", "Event", "Guide", "Wolves"]


def test_each_hero_that_the_gm_plays_has_its_own_card(table):
    table.pc("Ione", GM)
    table.pc("Orm", GM)
    start(table, ANA)
    assert sorted(pile(table, "undrawn")) == ["Brand", "Ione", "Orm"]


def test_ending_a_turn_draws_and_the_last_player_starts_the_next_round(table):
    start(table, BEN, ANA, ANA)
    assert (table.turn(BEN).yours, table.turn(ANA).title) == (True, "Brand’s Turn")
    table.tap(buttons(table, BEN)["End Turn"], by=BEN)
    table.tap(buttons(table, ANA)["End Turn"], by=ANA)
    assert (table.scene.round, pile(table, "drawn"), pile(table, "undrawn")) == (2, ["Kassandra"], ["Brand"])


def test_in_combat_enemies_have_no_cards_and_act_at_the_end(table, guide):
    table.npc("Wolf")
    start(table, ANA, BEN, guide, combat=True)
    assert pile(table, "undrawn") == ["Brand", "Guide"]
    for _ in range(3):
        table.play(EndTurn())
    assert (table.turn(ANA).title, buttons(table, ANA)) == ("The enemies act", {})
    table.tap(buttons(table, GM)["Next Round"])
    assert (table.turn(ANA).note, len(table.scene.cards)) == ("Round 2 · 1 Action", 3)


def test_an_event_is_named_to_players_only_when_drawn_and_cannot_delay(table):
    start(table, ANA, add_event(table, "Rockfall"))
    assert "Rockfall" not in table.received(ANA)
    assert table.play(EndTurn(), by=ANA).told(BEN)[-1] == "Event drawn: Rockfall"
    assert (list(buttons(table, GM)), buttons(table, ANA)) == (["End Turn"], {})
    with refused("event_delayed"):
        table.play(Delay())


def test_nothing_that_anyone_receives_depends_on_the_order_of_the_undrawn_cards():
    received, second = set(), set()
    for seed in range(8):
        table = MemoryTable(GAME, seed=seed)
        npcs = [table.npc(name) for name in "ABCDE"]
        start(table, npcs[0])
        received.add((table.received(GM), table.received(ANA)))
        table.play(EndTurn())
        second.add(table.scene.drawn.id)
    assert len(received) == 1 < len(second)


def test_a_delay_draws_on_and_then_the_deck_waits_for_the_delayer(table, guide):
    start(table, ANA, BEN, guide)
    table.play(Delay(), by=ANA)
    table.play(EndTurn(), by=BEN)
    assert (table.turn(BEN).title, buttons(table, BEN)) == ("Kassandra may act now", {})
    table.tap(buttons(table, ANA)["Act now"], by=ANA)
    table.play(EndTurn(), by=ANA)
    assert (pile(table, "played"), pile(table, "drawn")) == (["Brand", "Kassandra"], ["Guide"])


@pytest.mark.parametrize(("seat", "label"), [(ANA, "Keep waiting"), (GM, "Draw next")])
def test_the_delayer_or_the_gm_can_draw_on(table, guide, seat, label):
    start(table, ANA, BEN, guide)
    table.play(Delay(), by=ANA)
    table.play(EndTurn(), by=BEN)
    with refused("forbidden"):
        table.play(Draw(), by=BEN)
    table.tap(buttons(table, seat)[label], by=seat)
    assert (pile(table, "delayed"), pile(table, "drawn")) == (["Kassandra"], ["Guide"])


def test_one_delayer_cannot_draw_past_another(table, guide):
    start(table, ANA, BEN)
    table.play(Delay(), by=ANA)
    table.play(Delay(), by=BEN)
    assert list(buttons(table, ANA)) == ["Act now"]
    with refused("forbidden"):
        table.play(Draw(), by=ANA)


def test_a_delayer_can_say_i_go_next_during_another_turn(table, guide):
    start(table, ANA, BEN)
    table.play(Delay(), by=ANA)
    table.tap(buttons(table, ANA)["I go next"], by=ANA)
    assert (pile(table, "drawn"), table.panel("tracker", BEN).delayed[0][1]) == (["Brand"], True)
    assert table.play(EndTurn(), by=BEN).told()[-1] == "Kassandra takes the delayed Turn"
    assert pile(table, "undrawn") == ["Guide"]


def test_when_the_deck_is_empty_delayers_act_or_pass_before_the_enemies(table):
    start(table, ANA, BEN, combat=True)
    table.play(Delay(), by=ANA)
    table.play(Delay(), by=BEN)
    with refused("no_draw"):
        table.play(Draw())
    table.tap(buttons(table, BEN)["Act now"], by=BEN)
    table.play(EndTurn(), by=BEN)
    assert table.scene.phase == "turns"
    table.tap(buttons(table, ANA)["Pass"], by=ANA)
    assert table.scene.phase == "enemies"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (EndTurn(), "turn_over"),
        (Delay(), "turn_over"),
        (GoNext(card=BEN.id), "not_delaying"),
        (Pass(card=BEN.id), "not_delaying"),
        (StartRound(), "forbidden"),
        (StopRounds(), "forbidden"),
    ],
)
def test_a_player_cannot_move_another_card_or_the_deck(table, guide, move, code):
    start(table, BEN, guide)
    table.play(Delay(), by=BEN)
    with refused(code):
        table.play(move, by=ANA)


@pytest.mark.parametrize("label", ["End Turn", "Delay"])
def test_two_taps_pass_one_turn(table, guide, label):
    start(table, ANA, BEN)
    control = buttons(table, ANA)[label]
    table.tap(control, by=ANA)
    with refused("turn_over"):
        table.tap(control, by=GM)
    assert pile(table, "drawn") == ["Brand"]


@pytest.mark.parametrize("label", ["Start Combat", "Shuffle a new Round"])
def test_two_taps_shuffle_once(table, label):
    start(table)
    control = next(control for control in table.panel("tracker").menu if control.label == label)
    table.tap(control)
    with refused("turn_over"):
        table.tap(control)


def test_a_draw_that_was_undone_comes_up_again_as_the_same_card():
    for seed in range(12):
        table = MemoryTable(GAME, seed=seed)
        for name in "ABCDEFGH":
            table.npc(name)
        start(table)
        leaver = table.scene.drawn.id
        table.play(EndTurn())
        ended = table.play(EndTurn())
        card = table.scene.drawn
        table.undo(ended)
        table.play(RemoveFromScene(), character=leaver)
        table.play(Delay())
        assert table.scene.drawn == card


def test_undo_cannot_put_two_cards_face_up(table, guide):
    start(table, ANA, BEN)
    table.play(Delay())
    ended = table.play(EndTurn())
    table.play(GoNext())
    with refused("in_the_way"):
        table.undo(ended)


def test_undoing_the_first_shuffle_takes_a_late_card_back_too(table):
    started = start(table)
    table.npc("Wolf")
    table.undo(started)
    assert (table.scene.phase, table.scene.cards) == ("idle", ())


def test_a_new_round_takes_back_every_card(table, guide):
    table.npc("Wolf")
    start(table, ANA, BEN, guide)
    table.play(Delay())
    table.play(EndTurn())
    table.play(Draw())
    start(table, BEN)
    assert sorted(pile(table, "undrawn")) == ["Guide", "Kassandra", "Wolf"]
    assert len(table.scene.cards) == 4


def test_a_late_arrival_adds_one_undrawn_card(table):
    start(table, ANA, BEN)
    table.play(EndTurn())
    table.npc("Wolf")
    assert [pile(table, name) for name in ("played", "drawn", "undrawn")] == [
        ["Kassandra"],
        ["Brand"],
        ["Wolf"],
    ]


def test_someone_who_leaves_takes_their_card_and_the_draw_goes_on(table, guide):
    start(table, guide, BEN)
    table.play(RemoveFromScene(), character=guide)
    assert (pile(table, "drawn"), len(table.scene.cards)) == (["Brand"], 2)


def test_leaving_and_coming_back_gains_no_second_turn(table, hero, guide):
    start(table, ANA, BEN)
    table.play(EndTurn())
    table.play(RemoveFromScene(), character=hero)
    table.play(AddToScene(), character=hero)
    assert (pile(table, "played"), pile(table, "undrawn")) == (["Kassandra"], ["Guide"])


def lend_to_ben(table):
    table.reseat(GM, replace(ANA, away=True, lent_to=BEN.id), replace(BEN, stands_in_for=(ANA.id,)))


@pytest.mark.parametrize("away_first", [False, True])
def test_a_hero_lent_after_their_turn_does_not_act_again(table, guide, away_first):
    start(table, ANA, guide)
    table.play(EndTurn())
    if away_first:
        table.reseat(GM, replace(ANA, away=True), BEN)
    lend_to_ben(table)
    assert (pile(table, "played"), pile(table, "undrawn")) == (["Kassandra"], ["Brand"])


def test_a_hero_lent_during_their_turn_keeps_it_and_shares_a_card_from_the_next_round(table):
    start(table, BEN, ANA)
    table.play(EndTurn())
    lend_to_ben(table)
    assert (table.scene.round, pile(table, "drawn")) == (1, ["Kassandra"])
    table.play(EndTurn(), by=BEN)
    assert pile(table, "drawn", "undrawn") == ["Kassandra and Brand"]


def test_a_player_who_is_away_has_no_card_until_they_return(table, guide):
    table.reseat(GM, replace(ANA, away=True), BEN)
    start(table, BEN)
    assert pile(table, "undrawn") == ["Guide"]
    table.reseat(*CAST)
    assert sorted(pile(table, "undrawn")) == ["Guide", "Kassandra"]


@pytest.mark.parametrize(
    ("move", "code"),
    [(StartRound(), "nobody"), (EndTurn(), "turn_over"), (Draw(), "no_round"), (StopRounds(), "no_round")],
)
def test_an_empty_table_gets_a_hint(move, code):
    with refused(code):
        MemoryTable(GAME).play(move)


def test_the_deck_is_put_away_when_the_last_card_leaves(table, hero, brand):
    start(table, ANA)
    table.play(RemoveFromScene(), character=brand)
    assert table.play(RemoveFromScene(), character=hero).told(ANA)[-1] == "The deck is put away"
    assert not table.panel("tracker", SPECTATOR).running


def test_the_log_gives_a_name_in_full_and_as_typed(table, hero):
    table.edit(hero, "name", name := 'D\'Arc "Ash" <b> & Co')
    assert start(table, ANA).told(BEN)[-1] == f"Drawn: {name}"


def test_a_delayer_who_says_i_go_next_twice_and_then_passes_leaves_the_turn_alone(fight):
    fight.stack(ANA, BEN)
    fight.play(StartRound())
    fight.play(Delay(), by=ANA)
    assert fight.play(GoNext(), by=ANA).told() == ["Kassandra goes next."]
    assert fight.play(GoNext(), by=ANA).told() == []
    fight.play(Pass(), by=ANA)
    assert (fight.turn().title, fight.scene.round) == ("Brand’s Turn", 1)
