"""The list of campaigns, and making a new one."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.accounts import setup
from tabletop.accounts.models import User
from tabletop.accounts.submissions import once
from tabletop.campaigns.access import restorable_by, seats_of
from tabletop.screens.campaigns.forms import CampaignForm
from tabletop.seating.founding import create_campaign


def campaign_list(request: HttpRequest) -> HttpResponse:
    seats = seats_of(request.session, request.user)
    deleted = restorable_by(request.session, request.user)
    context = {
        "deleted": deleted,
        "seats": [(seat, GAMES.get(seat.campaign.game)) for seat in seats],
        "games": GAMES.values(),
        "has_host": setup.has_host,
        "sign_up_is_open": setup.sign_up_is_open,
    }
    signed_out = not (seats or deleted or request.user.is_authenticated)
    return render(request, "campaigns/front.html" if signed_out else "campaigns/list.html", context)


@login_required
def create(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not (isinstance(user, User) and user.is_gm):
        if setup.sign_up_is_open():
            return redirect("accounts:sign_up")
        return render(request, "accounts/closed.html", status=403)
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            campaign_id = once(request, lambda: create_campaign(user, **form.cleaned_data).campaign_id)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            return redirect("campaigns:invite", campaign_id)
    return render(request, "campaigns/create.html", {"form": form, "games": GAMES.values()})
