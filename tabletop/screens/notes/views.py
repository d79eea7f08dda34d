from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.common.notes.records import BINDER, Body, Note, Showing
from rules.core.documents import Document
from rules.ui.forms import revision_of
from rules.values.links import Link
from rules.values.refusal import Refusal
from tabletop.campaigns.access import View, seated
from tabletop.campaigns.models import Seat
from tabletop.screens.notes import cards, finding
from tabletop.screens.notes.drawing import Drawing, pointer
from tabletop.screens.notes.markdown import as_typed
from tabletop.screens.notes.panels import NOTE, NOTES
from tabletop.screens.notes.reader import MOST_BACKLINKS, Reader
from tabletop.screens.shared.pages import document_or_404, live_page, seeing, viewing
from tabletop.table import rate
from tabletop.table.models import Revision

# Someone who connects later than this finds the note in the list, and is not interrupted by it.
SHOWN_FOR = timedelta(minutes=15)


@contextmanager
def _reading(request: HttpRequest, seat: Seat, *named: str) -> Iterator[Reader]:
    """Counted apart from commands, so that someone else's slow note never costs its reader a roll."""
    with (
        rate.charging(seat.campaign_id, f"{seat.key} reading"),
        seeing(request, seat, *named) as (snapshot, viewer),
    ):
        yield Reader(snapshot, viewer)


def _is_too_often(seat: Seat) -> bool:
    try:
        rate.check(seat.campaign_id, f"{seat.key} reading")
    except Refusal:
        return True
    return False


def _fragment(view: Callable[..., HttpResponse]) -> View:
    """A page that asks too often keeps what it has, and asks again."""

    @wraps(view)
    def limited(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponse:
        return HttpResponse(status=429) if _is_too_often(seat) else view(request, seat, **kwargs)

    return require_safe(never_cache(seated(limited)))


@require_safe
@seated
def notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(
        request, seat, NOTES, "notes/list.html", about=None, document="", **_found(request, seat)
    )


@_fragment
def found(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "notes/found.html", _found(request, seat))


def _found(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The notes with the words of `q`, or else those in `folder`."""
    text, start = request.GET.get("q", "").strip(), request.GET.get("start", "")
    context: dict[str, Any] = {"campaign_id": seat.campaign_id, "text": text}
    with _reading(request, seat, "" if text else BINDER) as reader:
        if text:
            hits = finding.search(reader, text)
            return context | {"hits": hits[: finding.HITS], "more_hits": len(hits) > finding.HITS}
        folder = request.GET.get("folder", "")
        place = int(start) if start.isdecimal() and len(start) < 9 else 0
        return context | {"shelf": finding.shelf(reader.view(), folder, place), "folder": folder}


@_fragment
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    with _reading(request, seat) as reader:
        offered = finding.suggestions(reader, request.GET.get("q", ""))
    return render(request, "notes/suggestions.html", {"suggestions": offered})


@_fragment
def card(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """For the document with that key, or else for the link `name` in the text of `source`."""
    source = request.GET.get("source", "")
    with _reading(request, seat, key, source) as reader:
        document = _seen(reader, key)
        if name := request.GET.get("name", "")[:600].replace("\0", ""):
            document = reader.directory([Link(name)]).find(Link(name), _seen(reader, source), prefer="table")
            reader.load([document.body] if isinstance(document, Note) else [])
        about = [document, cards.namesake(reader, document)] if document else []
        made = [cards.card(reader, one) for one in about if one]
    return render(request, "notes/cards.html", {"campaign": seat.campaign_id, "cards": made})


@_fragment
def here(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What the pane beside the stage starts with: the scene's own notes."""
    with _reading(request, seat) as reader:
        scene = reader.state.scene
        own, named = cards.card(reader, scene), cards.namesake(reader, scene)
        context = {"scene": own, "named": named and cards.card(reader, named), "campaign": seat.campaign_id}
    return render(request, "notes/here.html", context | ({} if reader.seat.is_gm else _found(request, seat)))


@_fragment
def links(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Beside a text box, where a link cannot be pressed."""
    with _reading(request, seat, key) as reader:
        document = _seen(reader, key)
        both = (reader.linked_from(document), reader.linking_to(document)) if document else ([], [])
        outward, back = ([pointer(reader, one) for one in some[:MOST_BACKLINKS]] for some in both)
    return render(request, "notes/links.html", {"outward": outward, "backlinks": back})


def _seen(reader: Reader, key: str) -> Document | None:
    document = reader.state.documents.get(key)
    return document if document and document.linked_as and reader.state.sees(reader.seat, key) else None


@require_safe
@seated
def note(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    drawn = _text(request, seat, key)
    return live_page(request, seat, NOTE, "notes/note.html", about=(Note, key), **drawn)


@require_safe
@never_cache
@seated
def text(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return render(request, "notes/text.html", _text(request, seat, key))


@require_safe
@never_cache
@seated
def handout(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """What a showing opens. It is empty once that is over, and for a seat that it was not for."""
    with viewing(request, seat) as (_, view):
        showing = view.state.get(Showing, key)
    if showing is None or not _is_recent(seat.campaign_id, showing):
        return HttpResponse()
    drawn = _text(request, seat, showing.note, whole=False)
    return render(request, "notes/handout.html", {"campaign": seat.campaign_id, **drawn})


def _text(request: HttpRequest, seat: Seat, key: str, *, whole: bool = True) -> dict[str, Any]:
    """`whole` adds the notes that it links to and those that link to it."""
    too_often = _is_too_often(seat)
    with _reading(request, seat, key) as reader:
        view = reader.view()
        note = document_or_404(view, Note, key)
        text, stored = view.state.needed(Body, note.body).text, reader.state.needed(Note, key)
        context = {"note": note, "revision": revision_of(text), "campaign_id": seat.campaign_id}
        if too_often:
            return context | {
                "html": as_typed(text, "being drawn too often. Reload the page in a few seconds.")
            }
        if not whole:
            drawing = Drawing(reader, stored, handouts=False)
            return context | {"html": drawing.html(*reader.texts(stored), hides=not stored.players_write)}
        made = cards.card(reader, stored)
    return context | {"card": made, "html": made.texts[0][0] if made.texts else ""}


def _is_recent(campaign_id: str, showing: Showing) -> bool:
    revisions = Revision.objects.filter(campaign_id=campaign_id, document=showing.id)
    shown = revisions.order_by("command").values_list("command__created", flat=True).first()
    return shown is not None and timezone.now() - shown < SHOWN_FOR
