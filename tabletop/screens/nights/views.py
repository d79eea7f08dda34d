from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from tabletop.campaigns.access import seat_for, seated
from tabletop.campaigns.models import Seat
from tabletop.screens.nights import export, recap, search, sheets, spans
from tabletop.screens.nights.formats import FORMATS
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.pages import live_page, screen_of, viewing

NIGHTS_PER_PAGE = 20

RECAP = screen_of("recap", bar)


def _page_or_fragment(request: HttpRequest, seat: Seat, name: str, **context: object) -> HttpResponse:
    """An open page asks for its own address again whenever something happens at the table."""
    if not HtmxDetails(request):
        return live_page(request, seat, RECAP, f"nights/{name}.html", about=None, document="", **context)
    return render(request, f"nights/{name}_body.html", {"campaign": seat.campaign, **context})


@require_safe
@never_cache
@seated
def nights(request: HttpRequest, seat: Seat) -> HttpResponse:
    with viewing(request, seat) as (snapshot, view):
        begun = [span for span in reversed(spans.spans(snapshot, view.seat)) if span.last > span.after]
        page = Paginator(begun, NIGHTS_PER_PAGE).get_page(request.GET.get("page"))
        dates = spans.dates(snapshot.campaign, list(page))
    listed = [(night, dates.get(night.number)) for night in page]
    return _page_or_fragment(request, seat, "nights", nights=listed, pages=page, gm=view.seat.is_gm)


@require_safe
@never_cache
@seated
def night(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    with viewing(request, seat) as (snapshot, view):
        span = next((span for span in spans.spans(snapshot, view.seat) if span.number == number), None)
        if span is None:
            raise Http404
        context = {
            "night": span,
            "date": spans.dates(snapshot.campaign, [span]).get(number),
            "chapters": recap.chapters(snapshot, view.seat, span),
            "sheets": sheets.changed(snapshot, view.seat, span),
        }
    return _page_or_fragment(request, seat, "night", gm=view.seat.is_gm, **context)


@require_safe
@never_cache
@seated
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    text, before = request.GET.get("q", "").strip(), request.GET.get("before", "")
    with viewing(request, seat) as (snapshot, view):
        start = int(before) if before.isdecimal() and len(before) < 16 else snapshot.seq + 1
        hits, older = search.find(snapshot, view.seat, text, start)
    context = {"campaign": seat.campaign, "text": text, "hits": hits, "older": older}
    return render(request, "nights/hits.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: str, extension: str) -> StreamingHttpResponse:
    seat, format = seat_for(request.session, request.user, campaign_id), FORMATS[extension]
    with viewing(request, seat) as (snapshot, view):
        chunks = export.paced(export.pieces(snapshot, view.seat, spans.spans(snapshot, view.seat), format))
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    name = f"{slugify(snapshot.name, allow_unicode=True) or 'campaign'}-log.{extension}"
    return StreamingHttpResponse(
        export.gzipped(chunks) if zipped else chunks,
        content_type=f"{format.content_type}; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            **({"Content-Encoding": "gzip"} if zipped else {}),
        },
    )
