"""Checking an archive against the game's models, and writing it into a campaign that is not yet open."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import TypeVar

from rules.common.notes.moves import MergeNote
from rules.core import characters
from rules.core.documents import Document, Options, Scene
from rules.core.game import Game
from rules.core.past import Change
from rules.core.state import State
from rules.core.view import View
from rules.engine.text_edits import TextEdit
from rules.values import limits
from rules.values.audience import HOUSE, OUTSIDER, Audience
from rules.values.refusal import Refusal
from tabletop.archives import format, pictures
from tabletop.archives.limits import AT_HAND_BYTES, DOCUMENTS
from tabletop.archives.reading import Archive, checked, damaged, unknown
from tabletop.campaigns.models import SEATS_EVER, Seat
from tabletop.campaigns.stored import columns_of
from tabletop.sheets.models import Character
from tabletop.table import index, searchable, store
from tabletop.table.models import Command, Event, IndexEntry, Record, Revision
from tabletop.table.threads import write

T = TypeVar("T")

# Other tables' commands wait for one batch at most.
BATCH = 50
BATCH_BYTES = 1024 * 1024
_DOCUMENT_ID = re.compile(r"[0-9a-zA-Z_-]+")


@dataclass(frozen=True)
class _Rows:
    command: Command
    # Empty for a line that carries on the command before it.
    events: list[Event]
    revisions: list[Revision]


@dataclass(frozen=True)
class Loader:
    archive: Archive
    game: Game
    campaign: str
    # Called after each batch.
    progress: Callable[[], None]

    def load(self) -> None:
        counts = self.archive.manifest.counts
        _expect("seats", counts.seats, self._seats())
        _expect("documents", counts.documents, self._documents())
        self._require_a_table()
        _expect("events", counts.events, self._log())
        _expect("pictures", counts.pictures, self._pictures())

    def _seats(self) -> int:
        lines = self.archive.lines(format.SEATS, self.campaign)
        # A campaign may have passed the limit before there was one.
        seats = [checked(format.SeatLine, data, place) for place, data in islice(lines, 10 * SEATS_EVER)]
        here = {seat.key: seat for seat in seats if not seat.removed}
        gm = here.get(self.archive.manifest.exported_by)
        if len({seat.key for seat in seats}) < len(seats):
            raise damaged("two seats have the same key")
        if gm is None or gm.role != "gm":
            raise damaged("the seat of the GM who exported it is missing")
        if len(here) > limits.SEATS:
            raise damaged(f"it has more than {limits.SEATS} seats")
        if any(seat.lent_to and seat.lent_to not in here for seat in seats):
            raise damaged("characters are lent to a seat that is missing")
        write(partial(self._save_seats, seats))
        return len(seats)

    def _save_seats(self, lines: list[format.SeatLine]) -> None:
        rows = {
            line.key: Seat(campaign_id=self.campaign, **line.model_dump(exclude={"lent_to"}))
            for line in lines
        }
        Seat.objects.bulk_create(rows.values())
        for line in lines:
            if line.lent_to:
                Seat.objects.filter(pk=rows[line.key].pk).update(lent_to=rows[line.lent_to])

    def _documents(self) -> int:
        total = 0
        for batch in self._batches(self._document_rows()):
            write(partial(_save_documents, batch))
            total += sum(not isinstance(row, IndexEntry) for row in batch)
        return total

    def _document_rows(self) -> Iterator[Character | Record | IndexEntry]:
        seen, at_hand = set[str](), 0
        for place, data in self.archive.lines(format.DOCUMENTS, self.campaign):
            line = checked(format.DocumentLine, data, place)
            document: Document = checked(_of_kind(self.game.documents, line.kind), line.data, place)
            if document.id in seen or not _DOCUMENT_ID.fullmatch(document.id):
                raise damaged(f"{place} has a bad or repeated id")
            seen.add(document.id)
            if len(seen) > DOCUMENTS:
                raise Refusal("limit", f"This archive is over the limit of {DOCUMENTS:,} documents.")
            if document.at_hand:
                at_hand += document.size
            if at_hand > AT_HAND_BYTES:
                raise Refusal(
                    "limit",
                    f"This archive has over {AT_HAND_BYTES // 2**20} MB of sheets and scenes in play.",
                )
            model = Character if isinstance(document, characters.Character) else Record
            yield model(
                campaign_id=self.campaign,
                key=document.id,
                kind=document.kind,
                **columns_of(document, document.model_dump(mode="json")),
            )
            if columns := index.columns_of(document):
                yield IndexEntry(campaign_id=self.campaign, **columns)

    def _require_a_table(self) -> None:
        state = store.load(self.game, self.campaign, State({}, ()))
        if len(state.all(Options)) != 1 or sum(scene.playing for scene in state.all(Scene)) != 1:
            raise damaged("it needs one set of options and one scene in play")
        try:
            for seat in (HOUSE, OUTSIDER):
                View.of(self.game, state, seat)
        except (AssertionError, LookupError):
            raise damaged("a document refers to another that is missing") from None

    def _log(self) -> int:
        total = 0
        for batch in self._batches(self._log_rows()):
            write(partial(_save_commands, batch))
            total = batch[-1].command.last_seq
        return total

    def _log_rows(self) -> Iterator[_Rows]:
        seq, command = 1, None
        for place, data in self.archive.lines(format.LOG, self.campaign):
            if command and isinstance(data, dict) and data.keys() == {"changes"}:
                more = checked(format.MoreChanges, data, place)
                yield _Rows(command, [], self._revisions(command, more.changes, place))
                continue
            line = checked(format.CommandLine, data, place)
            if line.seq != seq:
                raise damaged(f"{place} starts at event {line.seq}, and should start at {seq}")
            command = self._command(line)
            events = [self._event(command, *numbered, place) for numbered in enumerate(line.events, seq)]
            yield _Rows(command, events, self._revisions(command, line.changes, place))
            seq = command.last_seq + 1

    def _revisions(
        self, command: Command, changes: Sequence[Change | TextEdit], place: str
    ) -> list[Revision]:
        for change in changes:
            _of_kind(self.game.documents, change.kind)
            if not change.path or len(change.document) > 64:
                raise damaged(f"{place} has a change to no document")
        return [
            Revision(
                campaign_id=self.campaign,
                command=command,
                document=document,
                changes=[change.model_dump(mode="json") for change in group],
            )
            for document, group in groupby(changes, lambda change: change.document)
        ]

    def _command(self, line: format.CommandLine) -> Command:
        return Command(
            campaign_id=self.campaign,
            last_seq=line.seq + len(line.events) - 1,
            created=line.time,
            order=line.order.model_dump(mode="json", exclude_defaults=True),
            core=line.core.model_dump(mode="json", exclude_defaults=True) if line.core else None,
            typing=line.typing or line.order.move == MergeNote.slug,
            **line.model_dump(exclude={"time", "order", "core", "typing", "events", "changes"}),
        )

    def _event(self, command: Command, seq: int, entry: format.EventEntry, place: str) -> Event:
        event = checked(_of_kind(self.game.events, entry.kind), entry.data, place)
        audience = Audience(**entry.audience.model_dump())
        return Event(
            campaign_id=self.campaign,
            seq=seq,
            command=command,
            for_everyone=audience.everyone,
            for_gms=audience.gms,
            for_seats=" ".join(audience.seats),
            **entry.model_dump(exclude={"audience"}),
            **searchable.columns(event, audience),
        )

    def _pictures(self) -> int:
        total = 0
        for name, content in self.archive.pictures():
            pictures.keep(self.campaign, name, content)
            self.progress()
            total += 1
        return total

    def _batches(self, rows: Iterator[T]) -> Iterator[list[T]]:
        batch, start = list[T](), self.archive.bytes_read
        for row in rows:
            batch.append(row)
            if len(batch) >= BATCH or self.archive.bytes_read - start >= BATCH_BYTES:
                yield batch
                self.progress()
                batch, start = [], self.archive.bytes_read
        if batch:
            yield batch


def _expect(what: str, listed: int, found: int) -> None:
    if listed != found:
        raise damaged(f"it should have {listed:,} {what}, and has {found:,}")


def _of_kind(kinds: Mapping[str, T], kind: str) -> T:
    if kind not in kinds:
        raise unknown(f"something of the kind “{kind}”")
    return kinds[kind]


def _save_documents(rows: list[Character | Record | IndexEntry]) -> None:
    Character.objects.bulk_create(row for row in rows if isinstance(row, Character))
    Record.objects.bulk_create(row for row in rows if isinstance(row, Record))
    IndexEntry.objects.bulk_create(row for row in rows if isinstance(row, IndexEntry))


def _save_commands(batch: Sequence[_Rows]) -> None:
    # In the log's order, since undo finds later commands by their primary keys.
    Command.objects.bulk_create(rows.command for rows in batch if rows.events)
    Event.objects.bulk_create(event for rows in batch for event in rows.events)
    Revision.objects.bulk_create(revision for rows in batch for revision in rows.revisions)
