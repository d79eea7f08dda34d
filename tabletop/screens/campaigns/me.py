"""A person's own seat: their name, their personal link and their password."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from rules.values.refusal import Refusal
from tabletop.accounts import setup
from tabletop.accounts.models import User
from tabletop.accounts.throttle import Throttle
from tabletop.campaigns.access import hold, seated, seats_of
from tabletop.campaigns.models import Seat
from tabletop.screens.accounts.forms import AccountForm
from tabletop.screens.accounts.links import links_to
from tabletop.screens.accounts.views import open_account, sign_in_as, sign_in_if_repeated
from tabletop.screens.campaigns.forms import SeatNameForm
from tabletop.seating import seats

# Each change is written to the log, which a guest must not be able to flood.
CHANGES = Throttle("own-seat", attempts=30, minutes=5)


@never_cache
def me(request: HttpRequest, campaign_id: str) -> HttpResponse:
    # Adding a password ends the session that held the seat, which a second click still names.
    if sign_in_if_repeated(request):
        return redirect(request.path)
    return _me(request, campaign_id)


@seated
def _me(request: HttpRequest, seat: Seat) -> HttpResponse:
    action = request.POST.get("action")
    name_form = SeatNameForm(request.POST if action == "rename" else None, initial={"name": seat.name})
    account_form = AccountForm(
        request.POST if action == "password" else None, initial={"name": seat.name}, auto_id="account_%s"
    )
    if action and not name_form.errors and not account_form.errors:
        try:
            CHANGES.count(str(seat.pk))
            if name_form.is_bound:
                seats.rename(seat, name_form.cleaned_data["name"])
                messages.success(request, "Your name is saved.")
            elif account_form.is_bound:
                _add_password(request, seat, **account_form.cleaned_data)
            elif action == "reissue":
                reissue_for(request, seat, by=seat)
            elif action == "keep" and isinstance(request.user, User):
                seats.keep_in_account(seat, request.user)
        except Refusal as refusal:
            if form := next((form for form in (name_form, account_form) if form.is_bound), None):
                form.refuse(refusal)
            else:
                messages.error(request, refusal.message)
        else:
            return redirect(request.path)
    context = {
        "campaign": seat.campaign,
        "seat": seat,
        "section": "me",
        "name_form": name_form,
        "account_form": account_form,
        "links": links_to(seat.link_path),
    }
    return render(request, "campaigns/me.html", context)


def reissue_for(request: HttpRequest, seat: Seat, *, by: Seat) -> None:
    sign_out = "sign_out" in request.POST
    seats.reissue_link(seat, sign_out=sign_out, by=by)
    if seat == by:
        hold(request.session, seat)
    devices = " Devices that used it are signed out." if sign_out else ""
    messages.success(request, f"The old personal link no longer works.{devices}")


def _add_password(request: HttpRequest, seat: Seat, name: str, password: str) -> None:
    def draft() -> User:
        if request.user.is_authenticated or seat.user_id:
            raise Refusal("has_account", "There is already an account for you. Sign in to it instead.")
        return setup.draft_account(name, password)

    @transaction.atomic
    def save(user: User) -> None:
        setup.save_account(user)
        for held in seats_of(request.session, None):
            seats.keep_in_account(held, user)

    user = open_account(request, draft, save)
    sign_in_as(request, user)
    messages.success(request, f"You can now sign in as {user.username} on any device.")
