"""Creating a campaign, and the changes that concern the whole of it."""

from django.db import transaction

from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.accounts.codes import new_code
from tabletop.accounts.models import User
from tabletop.accounts.names import clean_name
from tabletop.campaigns.models import Campaign, Knock, Seat
from tabletop.table import write
from tabletop.table.snapshots import Credential

CAMPAIGNS_AN_ACCOUNT = 1_000


def require_room_for_a_campaign(user: User) -> None:
    if Seat.objects.filter(user=user, role=Seat.Role.GM, removed=False).count() >= CAMPAIGNS_AN_ACCOUNT:
        raise Refusal(
            "limit",
            f"An account has a limit of {CAMPAIGNS_AN_ACCOUNT:,} campaigns. "
            "A deleted one counts until it is erased.",
        )


@transaction.atomic
def create_campaign(user: User, name: str, game: str, *, sample: bool = False, starter: str = "") -> Seat:
    """Returns the GM's seat. A `starter` has a sheet of its own, so it leaves out the sample."""
    if not user.is_gm:
        raise Refusal("forbidden", "Only a GM account can create campaigns. Ask the host for one.")
    name = clean_name(name)
    if game not in GAMES:
        raise Refusal("invalid", f"Choose one of these games: {', '.join(GAMES)}.", field="game")
    starters = GAMES[game].starters
    # The form sends its choice of starter whichever game is picked.
    starter = starter if starters else ""
    if starter and starter not in starters:
        raise Refusal("invalid", f"Choose one of these starters: {', '.join(starters)}.", field="starter")
    require_room_for_a_campaign(user)
    campaign = Campaign.objects.create(name=name, game=game)
    seat = Seat.objects.create(campaign=campaign, user=user, name=user.username, role=Seat.Role.GM)
    write.begin(campaign, sample=sample and not starter)
    if starter:
        write.submit(
            Credential.of(seat), {"id": "starter", "move": "use_starter", "args": {"starter": starter}}
        )
    return seat


@transaction.atomic
def rename_campaign(campaign: Campaign, name: str) -> None:
    name = clean_name(name)
    if Campaign.objects.filter(pk=campaign.pk).exclude(name=name).update(name=name):
        write.announce(campaign.id, f"The campaign is now called {name}.")


@transaction.atomic
def replace_invite(campaign: Campaign) -> None:
    """Nobody loses their seat, but knocks made with the old invite lapse with it."""
    campaign.invite = new_code()
    campaign.save(update_fields=["invite"])
    Knock.objects.filter(seat__campaign=campaign, status=Knock.Status.WAITING).delete()
    write.announce(campaign.id, "The invite link was replaced.", gms_only=True)
