"""Where the cards are. Each is stored in exactly one list, and moves from list to list."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.pictures import PictureName
from rules.core.documents import PublicRecord, Record
from rules.core.state import State
from rules.values.audience import PUBLIC, Seat, Secrecy
from rules.values.model import Count, Edit, Id, Item, Sentence, Value

DECK = "campaigndeck"
MOST_CARDS = 200
RANKS = (
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Jack",
    "Queen",
    "King",
    "Ace",
)
SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}

Kind = Literal["52", "54", "own"]


class PlayingCard(Item):
    text: Annotated[Sentence, Edit("What it says")] = ""
    picture: PictureName = ""
    # Of a standard card: what its corner shows, and whether in red.
    corner: Annotated[str, Field(max_length=4)] = ""
    red: bool = False


Pile = Annotated[tuple[PlayingCard, ...], Field(max_length=MOST_CARDS)]


def _standard() -> Iterator[PlayingCard]:
    for number, rank in enumerate(RANKS, 2):
        for suit, symbol in SUITS.items():
            corner, red = f"{number if number <= 10 else rank[0]}{symbol}", symbol in "♦♥"
            yield PlayingCard(
                id=f"{rank.lower()}-of-{suit}", name=f"{rank} of {suit}", corner=corner, red=red
            )
    yield PlayingCard(id="black-joker", name="Black joker", corner="★")
    yield PlayingCard(id="red-joker", name="Red joker", corner="★", red=True)


# From the lowest to the highest.
STANDARD = tuple(_standard())


class Holding(Value):
    """How many cards a seat has. Its id is the seat's."""

    id: Id
    count: Count


class Deck(PublicRecord):
    """The pile has no order. Which card comes next is settled only when one is drawn."""

    kind = "card_deck"
    incidental = frozenset({"left", "holdings"})

    id: Annotated[Id, PUBLIC] = DECK
    cards: Annotated[Kind, PUBLIC] = "52"
    hand_size: Annotated[int, Field(ge=1, le=20), PUBLIC, Edit("Each player is dealt")] = 5
    pile: Pile = ()
    played: Annotated[Pile, PUBLIC] = ()
    discards: Annotated[Pile, PUBLIC] = ()
    # Names the shuffle, so that the draws after an undo are the same ones again.
    shuffle: Annotated[str, Field(max_length=64)] = ""
    left: Annotated[Count, PUBLIC] = 0
    holdings: Annotated[tuple[Holding, ...], PUBLIC] = ()

    @property
    def words_to_come(self) -> Iterable[str]:
        return [text for card in self.pile for text in (card.name, card.text)]

    @property
    def inner_pictures(self) -> Iterable[str]:
        return [card.picture for card in (*self.pile, *self.played, *self.discards)]


class Hand(Record):
    kind = "card_hand"

    seat: Annotated[Id, PUBLIC]
    cards: Annotated[Pile, PUBLIC] = ()

    @property
    def inner_pictures(self) -> Iterable[str]:
        return [card.picture for card in self.cards]

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        return PUBLIC if seat.id == self.seat else None


def every_card(state: State) -> list[PlayingCard]:
    """As far as the state shows them, in the order that they were made."""
    deck = state.get(Deck, DECK)
    held = (card for hand in state.all(Hand) for card in hand.cards)
    return sorted((*deck.pile, *deck.played, *deck.discards, *held), key=lambda card: card.id) if deck else []
