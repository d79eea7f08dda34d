from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.core.characters import Character
from rules.core.documents import Scene
from rules.core.maps import Map
from rules.core.view import View
from rules.values.audience import OUTSIDER
from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat
from tabletop.display import links
from tabletop.display.models import DisplayLink
from tabletop.hosting.static import build
from tabletop.screens.accounts.links import links_to
from tabletop.screens.display import panels
from tabletop.table import snapshots
from tabletop.uploads import showing


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@gm_only
def link(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show, make or revoke the campaign's link."""
    if request.method == "POST":
        if request.POST.get("action") == "make":
            links.make(seat.campaign_id)
        elif request.POST.get("action") == "revoke":
            links.revoke(seat.campaign_id)
        return redirect(request.path)
    made = DisplayLink.objects.filter(campaign_id=seat.campaign_id).first()
    shared = {"path": made.path, "links": links_to(made.path).shareable()} if made else {}
    return render(request, "display/link.html", {"campaign": seat.campaign, "seat": seat, **shared})


@never_cache
@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The same for everyone, so that a GM can put it on a TV from their own browser."""
    if (found := DisplayLink.working(code)) is None:
        return render(request, "display/dead_link.html", status=404)
    with snapshots.reading(found.campaign_id) as snapshot:
        parts = {id.replace("-", "_"): mark_safe(html) for id, html in panels.drawn(snapshot).items()}
    context = {"campaign": found.campaign, "parts": parts, "link": {"root": found.path, "build": build()}}
    response = render(request, "display/screen.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@never_cache
@require_safe
def picture(request: HttpRequest, code: str, document: str, name: str, small: str = "") -> HttpResponse:
    """Only the pictures of characters, scenes and maps that the screen can draw."""
    if (found := DisplayLink.working(code)) is None:
        raise Http404
    with snapshots.reading(found.campaign_id) as snapshot:
        view = View.of(snapshot.game, snapshot.state, OUTSIDER)
        load = showing.loader(snapshot, view, document, name, thumbnail=bool(small))
    if load is None or not isinstance(view.state.documents[document], Character | Scene | Map):
        raise Http404
    if (content := load()) is None:
        raise Http404
    return HttpResponse(content, content_type="image/webp")
