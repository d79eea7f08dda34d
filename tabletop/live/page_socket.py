"""The socket of a page, which is known by its cookie."""

from collections.abc import Mapping
from importlib import import_module
from time import monotonic
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import Http404, HttpRequest, QueryDict, parse_cookie

from rules.common.maps.gestures import Gesture
from rules.ui.cards import Who
from rules.values.refusal import Refusal
from rules.values.validation import validated
from tabletop.accounts.cookies import session_key_in
from tabletop.accounts.models import User
from tabletop.campaigns.access import seat_for
from tabletop.hosting.addresses import is_own_origin
from tabletop.hosting.static import build
from tabletop.live.feeds import Frame, PageFeed
from tabletop.live.hub import hub
from tabletop.live.logins import Login
from tabletop.live.news import Gestured
from tabletop.live.page_context import Attendee, Screen, dials_in
from tabletop.live.room import SEAT_LOST
from tabletop.live.sockets import TableSocket, event_number, parameters
from tabletop.table import write
from tabletop.table.rate import Allowance
from tabletop.table.snapshots import Credential

OTHER_BUILD = 4010
# A page pings every 18 seconds. One that is this late is frozen or cut off.
SILENCE_SECONDS = 25
GESTURES_A_SECOND = 30


class PageSocket(TableSocket):
    feed: PageFeed
    _looking = True
    _focus = ""
    _heard = 0.0

    def __init__(self, screens: Mapping[str, Screen]) -> None:
        super().__init__()
        self._screens = screens
        self._gestures = Allowance()

    def admit(self, campaign_id: str, query: QueryDict) -> PageFeed:
        if not is_own_origin(self.header(b"origin"), self.header(b"host")):
            raise Refusal("origin", "This socket is for the site's own pages.")
        request = HttpRequest()
        key = session_key_in(parse_cookie(self.header(b"cookie")))
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = get_user(request)
        seat = seat_for(request.session, user, campaign_id)
        self.login = Login(key or "", (user.pk, user.password) if isinstance(user, User) else None)
        if query.get("build") != build():
            raise Refusal("build", "The server has been updated.")
        if (screen := self._screens.get(query.get("screen", ""))) is None:
            raise Http404
        self._heard = monotonic()
        return PageFeed(
            Credential.of(seat),
            event_number(query.get("after")),
            query.get("epoch", ""),
            query.get("document", ""),
            screen=screen,
            dials=dials_in(query),
            view_as=query.get("as", ""),
        )

    async def turn_away(self, error: Exception) -> None:
        code = error.code if isinstance(error, Refusal) else ""
        if code == "origin":
            await self.close()
            return
        # A browser can read the reason for a close, but not for a refused handshake.
        await self.accept()
        await self.close(OTHER_BUILD if code == "build" else SEAT_LOST)

    @property
    def attendee(self) -> Attendee:
        awake = monotonic() - self._heard < SILENCE_SECONDS
        return Attendee(self.feed.credential.seat, self._looking and awake, self._focus)

    async def answer(self, message: Any) -> Frame | None:
        assert self.room
        before, self._heard = self.attendee, monotonic()
        kind = message.get("type") if isinstance(message, dict) else None
        if kind == "ping":
            self._looking = bool(message.get("looking", True))
            self._focus = str(message.get("focus", ""))[:300]
        # A page that is out of sight may still save a draft, and must see what came of it.
        self._look(self._looking or kind != "ping")
        if self.attendee != before:
            self.room.update_presence()
        if kind == "dials":
            query = str(message.get("query", ""))[:2000]
            self.feed.dials = dials_in(parameters(query.encode(errors="replace")))
            self.room.refresh(self)
            return None
        if kind == "gesture":
            self._pass_on(validated(Gesture, message.get("gesture"), "malformed"))
            return None
        if self.feed.view_as and kind != "ping":
            raise Refusal(
                "viewing", "You are only viewing the table as this player. Go back to your own to act."
            )
        return await super().answer(message)

    def _look(self, looking: bool) -> None:
        assert self.room
        if looking == self.feed.looking:
            return
        self.feed.looking = looking
        if looking and self.feed.undrawn_after is not None:
            self.room.send_back(self)
        elif looking:
            self.room.refresh(self)

    def _pass_on(self, gesture: Gesture) -> None:
        """One that comes too fast, or that the seat may not make, is dropped: nothing is lost by it."""
        assert self.room
        if not (self.room.is_current(self) and self.feed.snapshot):
            return
        if not self._gestures.take(monotonic(), GESTURES_A_SECOND, burst_seconds=1):
            return
        view = self.feed.view
        if gesture.kind in ("aim", "drag"):
            self.push({"type": "remark", "text": gesture.remark(view)})
        if not self.feed.view_as and (reach := gesture.reach(self.feed.snapshot.state, view.seat)):
            who = Who.seat(view.seat)
            frame = {
                "type": "gesture",
                **gesture.model_dump(exclude={"gait", "via"}),
                "by": who.name,
                "colour": who.colour,
            }
            hub.show(self.room, Gestured(self.room.campaign, frame, gms_only=reach == "gm"), self)

    def acknowledge(self, receipt: write.Receipt) -> Frame:
        """Names what the command made, so that the page can open it."""
        made = (
            getattr(event.posted.event, "document", None)
            for event in receipt.events
            if event.reaches(receipt.seat)
        )
        return {"document": next(made, None)}
