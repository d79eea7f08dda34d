"""The websocket routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from tabletop.api.socket import ApiSocket
from tabletop.live.page_socket import PageSocket
from tabletop.screens.display.socket import DisplaySocket
from tabletop.screens.registry import SCREENS


async def _nothing_here(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: list[Any] = [
    (path, "c/<slug:campaign_id>/socket", PageSocket.as_asgi(screens=SCREENS)),
    (path, "api/v1/campaigns/<slug:campaign_id>/socket", ApiSocket.as_asgi()),
    (path, "screen/<slug:code>/socket", DisplaySocket.as_asgi()),
    (re_path, "", _nothing_here),
]
sockets = URLRouter([route(pattern, consumer) for route, pattern, consumer in _routes])
