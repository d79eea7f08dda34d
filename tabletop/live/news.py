"""What one server process tells the others."""

from dataclasses import dataclass
from typing import Any

from tabletop.live.page_context import Attendee


@dataclass(frozen=True)
class Written:
    campaign: str
    epoch: str
    seq: int


@dataclass(frozen=True)
class Present:
    """Who is connected to one process."""

    campaign: str
    attendees: tuple[Attendee, ...]


@dataclass(frozen=True)
class Gestured:
    """A drag or a ping on a map, as the frame that shows it."""

    campaign: str
    frame: dict[str, Any]
    gms_only: bool


News = Written | Present | Gestured
