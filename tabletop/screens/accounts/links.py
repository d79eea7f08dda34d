"""Links to hand to other people, at each address where this server can be reached."""

from dataclasses import dataclass

import segno
from django.utils.safestring import SafeString, mark_safe

from tabletop.hosting import addresses


@dataclass(frozen=True)
class Link:
    reach: str
    url: str
    # No other device can open it, so it has no QR code.
    is_local: bool = False

    def qr_code(self) -> SafeString:
        # Dark on light in both themes: many cameras cannot read an inverted code.
        code = segno.make_qr(self.url, error="m")
        return mark_safe(code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None))


@dataclass(frozen=True)
class Links:
    room: Link | None
    internet: Link | None
    computer: Link

    def shareable(self) -> list[Link]:
        return [link for link in (self.room, self.internet) if link] or [self.computer]


def links_to(path: str) -> Links:
    lan, public = addresses.lan_url(), addresses.public_url()
    return Links(
        room=Link("In this room", lan.rstrip("/") + path) if lan else None,
        internet=Link("Over the internet", public.rstrip("/") + path) if public else None,
        computer=Link("On this computer", addresses.local_url() + path, addresses.is_local_only()),
    )
