"""“I have played here before”: a browser asks for an old seat, and a GM answers."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from rules.values import limits
from rules.values.refusal import Refusal
from rules.values.words import possessive
from tabletop.accounts.submissions import once
from tabletop.accounts.throttle import Throttle
from tabletop.campaigns.access import hold
from tabletop.campaigns.models import Campaign, Knock, Seat
from tabletop.seating.seats import changing, seats_at
from tabletop.table import write

# After a change of address the whole table knocks at once.
KNOCKS = Throttle("knock", attempts=2 * limits.SEATS, minutes=10)
WAITING_PER_SEAT = 3

# The session names its knock, so knowing a knock's key is not enough to use the admission.
_KNOCK = "knock"


def seats_to_ask_for(campaign: Campaign) -> QuerySet[Seat]:
    return seats_at(campaign.id).exclude(role=Seat.Role.GM)


def knock_of(session: SessionBase) -> Knock | None:
    return Knock.objects.fresh().select_related("seat__campaign").filter(key=session.get(_KNOCK)).first()


def knock(session: SessionBase, seat: Seat, address: str) -> str:
    """Returns the key of the knock."""
    with changing(seat):
        if seat.is_gm:
            raise Refusal("forbidden", "A GM comes back by signing in, or by their personal link.")
        earlier = knock_of(session)
        if earlier and earlier.seat == seat and earlier.status != Knock.Status.REFUSED:
            return earlier.key
        KNOCKS.count(f"{seat.campaign.invite}:{address}")
        if seat.knocks.waiting().count() >= WAITING_PER_SEAT:
            raise Refusal(
                "too_fast", f"Others are already asking for {possessive(seat.name)} seat. Talk to your GM."
            )
        withdraw(session)
        seat.knocks.exclude(pk__in=seat.knocks.fresh()).delete()
        key = session[_KNOCK] = Knock.objects.create(seat=seat).key
        write.announce(seat.campaign_id, f"Someone asks to come back as {seat.name}.", gms_only=True)
        return key


def knock_once(request: HttpRequest, seat: Seat, address: str) -> None:
    """A double tap drops the first reply and its cookie, so the second is handed the same knock."""
    request.session[_KNOCK] = once(request, lambda: knock(request.session, seat, address))


@transaction.atomic
def withdraw(session: SessionBase) -> None:
    """Forget this browser's knock, and take it off the GM's screen if it is still there."""
    knock = Knock.objects.select_related("seat").filter(key=session.pop(_KNOCK, None)).first()
    if knock is None:
        return
    knock.delete()
    if knock.status == Knock.Status.WAITING:
        text = f"The request to come back as {knock.seat.name} has ended."
        write.announce(knock.seat.campaign_id, text, gms_only=True)


@transaction.atomic
def answer(campaign: Campaign, key: str, *, admit: bool) -> None:
    """Does nothing if another GM has already answered."""
    unanswered = Knock.objects.filter(seat__campaign=campaign, key=key, status=Knock.Status.WAITING)
    knock = unanswered.select_for_update().select_related("seat").first()
    if knock is None:
        return
    name = knock.seat.name
    if not unanswered.fresh().exists():
        knock.delete()
        write.announce(campaign.id, f"The request to come back as {name} had expired.", gms_only=True)
    elif admit:
        unanswered.update(status=Knock.Status.ADMITTED)
        write.announce(campaign.id, f"{name} was let back in.")
    else:
        unanswered.update(status=Knock.Status.REFUSED)
        write.announce(campaign.id, f"The request to come back as {name} was refused.", gms_only=True)


def enter(session: SessionBase) -> Seat | None:
    """Take the seat if this browser has been admitted to it. An admission works once."""
    with transaction.atomic():
        knock = knock_of(session)
        if knock is None or knock.status != Knock.Status.ADMITTED:
            return None
        withdraw(session)
    hold(session, knock.seat)
    return knock.seat
