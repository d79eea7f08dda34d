"""Taking, changing and losing a seat."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from rules.values import limits
from rules.values.refusal import Refusal
from tabletop.accounts.codes import digest, new_code
from tabletop.accounts.models import User
from tabletop.accounts.names import clean_name, fold
from tabletop.accounts.throttle import Throttle
from tabletop.accounts.tokens import new_token
from tabletop.campaigns.models import SEATS_EVER, Campaign, Seat, SeatToken
from tabletop.sheets.links import revoke_known_to
from tabletop.table import write

COLOURS = range(1, 7)
# Generous, because a whole room may share one address.
JOINS = Throttle("join", attempts=3 * limits.SEATS, minutes=5)


def seats_at(campaign_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign_id=campaign_id, removed=False)


@contextmanager
def changing(seat: Seat) -> Iterator[None]:
    """Lock the campaign and read the seat afresh, so that two GMs cannot demote each other at once."""
    with transaction.atomic():
        Campaign.objects.select_for_update().get(pk=seat.campaign_id)
        seat.refresh_from_db()
        if seat.removed:
            raise Refusal("gone", f"{seat.name} is no longer at this table.")
        yield


def count_join(invite: str, address: str) -> None:
    """Comes before any lock is taken. Each address has its own count, so none can keep the others out."""
    JOINS.count(f"{get_object_or_404(Campaign, invite=invite).invite}:{address}")


@transaction.atomic
def join(invite: str, name: str, *, role: str = Seat.Role.PLAYER, user: User | None = None) -> Seat:
    """A new seat, or the one that this account already has."""
    campaign = get_object_or_404(Campaign.objects.select_for_update(), invite=invite)
    others = list(seats_at(campaign.id))
    if user and (own := next((seat for seat in others if seat.user_id == user.pk), None)):
        return own
    if role not in (Seat.Role.PLAYER, Seat.Role.SPECTATOR):
        raise Refusal("invalid", "Join as a player or as a spectator.", field="role")
    name = _free_name(name, others)
    if len(others) >= limits.SEATS:
        raise Refusal("full", f"This table is full: it has {limits.SEATS} seats.", field="name")
    if campaign.seats.count() >= SEATS_EVER:
        raise Refusal(
            "full",
            f"This campaign has had its limit of {SEATS_EVER:,} seats, removed ones included.",
            field="name",
        )
    # GMs are drawn without a colour, so theirs is free.
    used = Counter(seat.colour for seat in others if not seat.is_gm)
    colour = min(COLOURS, key=lambda colour: used[colour])
    seat = Seat.objects.create(campaign=campaign, name=name, role=role, user=user, colour=colour)
    watching = " as a spectator" if role == Seat.Role.SPECTATOR else ""
    write.announce(campaign.id, f"{name} joined the table{watching}.")
    return seat


def token_for_seat(seat: Seat) -> str:
    token = new_token()
    SeatToken.objects.create(seat=seat, generation=seat.generation, digest=digest(token))
    return token


def rename(seat: Seat, name: str) -> None:
    with changing(seat):
        name = _free_name(name, list(_others(seat)))
        if name != seat.name:
            old_name, seat.name = seat.name, name
            seat.save(update_fields=["name"])
            write.announce(seat.campaign_id, f"{old_name} is now called {name}.")


def change_role(seat: Seat, role: str) -> None:
    if role not in Seat.Role.values:
        raise Refusal("invalid", "Choose GM, player or spectator.", field="role")
    with changing(seat):
        if role == seat.role:
            return
        if seat.is_gm:
            _step_down(seat)
        if seat.is_gm or role == Seat.Role.SPECTATOR:
            revoke_known_to(seat)
        seat.role = role
        seat.save(update_fields=["role"])
        if seat.is_gm:
            seat.knocks.all().delete()
        if role == Seat.Role.SPECTATOR:
            _others(seat).filter(lent_to=seat).update(lent_to=None)
        write.announce(seat.campaign_id, f"{seat.name} is now a {'GM' if seat.is_gm else role}.")


def remove(seat: Seat) -> None:
    with changing(seat):
        if seat.is_gm:
            _step_down(seat)
        revoke_known_to(seat)
        seat.removed, seat.lent_to = True, None
        seat.save(update_fields=["removed", "lent_to"])
        seat.knocks.all().delete()
        _others(seat).filter(lent_to=seat).update(lent_to=None)
        write.announce(seat.campaign_id, f"{seat.name} left the table.")


def reissue_link(seat: Seat, *, sign_out: bool, by: Seat) -> None:
    """Replace the personal link; with `sign_out`, also take the seat from every device that has it."""
    with changing(seat):
        seat.link = new_code()
        if sign_out:
            seat.generation += 1
            seat.knocks.all().delete()
            # A lost phone may be signed in to the account too, and a GM cannot change its password.
            if by != seat:
                seat.user = None
        seat.save(update_fields=["link", "generation", "user"])
        devices = ", and their devices were signed out" if sign_out else ""
        write.announce(seat.campaign_id, f"{seat.name} has a new personal link{devices}.", gms_only=True)


def mark_away(seat: Seat, *, away: bool, lent_to: str = "") -> None:
    """`lent_to` is the key of the seat that plays this one's characters meanwhile."""
    with changing(seat):
        borrower = None
        if away and lent_to:
            able = _others(seat).exclude(role=Seat.Role.SPECTATOR)
            borrower = next((other for other in able if other.key == lent_to), None)
            if borrower is None:
                raise Refusal("invalid", "Lend characters to another player or a GM.", field="lent_to")
        if (seat.away, seat.lent_to) == (away, borrower):
            return
        seat.away, seat.lent_to = away, borrower
        seat.save(update_fields=["away", "lent_to"])
        lent = f", and {borrower.name} plays their characters" if borrower else ""
        write.announce(seat.campaign_id, f"{seat.name} is {'away' if away else 'back'}{lent}.")


def keep_in_account(seat: Seat, user: User) -> None:
    """Make a guest's seat the account's own. A seat never passes from one account to another."""
    with changing(seat):
        if seat.user_id is None and not _others(seat).filter(user=user).exists():
            seat.user = user
            seat.save(update_fields=["user"])
            write.announce(seat.campaign_id, f"{seat.name} can now sign in with a password.", gms_only=True)


def _others(seat: Seat) -> QuerySet[Seat]:
    return seats_at(seat.campaign_id).exclude(pk=seat.pk)


def _free_name(typed: str, others: list[Seat]) -> str:
    name = clean_name(typed)
    if fold(name) in {fold(seat.name) for seat in others}:
        raise Refusal("name_taken", f"Someone at this table is already called {name}.", field="name")
    return name


def _step_down(gm: Seat) -> None:
    if not _others(gm).filter(role=Seat.Role.GM).exists():
        raise Refusal("only_gm", "A table needs a GM. Make someone else a GM first.", field="role")
    # A GM can read every personal link, and must not come back through one.
    others = list(_others(gm))
    for seat in others:
        seat.link = new_code()
    Seat.objects.bulk_update(others, ["link"])
