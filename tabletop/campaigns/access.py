"""Which seat a browser or a token has. Every page, socket and API route starts here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from rules.values.refusal import Refusal
from tabletop.accounts.codes import digest
from tabletop.accounts.cookies import send_session_cookie
from tabletop.accounts.models import User
from tabletop.accounts.sessions import HELD, SessionStore
from tabletop.accounts.tokens import owner_of
from tabletop.campaigns.models import DELETED_IS_KEPT, Device, Seat

Visitor = AbstractBaseUser | AnonymousUser | None
SeatView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponse]
View = Callable[..., HttpResponse]

DEVICES_A_SEAT = 100
SEATS_A_DEVICE = 200


def hold(session: SessionBase, seat: Seat) -> None:
    """Give this browser the seat, in place of any other that it held in the campaign.

    Past either limit the oldest gives way, since a refusal would keep out the browser that is in use.
    """
    others = [
        (campaign, held) for campaign, held in session.get(HELD, {}).items() if campaign != seat.campaign_id
    ]
    devices = Device.objects.filter(session_key=session.session_key or "")
    with transaction.atomic():
        # A session id that was planted beforehand must not come to hold the seat.
        session.cycle_key()
        devices.filter(seat__campaign_id=seat.campaign_id).delete()
        devices.update(session_key=session.session_key)
        seat.devices.create(session_key=session.session_key or "")
        for device in seat.devices.order_by("-id")[DEVICES_A_SEAT:]:
            _take_from(device, seat)
    session[HELD] = {**dict(others[1 - SEATS_A_DEVICE :]), seat.campaign_id: [seat.key, seat.generation]}


def _take_from(device: Device, seat: Seat) -> None:
    session = SessionStore(device.session_key)
    session.get(HELD, {}).pop(seat.campaign_id, None)
    if any(session.values()):
        session.save()
    else:
        session.delete()
    device.delete()


def with_saved_session(session: SessionBase, response: HttpResponse) -> HttpResponse:
    """Send the cookie of a session that is saved already. Django would save it again, which can fail."""
    session.modified = False
    send_session_cookie(session, response)
    return response


def seats_of(session: SessionBase, user: Visitor) -> list[Seat]:
    """This visitor's seat in each of their campaigns, the newest first."""
    return _one_per_campaign(_seats(), session, user, only=None)


def restorable_by(session: SessionBase, user: Visitor) -> list[Seat]:
    """This visitor's GM seats in campaigns that are deleted, but not yet for good."""
    kept = Seat.objects.filter(removed=False, campaign__deleted__gt=timezone.now() - DELETED_IS_KEPT)
    seats = _one_per_campaign(kept.select_related("campaign"), session, user, only=None)
    return [seat for seat in seats if seat.is_gm]


def find_seat(session: SessionBase, user: Visitor, campaign_id: str) -> Seat | None:
    seats = _one_per_campaign(_seats().filter(campaign_id=campaign_id), session, user, only=campaign_id)
    return seats[0] if seats else None


def seat_for(session: SessionBase, user: Visitor, campaign_id: str) -> Seat:
    seat = find_seat(session, user, campaign_id)
    if seat is None:
        raise Http404
    return seat


def seated(view: SeatView) -> View:
    """Turn `view(request, seat)` into a view of `campaign_id`. To strangers no campaign exists."""

    @wraps(view)
    def find_then_view(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponse:
        seat = find_seat(request.session, request.user, campaign_id)
        if seat is None:
            return render(request, "campaigns/joining/no_seat.html", status=404)
        return view(request, seat, **kwargs)

    return find_then_view


def gm_only(view: SeatView) -> View:
    @wraps(view)
    def check_then_view(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponse:
        if not seat.is_gm:
            return render(request, "campaigns/gm_only.html", {"campaign": seat.campaign}, status=403)
        return view(request, seat, **kwargs)

    return seated(check_then_view)


def seat_for_token(token: str, campaign_id: str) -> Seat:
    seat = _seat_with_token(token)
    if seat is None:
        seat = _seats().filter(campaign_id=campaign_id, user=_account_with_token(token)).first()
    if seat is None or seat.campaign_id != campaign_id:
        raise Http404
    return seat


def account_for_token(token: str) -> User:
    if _seat_with_token(token):
        raise Refusal("forbidden", "This token is for one seat. Use a GM's, from `tabletop token NAME`.")
    return _account_with_token(token)


def _seats() -> QuerySet[Seat]:
    return Seat.objects.filter(removed=False, campaign__is_open=True).select_related("campaign")


def _one_per_campaign(
    seats: QuerySet[Seat], session: SessionBase, user: Visitor, *, only: str | None
) -> list[Seat]:
    # The user is read first: doing so empties a session whose password has since changed.
    account = user.pk if user else None
    theirs = Q(user=account) if account else Q(pk__in=[])
    for campaign_id, (key, generation) in session.get(HELD, {}).items():
        if only in (None, campaign_id):
            theirs |= Q(campaign_id=campaign_id, key=key, generation=generation)
    chosen: dict[str, Seat] = {}
    for seat in seats.filter(theirs).order_by("-id"):
        # An account's own seat comes before one that the browser merely holds.
        if seat.campaign_id not in chosen or (account and seat.user_id == account):
            chosen[seat.campaign_id] = seat
    return list(chosen.values())


def _seat_with_token(token: str) -> Seat | None:
    return _seats().filter(tokens__digest=digest(token), tokens__generation=F("generation")).first()


def _account_with_token(token: str) -> User:
    user = owner_of(token)
    if user is None:
        raise Refusal("unauthorized", "This token is unknown or no longer valid.")
    return user
