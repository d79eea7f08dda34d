from django.urls import include, path, re_path

from tabletop.api.errors import no_route
from tabletop.api.routes import api
from tabletop.display.socket import DisplaySocket
from tabletop.table.live.browser import PageSocket
from tabletop.table.live.polling import polled

urlpatterns = [
    path("", include("tabletop.hosting.urls")),
    path("", include("tabletop.accounts.urls")),
    path("", include("tabletop.campaigns.urls")),
    path("", include("tabletop.sheets.urls")),
    path("c/<slug:campaign_id>/poll", polled(PageSocket.as_asgi())),
    path("screen/<slug:code>/poll", polled(DisplaySocket.as_asgi())),
    path("c/<slug:campaign_id>/", include("tabletop.table.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.dashboard.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.maps.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.nights.urls")),
    path("c/<slug:campaign_id>/", include("tabletop.notes.urls")),
    path("", include("tabletop.roll_tables.urls")),
    path("", include("tabletop.display.urls")),
    path("", include("tabletop.pictures.urls")),
    path("", include("tabletop.transfer.urls")),
    path("", include("tabletop.archives.urls")),
    path("", include("tabletop.reference.urls")),
    path("api/v1/", api.urls),
    re_path("^api/", no_route),
]

handler400 = "tabletop.hosting.outages.bad_request"
handler500 = "tabletop.hosting.outages.server_error"
