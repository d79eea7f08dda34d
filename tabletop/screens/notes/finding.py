"""Folders, search and suggestions, each of them only of what the reader may see."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from rules.common.notes.records import Body, Note
from rules.core.documents import Document
from rules.core.links import KINDS, name_for
from rules.core.view import View
from rules.formats.markup import plain
from rules.values.links import replace_links
from rules.values.words import clipped, folded, folded_letters
from tabletop.screens.notes.panels import Label, label
from tabletop.screens.notes.reader import BATCH, Reader
from tabletop.table import index
from tabletop.table.models import IndexEntry, Record

PAGE = 100
HITS = 30
SUGGESTIONS = 8
LONGEST = 100
_SNIPPET = 140
_GROUPS = ("Written together", "Handouts", "Yours", "From players")


@dataclass(frozen=True)
class Shelf:
    """One folder, or one page of it."""

    # The name and path of each folder above it, and its own.
    trail: list[tuple[str, str]]
    # Each one's name, path and count of notes.
    folders: list[tuple[str, str, int]]
    groups: list[tuple[str, list[Label]]]
    # Where the next page starts.
    more: int | None
    offer_notebook: bool


def shelf(view: View, folder: str, start: int) -> Shelf:
    """`view` has every note."""
    notes, steps = view.state.all(Note), folder.split("/") if folder else []
    inside = f"{folder}/" if folder else ""
    below = (note.folder for note in notes if note.folder.startswith(inside) and note.folder != folder)
    counts = Counter(path.removeprefix(inside).partition("/")[0] for path in below)
    here = [note for note in reversed(notes) if note.folder == folder]
    here.sort(key=lambda note: (_GROUPS.index(_heading(view, note)), _in_order(note.name) if folder else []))
    groups: dict[str, list[Label]] = {}
    for note in here[start : start + PAGE]:
        groups.setdefault(_heading(view, note), []).append(label(view, note))
    return Shelf(
        trail=[(step, "/".join(steps[:depth])) for depth, step in enumerate(steps, 1)],
        folders=[(name, inside + name, counts[name]) for name in sorted(counts, key=_in_order)] * (not start),
        groups=list(groups.items()),
        more=start + PAGE if len(here) > start + PAGE else None,
        offer_notebook=view.seat.role != "spectator" and not folder and not any(n.notebook for n in notes),
    )


def _in_order(name: str) -> list[str]:
    """Room 2 comes before Room 10."""
    return [
        piece.zfill(LONGEST) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", folded(name))
    ]


def _heading(view: View, note: Note) -> str:
    if note.notebook:
        return "Written together"
    if note.author == view.seat.id or (view.seat.is_gm and not note.author):
        return "Yours"
    return "From players" if note.author else "Handouts"


@dataclass(frozen=True)
class Hit:
    id: str
    name: str
    folder: str
    snippet: str


def search(reader: Reader, text: str) -> list[Hit]:
    """Notes with every word, those with one in the title first. One more than `HITS`, if there are more."""
    words = list(dict.fromkeys(folded(text[:LONGEST].replace("\0", " ")).split()))
    if not words:
        return []
    # The index has true names where players read aliases.
    aliases = "" if reader.seat.is_gm else folded(" ".join(alias for _, alias in reader.state.aliases))
    both = index.notes_with(reader.campaign, [word for word in words if word not in aliases])
    keys = (key for entries in both for key in _loaded(reader, _within_reach(reader, entries)))
    hits = (
        _hit(reader, note, words) for batch in reader.seen(keys) for note in batch if isinstance(note, Note)
    )
    found = islice(filter(None, hits), HITS + 1)
    return sorted(
        found, key=lambda hit: (-sum(word in folded(hit.name) for word in words), _in_order(hit.name))
    )


def _loaded(reader: Reader, entries: QuerySet[IndexEntry]) -> Iterator[str]:
    """The ids of their notes. A few are loaded at a time, so that the search stops once it has enough."""
    last = ""
    while True:
        some = list(entries.filter(key__gt=last).order_by("key").values_list("key", "subject")[:BATCH])
        reader.load(key for pair in some for key in pair)
        yield from (subject for _, subject in some)
        if len(some) < BATCH:
            return
        last = some[-1][0]


def _within_reach(reader: Reader, entries: QuerySet[IndexEntry]) -> QuerySet[IndexEntry]:
    """Only saves loading the GM's notes for a player. What is left is still checked."""
    if reader.seat.is_gm:
        return entries
    notes = Record.objects.filter(campaign_id=reader.campaign, kind=Note.kind)
    shared = notes.alias(text=Cast("data", TextField())).filter(
        Q(data__everyone=True) | Q(text__contains=reader.seat.id)
    )
    return entries.filter(~Q(kind__in=(Note.kind, Body.kind)) | Q(subject__in=shared.values("key")))


def _hit(reader: Reader, note: Note, words: list[str]) -> Hit | None:
    body = reader.state.needed(Body, note.body)
    if not reader.seat.is_gm:
        note, body = note.veiled(reader.state.aliases), body.veiled(reader.state.aliases)
    text, title = folded_letters(body.text), folded(note.name)
    if not all(word in text or word in title for word in words):
        return None
    word = next((word for word in words if word in text), "")
    lines = zip(body.text.split("\n"), text.split("\n"), strict=True)
    found = ((line, searched.find(word)) for line, searched in lines if word in searched)
    line, place = next((one for one in found if one[0].strip("-+= ")), ("", 0))
    start = max(0, place - _SNIPPET // 3)
    piece = replace_links(line[start : start + 3 * _SNIPPET], lambda link: link.text)
    piece = f"…{piece.partition(' ')[2]}" if start else piece.lstrip("#> ")
    return Hit(note.id, note.name, note.folder, clipped(plain(piece), _SNIPPET))


@dataclass(frozen=True)
class Suggestion:
    name: str
    kind: str
    # What is put between the brackets.
    written: str
    detail: str


def suggestions(reader: Reader, text: str) -> list[Suggestion]:
    typed = folded(text[:LONGEST].replace("\0", " "))
    entries = index.entries(reader.campaign).filter(name__contains=typed).exclude(name="")
    found = [*_within_reach(reader, entries).values_list("name", "key")]
    if reader.seat.is_gm:
        true_names = ((folded(name_for(reader.seat, one)), id) for id, one in reader.state.documents.items())
        found += [
            (name, id) for name, id in true_names if typed in name and name in dict(reader.state.aliases)
        ]
    ranked = sorted(found, key=lambda entry: (not entry[0].startswith(typed), len(entry[0]), entry))
    return list(islice(_suggested(reader, list(dict.fromkeys(key for _, key in ranked))), SUGGESTIONS))


def _suggested(reader: Reader, ids: list[str]) -> Iterator[Suggestion]:
    for batch in reader.seen(ids):
        names = Counter((one.linked_as, folded(one.caption)) for one in batch)
        for one in batch:
            if one.linked_as in KINDS and not set("[]|") & set(one.caption):
                yield _suggestion(reader, one, is_ambiguous=names[one.linked_as, folded(one.caption)] > 1)


def _suggestion(reader: Reader, document: Document, *, is_ambiguous: bool) -> Suggestion:
    folder = (document if reader.seat.is_gm else document.veiled(())).shelf
    name = name_for(reader.seat, document)
    written = f"{folder}/{document.caption}" if folder and is_ambiguous else document.caption
    detail = f"as {document.caption}" if name != document.caption else folder
    return Suggestion(name, document.linked_as, written, detail)
