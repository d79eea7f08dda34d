from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.common.notes.records import BINDER, Body, Note, Showing
from rules.ui.forms import revision_of
from rules.values.refusal import Refusal
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.screens.notes.markdown import as_typed, rendered
from tabletop.screens.notes.panels import NOTE, NOTES
from tabletop.screens.shared.pages import document_or_404, live_page, viewing
from tabletop.table import rate
from tabletop.table.models import Revision

# Someone who connects later than this finds the note in the list, and is not interrupted by it.
SHOWN_FOR = timedelta(minutes=15)


@require_safe
@seated
def notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, NOTES, "notes/list.html", document=BINDER)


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
    drawn = _text(request, seat, showing.note)
    return render(request, "notes/handout.html", {"campaign": seat.campaign_id, **drawn})


def _text(request: HttpRequest, seat: Seat, key: str) -> dict[str, Any]:
    with viewing(request, seat, key) as (_, view):
        note = document_or_404(view, Note, key)
    text = view.state.needed(Body, note.body).text
    return {"note": note, "html": _drawn(seat, text), "revision": revision_of(text)}


def _drawn(seat: Seat, text: str) -> SafeString:
    """Counted apart from commands, so that someone else's slow note never costs its reader a roll."""
    reader = f"{seat.key} reading"
    try:
        rate.check(seat.campaign_id, reader)
    except Refusal:
        return as_typed(text, "being drawn too often. Reload the page in a few seconds.")
    with rate.charging(seat.campaign_id, reader):
        return rendered(text)


def _is_recent(campaign_id: str, showing: Showing) -> bool:
    revisions = Revision.objects.filter(campaign_id=campaign_id, document=showing.id)
    shown = revisions.order_by("command").values_list("command__created", flat=True).first()
    return shown is not None and timezone.now() - shown < SHOWN_FOR
