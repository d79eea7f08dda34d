"""The socket of a shared screen, which is known by the code in its link and only listens."""

from dataclasses import dataclass, field
from typing import Any

from django.http import Http404, QueryDict

from rules.values.refusal import Refusal
from tabletop.display.models import DisplayLink
from tabletop.hosting.static import build
from tabletop.live.feeds import Feed, Frame, SeatLost
from tabletop.live.news import Gestured
from tabletop.live.page_context import Attendee
from tabletop.live.page_socket import OTHER_BUILD
from tabletop.live.room import SEAT_LOST
from tabletop.live.sockets import TableSocket
from tabletop.screens.display import panels
from tabletop.table import snapshots
from tabletop.table.snapshots import Credential


@dataclass(kw_only=True)
class DisplayFeed(Feed):
    """Reads every change from the database, so that its link is checked before each frame."""

    always_reads = True

    code: str = field(repr=False)
    shown: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, link: DisplayLink) -> "DisplayFeed":
        return cls(Credential(link.campaign_id, seat="", generation=0), 0, None, code=link.code)

    def catch_up(self, attendees: tuple[Attendee, ...]) -> tuple[list[Frame], bool]:
        with snapshots.reading(self.credential.campaign) as snapshot:
            if DisplayLink.working(self.code) is None:
                raise SeatLost
            before, self.shown = self.shown, panels.drawn(snapshot)
        before = before if self.epoch == snapshot.epoch else {}
        self.seq, self.epoch = snapshot.seq, snapshot.epoch
        changed = [html for id, html in self.shown.items() if before.get(id) != html]
        return [{"type": "update", "epoch": self.epoch, "parts": changed}] if changed else [], False

    def watches(self, gesture: Gestured) -> bool:
        return not gesture.gms_only


class DisplaySocket(TableSocket):
    _ready = False

    def admit(self, code: str, query: QueryDict, /) -> DisplayFeed:
        if (link := DisplayLink.working(code)) is None:
            raise Http404
        if query.get("build") != build():
            raise Refusal("build", "The server has been updated.")
        return DisplayFeed.of(link)

    async def turn_away(self, error: Exception) -> None:
        # A browser can read the reason for a close, but not for a refused handshake.
        await self.accept()
        await self.close(SEAT_LOST if isinstance(error, Http404) else OTHER_BUILD)

    def push(self, frame: Frame) -> None:
        # Every reading ends with "ready". More than the first would tell of each secret move.
        if frame["type"] == "ready":
            if self._ready:
                return
            self._ready = True
        super().push(frame)

    async def answer(self, message: Any) -> Frame | None:
        kind = message.get("type") if isinstance(message, dict) else None
        if kind == "ping":
            self.push({"type": "pong"})
        elif kind != "dials":
            raise Refusal("forbidden", "A shared screen can only watch.")
        return None
