"""What a campaign archive holds, field by field. docs/contributors/formats.md describes it.

Archives are kept for years. A change that an existing one would not validate against raises VERSION,
and comes with a step that upgrades the older lines as they are read.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from rules.core.commands import Order
from rules.core.past import Change
from rules.engine.text_edits import TextEdit
from rules.values import limits
from rules.values.audience import Role
from rules.values.model import Id, Name, Value

FORMAT = "tabletop-campaign"
VERSION = 1

MANIFEST = "manifest.json"
SEATS = "seats.jsonl"
DOCUMENTS = "documents.jsonl"
LOG = "log.jsonl"
PICTURES = "pictures/"
# Never read. It keeps a huge and very repetitive campaign from looking like a zip bomb.
PADDING = "padding"

Key = Annotated[str, StringConstraints(pattern="^[0-9a-z]{12}$")]
# Empty for the server's own commands, and for anonymous ones.
Sender = Key | Literal[""]
Seq = Annotated[int, Field(ge=1, lt=2**30)]
# The calendar's first and last days do not exist in every time zone.
Time = Annotated[AwareDatetime, Field(gt=datetime(2, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC))]
Short = Annotated[str, StringConstraints(max_length=100)]


class CampaignEntry(Value):
    # Only to recognise the names of its pictures. An imported campaign gets a new id.
    id: Key
    name: Name
    game: Id


class Counts(Value):
    """By these a file that was cut short at the end of a line is noticed."""

    seats: int
    documents: int
    events: int
    pictures: int


class Manifest(Value):
    format: str
    version: int
    exported: AwareDatetime
    # The seat that the importer takes.
    exported_by: Key
    campaign: CampaignEntry
    counts: Counts


class SeatLine(Value):
    key: Key
    name: Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME)]
    role: Role
    colour: Annotated[int, Field(ge=1, le=6)]
    removed: bool
    away: bool
    lent_to: Key | None


class DocumentLine(Value):
    kind: Id
    data: dict[str, Any]


class AudienceEntry(Value):
    everyone: bool
    gms: bool
    seats: tuple[Key, ...]


class EventEntry(Value):
    kind: Id
    card: Annotated[str, StringConstraints(max_length=64)]
    look: Annotated[str, StringConstraints(pattern="^[a-z_-]{0,10}$")]
    seat: Sender
    typed: bool
    audience: AudienceEntry
    data: dict[str, Any]


class CommandLine(Value):
    """A command with its events, which are numbered from `seq`, and what it changed."""

    seq: Seq
    time: Time
    seat: Sender
    order: Order
    core: Order | None
    faces: tuple[Annotated[int, Field(ge=-(2**31), lt=2**31)], ...]
    typed: bool
    is_roll: bool
    undoable: bool
    typing: bool = False
    caption: Short
    sentence: Short
    undone_by: Seq | None
    revealed_by: Seq | None
    events: Annotated[tuple[EventEntry, ...], Field(min_length=1)]
    changes: tuple[Change | TextEdit, ...]


class MoreChanges(Value):
    """A line that carries on the command before it, which changed too much for one line."""

    changes: Annotated[tuple[Change | TextEdit, ...], Field(min_length=1)]
