"""More characters and a longer log add no queries, and no query walks a whole table."""

from functools import partial

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tabletop.live.feeds import EventFeed, PageFeed
from tabletop.screens.registry import SCREENS
from tabletop.table import snapshots, write
from tabletop.table.snapshots import Credential
from tests.web.play.clients import command


def submit(bot, move, **args):
    """On this thread, whose queries can be counted."""
    return write.submit(Credential.of(bot.seat), command(move, **args)).as_json()[0]


def grow(gm, bram, times):
    for _ in range(times):
        submit(bram, "create_character", name="Ash")
        submit(gm, "create_npc", name="Wolf")
        submit(gm, "create_npc", name="Bear", enter=False)
        for _ in range(5):
            submit(bram, "roll", expression="2d6")


def jobs(gm, bram):
    credential, view, page = Credential.of(gm.seat), gm.view(), gm.browser()
    edit = {"document": view["characters"][0]["id"], "path": "hit_points.current", "amount": -1}

    def load(path):
        assert page.get(f"/c/{gm.seat.campaign_id}/{path}").status_code == 200

    return {
        "roll": lambda: submit(bram, "roll", expression="2d6"),
        "edit and undo": lambda: submit(gm, "undo", seq=submit(bram, "adjust", **edit)["seq"]),
        "view": gm.view,
        "events": bram.events,
        "replay": lambda: EventFeed(credential, 0, None).catch_up(()),
        "reconnect": lambda: PageFeed(credential, 0, view["epoch"], screen=SCREENS["table"]).catch_up(()),
        "table": lambda: load(""),
        "dashboard": lambda: load("dashboard/"),
        "library": lambda: load("library/"),
        "older log": lambda: load("log/"),
        "sheets": lambda: load("sheets/"),
    }


def queries(job, *, cold):
    job()
    if cold:
        snapshots.forget()
    with CaptureQueriesContext(connection) as captured:
        job()
    return [query["sql"] for query in captured]


@pytest.mark.parametrize("cold", [False, True], ids=["remembered", "after a restart"])
def test_ten_times_the_rows_add_no_queries(gm, bram, cold):
    counts = []
    for times in 1, 9:
        grow(gm, bram, times)
        counts.append({name: len(queries(job, cold=cold)) for name, job in jobs(gm, bram).items()})
    assert counts[0] == counts[1]
    assert min(counts[0].values()) > 0


def test_a_roll_reads_twice_and_writes_three_times(gm, bram):
    grow(gm, bram, 1)
    verbs = [sql.split()[0] for sql in queries(jobs(gm, bram)["roll"], cold=False)]
    assert verbs == ["BEGIN", "SELECT", "SELECT", "INSERT", "INSERT", "UPDATE", "COMMIT"]


def test_twenty_copies_of_an_npc_take_no_more_queries_than_one(gm):
    wolf = gm.make("create_npc", "Wolf", enter=False)
    one, twenty = (
        len(queries(partial(submit, gm, "add_to_scene", character=wolf, copies=copies), cold=False))
        for copies in (1, 20)
    )
    assert one == twenty


def scans(sql):
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}")
            return [step for *_, step in cursor.fetchall() if step.startswith("SCAN")]
        # PostgreSQL scans tables this small by choice, unless it is told to use an index where there is one.
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"EXPLAIN {sql}")
        return [step for (step,) in cursor.fetchall() if "Seq Scan" in step]


def test_no_query_scans_a_table(gm, bram):
    grow(gm, bram, 1)
    for job in jobs(gm, bram).values():
        for sql in queries(job, cold=True):
            if sql.startswith(("SELECT", "UPDATE")):
                assert not scans(sql), sql


def test_a_command_loads_no_npc_that_is_outside_the_scene(gm, bram):
    grow(gm, bram, 2)
    snapshots.forget()
    with snapshots.reading(gm.seat.campaign_id) as snapshot:
        names = {document.caption for document in snapshot.state.documents.values()}
    assert names & {"Ash", "Wolf", "Bear"} == {"Ash", "Wolf"}


def test_the_table_page_does_not_grow_with_the_log(bram):
    page, sizes = bram.browser(), []
    for _ in range(2):
        for _ in range(60):
            submit(bram, "roll", expression="2d6", dice=[3, 4])
        sizes.append(len(page.get(f"/c/{bram.seat.campaign_id}/").content))
    assert sizes[1] == pytest.approx(sizes[0], rel=0.01)
