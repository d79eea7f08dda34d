"""An uploaded vault, from its file to its notes. Nothing is stored in the campaign before the last step."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from lzma import LZMAError
from pathlib import Path
from time import monotonic
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from rules.common.notes import vaults
from rules.common.notes.importing import ImportNotes, require_room_for
from rules.common.notes.records import BINDER, Binder, Body, Note
from rules.common.notes.vaults import Draft, File, Vault
from rules.values.links import replace_links
from rules.values.refusal import Refusal
from tabletop.caching import MEGABYTE
from tabletop.campaigns.models import Seat
from tabletop.pictures import images, storage
from tabletop.pictures.images import Encoded
from tabletop.pictures.quotas import Usage
from tabletop.table import snapshots
from tabletop.uploads import holdings, pieces
from tabletop.uploads.receiving import submit

MOST_BYTES = 300 * MEGABYTE
MOST_FILES = 20_000
# How long one request works on pictures before it reports progress.
STEP_SECONDS = 2.0
_LONGEST_LIST = 8 * MEGABYTE
_NAME_IS_UTF_8 = 0x800
_NOT_A_VAULT = "That is not a zip file, or it is damaged. Choose a zip or a folder of Markdown files."


@contextmanager
def _opened(path: Path, size: int) -> Iterator[Vault]:
    """A zip, or a folder as a page sends it: a line of JSON with each path and size, then the files."""
    if not (path.exists() and path.stat().st_size == size):
        raise Refusal("invalid", pieces.MISSING)
    # So that it is not swept away while someone reads the preview.
    path.touch()
    with path.open("rb") as stream:
        try:
            is_a_folder = stream.read(1) == b"["
            files = list(_in_a_folder(stream) if is_a_folder else _in_a_zip(ZipFile(stream)))
        except (BadZipFile, ValueError, TypeError, NotImplementedError, RecursionError):
            raise Refusal("unreadable", _NOT_A_VAULT) from None
        if len(files) > MOST_FILES:
            raise Refusal("limit", f"That is over the limit of {MOST_FILES:,} files.")
        yield vaults.read(files)


def _in_a_folder(stream: IO[bytes]) -> Iterator[File]:
    def part(start: int, size: int) -> bytes:
        stream.seek(start)
        return stream.read(size)

    stream.seek(0)
    listed, start = json.loads(stream.readline(_LONGEST_LIST)), stream.tell()
    for path, size in listed:
        size = min(max(size, 0), MOST_BYTES)
        yield File(str(path).encode(errors="replace").decode(), size, partial(part, start, int(size)))
        start += int(size)


def _in_a_zip(archive: ZipFile) -> Iterator[File]:
    def member(info: ZipInfo) -> bytes:
        try:
            with archive.open(info) as stream:
                return stream.read(images.MOST_BYTES + 1)
        except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, LZMAError, zlib.error):
            raise Refusal("unreadable", "It is damaged in the zip, or has a password.") from None

    for info in archive.infolist():
        path = info.filename
        # macOS writes names in UTF-8 and does not say so.
        with suppress(UnicodeError):
            path = path if info.flag_bits & _NAME_IS_UTF_8 else path.encode("cp437").decode()
        if not path.endswith(("/", "\\")):
            yield File(path, info.file_size, partial(member, info))


def _comparable(text: str) -> str:
    """An export names each picture anew."""
    return replace_links(text, lambda link: link.name.rpartition(".")[0] if link.is_picture else None)


@dataclass(frozen=True)
class Plan:
    """What importing would do."""

    drafts: list[Draft]
    # The notes that the campaign has already, word for word.
    known: int
    # The new ones that have the title and folder of a note that is there.
    namesakes: list[str]
    # Each picture that could be read, and its number among those that were tried.
    pictures: dict[File, int]
    unread: list[tuple[str, str]]
    unused: list[str]


@dataclass(frozen=True)
class Upload:
    seat: Seat
    key: str
    size: int

    def _kept(self, number: int, what: str) -> Path:
        return pieces.path_of(self.seat, f"{self.key}.{number}.{what}")

    def prepare(self, start: int) -> tuple[int, int]:
        """Works on pictures from that number on. Returns how many are done, and how many there are."""
        with _opened(pieces.path_of(self.seat, self.key), self.size) as vault:
            files, done, began = vault.pictures, start, monotonic()
            while done < len(files) and (done == start or monotonic() - began < STEP_SECONDS):
                self._prepare(done, files[done])
                done += 1
        return done, len(files)

    def _prepare(self, number: int, file: File) -> None:
        try:
            if file.size > images.MOST_BYTES:
                raise Refusal("limit", "That picture is over the limit of 10 MB.")
            picture = images.encoded(file.read(), "picture")
        except Refusal as refusal:
            self._kept(number, "fault").write_text(refusal.message, encoding="utf-8")
            return
        self._kept(number, "small").write_bytes(picture.thumbnail)
        self._kept(number, "full").write_bytes(picture.full)

    def plan(self) -> Plan:
        with _opened(pieces.path_of(self.seat, self.key), self.size) as vault:
            new, namesakes = self._new(vault.drafts)
        pictures, unread = {}, list(vault.unread)
        wanted = {file for draft in new for file in draft.pictures.values()}
        for number, file in enumerate(vault.pictures):
            if self._kept(number, "fault").exists():
                unread.append((file.path, self._kept(number, "fault").read_text(encoding="utf-8")))
            elif not (self._kept(number, "full").exists() and self._kept(number, "small").exists()):
                raise Refusal("invalid", pieces.MISSING)
            elif file in wanted:
                pictures[file] = number
        return Plan(new, len(vault.drafts) - len(new), namesakes, pictures, unread, vault.unused)

    def _new(self, drafts: list[Draft]) -> tuple[list[Draft], list[str]]:
        titles = {(draft.page.folder, draft.page.name) for draft in drafts}
        with snapshots.reading(self.seat.campaign_id, [BINDER]) as snapshot:
            alike = [note for note in snapshot.state.all(Note) if (note.folder, note.name) in titles]
            state = snapshot.including(note.body for note in alike).state
        known = defaultdict[tuple[str, str], set[str]](set)
        for note in alike:
            known[note.folder, note.name].add(_comparable(state.needed(Body, note.body).text))
        new = [
            one for one in drafts if _comparable(one.page.text) not in known[one.page.folder, one.page.name]
        ]
        require_room_for(len(new), 0, Binder.of(state))
        return new, [one.page.name for one in new if known[one.page.folder, one.page.name]]

    def finish(self) -> None:
        """If the move is refused, the pictures go again."""
        plan, campaign_id = self.plan(), self.seat.campaign_id
        with storage.locked(campaign_id), ExitStack() as stored:
            usage = Usage(campaign_id, holdings.in_use(campaign_id))
            files = [
                self._kept(number, what) for number in plan.pictures.values() for what in ("full", "small")
            ]
            if files:
                usage.require_room(self.seat, sum(file.stat().st_size for file in files), len(plan.pictures))
            names = {
                file: stored.enter_context(storage.keeping(campaign_id, self.seat.key, self._picture(number)))
                for file, number in plan.pictures.items()
            }
            notes = [
                draft.page.model_dump()
                | {"pictures": {name: names[file] for name, file in draft.pictures.items() if file in names}}
                for draft in plan.drafts
            ]
            submit(self.seat, ImportNotes.slug, notes=notes)
        pieces.discard(self.seat)

    def _picture(self, number: int) -> Encoded:
        full, small = (self._kept(number, what).read_bytes() for what in ("full", "small"))
        return Encoded(full, small, 0, 0, (0, 0))
