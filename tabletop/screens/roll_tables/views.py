from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.screens.roll_tables.panels import ROLL_TABLES
from tabletop.screens.shared.pages import live_page


@require_safe
@seated
def roll_tables(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, ROLL_TABLES, "roll_tables/page.html")
