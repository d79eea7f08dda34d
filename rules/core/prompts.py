"""Open rolls, and the decisions that people still owe."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from rules.core.characters import Character, Npc
from rules.core.documents import Document
from rules.core.events import Remark
from rules.values.audience import EVERYONE, PUBLIC, Audience, Seat, Secrecy
from rules.values.model import Id

if TYPE_CHECKING:
    from rules.core.state import State
    from rules.core.table import Table


class Pending(Document):
    """Unfinished business of a character, or of a seat that rolled without one."""

    character: Annotated[Id | None, PUBLIC] = None
    seat: Annotated[Id | None, PUBLIC] = None
    audience: Audience = EVERYONE

    def refers(self) -> Iterable[str]:
        return [self.character] if self.character else ()

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        if self.character and not state.sees(seat, self.character):
            return None
        # An open roll holds its dice and its pool, which a secret NPC keeps to itself.
        if (npc := state.get(Npc, self.character)) and npc.secret and not npc.editable_by(seat):
            return None
        return PUBLIC if self.audience.includes(seat) else None

    def editable_by(self, seat: Seat) -> bool:
        return False

    def answerable_by(self, seat: Seat, state: "State") -> bool:
        character = state.get(Character, self.character)
        return seat.is_gm or (character.editable_by(seat) if character else self.seat == seat.id)

    def settle(self, table: "Table") -> None:
        """End it as if everyone took the default choice."""
        table.close(self)


class OpenRoll(Pending):
    """A roll whose consequences are not settled. Its id is also that of its card in the log."""

    # The card of the request that this roll answers, which follows its outcome.
    gathered_in: Id | None = None

    def outlasts_the_night(self, state: "State") -> bool:
        """Whether it stays open when a night ends, as a blow does that was paid for in a fight."""
        return False


class Prompt(Pending):
    # Owed by the GM, although it may concern a player's character.
    for_gm: ClassVar[bool] = False
    # A reminder that lapses by itself: nothing waits for it, and it never stands in undo's way.
    fleeting: ClassVar[bool] = False
    # The table can play on without the answer, so it stays out of the GM's queue.
    optional: ClassVar[bool] = False
    dismissal: ClassVar[str] = "Refused."

    # The card in the log that shows this prompt.
    card: Annotated[Id, PUBLIC]

    def answerable_by(self, seat: Seat, state: "State") -> bool:
        return seat.is_gm if self.for_gm else super().answerable_by(seat, state)

    def offer(self, view: Any) -> Any:
        """Looked up in the vocabulary's `offers`. Screens call this through `View.offer`."""
        offers = view.game.vocabulary.offers
        return next(offers[kind] for kind in type(self).__mro__ if kind in offers)(self, view)

    def dismiss(self, table: "Table") -> None:
        """What follows when the GM closes this unanswered."""
        if not self.for_gm and (roll := table.state.get(OpenRoll, self.card)):
            roll.settle(table)
        else:
            table.close(self)
            table.follow_up(self, Remark(label="GM", text=self.dismissal))
