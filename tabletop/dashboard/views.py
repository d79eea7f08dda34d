from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat
from tabletop.table.views.pages import live_page


@require_safe
@gm_only
def options(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "options", "dashboard/options.html")
