"""Every route, with a namespace for each screen."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from rules.common.pictures import PICTURE_NAME
from tabletop.api.errors import no_route
from tabletop.api.routes import api
from tabletop.hosting.views import healthz
from tabletop.live.page_socket import PageSocket
from tabletop.live.polling import polled
from tabletop.screens import archives, game_files, maps, pictures, reference, transfer
from tabletop.screens.accounts import views as accounts
from tabletop.screens.campaigns import deleting, home, inviting, joining, manifest, me, people
from tabletop.screens.cards import views as cards
from tabletop.screens.dashboard import views as dashboard
from tabletop.screens.display import views as display
from tabletop.screens.display.socket import DisplaySocket
from tabletop.screens.nights import views as nights
from tabletop.screens.notes import transfer as note_files
from tabletop.screens.notes import views as notes
from tabletop.screens.registry import SCREENS
from tabletop.screens.roll_tables import views as roll_tables
from tabletop.screens.shared import menus
from tabletop.screens.sheets import views as sheets
from tabletop.screens.table import fragments
from tabletop.screens.table import views as table

CAMPAIGN = "c/<slug:campaign_id>/"
PICTURE = rf"pictures/(?P<document>[\w-]+)/(?P<name>{PICTURE_NAME})"

_ROUTES: dict[str, list[URLPattern | URLResolver]] = {
    "accounts": [
        path("sign-in/", accounts.sign_in, name="login"),
        path("sign-out/", accounts.sign_out, name="logout"),
        path("sign-up/", accounts.sign_up, name="sign_up"),
        path("setup/<slug:code>/", accounts.welcome, name="welcome"),
        path("password/", accounts.ChangePassword.as_view(), name="password"),
        path("host/", accounts.host, name="host"),
    ],
    "campaigns": [
        path("", home.campaign_list, name="list"),
        path("new/", home.create, name="create"),
        path("join/<slug:invite>/", joining.join, name="join"),
        path("join/<slug:invite>/again/", joining.knock, name="knock"),
        path("join/<slug:invite>/wait/", joining.wait, name="wait"),
        path("seat/<slug:code>/", joining.personal_link, name="personal_link"),
        path(f"{CAMPAIGN}invite/", inviting.invite, name="invite"),
        path(f"{CAMPAIGN}invite/room/", inviting.switch_room, name="room"),
        path(f"{CAMPAIGN}manifest.json", manifest.manifest, name="manifest"),
        path(f"{CAMPAIGN}arrivals/", people.arrivals, name="arrivals"),
        path(f"{CAMPAIGN}people/", people.people, name="people"),
        path(f"{CAMPAIGN}people/<slug:key>/", people.person, name="person"),
        path(f"{CAMPAIGN}people/<slug:key>/away/", people.away, name="away"),
        path(f"{CAMPAIGN}knocks/<slug:key>/admit/", people.answer, {"admit": True}, name="admit"),
        path(f"{CAMPAIGN}knocks/<slug:key>/refuse/", people.answer, {"admit": False}, name="refuse"),
        path(f"{CAMPAIGN}me/", me.me, name="me"),
        path(f"{CAMPAIGN}delete/", deleting.delete, name="delete"),
        path(f"{CAMPAIGN}restore/", deleting.restore, name="restore"),
    ],
    "sheets": [
        path(f"{CAMPAIGN}sheets/", sheets.sheets, name="list"),
        path(f"{CAMPAIGN}archived-sheets/", sheets.archived, name="archived"),
        path(f"{CAMPAIGN}sheets/<slug:key>/", sheets.sheet, name="sheet"),
        path(f"{CAMPAIGN}sheets/<slug:key>/history/", sheets.changes, name="history"),
        path(f"{CAMPAIGN}sheets/<slug:key>/link/", sheets.link, name="link"),
        path("sheet/<slug:code>/", sheets.read_only, name="read_only"),
    ],
    "table": [
        path(CAMPAIGN, table.table, name="table"),
        path(f"{CAMPAIGN}pages/<slug:name>/", table.game_page, name="game_page"),
        path(f"{CAMPAIGN}log/", fragments.older, name="older"),
        path(f"{CAMPAIGN}menus/<slug:key>/", menus.menu, name="menu"),
        path(f"{CAMPAIGN}odds/", fragments.odds, name="odds"),
        path(f"{CAMPAIGN}moves/<slug:move>/form/", fragments.form, name="form"),
        path(f"{CAMPAIGN}moves/<slug:move>/preview/", fragments.preview, name="preview"),
    ],
    "dashboard": [
        path(f"{CAMPAIGN}dashboard/", dashboard.dashboard, name="dashboard"),
        path(f"{CAMPAIGN}scenes/<slug:key>/", dashboard.scene, name="scene"),
        path(f"{CAMPAIGN}library/", dashboard.npcs, name="library"),
        path(f"{CAMPAIGN}options/", dashboard.options, name="options"),
    ],
    "maps": [
        path(f"{CAMPAIGN}scenes/<slug:scene>/map-picture/", maps.upload, name="upload"),
        path(
            f"{CAMPAIGN}scenes/<slug:scene>/map-file/<slug:upload>/<int:position>/",
            maps.map_file,
            name="file",
        ),
    ],
    "nights": [
        path(f"{CAMPAIGN}nights/", nights.nights, name="list"),
        path(f"{CAMPAIGN}nights/<int:number>/", nights.night, name="night"),
        path(f"{CAMPAIGN}log/search/", nights.find, name="search"),
        path(CAMPAIGN, include([re_path(r"^log\.(?P<extension>csv|md)$", nights.download, name="export")])),
    ],
    "notes": [
        path(f"{CAMPAIGN}notes/", notes.notes, name="list"),
        path(f"{CAMPAIGN}notes/<slug:key>/", notes.note, name="note"),
        path(f"{CAMPAIGN}notes/<slug:key>/text/", notes.text, name="text"),
        path(f"{CAMPAIGN}showings/<slug:key>/", notes.handout, name="handout"),
        path(f"{CAMPAIGN}notes/<slug:key>/pictures/", note_files.attach, name="attach"),
        path(f"{CAMPAIGN}notes.zip", note_files.download, name="download"),
        path(f"{CAMPAIGN}vault/<slug:upload>/<int:position>/", note_files.vault, name="vault"),
        path(f"{CAMPAIGN}reading/", notes.here, name="here"),
        path(f"{CAMPAIGN}reading/found/", notes.found, name="found"),
        path(f"{CAMPAIGN}reading/suggestions/", notes.suggestions, name="suggestions"),
        path(f"{CAMPAIGN}reading/named/", notes.card, name="named"),
        path(f"{CAMPAIGN}reading/<slug:key>/", notes.card, name="card"),
        path(f"{CAMPAIGN}reading/<slug:key>/links/", notes.links, name="links"),
    ],
    "cards": [
        path(f"{CAMPAIGN}cards/", cards.deck, name="deck"),
        path(f"{CAMPAIGN}cards/<slug:key>/picture/", cards.picture, name="picture"),
    ],
    "game_files": [
        path(f"{CAMPAIGN}game.json", game_files.export, name="export"),
        path(f"{CAMPAIGN}game-file/", game_files.import_file, name="import"),
    ],
    "roll_tables": [path(f"{CAMPAIGN}roll-tables/", roll_tables.roll_tables, name="list")],
    "display": [
        path(f"{CAMPAIGN}shared-screen/", display.link, name="link"),
        path("screen/<slug:code>/", display.screen, name="screen"),
        re_path(
            rf"^screen/(?P<code>[\w-]+)/{PICTURE}(?P<small>\.thumbnail)?\.webp$",
            display.picture,
            name="picture",
        ),
    ],
    "pictures": [
        path(f"{CAMPAIGN}pictures/", pictures.usage, name="usage"),
        path(f"{CAMPAIGN}pictures/<slug:document>/<slug:path>/", pictures.upload, name="upload"),
        re_path(rf"^{PICTURE}\.webp$", pictures.picture, name="picture"),
        re_path(rf"^{PICTURE}\.thumbnail\.webp$", pictures.picture, {"thumbnail": True}, name="thumbnail"),
    ],
    "transfer": [
        path(f"{CAMPAIGN}import/", transfer.import_file, name="import"),
        path(f"{CAMPAIGN}import/text/", transfer.text_of_table, name="text"),
        path(f"{CAMPAIGN}sheets/<slug:key>/import/", transfer.import_file, name="import_onto"),
        path(f"{CAMPAIGN}sheets/<slug:key>/export/", transfer.export, name="export"),
    ],
    "archives": [
        path(f"{CAMPAIGN}archive/", archives.export, name="export"),
        path(f"{CAMPAIGN}archive.zip", archives.download, name="download"),
        path(f"{CAMPAIGN}archive/<slug:watcher>/", archives.download_progress, name="progress"),
        path("import/", archives.start_import, name="import"),
        path("import/<slug:key>/", archives.import_job, name="job"),
    ],
    "reference": [
        path("rules/<slug:slug>/", reference.reference, name="game"),
        path(f"{CAMPAIGN}rules/", reference.campaign_reference, name="campaign"),
    ],
}

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *(path("", include((routes, namespace))) for namespace, routes in _ROUTES.items()),
    path(f"{CAMPAIGN}poll", polled(PageSocket.as_asgi(screens=SCREENS))),
    path("screen/<slug:code>/poll", polled(DisplaySocket.as_asgi())),
    path("api/v1/", api.urls),
    re_path("^api/", no_route),
]

handler400 = "tabletop.hosting.outages.bad_request"
handler500 = "tabletop.hosting.outages.server_error"
