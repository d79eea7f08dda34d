"""The invite page, and its switch for the local network."""

import os

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from tabletop.accounts.codes import digest
from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat
from tabletop.hosting import addresses
from tabletop.hosting.problems import HostingError
from tabletop.hosting.room import room
from tabletop.hosting.tunnel import how_to_get_it, tunnel
from tabletop.screens.accounts.links import links_to
from tabletop.screens.campaigns.people import company_of
from tabletop.seating import founding


@never_cache
@gm_only
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    if request.method == "POST":
        founding.replace_invite(campaign)
        messages.success(request, "This is the new invite. The old link and QR code no longer work.")
        return redirect("campaigns:invite", campaign.id)
    # An open page asks whether the addresses that it shows are still the server's.
    reach = digest(ascii([addresses.lan_url(), addresses.public_url(), tunnel.trouble]))[:12]
    if shown := request.GET.get("reach"):
        return HttpResponse(status=204) if shown == reach else HttpResponseClientRefresh()
    context = {
        **company_of(seat),
        "section": "invite",
        "links": links_to(campaign.invite_path),
        "reach": reach,
        "serves_the_room": addresses.serves_the_room(),
        "has_room_switch": bool(room.listen_on),
        "may_switch": room.can_be_switched_by(request),
        "local_url": addresses.local_url(),
        "has_tunnel": settings.TABLETOP_TUNNEL,
        "tunnel_trouble": tunnel.trouble,
        "get_cloudflared": how_to_get_it(),
        "lan_command": _command("--lan", *_public_options()),
        "tunnel_command": _command(*["--lan"] * settings.TABLETOP_LAN, "--tunnel"),
    }
    return render(request, "campaigns/invite.html", context)


@require_POST
@gm_only
def switch_room(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not room.can_be_switched_by(request):
        messages.error(request, "Only the host can change this, on the computer that runs Tabletop.")
    else:
        try:
            room.switch(is_open="on" in request.POST)
        except HostingError as error:
            messages.error(request, str(error))
    return redirect("campaigns:invite", seat.campaign_id)


def _command(*options: str) -> str:
    return " ".join([f"scripts{os.sep}serve" if settings.IS_CHECKOUT else "tabletop serve", *options])


def _public_options() -> list[str]:
    if settings.TABLETOP_URL:
        return ["--url", settings.TABLETOP_URL]
    return ["--tunnel"] if settings.TABLETOP_TUNNEL else []
