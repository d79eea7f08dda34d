"""Shuffling, dealing, drawing, passing, playing and discarding."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from rules.common.cards.records import DECK, Deck, Hand, Holding, PlayingCard
from rules.core.events import Event, Remark
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.ui.cards import Card, Who
from rules.values.audience import EVERYONE, PUBLIC, Audience, Seat
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import counted, listed

Few = Annotated[int, Field(ge=1, le=20)]


class CardPlayed(Event):
    kind = "card_played"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    verb: Annotated[str, PUBLIC]
    name: Annotated[str, PUBLIC]
    text: Annotated[str, PUBLIC] = ""

    def sentence(self) -> str:
        return f"{self.who.name} {self.verb} {self.name}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, title=f"{self.verb} a card", outcome=self.name, detail=self.text
        )


def deck_of(table: Table) -> Deck:
    if (deck := table.state.get(Deck, DECK)) is None:
        raise Refusal("not_found", "This campaign has no cards. The GM can add some.")
    return deck


def _take(table: Table, count: int) -> list[PlayingCard]:
    deck = deck_of(table)
    if count > len(deck.pile):
        left = counted(len(deck.pile), "card")
        raise Refusal("too_few_cards", f"The deck has {left} left. The GM can shuffle the discards back in.")
    pile = dict(deck.by_id("pile"))
    taken = [pile.pop(table.choose(list(pile), f"cards {deck.shuffle}")) for _ in range(count)]
    table.put(deck.but(pile=tuple(pile.values())))
    return taken


def _hand_over(table: Table, seat: Seat, cards: Sequence[PlayingCard], entry: str) -> None:
    """Only that seat and the GMs are told which cards they are."""
    hand = next((hand for hand in table.state.all(Hand) if hand.seat == seat.id), None)
    hand = hand or Hand(id=table.new_id(), seat=seat.id)
    table.put(hand.but(cards=(*hand.cards, *cards)))
    told = Remark(label=seat.name, text=listed(card.name for card in cards))
    table.emit(told, card=entry, to=Audience(seats=() if seat.is_gm else (seat.id,)))


def _out_of_a_hand(table: Table, id: str) -> tuple[PlayingCard, Hand]:
    for hand in table.state.all(Hand):
        if table.state.sees(table.seat, hand.id) and (card := hand.by_id("cards").get(id)):
            table.put(hand.but(cards=tuple(other for other in hand.cards if other.id != id)))
            return card, hand
    raise Refusal("not_found", "That card is not in your hand.")


def _holders(state: State) -> list[Seat]:
    return [seat for seat in state.seats if seat.role != "spectator"]


def _holder(table: Table, id: str) -> Seat:
    if (seat := next((seat for seat in _holders(table.state) if seat.id == id), None)) is None:
        raise Refusal("not_found", "That person is not playing at this table.")
    return seat


class Shuffle(Move):
    """Shuffle the discards back into the deck, or with `everything` the hands and the table too."""

    slug = "shuffle_cards"
    caption = "Shuffle"
    by = GM_ONLY

    everything: bool = False

    def play(self, table: Table) -> None:
        deck = deck_of(table)
        back = deck.discards
        if self.everything:
            back += (*deck.played, *(card for hand in table.state.all(Hand) for card in hand.cards))
            table.put(*(hand.but(cards=()) for hand in table.state.all(Hand) if hand.cards))
            deck = deck.but(played=())
        pile = tuple(sorted((*deck.pile, *back), key=lambda card: card.id))
        table.put(deck.but(pile=pile, discards=(), shuffle=str(table.sources.seq)))
        what = "every card" if self.everything else "the discards"
        table.tell(f"{table.seat.name} shuffles {what} into the deck.", to=EVERYONE)


def _everyone(view: View) -> Iterable[tuple[str, str]]:
    return [(seat.id, seat.name) for seat in _holders(view.state)]


class Deal(Move):
    """Deal `count` cards to each of the seats `to`, by default to each player who is here."""

    slug = "deal_cards"
    caption = "Deal"
    by = GM_ONLY

    count: Annotated[Few | None, Edit("Cards each")] = None
    to: Annotated[
        tuple[Id, ...],
        Field(max_length=50),
        Edit("To", help="With nobody chosen, every player.", choices=_everyone),
    ] = ()

    def play(self, table: Table) -> None:
        here = [seat for seat in table.state.seats if seat.role == "player" and not seat.away]
        seats = [_holder(table, id) for id in dict.fromkeys(self.to)] or here
        if not seats:
            raise Refusal("nobody", "There is nobody to deal to yet.")
        count = self.count or deck_of(table).hand_size
        cards = _take(table, count * len(seats))
        names = listed(seat.name for seat in seats)
        entry = table.tell(f"{table.seat.name} deals {counted(count, 'card')} to {names}.", to=EVERYONE)
        for place, seat in enumerate(seats):
            _hand_over(table, seat, cards[place :: len(seats)], entry)


class Draw(Move):
    """Draw `count` cards into your hand, or with `face_up` one onto the table."""

    slug = "draw_cards"
    caption = "Draw from the deck"
    reveals = True

    count: Few = 1
    face_up: bool = False

    def play(self, table: Table) -> None:
        if self.face_up:
            _lay(table, _take(table, 1)[0], "turns up")
            return
        cards = _take(table, self.count)
        entry = table.tell(f"{table.seat.name} draws {counted(self.count, 'card')}.", to=EVERYONE)
        _hand_over(table, table.seat, cards, entry)


def _lay(table: Table, card: PlayingCard, verb: str) -> None:
    deck = deck_of(table)
    table.put(deck.but(played=(*deck.played, card)))
    table.emit(CardPlayed(who=Who.seat(table.seat), verb=verb, name=card.name, text=card.text), to=EVERYONE)


class PlayCard(Move):
    """Lay a card from your hand face up on the table. A GM can use any hand."""

    slug = "play_card"
    caption = "Play a card"

    card: Id

    def play(self, table: Table) -> None:
        _lay(table, _out_of_a_hand(table, self.card)[0], "plays")


class Discard(Move):
    """Discard a card, face up, from your hand or from the table. With no `card`, clear the table."""

    slug = "discard_card"
    caption = "Discard"

    card: Id | None = None

    def play(self, table: Table) -> None:
        deck = deck_of(table)
        cards = [card for card in deck.played if self.card in (None, card.id)]
        if self.card is None and not cards:
            raise Refusal("settled", "There are no cards on the table.")
        cards = cards or [_out_of_a_hand(table, self.card or "")[0]]
        played = tuple(card for card in deck.played if card not in cards)
        table.put(deck.but(played=played, discards=(*deck.discards, *cards)))
        what = cards[0].name if self.card else "the cards on the table"
        table.tell(f"{table.seat.name} discards {what}.", to=EVERYONE)


def _others(view: View) -> Iterable[tuple[str, str]]:
    return [(id, name) for id, name in _everyone(view) if view.seat.is_gm or id != view.seat.id]


class PassCard(Move):
    """Pass a card from your hand, face down, `to` another seat."""

    slug = "pass_card"
    caption = "Pass a card"

    card: Id
    to: Annotated[Id, Edit("To", control="buttons", choices=_others)]

    def play(self, table: Table) -> None:
        taker = _holder(table, self.to)
        card, hand = _out_of_a_hand(table, self.card)
        if hand.seat == taker.id:
            raise Refusal("invalid", f"{taker.name} has that card already.")
        _hand_over(
            table, taker, [card], table.tell(f"{table.seat.name} passes a card to {taker.name}.", to=EVERYONE)
        )


def keep_count(table: Table, before: State) -> None:
    """The cards of someone who has stopped playing go back into the deck, unseen."""
    if (deck := table.state.get(Deck, DECK)) is None or (table.state is before and table.seat.id):
        return
    holders = {seat.id for seat in _holders(table.state)}
    for hand in table.state.all(Hand):
        if hand.seat not in holders:
            deck = deck.but(pile=(*deck.pile, *hand.cards))
            table.remove(hand)
    counts = sorted((hand.seat, len(hand.cards)) for hand in table.state.all(Hand) if hand.cards)
    deck = deck.but(
        left=len(deck.pile), holdings=tuple(Holding(id=seat, count=count) for seat, count in counts)
    )
    if deck != table.state.documents[DECK]:
        table.put(deck)
