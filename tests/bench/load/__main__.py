"""Drives a real server through the pages' own sockets, beside a bare relay. On loopback, under Linux."""

import argparse
import asyncio
import json
import resource
import sys
import time
from contextlib import AsyncExitStack
from copy import deepcopy
from statistics import median

import uvloop
from websockets import WebSocketException

from tests.bench.lengthening import lengthen_on
from tests.bench.load import processes, ratios
from tests.bench.load.pace import SECONDS_BETWEEN_COMMANDS, flat_out, latencies, steadily
from tests.bench.load.plays import Adventure, Fight
from tests.bench.load.tables import Host, Table
from tests.bench.usage import cpu_ms, memory_kb
from tests.browser.server import Server

MIXES = {"adventure": Adventure, "fight": Fight}
RAMP = (25, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000)
RAMP_SECONDS = 30 * 60
HELD_P99_MS = 100
ROLLS_TO_COPY = 50


async def seat(stack, host, play, count, servers):
    """All of a table's sockets go to one process, as the nginx recipe sends them."""
    tables = []
    for number in range(count):
        tables.append(await host.table(play(), [servers[number % len(servers)]]))
        stack.push_async_callback(tables[-1].leave)
    return tables


async def at_the_floor(stack, tables):
    """The same tables, seated at a relay."""
    command = (sys.executable, "-m", "tests.bench.load.floor")
    floor = stack.enter_context(Server(command=command, env={"PYTHONPATH": str(ratios.ROOT)}))
    bare = [Table(table.host, deepcopy(table.play), table.id, table.pages) for table in tables]
    for table in bare:
        stack.push_async_callback(table.leave)
        await table.sit([floor])
    return floor, bare


async def one_round(servers, tables, rate, seconds, **more):
    """The CPU that was used, the pages' pings included, and the commands."""
    start = cpu_ms(*servers)
    played = await steadily(tables, rate, seconds, **more)
    return cpu_ms(*servers) - start, played


async def against_the_floor(stack, host, servers, options):
    # One table plays first, so that what is loaded once does not count as the sockets' memory.
    await flat_out(await seat(stack, host, options.play, len(servers), servers), 1)
    empty = memory_kb(*servers)
    tables = await seat(stack, host, options.play, options.tables, servers)
    seated = memory_kb(*servers)
    floor, bare = await at_the_floor(stack, tables)
    warm_up = await steadily(tables, options.rate, len(tables) / options.rate)
    size = sum(table.characters for table in tables) // (6 * len(warm_up))
    await steadily(bare, options.rate, 0.5, size=size)
    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(await one_round(servers, tables, options.rate, options.seconds))
        theirs.append(await one_round([floor], bare, options.rate, options.seconds, size=size))
    cpu, floor_cpu = (sum(ms for ms, _ in rounds) for rounds in (ours, theirs))
    played, relayed = ([one for _, played in rounds for one in played] for rounds in (ours, theirs))
    waits = [(one.kind, 1000 * (one.last - one.sent)) for one in played]
    return {
        "cpu_ratio": cpu / floor_cpu,
        "cpu_ms": cpu / len(played),
        **latencies(played),
        **{f"{kind}_p50_ms": median(ms for each, ms in waits if each == kind) for kind in options.play.mix},
        "floor_cpu_ms": floor_cpu / len(relayed),
        **{f"floor_{name}": latencies(relayed)[name] for name in ("p50_ms", "p99_ms")},
        "idle_cpu_ms_a_second": await idle_cpu(servers, min(options.rounds, SECONDS_BETWEEN_COMMANDS)),
        "frame_bytes": size,
        "kb_per_socket": (seated - empty) / (6 * len(tables)),
        "saturated_per_second": await flat_out(tables[:20], options.seconds),
        "lost": sum(table.lost for table in tables),
    }


async def idle_cpu(servers, seconds):
    start = cpu_ms(*servers)
    await asyncio.sleep(seconds)
    return (cpu_ms(*servers) - start) / seconds


async def with_a_long_log(stack, host):
    tables = await seat(stack, host, Adventure, 2, [host.server])
    for table, events in zip(tables, (100, 100_000), strict=True):
        for _ in range(ROLLS_TO_COPY):
            await table.must("roll", expression="2d6")
        await asyncio.to_thread(lengthen_on, host.server, table.id, ROLLS_TO_COPY, events)
        await table.must("roll", expression="2d6")

    def opening(table):
        start = time.perf_counter()
        host.browser.open(f"{host.server.url}/c/{table.id}/")
        return time.perf_counter() - start

    async def playing(table):
        played = await table.next_command()
        return played.first - played.sent

    await asyncio.sleep(1)
    for table in tables:
        table.random.seed(0)
    opened = [list(map(opening, tables)) for _ in range(30)]
    played = [[await playing(table) for table in tables] for _ in range(200)]
    return {
        "long_log_command_ratio": median(long / short for short, long in played),
        "long_log_opening_ratio": median(long / short for short, long in opened),
    }


