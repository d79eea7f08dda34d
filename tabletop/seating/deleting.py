"""Deleting a campaign only closes it, so that a GM can bring it back until it is purged."""

from django.db import transaction
from django.utils import timezone

from rules.values.refusal import Refusal
from tabletop.campaigns.models import DELETED_IS_KEPT, Campaign, Knock, Seat
from tabletop.keys import new_key
from tabletop.table import write


@transaction.atomic
def delete_campaign(gm: Seat) -> None:
    row = Campaign.objects.filter(pk=gm.campaign_id)
    Knock.objects.filter(seat__campaign_id=gm.campaign_id).delete()
    # Published under a new epoch, the event sends each socket to the database, to find nothing there.
    if row.update(epoch=new_key()):
        write.announce(gm.campaign_id, f"{gm.name} deleted the campaign.")
        row.update(is_open=False, deleted=timezone.now())


@transaction.atomic
def restore_campaign(gm: Seat) -> None:
    row = Campaign.open_or_not.filter(pk=gm.campaign_id, deleted__gt=timezone.now() - DELETED_IS_KEPT)
    if not row.update(is_open=True, deleted=None):
        raise Refusal("gone", "That campaign can no longer be restored.")
    write.announce(gm.campaign_id, f"{gm.name} restored the campaign.")
