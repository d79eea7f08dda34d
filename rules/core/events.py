"""What a move reports."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from pydantic import ConfigDict

from rules.ui.cards import Card, Look
from rules.values.audience import KNOWN, PUBLIC, Audience, Guarded, Seat, Secrecy


class Event(Guarded):
    """`sentence` and `draw` are called on a projected copy, so they cannot give away a secret."""

    # As for moves, the validator is made when it is first needed.
    model_config = ConfigDict(defer_build=True)

    kind: ClassVar[str]
    look: ClassVar[Look] = "change"
    # It says all that its card says, so a search lists no earlier event of that card.
    restates: ClassVar[bool] = False

    # Set when the event concerns an NPC that is kept secret: its KNOWN fields are withheld.
    guarded: bool = False

    @property
    def repeatable(self) -> bool:
        """Whether the roll that it reports can be made again by itself."""
        return True

    def seen_by(self, seat: Seat) -> Self:
        return self.kept_at_level(Secrecy.GM if seat.is_gm else PUBLIC if self.guarded else KNOWN)

    def sentence(self) -> str:
        raise NotImplementedError

    def draw(self, card: Card) -> Card:
        """Add this event to its card, which is blank for the first."""
        if card.look == "quiet":
            return Card(look=self.look, text=self.sentence())
        return card if self.look == "quiet" else card.noting("", self.sentence())


@dataclass(frozen=True)
class Posted:
    """An event and its address."""

    event: Event
    card: str
    audience: Audience
    seat: str
    typed: bool = False
    # False for an event that adds to a card which its audience has already seen.
    starts_card: bool = True
    # These two are for `rules.engine.audiences`, and are not stored.
    about: tuple[str, ...] = field(default=(), compare=False)
    shows_dice: bool = field(default=False, compare=False)


def drawn(events: Iterable[Event], start: Card | None = None) -> Card:
    card = start or Card()
    for event in events:
        card = event.draw(card)
    return card


class Told(Event):
    """An event that is no more than its sentence."""

    text: Annotated[str, PUBLIC]
    # The id of the document that the command made, if it made one.
    document: Annotated[str | None, PUBLIC] = None

    def sentence(self) -> str:
        return self.text


class Notice(Told):
    kind = "notice"
    look = "event"


class Happened(Told):
    kind = "happened"


class Noted(Told):
    kind = "noted"
    look = "quiet"


class Remark(Event):
    """A further line in a card's working."""

    kind = "remark"

    label: Annotated[str, PUBLIC]
    text: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.label}: {self.text}"

    def draw(self, card: Card) -> Card:
        return super().draw(card) if card.look == "quiet" else card.noting(self.label, self.text)


class Overruled(Event):
    kind = "overruled"

    code: Annotated[str, PUBLIC]
    # The refusal was worded for the GM, and may name what players cannot see.
    rule: str = ""

    def sentence(self) -> str:
        return f"The GM overruled: {self.rule}" if self.rule else "The GM overruled a rule."
