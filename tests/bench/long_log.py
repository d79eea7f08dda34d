"""Searching and exporting a log of 100,000 events, while another table rolls. On loopback, under Linux.

python -m tests.bench.long_log
"""

import json
import re
import sqlite3
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

from tests.bench.fan_out import cpu_seconds
from tests.browser.server import Server
from tests.hosting.visitors import Browser, Program, until

EVENTS, PLAYED, SEARCHES = 100_000, 100, 9
QUIET_ROLLS, MOST_ROLLS, PAUSE_SECONDS = 60, 3_000, 0.1
ORDERS = (
    ("roll", {"expression": "4d6kh3+2", "label": "Force the door"}),
    ("roll", {"expression": "1d20+5", "label": "Listen"}),
    ("say", {"text": "We follow the river north until the light fails, then look for somewhere dry."}),
)


def fill(server, program, campaign):
    """Plays a few commands, then copies their rows until the log is long enough."""
    commands = f"/campaigns/{campaign}/commands"
    program.call(commands, {"id": "first", "move": "say", "args": {"text": "Xyzzy"}})
    for number in range(PLAYED):
        move, args = ORDERS[number % len(ORDERS)]
        reply = program.call(commands, {"id": str(number), "move": move, "args": args})
    last = reply["events"][-1]["seq"]
    with closing(sqlite3.connect(server.data / "tabletop.sqlite3")) as database, database:
        for shift in range(PLAYED, EVENTS, PLAYED):
            seq, id = f"seq + {shift}", f"id + {shift}"
            played = f"seq > {last - PLAYED} AND seq <= {last}"
            _copy(database, "table_command", played, id=id, seq=seq, last_seq=seq, client_id="''")
            card, command = f"card || {shift}", f"command_id + {shift}"
            _copy(database, "table_event", played, id=id, seq=seq, card=card, command_id=command)
        database.execute("UPDATE campaigns_campaign SET seq = seq + ?", [shift])


def _copy(database, table, where, **changed):
    names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, f'"{name}"') for name in names)
    campaign = "campaign_id = (SELECT id FROM campaigns_campaign)"
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {campaign} AND {where}")


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1024


def report(what, times, **more):
    median, worst = round(1000 * statistics.median(times)), round(1000 * max(times))
    print(json.dumps({"what": what, "median_ms": median, "worst_ms": worst, **more}), flush=True)


def load(server, browser, url):
    times, cpu = [], cpu_seconds(server.process.pid)
    for _ in range(SEARCHES):
        start = time.perf_counter()
        page = browser.open(url)
        times.append(time.perf_counter() - start)
    cpu_ms = round(1000 * (cpu_seconds(server.process.pid) - cpu) / SEARCHES)
    report(url.split("/", 5)[-1], times, server_cpu_ms=cpu_ms, hits=page.count('<p class="lines">'))


def roll(socket, ids):
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    socket.send(json.dumps({"id": str(next(ids)), "move": "roll", "args": {"expression": "2d6"}}))
    until(socket, "reply")
    return time.perf_counter() - start


def export(server, browser, url, socket):
    ids = count()
    report("a roll elsewhere", [roll(socket, ids) for _ in range(QUIET_ROLLS)])
    memory, times = [megabytes(server)], []
    start, cpu = time.perf_counter(), cpu_seconds(server.process.pid)
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(browser.open, url)
        while not download.done() and len(times) < MOST_ROLLS:
            times.append(roll(socket, ids))
            memory.append(megabytes(server))
    report(
        "a roll elsewhere, during the export",
        times,
        rows=download.result().count("\r\n") - 1,
        export_mb=round(len(download.result()) / 1e6, 1),
        export_s=round(time.perf_counter() - start),
        server_cpu_s=round(cpu_seconds(server.process.pid) - cpu),
        memory_before_mb=memory[0],
        memory_most_mb=max(memory),
    )


def main():
    with Server() as server:
        browser = Browser(server)
        browser.submit(server.setup_link, name="Gwen", password="a long password")
        program = Program(server, server.token("Gwen"))
        campaign = program.call("/campaigns", {"name": "Long", "game": "freeform"})["id"]
        fill(server, program, campaign)
        root = f"{server.url}/c/{campaign}/"
        for word in "door", "xyzzy", "plugh", "river+light+plugh":
            load(server, browser, f"{root}log/search/?q={word}")
        load(server, browser, f"{root}nights/1/")
        other = program.call("/campaigns", {"name": "Other", "game": "freeform"})["id"]
        with program.socket(other) as socket:
            export(server, browser, f"{root}log.csv", socket)


if __name__ == "__main__":
    main()
