from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.core.characters import Npc
from rules.core.documents import Scene
from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat
from tabletop.screens.dashboard import library
from tabletop.screens.dashboard.panels import DASHBOARD, OPTIONS, SCENE
from tabletop.screens.shared.pages import page_of, viewing

dashboard = page_of(DASHBOARD, "dashboard/dashboard.html")
scene = page_of(SCENE, "dashboard/scene.html", about=Scene)
options = page_of(OPTIONS, "dashboard/options.html")


@require_safe
@gm_only
def npcs(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The library, with buttons that add to `scene`, or else to the one in play."""
    search = request.GET.get("search", "")
    keys, more = library.find(seat.campaign_id, search)
    with viewing(request, seat, *keys) as (_, view):
        scene = view.state.get(Scene, request.GET.get("scene")) or view.state.scene
        found = filter(None, (view.state.get(Npc, key) for key in keys))
        entries = [library.entry(view, seat.campaign_id, npc, scene.id) for npc in found]
    return render(
        request, "dashboard/library_list.html", {"entries": entries, "more": more, "search": search}
    )
