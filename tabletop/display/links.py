"""Making and revoking a campaign's link."""

from django.db import transaction

from tabletop.display.models import DisplayLink
from tabletop.table import write


@transaction.atomic
def make(campaign_id: str) -> DisplayLink:
    link, is_new = DisplayLink.objects.get_or_create(campaign_id=campaign_id)
    if is_new:
        write.announce(campaign_id, "The GM opened a shared screen. It shows public things only.")
    return link


@transaction.atomic
def revoke(campaign_id: str) -> None:
    """The event sends every open screen back to the database, in any process, to find its link gone."""
    removed, _ = DisplayLink.objects.filter(campaign_id=campaign_id).delete()
    if removed:
        write.announce(campaign_id, "The GM closed the shared screen.")
