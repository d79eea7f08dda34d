"""Notes, handouts and the party notebook. A title, a text or a picture is edited like any other field."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.common.editing import only_secrets_differ
from rules.common.notes.merging import merged
from rules.common.notes.records import Binder, Body, FiledNote, Folder, Markdown, Note, Showing
from rules.core.events import Happened, Noted, Notice
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.core.view import View
from rules.ui.forms import revision_of
from rules.values import limits
from rules.values.audience import EVERYONE, GMS, Audience
from rules.values.model import Count, Edit, Id, Name
from rules.values.refusal import Refusal

MOST_NOTES = 2_000
# More than one, so that showing a note to one player does not take another's away.
SHOWINGS_KEPT = 5
MOST_SPANS = 20_000

LineSpan = tuple[Count, Count]


def _keepers(note: Note) -> Audience:
    return Audience(seats=(note.author,) if note.author else ())


class AddNote(Move):
    """Write a private note in Markdown, or start a `notebook` that everyone reads and any player edits."""

    slug = "add_note"
    caption = "New note"

    name: Annotated[Name, Edit("Title")]
    text: Annotated[Markdown, Edit("Text", control="long")] = ""
    notebook: bool = False
    folder: Folder = ""

    def play(self, table: Table) -> None:
        binder = Binder.of(table.state)
        if len(binder.notes) >= MOST_NOTES:
            raise Refusal("limit", f"A campaign has a limit of {MOST_NOTES:,} notes. Delete one first.")
        own = sum(filed.author == table.seat.id for filed in binder.notes)
        if own >= limits.NOTES_A_PLAYER:
            raise Refusal(
                "limit", f"A player has a limit of {limits.NOTES_A_PLAYER} notes. Delete one first."
            )
        id, body = table.new_id(), table.new_id()
        author, notebook = None if table.seat.is_gm else table.seat.id, self.notebook
        note = Note(id=id, name=self.name, body=body, author=author, notebook=notebook, everyone=notebook)
        table.put(
            note.but(folder=self.folder),
            Body(id=body, note=id, text=self.text, author=author, notebook=notebook),
            binder.but(notes=(*binder.notes, FiledNote(id=id, author=author))),
        )
        started = f"{table.seat.name} started “{note.name}” in Notes"
        kind = Happened if notebook else Noted
        table.emit(kind(text=started, document=id), to=EVERYONE, about=[note])


class NoteMove(Move):
    note: Id

    def kept(self, table: Table) -> Note:
        note = table.find(Note, self.note)
        if not note.kept_by(table.seat):
            who = "a GM" if note.notebook or not note.author else "its author or a GM"
            raise Refusal("forbidden", f"Only {who} can share or delete “{note.name}”.")
        return note


class MergeNote(NoteMove):
    """Save a note's `text`, which was edited from `base`, and keep what others have written since.

    If the two are too long for one message, `base_lines` stands in for `base`. Each entry is some lines, or
    `[start, end]` for those lines of `text`, counted from 0 and without `end`.
    """

    slug = "merge_note"
    caption = "Edit a note"
    typing = True

    base: Markdown | None = None
    base_lines: Annotated[tuple[Markdown | LineSpan, ...], Field(max_length=MOST_SPANS)] | None = None
    text: Markdown

    def _base(self) -> str:
        if self.base is not None:
            return self.base
        if self.base_lines is None:
            raise Refusal("invalid", "“base” is needed.", field="base")
        own, lines, length = self.text.split("\n"), [], -1
        for entry in self.base_lines:
            if not isinstance(entry, str) and not entry[0] < entry[1] <= len(own):
                raise Refusal("invalid", "“base_lines” names lines that the text lacks.", field="base_lines")
            lines.append(entry if isinstance(entry, str) else "\n".join(own[entry[0] : entry[1]]))
            length += 1 + len(lines[-1])
            if length > limits.LONG_TEXT:
                message = f"“base_lines” is over the limit of {limits.LONG_TEXT:,} characters."
                raise Refusal("limit", message, field="base_lines")
        return "\n".join(lines)

    def play(self, table: Table) -> None:
        note = table.controlled(Note, self.note)
        body = table.state.needed(Body, note.body)
        result = merged(self._base(), body.text, self.text)
        if result.clashed:
            message = "Someone changed the same lines as you. Yours now has both versions, theirs first."
            raise Refusal(
                "clash", message, theirs=body.text, revision=revision_of(body.text), both=result.text
            )
        if len(result.text) > limits.LONG_TEXT:
            raise Refusal(
                "limit",
                f"With what others have added, that is over the limit of {limits.LONG_TEXT:,} characters.",
            )
        if result.text != body.text:
            table.put(after := body.but(text=result.text))
            told = GMS if only_secrets_differ(table, body, after) else EVERYONE
            table.note(f"{note.name}: Text changed", to=told, about=[note])


def _others(view: View) -> Iterable[tuple[str, str]]:
    return ((seat.id, seat.name) for seat in view.state.seats if not seat.is_gm and seat.id != view.seat.id)


class ShareNote(NoteMove):
    """Say who reads a note besides its author and the GMs: `everyone`, some `seats`, or nobody."""

    slug = "share_note"
    caption = "Share"

    everyone: Annotated[
        bool,
        Edit("Everyone at the table", help="With nothing ticked, the note is private. GMs read every note."),
    ] = False
    seats: Annotated[
        tuple[Id, ...], Field(max_length=limits.SEATS), Edit("Or only these people", choices=_others)
    ] = ()

    def play(self, table: Table) -> None:
        before = self.kept(table)
        if before.notebook:
            raise Refusal("invalid", "A notebook is always for everyone.")
        if self.everyone and self.seats:
            raise Refusal("invalid", "Choose everyone or some people, not both.", field="everyone")
        if not all(map(table.state.seat, self.seats)):
            raise Refusal("not_found", "One of those people is no longer at the table.", field="seats")
        chosen = (seat.id for seat in table.state.seats if seat.id in self.seats and not seat.is_gm)
        seats = tuple(seat for seat in chosen if seat != before.author)
        note = before.but(everyone=self.everyone, seats=seats)
        if note == before:
            return
        table.put(note.but(loose=note.loose and note.shared))
        # Those who had it already are not told, or they would know that someone else has it now.
        new = tuple(seat for seat in seats if seat not in before.seats)
        if note.everyone or (new and not before.everyone):
            told = EVERYONE if note.everyone else Audience(seats=(*_keepers(note).seats, *new))
            table.tell(f"{table.seat.name} shared “{note.name}” in Notes", to=told)
        else:
            table.note(f"Fewer people can read “{note.name}”", to=_keepers(note))


class ShowNote(NoteMove):
    """Open a note on its readers' screens. A GM's private note is first shared with everyone."""

    slug = "show_note"
    caption = "Show to players"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        note = table.find(Note, self.note)
        if not note.shared:
            if note.author:
                raise Refusal("forbidden", f"“{note.name}” is a player's private note. Share it first.")
            table.put(note := note.but(everyone=True, loose=True))
        table.put(Showing(id=table.new_id(), note=note.id))
        table.remove(*table.state.all(Showing)[:-SHOWINGS_KEPT])
        table.emit(Notice(text=f"{table.seat.name} shows “{note.name}”"), to=EVERYONE, about=[note])


class DeleteNote(NoteMove):
    """Delete a note."""

    slug = "delete_note"
    caption = "Delete a note"

    def play(self, table: Table) -> None:
        note, binder = self.kept(table), Binder.of(table.state)
        deleted = f"{table.seat.name} deleted “{note.name}” from Notes"
        table.emit(Happened(text=deleted) if note.shared else Noted(text=deleted), to=EVERYONE, about=[note])
        showings = (showing for showing in table.state.all(Showing) if showing.note == note.id)
        table.remove(note, table.state.needed(Body, note.body), *showings)
        table.put(binder.but(notes=tuple(filed for filed in binder.notes if filed.id != note.id)))
