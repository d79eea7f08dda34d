from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.registry import GAMES
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.screens.shared.pages import live_page, page_of
from tabletop.screens.table.panels import GAME_PAGE, TABLE

table = page_of(TABLE, "table/table.html")


@require_safe
@seated
def game_page(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    page = next((page for page in GAMES[seat.campaign.game].pages if page.panel == name), None)
    if page is None or (page.gm_only and seat.role != Seat.Role.GM):
        raise Http404
    return live_page(request, seat, GAME_PAGE, "table/game_page.html", document=page.document, page=page)
