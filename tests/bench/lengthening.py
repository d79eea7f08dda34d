"""Makes a campaign's log long, by copying its last commands inside the database.

python -m tests.bench.lengthening CAMPAIGN PLAYED EVENTS
"""

import subprocess
import sys
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction

from tabletop.hosting.startup import start_django

ROOT = Path(__file__).parents[2]


def lengthen_on(server, campaign, played, events):
    command = [sys.executable, "-m", "tests.bench.lengthening", campaign, str(played), str(events)]
    subprocess.run(command, env=server.env, cwd=ROOT, check=True)


@transaction.atomic
def lengthen(campaign, played, events):
    """Doubles the last `played` commands until there are `events`. Each has one event and changes nothing."""
    row = apps.get_model("campaigns.Campaign").objects.filter(pk=campaign)
    last = row.get().seq
    before = last - played
    while last < events:
        shift = last - before
        copied = min(shift, events - last)
        where = f"WHERE old.campaign_id = %s AND old.seq > {before} AND old.seq <= {before + copied}"
        seq = f"old.seq + {shift}"
        _copy("Command", where, campaign, seq=seq, last_seq=seq, client_id="''")
        command = f"(SELECT id FROM table_command WHERE campaign_id = old.campaign_id AND seq = {seq})"
        _copy("Event", where, campaign, seq=seq, command_id=command, card=f"'card' || ({seq})")
        last += copied
    row.update(seq=last)


def _copy(model, where, campaign, **changed):
    meta = apps.get_model("table", model)._meta
    names = [field.column for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(changed.get(name, f'old."{name}"') for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({columns}) "
            f"SELECT {values} FROM {meta.db_table} old {where} ORDER BY old.seq",
            [campaign],
        )


if __name__ == "__main__":
    start_django()
    lengthen(sys.argv[1], *map(int, sys.argv[2:]))