async def ramp_step(stack, host, tables, count, options):
    """Adds to the tables until there are `count`, and plays them all."""
    tables += await seat(stack, host, options.play, count - len(tables), [host.server])
    rate = count / SECONDS_BETWEEN_COMMANDS
    # Each table's first command fills its caches.
    await steadily(tables, rate, SECONDS_BETWEEN_COMMANDS)
    cpu, played = await one_round([host.server], tables, rate, 15)
    step = latencies(played) | {"cpu_ms": cpu / len(played), "rss_mb": memory_kb(host.server) / 1024}
    return rounded(step) | {"lost": sum(table.lost for table in tables)}


async def most_tables(options):
    """Ramps up to the first step that one process does not hold. Each step is printed as it ends."""
    held, tables, deadline = {"tables": 0}, [], time.monotonic() + RAMP_SECONDS
    ended_by = "the last step"
    async with AsyncExitStack() as stack:
        env = stack.enter_context(ratios.checked_out(options.commit)) if options.commit else {}
        host = Host(stack.enter_context(Server(env=env)))
        # An overloaded server would work through its backlog before stopping.
        stack.callback(host.server.kill)
        for count in [*(count for count in RAMP if count < options.most_tables), options.most_tables]:
            try:
                async with asyncio.timeout(deadline - time.monotonic()) as limit:
                    step = {"tables": count} | await ramp_step(stack, host, tables, count, options)
            except (OSError, WebSocketException) as error:
                ended_by = (
                    "the time limit" if limit.expired() else f"{type(error).__name__} at {count} tables"
                )
                break
            print(json.dumps(step), file=sys.stderr)
            if step["last_p99_ms"] >= HELD_P99_MS or step["lost"]:
                ended_by = f"a p99 of {step['last_p99_ms']} ms and {step['lost']} lost at {count} tables"
                break
            held = step
    return {"most_tables": held.pop("tables"), **held, "ended_by": ended_by}


async def measure(options):
    async with AsyncExitStack() as stack:
        servers = processes.two(stack) if options.two_processes else [stack.enter_context(Server())]
        host = Host(servers[0])
        async with AsyncExitStack() as sockets:
            result = await against_the_floor(sockets, host, servers, options)
        if options.long_log:
            result |= await with_a_long_log(stack, host)
    return rounded({"tables": options.tables, "commands_a_second": options.rate, **result})


async def compare(options):
    result = {}
    async for name, figure in ratios.measure(options.ratios or list(ratios.FIGURES), options.commit):
        print(name, json.dumps(figure), file=sys.stderr)
        result[name] = figure["ratio"]
    return result


def rounded(figures):
    return {name: round(value, 2) for name, value in figures.items()}


def parse():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="the same rate of commands at 10 tables, briefly"
    )
    parser.add_argument("--tables", type=int, default=200, help="each plays a command every five seconds")
    parser.add_argument("--mix", choices=MIXES, default="adventure")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--two-processes", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--long-log", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument(
        "--most-tables",
        type=int,
        nargs="?",
        const=RAMP[-1],
        metavar="LIMIT",
        help=f"instead, find the most tables that one process holds with p99 under {HELD_P99_MS} ms",
    )
    parser.add_argument("--ratios", nargs="*", choices=ratios.FIGURES, help="instead, measure these, or all")
    parser.add_argument("--commit", help="what --ratios compares with, or --most-tables measures")
    options = parser.parse_args()
    if options.most_tables is not None and (options.two_processes or options.most_tables < 5):
        parser.error("--most-tables takes a limit of 5 or more, and measures one process")
    options.most_tables = options.most_tables and min(options.most_tables, RAMP[-1])
    options.play, options.rate, options.seconds = (
        MIXES[options.mix],
        options.tables / SECONDS_BETWEEN_COMMANDS,
        5,
    )
    if options.quick:
        options.tables, options.rounds, options.seconds, options.long_log = 10, 2, 1.5, False
    return options


def main():
    options = parse()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    job = compare if options.ratios is not None else most_tables if options.most_tables else measure
    print(json.dumps(uvloop.run(job(options))))


if __name__ == "__main__":
    main()
