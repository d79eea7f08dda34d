"""Searching and exporting a log of 100,000 events, while another table rolls. On loopback, under Linux.

python -m tests.bench.long_log
"""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.bench.lengthening import lengthen_on
from tests.bench.usage import cpu_ms, memory_kb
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
        program.call(commands, {"id": str(number), "move": move, "args": args})
    lengthen_on(server, campaign, PLAYED, EVENTS)


def report(what, times, **more):
    median, worst = round(1000 * statistics.median(times)), round(1000 * max(times))
    print(json.dumps({"what": what, "median_ms": median, "worst_ms": worst, **more}), flush=True)


def load(server, browser, url):
    times, cpu = [], cpu_ms(server)
    for _ in range(SEARCHES):
        start = time.perf_counter()
        page = browser.open(url)
        times.append(time.perf_counter() - start)
    each = round((cpu_ms(server) - cpu) / SEARCHES)
    report(url.split("/", 5)[-1], times, server_cpu_ms=each, hits=page.count('<p class="lines">'))


def roll(socket, ids):
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    socket.send(json.dumps({"id": str(next(ids)), "move": "roll", "args": {"expression": "2d6"}}))
    until(socket, "reply")
    return time.perf_counter() - start


def export(server, browser, url, socket):
    ids = count()
    report("a roll elsewhere", [roll(socket, ids) for _ in range(QUIET_ROLLS)])
    memory, times = [memory_kb(server) // 1024], []
    start, cpu = time.perf_counter(), cpu_ms(server)
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(browser.open, url)
        while not download.done() and len(times) < MOST_ROLLS:
            times.append(roll(socket, ids))
            memory.append(memory_kb(server) // 1024)
    report(
        "a roll elsewhere, during the export",
        times,
        rows=download.result().count("\r\n") - 1,
        export_mb=round(len(download.result()) / 1e6, 1),
        export_s=round(time.perf_counter() - start),
        server_cpu_s=round((cpu_ms(server) - cpu) / 1000),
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
