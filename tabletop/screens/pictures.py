from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from rules.common.pictures import SetPicture
from tabletop.campaigns.access import gm_only, seat_for
from tabletop.campaigns.models import Seat
from tabletop.live.tiles import FOR_A_TILE
from tabletop.pictures import images
from tabletop.pictures.quotas import Usage
from tabletop.screens.shared.pages import viewing
from tabletop.seating.seats import seats_at
from tabletop.table import snapshots
from tabletop.uploads import holdings, showing
from tabletop.uploads.receiving import keeping, submit, takes_a_file


@require_safe
def picture(request: HttpRequest, document: str, name: str, *, thumbnail: bool = False) -> HttpResponse:
    """Served only while the seat's own view of the document has this picture."""
    seat = seat_for(request.session, request.user, name.partition("/")[0])
    with viewing(request, seat, document) as (snapshot, view):
        load = showing.loader(snapshot, view, document, name, thumbnail=thumbnail)
    if load is None:
        raise Http404
    # A browser may keep its copy, but must ask each time whether it may still show it.
    headers = {"ETag": f'"{name}"', "Cache-Control": "private, no-cache"}
    if showing.is_a_tile(view, document, name):
        headers["Cache-Control"] = FOR_A_TILE
    unchanged = get_conditional_response(request, headers["ETag"], response=HttpResponse(headers=headers))
    if unchanged and unchanged.status_code != 200:
        return unchanged
    if (content := load()) is None:
        raise Http404
    return HttpResponse(content, content_type="image/webp", headers=headers)


@takes_a_file
def upload(request: HttpRequest, seat: Seat, content: bytes, document: str, path: str) -> HttpResponse:
    if path not in images.LONGEST_SIDE:
        raise Http404
    with keeping(seat, images.encoded(content, path)) as name:
        submit(seat, SetPicture.slug, document=document, path=path, picture=name)
    return HttpResponse(status=204)


@require_safe
@gm_only
def usage(request: HttpRequest, seat: Seat) -> HttpResponse:
    with snapshots.reading(seat.campaign_id) as snapshot:
        held = holdings.of(seat.campaign_id, snapshot.seq)
        used = Usage(seat.campaign_id, held.in_use)
        players = list(seats_at(seat.campaign_id).filter(role=Seat.Role.PLAYER))
    context = {
        "campaign": seat.campaign,
        "seat": seat,
        "whole": used.campaign,
        "players": [(player, used.players[player.key]) for player in players],
        "spare_bytes": sum(file.size for file in held.spare),
        "spares": holdings.SPARES_A_DOCUMENT,
        "events": holdings.SPARE_FOR_EVENTS,
    }
    return render(request, "pictures/usage.html", context)
