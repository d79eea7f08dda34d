"""The notes that one seat may read, as a zip of Markdown files and their pictures."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rules.common.chat import is_a_link
from rules.common.notes.records import Body, Note
from rules.core.links import Directory, as_read
from rules.values.audience import Seat
from rules.values.links import Link, links_in, replace_links
from rules.values.words import folded
from tabletop.archives.exporting import Outbox
from tabletop.pictures import storage
from tabletop.screens.notes.reader import BATCH, Reader
from tabletop.table import snapshots

# What Windows, or a link, cannot have in a file's name.
_UNSAFE = re.compile(r'[\x00-\x1f\\/:*?"<>|\[\]^]|(?<! )#|^[. ]+|[. ]+$')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.IGNORECASE)
_LONGEST_IN_BYTES = 200


def _safe(name: str) -> str:
    name = _UNSAFE.sub("-", name).encode()[:_LONGEST_IN_BYTES].decode(errors="ignore")
    return f"-{name}" if _DEVICE.fullmatch(name) else name


class _Files:
    """Gives each note and picture a path of its own, even where upper and lower case are alike."""

    def __init__(self) -> None:
        self.paths: dict[str, str] = {}
        self._taken: set[str] = set()
        self._tried: dict[str, Iterator[int]] = {}

    def path(self, key: str, folder: str, name: str) -> str:
        """Without its ending."""
        stem = "/".join(map(_safe, (*filter(None, folder.split("/")), name)))
        path = stem
        while key not in self.paths and folded(path) in self._taken:
            path = f"{stem} {next(self._tried.setdefault(stem, count(2)))}"
        self._taken.add(folded(self.paths.setdefault(key, path)))
        return self.paths[key]


def pieces(campaign_id: str, seat: Seat, notes: list[Note]) -> Iterator[bytes]:
    """`notes` are from the seat's view."""
    files, outbox, written = _Files(), Outbox(), set[str]()
    for note in notes:
        files.path(note.id, note.folder, note.name)
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for start in range(0, len(notes), BATCH):
            texts, pictures = _some(
                campaign_id, seat, [note.id for note in notes[start : start + BATCH]], files
            )
            for id, text in texts.items():
                archive.writestr(f"{files.paths[id]}.md", text)
            yield outbox.take()
            for name in sorted(pictures - written):
                if content := storage.read(campaign_id, name):
                    archive.writestr(f"{files.paths[name]}.webp", content, ZIP_STORED)
                    yield outbox.take()
            written |= pictures
    yield outbox.take()


def _some(campaign_id: str, seat: Seat, ids: list[str], files: _Files) -> tuple[dict[str, str], set[str]]:
    texts, pictures = {}, set[str]()
    with snapshots.reading(campaign_id) as snapshot:
        reader = Reader(snapshot, seat)
        notes = [note for batch in reader.seen(ids) for note in batch if isinstance(note, Note)]
        directory = reader.directory(links_in(*(text for note in notes for text in reader.texts(note))))
    for note in notes:
        body = as_read(reader.state, seat, reader.state.needed(Body, note.body))
        assert isinstance(body, Body)
        texts[note.id] = _text(note, body, directory, files, pictures)
    return texts, pictures


def _text(note: Note, body: Body, directory: Directory, files: _Files, pictures: set[str]) -> str:
    """Its links are as they were typed, unless that would not lead to the same file."""

    def picture(name: str, stem: str, words: str = "") -> str:
        pictures.add(name)
        return Link(files.path(name, "pictures", stem).partition("/")[2] + ".webp", words, True).written()

    def rewritten(link: Link) -> str | None:
        if link.is_picture:
            name = body.picture_for(link)
            return picture(name, link.name.rpartition(".")[0], link.words) if name else None
        if not (link.words or is_a_link(link.target, directory, note)):
            return None
        target, as_typed = directory.find(link, note), directory.seat.is_gm or note.players_write
        if target is None:
            return None if as_typed else link.words or f"[[{link.name}]]"
        words, path = directory.words(link, target), files.paths.get(target.id, "")
        name = path.rpartition("/")[2] or directory.words(Link(link.target), target)
        if as_typed and folded(name) in link.keys:
            return None
        return replace(link, target=name, words="" if words == name else words).written(bar)

    lines = []
    for line in body.text.split("\n"):
        bar = "\\|" if line.lstrip("> ").startswith("|") else "|"
        lines.append(replace_links(line, rewritten))
    if note.picture:
        lines += ["", picture(note.picture, note.name), ""]
    return "\n".join(lines)
