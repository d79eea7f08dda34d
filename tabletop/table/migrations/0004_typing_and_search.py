from typing import Any

from django.db import migrations

from rules.registry import GAMES
from rules.values.audience import Audience
from tabletop.table import searchable

BATCH = 1_000


def mark_typing(apps: Any, schema_editor: Any) -> None:
    commands = apps.get_model("table", "Command").objects
    commands.filter(order__move="merge_note").update(typing=True)
    long_fields = ["notes", "gm_notes", "text"]
    commands.filter(order__move="set_field", order__args__path__in=long_fields).update(typing=True)


def index_again(apps: Any, schema_editor: Any) -> None:
    """Letters are folded further than they were, and some sentences say more."""
    events, last = apps.get_model("table", "Event").objects, 0
    known = events.filter(campaign__game__in=list(GAMES)).select_related("campaign").order_by("pk")
    while rows := list(known.filter(pk__gt=last)[:BATCH]):
        for row in rows:
            event = GAMES[row.campaign.game].events[row.kind].model_validate(row.data)
            audience = Audience(everyone=row.for_everyone, seats=tuple(row.for_seats.split()))
            columns = searchable.columns(event, audience)
            if any(getattr(row, name) != text for name, text in columns.items()):
                events.filter(pk=row.pk).update(**columns)
        last = rows[-1].pk


class Migration(migrations.Migration):
    dependencies = [("table", "0003_typing")]

    operations = [
        migrations.RunPython(mark_typing, migrations.RunPython.noop),
        migrations.RunPython(index_again, migrations.RunPython.noop),
    ]
