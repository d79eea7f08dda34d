"""The X-card, and lines and veils. Nothing is kept of who used either."""

from typing import Annotated, Literal

from rules.core.documents import PublicRecord
from rules.core.events import Noted, Notice
from rules.core.game import Vocabulary
from rules.core.moves import ANYONE, GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import EVERYONE, PUBLIC
from rules.values.model import Edit, Id, Item, ListOf, Name
from rules.values.refusal import Refusal


class Boundary(Item):
    """A line is never in the game. A veil may be, but off screen."""

    kind: Literal["line", "veil"]


class Safety(PublicRecord):
    kind = "safety"

    id: Annotated[Id, PUBLIC] = "safety"
    paused: Annotated[bool, PUBLIC] = False
    boundaries: Annotated[ListOf[Boundary], PUBLIC] = ()

    @classmethod
    def of(cls, state: State) -> "Safety":
        return state.get(cls, "safety") or cls()


def require_unpaused(table: Table, move: type[Move]) -> None:
    if Safety.of(table.state).paused and not move.while_paused:
        raise Refusal("paused", "Play is paused until the GM resumes it. You can still talk.")


class SafetyMove(Move):
    undoable = False
    while_paused = True


class XCard(SafetyMove):
    """Pause play for everyone, anonymously, until a GM resumes it."""

    slug = "x_card"
    caption = "X-card"
    by = ANYONE
    anonymous = True

    def play(self, table: Table) -> None:
        safety = Safety.of(table.state)
        table.put(safety.but(paused=True))
        kind = Noted if safety.paused else Notice
        table.emit(kind(text="Play is paused"), to=EVERYONE)


class Resume(SafetyMove):
    """Resume play after an X-card."""

    slug = "resume"
    caption = "Resume play"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        if (safety := Safety.of(table.state)).paused:
            table.put(safety.but(paused=False))
            table.notice("Play resumes")


class AddBoundary(SafetyMove):
    """Add a line or a veil to the table's list, anonymously."""

    slug = "add_boundary"
    caption = "Add a line or a veil"
    by = ANYONE
    anonymous = True

    name: Annotated[Name, Edit("Subject")]
    kind: Annotated[Literal["line", "veil"], Edit("Make it a", control="buttons")] = "line"

    def play(self, table: Table) -> None:
        safety = Safety.of(table.state)
        same = next((old for old in safety.boundaries if old.name.casefold() == self.name.casefold()), None)
        # Nobody can soften another's line into a veil.
        if same is None or (same.kind, self.kind) == ("veil", "line"):
            others = (old for old in safety.boundaries if old != same)
            table.put(safety.but(boundaries=(*others, Boundary(id=table.new_id(), **self.model_dump()))))
        table.note("The lines and veils have changed.", to=EVERYONE)


class RemoveBoundary(SafetyMove):
    """Take a line or a veil off the list."""

    slug = "remove_boundary"
    caption = "Remove"
    by = GM_ONLY

    boundary: Id

    def play(self, table: Table) -> None:
        safety = Safety.of(table.state)
        kept = tuple(old for old in safety.boundaries if old.id != self.boundary)
        if kept == safety.boundaries:
            raise Refusal("not_found", "That is no longer on the list.")
        table.put(safety.but(boundaries=kept))
        table.notice("The GM took something off the lines and veils")


VOCABULARY = Vocabulary(
    moves=(XCard, Resume, AddBoundary, RemoveBoundary), documents=(Safety,), before_move=(require_unpaused,)
)
