"""The three ways to a seat: the invite, a knock and a personal link.

Chat apps fetch the links that people paste, so only a POST changes anything.
"""

from collections.abc import Callable
from functools import wraps

from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.accounts.codes import digest
from tabletop.accounts.models import User
from tabletop.campaigns.access import View, find_seat, hold, with_saved_session
from tabletop.campaigns.models import Campaign, Knock, Seat
from tabletop.hosting.visitors import address_of
from tabletop.screens.campaigns.forms import JoinForm
from tabletop.seating import knocks, seats
from tabletop.table.threads import wait_for_writing


def invited(view: Callable[[HttpRequest, Campaign], HttpResponse]) -> View:
    """Turn `view(request, campaign)` into a view of `invite`, for those who have no seat yet."""

    @never_cache
    @wraps(view)
    def find_then_view(request: HttpRequest, invite: str) -> HttpResponse:
        campaign = Campaign.objects.filter(invite=invite).first()
        if campaign is None:
            return _go(request, request.path) if HtmxDetails(request) else _dead_link(request, "invite")
        if find_seat(request.session, request.user, campaign.id):
            return _to_table(request, campaign.id)
        return view(request, campaign)

    return find_then_view


@invited
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    form = JoinForm(request.POST if request.method == "POST" else None, initial={"name": user or ""})
    if form.is_valid():
        try:
            seats.count_join(campaign.invite, address_of(request))
            wait_for_writing(lambda: _join_once(request, campaign, user, **form.cleaned_data))
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            return with_saved_session(request.session, _to_table(request, campaign.id))
    context = {
        "campaign": campaign,
        "game": GAMES.get(campaign.game),
        "company": seats.seats_at(campaign.id),
        "choices": knocks.seats_to_ask_for(campaign),
        "form": form,
        "name_taken": form.has_error("name", "name_taken"),
    }
    return render(request, "campaigns/joining/join.html", context)


@invited
def knock(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    choices = list(knocks.seats_to_ask_for(campaign))
    problem = ""
    if request.method == "POST":
        try:
            seat = next((seat for seat in choices if seat.key == request.POST.get("seat")), None)
            if seat is None:
                raise Refusal("invalid", "Pick one of the names below.")
            knocks.knock_once(request, seat, address_of(request))
        except Refusal as refusal:
            problem = refusal.message
        else:
            return redirect("campaigns:wait", campaign.invite)
    context = {"campaign": campaign, "choices": choices, "problem": problem}
    return render(request, "campaigns/joining/knock.html", context)


@invited
def wait(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The page polls by POST, which takes the seat once a GM has said yes."""
    knock = knocks.knock_of(request.session)
    if request.method != "POST":
        here = knock if knock and knock.seat.campaign == campaign else None
        return render(request, "campaigns/joining/wait.html", {"campaign": campaign, "knock": here})
    if "cancel" in request.POST:
        knocks.withdraw(request.session)
        return redirect(campaign.invite_path)
    if knock is None:
        knocks.withdraw(request.session)
    elif knock.status == Knock.Status.WAITING:
        if HtmxDetails(request):
            return HttpResponse(status=204)
    elif seat := knocks.enter(request.session):
        return _to_table(request, seat.campaign_id)
    return _go(request, request.path)


@never_cache
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    linked = Seat.objects.filter(link=code, removed=False, campaign__is_open=True)
    seat = linked.select_related("campaign").first()
    if seat is None:
        return _dead_link(request, "personal")
    current = find_seat(request.session, request.user, seat.campaign_id)
    if current == seat:
        return _to_table(request, seat.campaign_id)
    signed_in_to_another = bool(current and current.user_id and current.user_id == request.user.pk)
    if request.method == "POST" and not signed_in_to_another:
        hold(request.session, seat)
        return _to_table(request, seat.campaign_id)
    context = {
        "campaign": seat.campaign,
        "offered": seat,
        "current": current,
        "signed_in_to_another": signed_in_to_another,
    }
    return render(request, "campaigns/joining/personal_link.html", context)


@transaction.atomic
def _join_once(request: HttpRequest, campaign: Campaign, user: User | None, name: str, role: str) -> None:
    """A double tap posts twice and drops the first reply, cookie and all: answer both with one seat."""
    Campaign.objects.select_for_update().get(pk=campaign.pk)
    browser = request.META.get("CSRF_COOKIE")
    tap = "joined:" + digest(f"{browser} {campaign.invite} {name}")
    seat = seats.seats_at(campaign.id).filter(link=cache.get(tap), user=user).first() if browser else None
    if seat is None:
        seat = seats.join(campaign.invite, name, role=role, user=user)
        cache.set(tap, seat.link, timeout=60)
    knocks.withdraw(request.session)
    if user is None:
        hold(request.session, seat)
    # Saved with the seat, or a failure in between would leave the name taken by a seat that nobody holds.
    request.session.save()


def _go(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponseClientRedirect(path) if HtmxDetails(request) else redirect(path)


def _to_table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _go(request, reverse("table:table", args=[campaign_id]))


def _dead_link(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "campaigns/joining/dead_link.html", {"kind": kind}, status=404)
