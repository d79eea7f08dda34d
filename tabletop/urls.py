from django.urls import include, path, re_path

from tabletop.api.errors import no_route
from tabletop.api.routes import api
from tabletop.live.page_socket import PageSocket
from tabletop.live.polling import polled
from tabletop.screens.display.socket import DisplaySocket
from tabletop.screens.registry import SCREENS

urlpatterns = [
    path("", include("tabletop.hosting.urls")),
    path("", include("tabletop.screens.accounts.urls")),
    path("", include("tabletop.screens.campaigns.urls")),
    path("", include("tabletop.screens.sheets.urls")),
    path("c/<slug:campaign_id>/poll", polled(PageSocket.as_asgi(screens=SCREENS))),
    path("screen/<slug:code>/poll", polled(DisplaySocket.as_asgi())),
    path("c/<slug:campaign_id>/", include("tabletop.screens.table.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.screens.dashboard.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.screens.maps.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.screens.nights.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.screens.notes.urls")),
    path("", include("tabletop.screens.roll_tables.urls")),
    path("", include("tabletop.screens.display.urls")),
    path("", include("tabletop.screens.pictures.urls")),
    path("", include("tabletop.screens.transfer.urls")),
    path("", include("tabletop.screens.archives.urls")),
    path("", include("tabletop.screens.reference.urls")),
    path("api/v1/", api.urls),
    re_path("^api/", no_route),
]

handler400 = "tabletop.hosting.outages.bad_request"
handler500 = "tabletop.hosting.outages.server_error"
