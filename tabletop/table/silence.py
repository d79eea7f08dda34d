"""When a night has ended by itself. The rules have no clock, so this is decided for them."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from rules.common.nights import last_night
from tabletop.table import log
from tabletop.table.models import Event
from tabletop.table.snapshots import Snapshot

SILENCE = timedelta(hours=6)


def public_rolls(campaign_id: str) -> QuerySet[Event]:
    """Rolls that stand and that everyone saw, which tell a night from goodbyes or a GM's preparation."""
    return log.events(campaign_id).filter(look="roll", for_everyone=True, command__undone_by=None)


def has_ended_the_night(snapshot: Snapshot) -> bool:
    """Asks the database nothing unless the table has been silent."""
    if snapshot.active is None or timezone.now() - snapshot.active < SILENCE:
        return False
    previous = last_night(snapshot.state)
    return public_rolls(snapshot.campaign).filter(seq__gt=previous.last if previous else 0).exists()
