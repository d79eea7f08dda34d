"""What one server process tells the others."""

from dataclasses import dataclass

from tabletop.table.sitting import Attendee


@dataclass(frozen=True)
class Written:
    campaign: str
    epoch: str
    seq: int


@dataclass(frozen=True)
class Present:
    """Who is connected to one process."""

    campaign: str
    process: str
    attendees: tuple[Attendee, ...]
