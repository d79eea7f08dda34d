"""A picture is a field of a document. It holds the name of an upload, or nothing."""

from typing import Annotated, Literal, get_args

from pydantic import StringConstraints

from rules.common.editing import report
from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.ui.cards import Card, Who
from rules.ui.forms import Field
from rules.values.audience import EVERYONE, PUBLIC, secrecy_of
from rules.values.model import Id
from rules.values.refusal import Refusal

# A document has a picture by declaring a text field with one of these names.
PictureField = Literal["portrait", "picture"]
# The campaign's id and the upload's, so that the name alone says where the picture is.
PICTURE_NAME = r"[0-9a-z]{1,32}/[0-9a-z]{1,32}"
PictureName = Annotated[str, StringConstraints(pattern=f"^({PICTURE_NAME})?$")]


def pictures_of(document: Document) -> dict[str, str]:
    """Its picture fields and what each holds. In a seat's view, one that is withheld is empty."""
    declared = type(document).model_fields
    return {path: getattr(document, path) for path in get_args(PictureField) if path in declared}


class SetPicture(Move):
    """Put an uploaded picture on a character, a scene or a record. An empty `picture` removes it."""

    slug = "set_picture"
    caption = "Change a picture"

    document: Id
    path: PictureField = "portrait"
    picture: PictureName = ""

    def play(self, table: Table) -> None:
        document = table.controlled(Document, self.document)
        pictures = pictures_of(document)
        if self.path not in pictures:
            raise Refusal("not_found", f"{document.caption} has no place for a {self.path}.")
        secrecy = secrecy_of(type(document), self.path)
        clearance = table.state.clearance(table.seat, document)
        if clearance is None or secrecy > clearance:
            raise Refusal("forbidden", f"Only a GM can change that {self.path}.")
        if pictures[self.path] != self.picture:
            table.put(after := document.but(**{self.path: self.picture}))
            change = f"{self.path.capitalize()} {'changed' if self.picture else 'removed'}"
            report(table, after, Field("picture", path=self.path, secrecy=secrecy), change)


class PortraitShown(Event):
    kind = "portrait_shown"
    look = "event"

    who: Annotated[Who, PUBLIC]

    def sentence(self) -> str:
        return f"The GM shows {self.who.name}"

    def draw(self, card: Card) -> Card:
        return Card(look=self.look, text=self.sentence(), who=self.who)


class ShowPortrait(Move):
    """Open the character's portrait on every screen at the table."""

    slug = "show_portrait"
    caption = "Show the portrait to all"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        if not character.portrait:
            raise Refusal("not_found", f"{character.name} has no portrait.")
        if not table.state.aware_of(character).everyone:
            raise Refusal(
                "not_there", f"Players do not see {character.name}. Reveal them in the scene first."
            )
        table.emit(PortraitShown(who=Who.of(character, table.state)), to=EVERYONE)


def leave_out(table: Table, before: State) -> None:
    """Whatever else an undo or a redo restores stands. Its sender is told what does not."""
    if table.sources.past.recalled is None:
        return
    missed = False
    for document in tuple(table.state.documents.values()):
        earlier = before.documents.get(document.id)
        for path, name in pictures_of(document).items():
            if name and name != getattr(earlier, path, "") and table.sources.is_erased(name):
                table.put(document := document.but(**{path: ""}))
                missed = True
    if missed:
        text = "An earlier picture did not come back, because it was erased to save room. Upload it again."
        table.tell(text, to=table.sender_only)


VOCABULARY = Vocabulary(moves=(ShowPortrait,), events=(PortraitShown,), after_move=(leave_out,))
