"""What is stored of notes. Neither a note nor its text is at hand, so a roll never pays for them."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints

from rules.common.notes.size import measures
from rules.common.pictures import PictureName
from rules.core.documents import Record
from rules.core.state import State
from rules.values.audience import PUBLIC, SHEET, Seat, Secrecy
from rules.values.links import Aliases, Link, links_in, replace_links, without_secrets, without_targets
from rules.values.model import Edit, Id, LongText, Name, Value
from rules.values.refusal import Refusal
from rules.values.words import folded

BINDER = "note_binder"
LONGEST_FOLDER = 300
MOST_PICTURES = 100


def _plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


# A browser's text box has only one kind of line ending, and another would look like an edit of every line.
Markdown = Annotated[LongText, AfterValidator(_plain_newlines)]


def _tidy_folder(path: str) -> str:
    steps = (" ".join(step.split()) for step in path.replace("\\", "/").split("/"))
    return "/".join(step for step in steps if step.strip("."))


FileName = Annotated[str, StringConstraints(max_length=600)]
Folder = Annotated[str, StringConstraints(max_length=LONGEST_FOLDER), AfterValidator(_tidy_folder)]


class Written(Record):
    """A note or its text. Both say who may write in them, which never changes."""

    # A player's seat. A GM's note belongs to the role, so one who steps down does not keep it.
    author: Annotated[Id | None, PUBLIC] = None
    # Everyone reads a notebook, and every player may write in it.
    notebook: Annotated[bool, PUBLIC] = False

    @property
    def at_hand(self) -> bool:
        return False

    @property
    def players_write(self) -> bool:
        return self.notebook or self.author is not None

    def editable_by(self, seat: Seat) -> bool:
        return seat.is_gm or (seat.role == "player" and (self.notebook or seat.id == self.author))


class Note(Written):
    """All that the list of notes needs. The words are in a `Body`."""

    kind = "note"
    linked_as = "note"

    name: Annotated[Name, PUBLIC, Edit("Title")]
    body: Annotated[Id, PUBLIC]
    picture: Annotated[PictureName, PUBLIC] = ""
    everyone: Annotated[bool, PUBLIC] = False
    # A reader is not told who else was given it.
    seats: Annotated[tuple[Id, ...], SHEET] = ()
    folder: Annotated[Folder, PUBLIC, Edit("Folder")] = ""
    # Set while it is shared only by having been shown. The GM's folders may give away what is to come.
    loose: bool = False

    @property
    def shelf(self) -> str:
        return self.folder

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        return self.but(folder="") if self.loose and not targets else self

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


class Attachment(Value):
    """A picture that a note's text draws by its file name."""

    id: Id
    name: FileName
    picture: PictureName


class Body(Written, OfNote):
    kind = "note_text"

    text: Annotated[Markdown, PUBLIC, Edit("Text", control="long")] = ""
    pictures: Annotated[tuple[Attachment, ...], Field(max_length=MOST_PICTURES), PUBLIC] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.text,)

    @property
    def subject(self) -> str:
        return self.note

    @property
    def inner_pictures(self) -> Iterable[str]:
        return [one.picture for one in self.pictures]

    def picture_for(self, link: Link) -> str:
        """Empty if it has none of that name."""
        names = (folded(link.path), folded(link.name))
        found = (one.picture for name in names for one in self.pictures if folded(one.name) == name)
        return next(found, "")

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        """A picture's file name may be a secret too, so each is only numbered."""
        if self.players_write:
            return self
        text = without_secrets(self.text, aliases)
        drawn = {link: self.picture_for(link) for link in links_in(text) if link.is_picture}
        numbered = enumerate(dict.fromkeys(filter(None, drawn.values())), 1)
        kept = {
            picture: Attachment(id=str(n), name=f"picture-{n}.webp", picture=picture)
            for n, picture in numbered
        }

        def renamed(link: Link) -> str | None:
            if link not in drawn:
                return None
            return Link(kept[drawn[link]].name, link.words, embed=True).written() if drawn[link] else ""

        text = replace_links(text, renamed)
        return self.but(text=text if targets else without_targets(text), pictures=tuple(kept.values()))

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
    """The ids of all notes, by which they are counted. Naming it loads them, without their texts."""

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
