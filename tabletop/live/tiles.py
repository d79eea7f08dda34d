"""A short cut for a map's tiles. One step may uncover several, and every page asks for each of them."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from rules.core.maps import Map
from tabletop.live.feeds import PageFeed, SeatLost
from tabletop.live.hub import Application, hub

# A tile never changes, and shows only what the party has already seen.
FOR_A_TILE = "private, max-age=86400, immutable"
_ADDRESS = re.compile(r"/pictures/(?P<map>\w+)/(?P<name>(?P<campaign>\w+)/\w+)\.webp")
_HEADERS = (
    (b"content-type", b"image/webp"),
    (b"cache-control", FOR_A_TILE.encode()),
    (b"x-content-type-options", b"nosniff"),
)


def from_open_sockets(application: Application) -> Application:
    """A browser whose socket is open has shown who it is, and has its view at hand. Any other goes on."""

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        paint = _painter(scope)
        content = await asyncio.to_thread(paint) if paint else None
        if content is None:
            await application(scope, receive, send)
            return
        headers = [*_HEADERS, (b"content-length", b"%d" % len(content))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    return serve


def _painter(scope: Any) -> Callable[[], bytes | None] | None:
    asked = _ADDRESS.fullmatch(scope["path"])
    if not (asked and scope["method"] == "GET" and (room := hub.rooms.get(asked["campaign"]))):
        return None
    # It brings Pillow, which would slow the server's start.
    from tabletop.uploads import showing

    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    session = cookies.get(settings.SESSION_COOKIE_NAME)
    for listener in room.listeners:
        feed, own = listener.feed, listener.login and listener.login.session == session
        if own and room.is_current(listener) and isinstance(feed, PageFeed) and feed.snapshot:
            try:
                shown = feed.view.state.get(Map, asked["map"])
            except SeatLost:
                return None
            if shown and shown.for_players:
                return showing.tile_loader(feed.snapshot, shown, asked["name"])
    return None
