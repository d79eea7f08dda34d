"""How a note is labelled, and the parts of its page."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.common.notes.moves import DeleteNote, ShareNote, ShowNote
from rules.common.notes.records import Body, Note, Showing
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import revision_of
from rules.values.audience import SHEET
from rules.values.words import listed
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.pages import screen_of


class LongPart(Part):
    """Kept out of the cache of parts, which every saved version of a long text would soon fill."""

    def __str__(self) -> SafeString:
        return mark_safe(render_to_string(self.template, {"id": self.id, **dict(self.values)}).strip())


@dataclass(frozen=True)
class Label:
    """A note as one seat knows it, without its text."""

    id: str
    name: str
    picture: str
    author: str
    readers: str
    secret: bool
    show: Control | None
    shared: bool


def label(view: View, note: Note) -> Label:
    author = "" if note.notebook else f"By {_author(view, note)}"
    readers, show = _readers(view, note), _show(view, note)
    return Label(note.id, note.name, note.picture, author, readers, not note.everyone, show, note.shared)


def _author(view: View, note: Note) -> str:
    if note.author == view.seat.id:
        return "you"
    seat = view.state.seat(note.author)
    return seat.name if seat else "someone who has left" if note.author else "the GM"


def _chosen(view: View, note: Note) -> list[str]:
    return [seat.name for seat in view.state.seats if seat.id in note.seats]


def _readers(view: View, note: Note) -> str:
    if note.everyone:
        return "Everyone reads it and any player can write in it" if note.notebook else "Everyone can read it"
    if not view.knows(note, SHEET):
        return "Shared with you"
    readers = [*([_author(view, note)] if note.author else []), *_chosen(view, note), "the GM"]
    return f"Only {listed(readers)} can read it"


def _show(view: View, note: Note) -> Control | None:
    if not view.seat.is_gm or (note.author and not note.shared):
        return None
    chosen = _chosen(view, note)
    whom = "players" if not note.seats else listed(chosen) if 0 < len(chosen) < 3 else "its readers"
    again = " again" if any(showing.note == note.id for showing in view.state.all(Showing)) else ""
    return button(f"Show to {whom}{again}", ShowNote(note=note.id), icon="shown")


def _note(context: PageContext) -> list[Part]:
    view = context.view
    note = view.state.get(Note, context.document)
    body = view.state.get(Body, note.body) if note else None
    # Its page needs the text as it was typed only if the seat can edit it.
    saved = fields_at(view, body, ["text"])[0] if body and view.may(body) else None
    # Markdown is too slow to draw while other tables wait, so the page fetches it when this changes.
    revision = revision_of(body.text) if body else ""
    writers = [who.name for who in context.editors(body.id).values()] if body else []
    return [
        *bar(context),
        _head(context, note) if note else part("note-head", "notes/parts/gone.html"),
        part("note-writers", "notes/parts/writers.html", names=listed(writers)),
        LongPart("note-saved", "notes/parts/saved.html", (("field", saved), ("revision", revision))),
    ]


def _head(context: PageContext, note: Note) -> Part:
    view = context.view
    kept = note.kept_by(view.seat)
    sharing = {"note": note.id, "everyone": note.everyone, "seats": note.seats}
    return part(
        "note-head",
        "notes/parts/head.html",
        campaign=context.campaign,
        note=label(view, note),
        title=fields_at(view, note, ["name"])[0] if view.may(note) else None,
        folder=fields_at(view, note, ["folder"])[0] if view.may(note) else None,
        share=form_button("Share", ShareNote, args=sharing) if kept and not note.notebook else None,
        menu=(button("Delete this note", DeleteNote(note=note.id)),) if kept else (),
    )


NOTES = screen_of("notes", bar)
NOTE = screen_of("note", _note)
