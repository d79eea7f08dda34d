"""A folder of Markdown files, such as an Obsidian vault, as notes and the pictures that they draw."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from rules.common.notes.importing import Page, require_room_for
from rules.common.notes.records import LONGEST_FOLDER, MOST_PICTURES, Binder
from rules.common.notes.size import measures
from rules.formats.decoding import decoded
from rules.values import limits
from rules.values.links import PICTURE_ENDINGS, Link, links_in
from rules.values.refusal import Refusal
from rules.values.words import folded

NOTE_ENDINGS = (".md", ".markdown", ".txt")
# No encoding takes more for one character.
_BYTES_A_CHARACTER = 4
_TOO_LONG = f"It is over the limit of {limits.LONG_TEXT:,} characters. Split it in two."


@dataclass(frozen=True)
class File:
    path: str
    size: int
    # May refuse.
    read: Callable[[], bytes] = field(compare=False)


@dataclass(frozen=True)
class Draft:
    page: Page
    # The file of each picture, by its name in the text.
    pictures: dict[str, File]


@dataclass
class Vault:
    drafts: list[Draft] = field(default_factory=list)
    # A path, and why it is left out.
    unread: list[tuple[str, str]] = field(default_factory=list)
    # Files that are neither notes nor pictures that a note draws.
    unused: list[str] = field(default_factory=list)

    @property
    def pictures(self) -> list[File]:
        return list(dict.fromkeys(file for draft in self.drafts for file in draft.pictures.values()))


def read(given: Iterable[File]) -> Vault:
    files, vault, characters = _without_the_wrapping(given), Vault(), 0
    notes = [file for file in files if file.path.lower().endswith(NOTE_ENDINGS)]
    if not notes:
        raise Refusal("empty", "There are no Markdown files in that. Their names end in .md.")
    require_room_for(len(notes), 0, Binder())
    pictures: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if file.path.lower().endswith(PICTURE_ENDINGS):
            pictures[folded(posixpath.basename(file.path))].append(file)
    for file in notes:
        try:
            page = _page(file)
        except Refusal as refusal:
            vault.unread.append((file.path, refusal.message))
            continue
        characters += len(page.text)
        require_room_for(0, characters, Binder())
        found = {}
        for link in (link for link in links_in(page.text) if link.is_picture):
            if candidates := pictures.get(folded(link.name)):
                found[link.path] = min(candidates, key=lambda one: _distance(one, link, file))
            else:
                vault.unread.append((link.path, f"{page.name} draws this picture, but it is not there."))
        vault.drafts.append(Draft(page, found))
    used = {*notes, *vault.pictures}
    vault.unused = [file.path for file in files if file not in used]
    return vault


def _without_the_wrapping(given: Iterable[File]) -> Sequence[File]:
    """Less the folder that holds everything, and what editors and systems keep for themselves."""
    paths = {}
    for file in given:
        steps = unicodedata.normalize("NFC", file.path).replace("\\", "/").split("/")
        if not any(step.startswith((".", "__MACOSX")) and step != "." for step in steps):
            paths[file] = [step for step in steps if step.strip(". ")]
    tops = {steps[0] if len(steps) > 1 else "" for steps in paths.values()}
    start = int(len(tops) == 1 and "" not in tops)
    files = (File("/".join(steps[start:]), file.size, file.read) for file, steps in paths.items())
    return sorted(files, key=lambda file: file.path)


def _page(file: File) -> Page:
    folder, name = posixpath.split(posixpath.splitext(file.path)[0])
    if not name.strip() or len(name) > limits.NAME or len(folder) > LONGEST_FOLDER:
        limit = f"{limits.NAME} characters, and its folder’s {LONGEST_FOLDER}"
        raise Refusal("limit", f"Its name is empty or too long. The limit is {limit}.")
    if file.size > (limits.LONG_TEXT + 1) * _BYTES_A_CHARACTER:
        raise Refusal("limit", _TOO_LONG)
    text = decoded(file.read())
    if len(text) > limits.LONG_TEXT:
        raise Refusal("limit", _TOO_LONG)
    if excess := next((measure.excess for measure in measures(text) if measure.excess), ""):
        raise Refusal("limit", f"It is {excess}")
    if len({link.path for link in links_in(text) if link.is_picture}) > MOST_PICTURES:
        raise Refusal("limit", f"It is over the limit of {MOST_PICTURES} pictures.")
    return Page(name=name, folder=folder, text=text)


def _distance(picture: File, link: Link, note: File) -> tuple[bool, bool, bool, int]:
    """Where several have one name: by the path from the note, then from the top, then the nearest."""
    path, written = folded(picture.path), folded(link.path)
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(folded(note.path)), written))
    return path != beside, path != written.lstrip("/"), not path.endswith(f"/{written}"), path.count("/")
