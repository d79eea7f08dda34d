from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat


@gm_only
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "archives/export.html", {"campaign": seat.campaign, "seat": seat})
