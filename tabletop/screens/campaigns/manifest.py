"""What a phone needs to put one table on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat

# The dark theme's --ground.
BACKGROUND = "#0c0f12"
ICON_SIDES = (192, 512)


@seated
def manifest(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = reverse("table:table", args=[seat.campaign_id])
    icons = [
        {"src": static(f"icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    content = {
        "id": table,
        "name": seat.campaign.name,
        "start_url": table,
        # Signing in and asking for one's seat are outside the table's own address.
        "scope": "/",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
