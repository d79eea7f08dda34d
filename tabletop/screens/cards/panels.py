"""The cards at the table, and the page on which a GM makes the deck."""

from collections import Counter
from dataclasses import dataclass

from rules.common.cards.making import KINDS, AddCard, ChangeCard, PutCardsAway, RemoveCard, UseCards
from rules.common.cards.playing import Deal, Discard, Draw, PassCard, PlayCard, Shuffle
from rules.common.cards.records import DECK, Deck, Hand, PlayingCard, every_card
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.controls import Control, button, form_button
from rules.values.words import dotted
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.pages import screen_of


@dataclass(frozen=True)
class Shown:
    card: PlayingCard
    # The document that it is in, under which its picture is served.
    holder: str
    menu: tuple[Control, ...] = ()
    copies: int = 1


def _held(card: PlayingCard, hand: Hand) -> Shown:
    menu = (
        button(f"Play {card.name}", PlayCard(card=card.id)),
        form_button("Pass it", PassCard, args={"card": card.id}),
        button("Discard it", Discard(card=card.id)),
    )
    return Shown(card, hand.id, menu)


def at_the_table(view: View, campaign: str) -> Part:
    if (deck := view.state.get(Deck, DECK)) is None:
        return part("cards", "cards/table.html")
    plays, names = view.seat.role != "spectator", {seat.id: seat.name for seat in view.state.seats}
    hands = sorted(
        (hand for hand in view.state.all(Hand) if hand.cards), key=lambda hand: hand.seat != view.seat.id
    )
    rows = [
        (
            "Your hand" if hand.seat == view.seat.id else names.get(hand.seat, ""),
            tuple(_held(card, hand) for card in hand.cards),
        )
        for hand in hands
    ]
    played = (
        Shown(card, deck.id, (button("Discard it", Discard(card=card.id)),) * plays) for card in deck.played
    )
    seen = {hand.seat for hand in hands}
    others = (f"{names.get(one.id, '')} holds {one.count}" for one in deck.holdings if one.id not in seen)
    return part(
        "cards",
        "cards/table.html",
        hands=tuple(rows),
        played=tuple(played),
        discards=", ".join(card.name for card in reversed(deck.discards)),
        note=dotted(
            f"{deck.left} in the deck", f"{len(deck.discards)} discarded" * bool(deck.discards), *others
        ),
        controls=(button("Draw", Draw()),) * (plays and deck.left > 0) + _dealing(view, deck),
        menu=_menu(view, deck) if plays else (),
        campaign=campaign,
        gm=view.seat.is_gm,
    )


def _dealing(view: View, deck: Deck) -> tuple[Control, ...]:
    deal = form_button(Deal.caption, Deal, args={"count": deck.hand_size})
    return (deal,) if view.seat.is_gm and deck.left else ()


def _menu(view: View, deck: Deck) -> tuple[Control, ...]:
    offered = (
        (deck.left, button("Turn up the top card", Draw(face_up=True))),
        (deck.played, button("Clear the table", Discard())),
        (view.seat.is_gm and deck.discards, button("Shuffle the discards back in", Shuffle())),
        (view.seat.is_gm, button("Gather every card and shuffle", Shuffle(everything=True))),
    )
    return tuple(control for applies, control in offered if applies)


def _making(view: View, campaign: str) -> Part:
    choices = tuple(button(words, UseCards.model_validate({"cards": kind})) for kind, words in KINDS.items())
    if (deck := view.state.get(Deck, DECK)) is None:
        return part("deck", "cards/deck.html", choices=choices)
    cards = every_card(view.state) if deck.cards == "own" else []
    copies = Counter(card.but(id=DECK) for card in cards)
    holders = {card.id: hand.id for hand in view.state.all(Hand) for card in hand.cards}
    firsts = {card.but(id=DECK): card for card in reversed(cards)}
    return part(
        "deck",
        "cards/deck.html",
        campaign=campaign,
        kind=KINDS[deck.cards],
        hand_size=fields_at(view, deck, ["hand_size"])[0],
        cards=tuple(
            _own(firsts[alike], holders.get(firsts[alike].id, deck.id), count)
            for alike, count in copies.items()
        ),
        add=form_button(AddCard.caption, AddCard, style="primary", icon="plus")
        if deck.cards == "own"
        else None,
        menu=(form_button("Change the deck", UseCards), button(PutCardsAway.caption, PutCardsAway())),
    )


def _own(card: PlayingCard, holder: str, copies: int) -> Shown:
    change = form_button("Change", ChangeCard, args={"card": card.id, "name": card.name, "text": card.text})
    return Shown(card, holder, (change, button("Remove", RemoveCard(card=card.id))), copies)


def _page(context: PageContext) -> list[Part]:
    return [*bar(context), context.view.recall(_making, context.campaign)]


CARDS = screen_of("cards", _page, gm_only=True)
