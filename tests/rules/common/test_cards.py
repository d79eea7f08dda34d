"""A deck and its hands."""

from dataclasses import replace

import pytest

from rules.common.cards.making import AddCard, ChangeCard, PutCardsAway, RemoveCard, UseCards
from rules.common.cards.playing import Deal, Discard, Draw, PassCard, PlayCard, Shuffle
from rules.common.cards.records import DECK, STANDARD, Hand, every_card
from rules.core.commands import Order
from rules.engine.forms import form_for
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def hand(table, seat):
    return [card for one in table.state.all(Hand) if one.seat == seat.id for card in one.cards]


@pytest.fixture
def deck(table):
    table.play(UseCards(cards="52"))


@pytest.mark.parametrize("size", [52, 54])
def test_playing_cards_all_differ(table, size):
    table.play(UseCards(cards=str(size)))
    assert len({card.name for card in every_card(table.state)}) == table[DECK].left == size


def test_the_form_offers_each_kind_of_deck(table):
    ((_, field),) = form_for(table.view(GM), Order(move=UseCards.slug)).fields
    assert [kind for kind, _ in field.choices] == ["52", "54", "own"]


def test_a_hand_is_seen_by_its_holder_and_the_gms_and_the_pile_by_no_player(table, deck):
    dealt = table.play(Deal(count=2))
    mine, theirs = hand(table, ANA), hand(table, BEN)
    assert dealt.told(SPECTATOR) == ["Gale deals 2 cards to Ana and Ben."]
    for seat, known in (ANA, mine), (BEN, theirs), (SPECTATOR, []):
        received = table.received(seat)
        assert {card for card in STANDARD if card.name in received or card.id in received} == {*known}
    assert [*table.lines(dealt)] == ["Ana", "Ben"]
    assert [one.count for one in table.view(SPECTATOR).state.documents[DECK].holdings] == [2, 2]


def test_a_card_goes_from_the_deck_by_way_of_two_hands_and_the_table_to_the_discards_and_back(table, deck):
    table.stack("ace-of-spades")
    moves = [
        (ANA, Draw(), "Ana draws 1 card."),
        (ANA, PassCard(card="ace-of-spades", to=BEN.id), "Ana passes a card to Ben."),
        (BEN, PlayCard(card="ace-of-spades"), "Ben plays Ace of spades."),
        (ANA, Discard(), "Ana discards the cards on the table."),
        (GM, Shuffle(), "Gale shuffles the discards into the deck."),
    ]
    before, played = table.state, []
    for seat, move, told in moves:
        played.append(table.play(move, by=seat))
        assert played[-1].told(SPECTATOR) == [told]
        assert every_card(table.state) == every_card(before)
    assert (table[DECK].left, table.card(played[2]).outcome) == (52, "Ace of spades")
    for one in reversed(played):
        table.undo(one)
    assert table.state == before


def test_a_player_cannot_peek_by_undoing_and_a_gms_undo_draws_the_same_again(table, deck):
    drawn = table.play(Draw(count=3), by=ANA)
    first = hand(table, ANA)
    with table.refusing("forbidden", "seen those cards"):
        table.undo(drawn, by=ANA)
    table.undo(drawn)
    table.play(Draw(count=3), by=ANA)
    assert hand(table, ANA) == first
    table.play(Draw(face_up=True))
    table.play(Discard(card=first[0].id), by=ANA)
    table.play(Shuffle(everything=True))
    assert table[DECK].left == 52
    table.play(Draw(count=3), by=ANA)
    assert hand(table, ANA) != first


def test_what_cannot_be_done_with_cards(table):
    with table.refusing("not_found", "no cards"):
        table.play(Draw())
    table.play(UseCards())
    table.play(Deal(count=20))
    card = hand(table, BEN)[0].id
    for seat, move, code in (
        (ANA, PlayCard(card=card), "not_found"),
        (ANA, Discard(), "settled"),
        (ANA, Draw(count=13), "too_few_cards"),
        (BEN, PassCard(card=card, to=SPECTATOR.id), "not_found"),
        (GM, PassCard(card=card, to=BEN.id), "invalid"),
        (GM, AddCard(name="Sixth ace"), "invalid"),
        (GM, PutCardsAway(), "cards_in_use"),
    ):
        with table.refusing(code):
            table.play(move, by=seat)
    assert [
        name
        for _, name in form_for(table.view(BEN), PassCard(card=card, to="x").order()).fields[0][1].choices
    ] == ["Gale", "Ana"]
    table.play(PutCardsAway(), overrule=["cards_in_use"])
    assert (every_card(table.state), table.state.all(Hand)) == ([], ())


def test_the_hand_of_someone_who_stops_playing_goes_back_unseen(table, deck):
    table.play(Deal(to=(ANA.id, GM.id)))
    table.reseat(GM, replace(ANA, role="spectator"))
    assert (table[DECK].left, hand(table, ANA)) == (47, [])
    with table.refusing("nobody"):
        table.play(Deal())


def test_a_gms_own_card_changes_with_its_copies_wherever_they_are(table):
    table.play(UseCards(cards="own"))
    table.play(AddCard(name="Storm", copies=2))
    table.play(Draw(), by=ANA)
    table.play(AddCard(name="Calm"))
    storm = hand(table, ANA)[0].id
    table.play(ChangeCard(card=storm, name="Gale", picture="a/b"))
    assert [card.name for card in every_card(table.state)] == ["Gale", "Gale", "Calm"]
    assert [
        *table.view(ANA).state.one(Hand).inner_pictures,
        *table.view(ANA).state.documents[DECK].inner_pictures,
    ] == ["a/b"]
    for code, move in (
        ("invalid", ChangeCard(card=storm)),
        ("not_found", RemoveCard(card="x")),
        ("limit", AddCard(name="x", copies=198)),
    ):
        with table.refusing(code):
            table.play(move)
    with table.refusing("cards_in_use", "That takes Gale out of 1 hand."):
        table.play(RemoveCard(card=storm))
    removed = table.play(RemoveCard(card=storm), overrule=["cards_in_use"])
    assert (removed.told(ANA), removed.told(BEN)) == (["Gale is taken out of the game."], [])
    (calm,) = every_card(table.state)
    assert calm.name == "Calm"
    assert not table.play(RemoveCard(card=calm.id)).told(ANA)
