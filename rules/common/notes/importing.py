"""Bringing files into notes: a folder of them at once, or a picture into one."""

from typing import Annotated

from pydantic import Field

from rules.common.editing import only_secrets_differ
from rules.common.notes.moves import MOST_NOTES, NoteMove
from rules.common.notes.records import (
    MOST_PICTURES,
    Attachment,
    Binder,
    Body,
    FiledNote,
    FileName,
    Folder,
    Markdown,
    Note,
)
from rules.common.pictures import PictureName
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.values.audience import EVERYONE, GMS
from rules.values.links import Link, links_in
from rules.values.model import Name, Value
from rules.values.refusal import Refusal
from rules.values.words import counted, folded

# In characters. All of it is stored in one transaction, which other tables wait for.
LONGEST_IMPORT = 8_000_000


class Page(Value):
    """A note that is yet to be stored."""

    name: Name
    folder: Folder = ""
    text: Markdown = ""
    # Each picture that the text draws: its name there, and the upload.
    pictures: dict[FileName, PictureName] = Field(default_factory=dict, max_length=MOST_PICTURES)


def require_room_for(notes: int, characters: int, binder: Binder) -> None:
    if (room := MOST_NOTES - len(binder.notes)) < notes:
        counts = f"That has {notes:,}, and there is room for {room:,}."
        raise Refusal("limit", f"A campaign has a limit of {MOST_NOTES:,} notes. {counts}")
    if characters > LONGEST_IMPORT:
        raise Refusal("limit", f"One import has a limit of {LONGEST_IMPORT:,} characters. Bring it in parts.")


class ImportNotes(Move):
    """Add many private notes at once, or none of them."""

    slug = "import_notes"
    caption = "Import notes"
    by = GM_ONLY
    bulky = ("notes",)

    notes: Annotated[tuple[Page, ...], Field(max_length=MOST_NOTES)] = ()

    def play(self, table: Table) -> None:
        if not self.notes:
            raise Refusal("empty", "There are no notes to import.")
        binder, made = Binder.of(table.state), list[Note | Body]()
        require_room_for(len(self.notes), sum(len(page.text) for page in self.notes), binder)
        table.tell(f"Imported {counted(len(self.notes), 'note')}. Only GMs can read them.", to=GMS)
        for page in self.notes:
            id, body = table.new_id(), table.new_id()
            numbered = enumerate(page.pictures.items(), 1)
            pictures = tuple(
                Attachment(id=str(n), name=name, picture=picture) for n, (name, picture) in numbered
            )
            made.append(Note(id=id, name=page.name, body=body, folder=page.folder))
            made.append(Body(id=body, note=id, text=page.text, pictures=pictures))
        filed = (FiledNote(id=note.id) for note in made if isinstance(note, Note))
        table.put(*made, binder.but(notes=(*binder.notes, *filed)))


class AttachPicture(NoteMove):
    """Add an uploaded picture to a note's text: where the text already names it, or else at the end."""

    slug = "attach_picture"
    caption = "Add a picture to a note"

    name: Name
    picture: PictureName

    def play(self, table: Table) -> None:
        note = table.controlled(Note, self.note)
        body = table.state.needed(Body, note.body)
        drawn = [link for link in links_in(body.text) if link.is_picture]
        used = {body.picture_for(link) for link in drawn}
        kept = [one for one in body.pictures if one.picture in used]
        if len(kept) >= MOST_PICTURES:
            raise Refusal("limit", f"A note has a limit of {MOST_PICTURES} pictures.")
        missing = (link for link in drawn if not body.picture_for(link))
        link, text = next((one for one in missing if folded(one.name) == folded(self.name)), None), body.text
        if link is None:
            stem = "".join(letter for letter in self.name.rpartition(".")[0] if letter not in "[]|#^/")
            names = (f"{stem or 'picture'}{f' {n}' if n else ''}.webp" for n in range(MOST_PICTURES + 1))
            link = next(
                one for one in (Link(name, embed=True) for name in names) if not body.picture_for(one)
            )
            text = f"{text.rstrip()}\n\n{link.written()}\n".lstrip()
        added = Attachment(id=table.new_id(), name=link.path, picture=self.picture)
        table.put(after := body.but(text=text, pictures=(*kept, added)))
        told = GMS if only_secrets_differ(table, body, after) else EVERYONE
        table.note(f"{note.name}: Picture added", to=told, about=[note])
