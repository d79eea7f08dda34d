"""Pages that a socket keeps up to date."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.core.documents import Document
from rules.core.view import View
from rules.values import audience
from tabletop.campaigns import access
from tabletop.campaigns.models import Seat
from tabletop.hosting.static import build
from tabletop.live.hub import hub
from tabletop.live.page_context import Attendee, Log, PageContext, Screen, dials_in
from tabletop.live.parts import Part
from tabletop.screens.shared.bar import summons, undo
from tabletop.screens.shared.log import entries, log_page
from tabletop.table import snapshots
from tabletop.table.snapshots import Credential, Snapshot

D = TypeVar("D", bound=Document)

# Each die's sides, and its outline.
TRAY_DICE = (*((sides, f"d{sides}") for sides in (4, 6, 8, 10, 12, 20)), (100, "d10"))


def screen_of(
    name: str, parts: Callable[[PageContext], Sequence[Part]], *, log: bool = False, gm_only: bool = False
) -> Screen:
    return Screen(name, parts, undo, summons, Log(log_page, entries) if log else None, gm_only)


@contextmanager
def seeing(request: HttpRequest, seat: Seat, *named: str) -> Iterator[tuple[Snapshot, audience.Seat]]:
    """The campaign now, and the seat that this request sees it as. A GM can borrow one with `?as=`."""
    with snapshots.reading(seat.campaign_id, named) as snapshot:
        viewer = snapshot.seat(Credential.of(seat))
        if viewer and (borrowed := request.GET.get("as")):
            viewer = snapshot.borrowed(borrowed, by=viewer)
        if viewer is None:
            raise Http404
        yield snapshot, viewer


@contextmanager
def viewing(request: HttpRequest, seat: Seat, *named: str) -> Iterator[tuple[Snapshot, View]]:
    with seeing(request, seat, *named) as (snapshot, viewer):
        yield snapshot, View.of(snapshot.game, snapshot.state, viewer).turned_to(dials_in(request.GET))


def document_or_404(view: View, kind: type[D], key: str) -> D:
    if (document := view.state.get(kind, key)) is None:
        raise Http404
    return document


def live_page(
    request: HttpRequest,
    seat: Seat,
    screen: Screen,
    template: str,
    *,
    about: tuple[type[Document], str] | None = None,
    document: str = "",
    **context: Any,
) -> HttpResponse:
    """The page is `about` a document that must exist, or is given a `document` whenever there is one."""
    document = about[1] if about else document
    with viewing(request, seat, document) as (snapshot, view):
        if (about and view.state.get(*about) is None) or (screen.gm_only and not view.seat.is_gm):
            raise Http404
        attendees = (*hub.attendees(seat.campaign_id), Attendee(seat.key))
        panels = {part.id: part for part in screen.parts(PageContext(snapshot, view, attendees, document))}
        log = log_page(snapshot, view.seat, panels, snapshot.seq + 1) if screen.log else None
    link = {
        "root": reverse("table:table", args=[seat.campaign_id]),
        "seat": seat.key,
        "screen": screen.name,
        "document": document,
        "after": snapshot.seq,
        "epoch": snapshot.epoch,
        "build": build(),
        "as": request.GET.get("as", ""),
    }
    response = render(
        request,
        template,
        {
            "campaign": seat.campaign,
            "seat": seat,
            "section": screen.name,
            "viewer": view.seat,
            "seeking": view.seat.role == "player" and view.character is None,
            "title": view.state.documents[document].caption if about else "",
            "parts": {id.replace("-", "_"): part for id, part in panels.items()},
            "log": log,
            "link": link,
            "borrowed": f"?as={view.seat.id}" if link["as"] else "",
            "tray_dice": TRAY_DICE,
            "real_dice": view.state.options.typed_dice or view.seat.is_gm,
            **context,
        },
    )
    response["Cache-Control"] = "no-store"
    return response


def page_of(
    screen: Screen, template: str, about: type[Document] | None = None
) -> Callable[..., HttpResponse]:
    """The view of a screen that needs nothing else. With `about`, the route's `key` names such a document."""

    def view(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
        return live_page(request, seat, screen, template, about=(about, key) if about else None)

    return require_safe(access.gm_only(view) if screen.gm_only else access.seated(view))
