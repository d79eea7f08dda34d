"""The GM's pages: the list of seats, and one seat."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from rules.values.refusal import Refusal
from rules.values.words import possessive
from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Knock, Seat
from tabletop.screens.accounts.links import links_to
from tabletop.screens.campaigns.forms import CampaignNameForm, SeatForm
from tabletop.screens.campaigns.me import reissue_for
from tabletop.seating import founding, knocks, seats

_GONE = "That seat is no longer at this table."


@gm_only
def arrivals(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Who is here and who is knocking; 204 while that is what the polling page already shows."""
    context = company_of(seat)
    if request.GET.get("seen") == context["seen"]:
        return HttpResponse(status=204)
    return render(
        request, "campaigns/arrivals.html", {**context, "knocks_only": "knocks_only" in request.GET}
    )


@gm_only
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    form = CampaignNameForm(
        request.POST if request.method == "POST" else None, initial={"name": campaign.name}
    )
    if form.is_valid():
        try:
            founding.rename_campaign(campaign, form.cleaned_data["name"])
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The campaign’s name is saved.")
            return redirect("campaigns:people", campaign.id)
    return render(request, "campaigns/people.html", {**company_of(seat), "section": "people", "form": form})


@never_cache
@gm_only
def person(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    other = seats.seats_at(seat.campaign_id).filter(key=key).first()
    if other is None:
        return _done(request, seat, _GONE)
    action = request.POST.get("action")
    form = SeatForm(
        request.POST if action == "save" else None, initial={"name": other.name, "role": other.role}
    )
    try:
        if action == "reissue":
            reissue_for(request, other, by=seat)
            return redirect(request.path)
        if action == "remove":
            return _remove(request, seat, other)
        if form.is_valid():
            return _save(request, seat, other, **form.cleaned_data)
    except Refusal as refusal:
        other.refresh_from_db()
        if form.is_bound:
            form.refuse(refusal)
        else:
            messages.error(request, refusal.message)
    context = {
        "campaign": seat.campaign,
        "seat": seat,
        "section": "people",
        "other": other,
        "form": form,
        "links": links_to(other.link_path),
    }
    return render(request, "campaigns/person.html", context)


@require_POST
@gm_only
def answer(request: HttpRequest, seat: Seat, key: str, admit: bool) -> HttpResponse:
    knocks.answer(seat.campaign, key, admit=admit)
    return trigger_client_event(_done(request, seat), "answered")


@require_POST
@gm_only
def away(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    other = seats.seats_at(seat.campaign_id).filter(key=key).first()
    if other is None:
        return _done(request, seat, _GONE)
    if request.POST.get("away") not in ("0", "1"):
        return _done(request, seat, "Say whether the seat is away or back.")
    try:
        seats.mark_away(other, away=request.POST["away"] == "1", lent_to=request.POST.get("lent_to", ""))
    except Refusal as refusal:
        return _done(request, seat, refusal.message)
    return _done(request, seat)


def _save(request: HttpRequest, seat: Seat, other: Seat, name: str, role: str) -> HttpResponse:
    with transaction.atomic():
        seats.rename(other, name)
        seats.change_role(other, role)
    if other == seat and not other.is_gm:
        return redirect("table:table", seat.campaign_id)
    messages.success(request, f"{possessive(other.name)} seat is saved.")
    return redirect("campaigns:people", seat.campaign_id)


def _remove(request: HttpRequest, seat: Seat, other: Seat) -> HttpResponse:
    with transaction.atomic():
        seats.remove(other)
        if "replace_invite" in request.POST:
            founding.replace_invite(seat.campaign)
    messages.success(request, f"{other.name} no longer has a seat in {seat.campaign.name}.")
    return redirect("campaigns:list") if other == seat else redirect("campaigns:people", seat.campaign_id)


def company_of(seat: Seat) -> dict[str, object]:
    company = list(seats.seats_at(seat.campaign_id).select_related("lent_to"))
    waiting = list(Knock.objects.filter(seat__campaign=seat.campaign).waiting())
    return {
        "campaign": seat.campaign,
        "seat": seat,
        "company": company,
        "knocks": waiting,
        "seen": f"{seat.campaign.seq}-{len(waiting)}",
    }


def _done(request: HttpRequest, seat: Seat, problem: str = "") -> HttpResponse:
    """Answer a control that is on the table, sent by htmx, as well as on the people page."""
    if HtmxDetails(request):
        return HttpResponse(problem, "text/plain; charset=utf-8", 422 if problem else 204)
    if problem:
        messages.error(request, problem)
    return redirect("campaigns:people", seat.campaign_id)
