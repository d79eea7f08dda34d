"""What is stored of notes. Neither a note nor its text is at hand, so a roll never pays for them."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator

from rules.common.notes.size import measures
from rules.common.pictures import PictureName
from rules.core.documents import Record
from rules.core.state import State
from rules.values.audience import PUBLIC, SHEET, Seat, Secrecy
from rules.values.model import Edit, Id, LongText, Name, Value
from rules.values.refusal import Refusal

BINDER = "note_binder"


def _plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


# A browser's text box has only one kind of line ending, and another would look like an edit of every line.
Markdown = Annotated[LongText, AfterValidator(_plain_newlines)]


class Written(Record):
    """A note or its text. Both say who may write in them, which never changes."""

    # A player's seat. A GM's note belongs to the role, so one who steps down does not keep it.
    author: Annotated[Id | None, PUBLIC] = None
    # Everyone reads a notebook, and every player may write in it.
    notebook: Annotated[bool, PUBLIC] = False

    @property
    def at_hand(self) -> bool:
        return False

    def editable_by(self, seat: Seat) -> bool:
        return seat.is_gm or (seat.role == "player" and (self.notebook or seat.id == self.author))


class Note(Written):
    """All that the list of notes needs. The words are in a `Body`."""

    kind = "note"

    name: Annotated[Name, PUBLIC, Edit("Title")]
    body: Annotated[Id, PUBLIC]
    picture: Annotated[PictureName, PUBLIC] = ""
    everyone: Annotated[bool, PUBLIC] = False
    # A reader is not told who else was given it.
    seats: Annotated[tuple[Id, ...], SHEET] = ()

    @property
    def shared(self) -> bool:
        return self.everyone or bool(self.seats)

    def refers(self) -> Iterable[str]:
        return [self.body]

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        if seat.id == self.author:
            return SHEET
        return PUBLIC if self.everyone or seat.id in self.seats else None

    def kept_by(self, seat: Seat) -> bool:
        """Whether the seat may share or delete it."""
        return seat.is_gm if self.notebook else self.editable_by(seat)


class OfNote(Record):
    """Seen by exactly those who see its note."""

    note: Annotated[Id, PUBLIC]

    def refers(self) -> Iterable[str]:
        return [self.note]

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        return PUBLIC if state.sees(seat, self.note) else None


class Body(Written, OfNote):
    kind = "note_text"

    text: Annotated[Markdown, PUBLIC, Edit("Text", control="long")] = ""

    @property
    def caption(self) -> str:
        return "A note"

    def require_room(self, earlier: Self | None) -> None:
        for place, measure in enumerate(measures(self.text)):
            if measure.excess and (earlier is None or measure.count > measures(earlier.text)[place].count):
                raise Refusal("limit", f"This is not saved: the note would be {measure.excess}", field="text")


class Showing(OfNote):
    """One use of "Show to players". A page opens the note once for each."""

    kind = "showing"


class FiledNote(Value):
    id: Id
    # The player whose limit it counts towards.
    author: Id | None = None


class Binder(Record):
    """The ids of all notes. Naming it loads the notes, without their texts."""

    kind = "binder"

    id: Annotated[Id, PUBLIC] = BINDER
    notes: tuple[FiledNote, ...] = ()

    def refers(self) -> Iterable[str]:
        return [note.id for note in self.notes]

    def brings(self) -> Iterable[str]:
        return ()

    @classmethod
    def of(cls, state: State) -> "Binder":
        return state.get(cls, BINDER) or cls()
