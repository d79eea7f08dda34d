from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.characters import Character
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.table.views.pages import live_page


@require_safe
@seated
def sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "sheets", "sheets/list.html")


@require_safe
@seated
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return live_page(request, seat, "sheet", "sheets/sheet.html", about=(Character, key))
