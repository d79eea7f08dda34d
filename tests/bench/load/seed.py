"""Fills a data folder with tables that are ready to play, and prints how to sit at each.

python -m tests.bench.load.seed TABLES [EVENTS]
"""

import json
import sys

from tabletop.hosting.startup import start_django

start_django()

from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402

from rules.characters import Pc  # noqa: E402
from tabletop.accounts.models import User  # noqa: E402
from tabletop.campaigns import access, founding, seats  # noqa: E402
from tabletop.keys import new_key  # noqa: E402
from tabletop.table import snapshots, statements, write  # noqa: E402
from tabletop.table.build import build  # noqa: E402
from tabletop.table.models import Command, Event  # noqa: E402

PLAYERS = ("Ana", "Bram", "Cleo", "Dev", "Nim")
PLAYED = 50


def play(seat, move, **args):
    write.submit(snapshots.Ticket.of(seat), {"id": new_key(), "move": move, "args": args})


def cookie(seat):
    session = SessionStore()
    access.hold(session, seat)
    session.save()
    return f"sessionid={session.session_key}"


def lengthen(gm, events):
    """Plays a few rolls, then copies their rows until the log has that many events."""
    for _ in range(PLAYED):
        play(gm, "roll", expression="2d6")
    commands = list(Command.objects.filter(campaign=gm.campaign).order_by("-seq")[:PLAYED])[::-1]
    rows = list(Event.objects.filter(command__in=commands).order_by("seq"))
    while rows[-1].seq < events:
        for command in commands:
            command.pk, command.client_id = None, ""
            command.seq = command.last_seq = command.seq + PLAYED
        for row, command in zip(rows, Command.objects.bulk_create(commands), strict=True):
            row.pk, row.seq, row.command, row.card = None, command.seq, command, new_key()
        Event.objects.bulk_create(rows)
    statements.advance(gm.campaign_id, rows[-1].seq)


def table(host, events):
    """Anesidora's sample adventure, with a GM and five players who each have a Hero."""
    gm = founding.create_campaign(host, "Bench", "anesidora", sample=True)
    players = [seats.join(gm.campaign.invite, name) for name in PLAYERS]
    with snapshots.reading(gm.campaign_id) as snapshot:
        heroes = [hero.id for hero in snapshot.state.all(Pc)][: len(players)]
    for player, hero in zip(players, heroes, strict=True):
        play(player, "claim", character=hero)
    play(gm, "start_round")
    if events:
        lengthen(gm, events)
    gm.campaign.refresh_from_db()
    link = {"screen": "table", "after": gm.campaign.seq, "epoch": gm.campaign.epoch, "build": build()}
    return {
        "id": gm.campaign_id,
        "link": link,
        "cookies": list(map(cookie, [gm, *players])),
        "heroes": heroes,
    }


def main(tables, events=0):
    with transaction.atomic():
        host = User.objects.create(username=new_key(), is_gm=True)
        print(json.dumps([table(host, events) for _ in range(tables)]))
    connection.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
