"""Deleting a campaign, and bringing it back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from rules.values.refusal import Refusal
from tabletop.campaigns.access import find_seat, gm_only, restorable_by
from tabletop.campaigns.models import DELETED_IS_KEPT, Seat
from tabletop.seating.deleting import delete_campaign, restore_campaign


@gm_only
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        delete_campaign(seat)
        messages.success(request, f"{seat.campaign.name} is deleted. You can restore it below.")
        return redirect("campaigns:list")
    context = {"campaign": seat.campaign, "seat": seat, "days": DELETED_IS_KEPT.days}
    return render(request, "campaigns/delete.html", context)


@require_POST
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seats = restorable_by(request.session, request.user)
    try:
        if seat := next((seat for seat in seats if seat.campaign_id == campaign_id), None):
            restore_campaign(seat)
            messages.success(request, f"{seat.campaign.name} is back, with its seats and links.")
        # A second tap, or a second GM, finds it open already.
        elif not find_seat(request.session, request.user, campaign_id):
            raise Refusal("gone", "That campaign can no longer be restored.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("campaigns:list")
