"""Fills a data folder with tables that are ready to play, and prints how to sit at each.

python -m tests.bench.load.seed TABLES [EVENTS]
"""

import json
import sys

from tabletop.hosting.startup import start_django

start_django()

from django.conf import settings  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402

from rules.core.characters import Pc  # noqa: E402
from tabletop.accounts.models import User  # noqa: E402
from tabletop.campaigns import access  # noqa: E402
from tabletop.keys import new_key  # noqa: E402
from tabletop.live.build import build  # noqa: E402
from tabletop.seating import founding, seats  # noqa: E402
from tabletop.table import snapshots, write  # noqa: E402
from tests.bench.lengthening import lengthen  # noqa: E402

PLAYERS = ("Ana", "Bram", "Cleo", "Dev", "Nim")
PLAYED = 50


def play(seat, move, **args):
    write.submit(snapshots.Credential.of(seat), {"id": new_key(), "move": move, "args": args})


def cookie(seat):
    session = SessionStore()
    access.hold(session, seat)
    session.save()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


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
        for _ in range(PLAYED):
            play(gm, "roll", expression="2d6")
        lengthen(gm.campaign_id, PLAYED, events)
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
