"""Choosing a campaign's cards, and making the GM's own."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from rules.common.cards.playing import deck_of
from rules.common.cards.records import DECK, MOST_CARDS, STANDARD, Deck, Hand, Kind, PlayingCard, every_card
from rules.common.pictures import PictureName
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.core.view import View
from rules.values.audience import EVERYONE, GMS, Audience
from rules.values.model import Edit, Id, Name, Sentence
from rules.values.refusal import Refusal
from rules.values.words import counted

KINDS = {"52": "52 playing cards", "54": "54 playing cards, with jokers", "own": "Cards of your own"}


def _kinds(view: View) -> Iterable[tuple[str, str]]:
    return KINDS.items()


def _clear(table: Table) -> None:
    deck = table.state.get(Deck, DECK)
    if deck:
        in_use = deck.holdings or deck.played or (deck.cards == "own" and every_card(table.state))
        table.warn_unless(not in_use, "cards_in_use", "That takes away the cards that there are now.")
        table.remove(deck, *table.state.all(Hand))


def lay_out(table: Table, kind: Kind, own: Sequence[PlayingCard] = (), hand_size: int = 5) -> None:
    _clear(table)
    pile = tuple(own) if kind == "own" else STANDARD[: int(kind)]
    table.put(Deck(cards=kind, pile=pile, hand_size=hand_size, shuffle=str(table.sources.seq)))


class UseCards(Move):
    """Give the campaign a deck, in place of any that it has. One of your own starts empty."""

    slug = "use_cards"
    caption = "Use cards"
    by = GM_ONLY

    cards: Annotated[Kind, Edit("Cards", control="buttons", choices=_kinds)] = "52"

    def play(self, table: Table) -> None:
        lay_out(table, self.cards)
        table.tell(f"{table.seat.name} brings out a deck of cards.", to=EVERYONE)


class PutCardsAway(Move):
    """Take the deck and every hand out of the campaign."""

    slug = "put_cards_away"
    caption = "Put the cards away"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        deck_of(table)
        _clear(table)
        table.tell(f"{table.seat.name} puts the cards away.", to=EVERYONE)


class AddCard(Move):
    """Add some `copies` of a card to a deck of your own."""

    slug = "add_card"
    caption = "Add a card"
    by = GM_ONLY

    name: Annotated[Name, Edit("Name")]
    text: Annotated[Sentence, Edit("What it says")] = ""
    copies: Annotated[int, Field(ge=1, le=MOST_CARDS), Edit("Copies")] = 1

    def play(self, table: Table) -> None:
        deck = _own(table)
        if len(every_card(table.state)) + self.copies > MOST_CARDS:
            raise Refusal("limit", f"A deck has a limit of {MOST_CARDS} cards.")
        cards = (PlayingCard(id=table.new_id(), name=self.name, text=self.text) for _ in range(self.copies))
        table.put(deck.but(pile=(*deck.pile, *cards)))
        table.note(f"Added {counted(self.copies, 'card')} to the deck.", to=GMS)


def _own(table: Table) -> Deck:
    if (deck := deck_of(table)).cards != "own":
        raise Refusal("invalid", "Playing cards cannot be changed. Choose cards of your own first.")
    return deck


def _replace_alike(table: Table, id: str, **changes: str) -> PlayingCard:
    """Changes that card and its copies wherever they are. With no changes, they go."""
    deck, model = _own(table), next((card for card in every_card(table.state) if card.id == id), None)
    if model is None:
        raise Refusal("not_found", "There is no such card.")

    def changed(cards: tuple[PlayingCard, ...]) -> tuple[PlayingCard, ...]:
        alike = {card.id for card in cards if card.but(id=id) == model}
        return tuple(
            card.but(**changes) if card.id in alike else card
            for card in cards
            if changes or card.id not in alike
        )

    table.put(deck.but(pile=changed(deck.pile), played=changed(deck.played), discards=changed(deck.discards)))
    table.put(*(hand.but(cards=changed(hand.cards)) for hand in table.state.all(Hand)))
    return model


class ChangeCard(Move):
    """Change a card of your own, and its copies. What is left out stays as it is."""

    slug = "change_card"
    caption = "Change a card"
    by = GM_ONLY

    card: Id
    name: Annotated[Name | None, Edit("Name")] = None
    text: Annotated[Sentence | None, Edit("What it says")] = None
    picture: PictureName | None = None

    def play(self, table: Table) -> None:
        changes = self.model_dump(exclude={"card"}, exclude_none=True)
        if not changes:
            raise Refusal("invalid", "Say what to change.")
        table.note(f"Changed the card {_replace_alike(table, self.card, **changes).name}.", to=GMS)


class RemoveCard(Move):
    """Take a card of your own, and its copies, out of the game."""

    slug = "remove_card"
    caption = "Remove a card"
    by = GM_ONLY

    card: Id

    def play(self, table: Table) -> None:
        hands = list(table.state.all(Hand))
        name = _replace_alike(table, self.card).name
        table.note(f"Removed the card {name}.", to=GMS)
        if holders := tuple(hand.seat for hand in hands if hand != table.state.get(Hand, hand.id)):
            warning = f"That takes {name} out of {counted(len(holders), 'hand')}."
            table.warn_unless(False, "cards_in_use", warning)
            table.tell(f"{name} is taken out of the game.", to=Audience(seats=holders))
