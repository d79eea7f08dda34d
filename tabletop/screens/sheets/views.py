from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.common.links import is_masked
from rules.common.sheets.sharing import readable_by_link
from rules.core.characters import Character, Pc
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.values.audience import OUTSIDER, SHEET
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.live.sockets import event_number
from tabletop.pictures import storage
from tabletop.screens.accounts.links import links_to
from tabletop.screens.shared.pages import document_or_404, page_of, viewing
from tabletop.screens.sheets import history, panels
from tabletop.screens.sheets.panels import ONE_SHEET, SHEETS
from tabletop.sheets import models
from tabletop.sheets.links import still_stands
from tabletop.table import snapshots

sheets = page_of(SHEETS, "sheets/list.html")
sheet = page_of(ONE_SHEET, "sheets/sheet.html", about=Character)


@never_cache
@require_safe
@seated
def changes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A list that is fetched again sends back the `pages` of each piece that it has, to stay as long."""
    pages = max(1, min(history.MOST_PAGES, sum(map(event_number, request.GET.getlist("pages")))))
    with viewing(request, seat, key) as (snapshot, view):
        before = event_number(request.GET.get("before")) or snapshot.seq + 1
        entries, older = history.page(
            seat.campaign_id, view, document_or_404(view, Character, key), before, pages
        )
    return render(request, "sheets/rail/history.html", {"entries": entries, "older": older, "pages": pages})


@never_cache
@require_safe
@seated
def archived(request: HttpRequest, seat: Seat) -> HttpResponse:
    rows = models.Character.objects.filter(campaign_id=seat.campaign_id, data__archived=True)
    with viewing(request, seat, *rows.values_list("key", flat=True)) as (_, view):
        kept = view.state.all(Character) if view.seat.is_gm else view.state.all(Pc)
        whos = [view.who(c) for c in kept if c.archived and c.managed_by(view.seat)]
    return render(
        request,
        "sheets/archived.html",
        {"campaign_id": seat.campaign_id, "archived": whos, "gm": view.seat.is_gm},
    )


@never_cache
@require_http_methods(["GET", "POST", "DELETE"])
@seated
def link(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Show, make or revoke the sheet's read-only link."""
    with viewing(request, seat, key) as (_snapshot, view):
        character = document_or_404(view, Character, key)
    if not character.managed_by(view.seat):
        return HttpResponse("Only a GM or an owner can do that.", status=422)
    row = models.Character.objects.get(campaign_id=seat.campaign_id, key=key)
    made = models.ReadOnlyLink.objects.filter(character=row).first()
    if made and (request.method == "DELETE" or not still_stands(made, character, view.state)):
        made.delete()
        made = None
    if request.method == "POST":
        made, _ = models.ReadOnlyLink.objects.get_or_create(character=row, defaults={"made_by": seat.key})
    links = links_to(reverse("sheets:read_only", args=[made.code])).shareable() if made else []
    return render(request, "sheets/rail/link.html", {"links": links, "has_alias": is_masked(character)})


@never_cache
@require_safe
def read_only(request: HttpRequest, code: str) -> HttpResponse:
    linked = models.Character.objects.filter(link__code=code, campaign__is_open=True)
    row = linked.select_related("campaign", "link").first()
    if row is None:
        return render(request, "sheets/dead_link.html", status=404)
    with snapshots.reading(row.campaign_id, [row.key]) as snapshot:
        character = snapshot.state.get(Character, row.key)
    if not (character and readable_by_link(character) and still_stands(row.link, character, snapshot.state)):
        return render(request, "sheets/dead_link.html", status=404)
    view = View.of(snapshot.game, snapshot.state, OUTSIDER)
    shown = character.veiled(snapshot.state.aliases).for_viewer(view.levels).at_level(SHEET)
    view = replace(view, state=view.state.having([shown]), levels={**view.levels, shown.id: SHEET})
    # Pictures are served only to seats, so this page carries its own.
    pictured = shown.but(portrait=storage.inline(row.campaign_id, shown.portrait))
    paper = panels.paper(view, pictured, fields_of(view, shown))
    context = {"campaign": row.campaign, "title": shown.name, "paper": paper}
    response = render(request, "sheets/read_only.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response
