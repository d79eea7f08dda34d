"""Drives a real server through the pages' own sockets, beside a bare relay. On loopback, under Linux."""

import argparse
import asyncio
import json
import resource
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from urllib.request import ProxyHandler, Request, build_opener

import uvloop
from websockets import WebSocketException

from tests.bench.load.tables import MIX, Table, flat_out, steadily
from tests.bench.usage import cpu_ms, memory_kb
from tests.browser.server import Server
from tests.hosting.services import PostgreSQL, Redis

ROOT = Path(__file__).parents[3]
SECONDS_BETWEEN_COMMANDS = 5
RAMP = (25, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1250, 1500, 2000)
RAMP_SECONDS = 20 * 60
HELD_P99_MS = 100


def seed(server, *numbers):
    command = [sys.executable, "-m", "tests.bench.load.seed", *map(str, numbers)]
    return json.loads(subprocess.check_output(command, env=server.env, cwd=ROOT))


async def seat(stack, seeded, servers):
    tables = [Table(each, servers) for each in seeded]
    for table in tables:
        stack.push_async_callback(table.leave)
        await table.sit()
    return tables


async def one_round(servers, tables, rate, seconds, **more):
    """What the pages' pings and the heartbeat cost while nobody plays is taken off the commands' CPU."""
    start = cpu_ms(*servers)
    await asyncio.sleep(min(seconds, SECONDS_BETWEEN_COMMANDS))
    idle = (cpu_ms(*servers) - start) / min(seconds, SECONDS_BETWEEN_COMMANDS)
    start, began = cpu_ms(*servers), time.perf_counter()
    played = await steadily(tables, rate, seconds, **more)
    centiles = quantiles([ms for _, ms in played], n=100, method="inclusive")
    return {
        "cpu_ms": (cpu_ms(*servers) - start - idle * (time.perf_counter() - began)) / len(played),
        "idle_cpu_ms_a_second": idle,
        "p50_ms": centiles[49],
        "p99_ms": centiles[98],
        **{f"{kind}_p50_ms": median(ms for each, ms in played if each == kind) for kind in MIX},
    }


async def against_the_floor(stack, servers, options):
    floor = Server(command=(sys.executable, "-m", "tests.bench.load.floor"), env={"PYTHONPATH": str(ROOT)})
    stack.enter_context(floor)
    seeded = seed(servers[0], options.tables + 1)
    # One table plays first, so that what is loaded once does not count as the sockets' memory.
    await flat_out(await seat(stack, seeded[:1], servers), 1)
    empty = memory_kb(*servers)
    tables = await seat(stack, seeded[1:], servers)
    seated = memory_kb(*servers)
    bare = await seat(stack, seeded[1:], [floor])
    ours, theirs = [], []
    await steadily(tables, options.rate, 1)
    for _ in range(options.rounds):
        sent = sum(table.characters for table in tables)
        ours.append(await one_round(servers, tables, options.rate, options.seconds))
        size = (sum(table.characters for table in tables) - sent) // round(6 * options.rate * options.seconds)
        theirs.append(await one_round([floor], bare, options.rate, options.seconds, size=size))
    return {
        "cpu_ratio": median(our["cpu_ms"] / their["cpu_ms"] for our, their in zip(ours, theirs, strict=True)),
        **{name: median(each[name] for each in ours) for name in ours[0]},
        **{f"floor_{name}": median(each[name] for each in theirs) for name in ("cpu_ms", "p50_ms", "p99_ms")},
        "frame_bytes": size,
        "kb_per_socket": (seated - empty) / (6 * len(tables)),
        "saturated_per_second": await flat_out(tables[:20], options.seconds),
        "lost": sum(table.lost for table in tables),
    }


def opening_ms(server, seeded):
    request = Request(f"{server.url}/c/{seeded['id']}/", headers={"Cookie": seeded["cookies"][1]})
    start = time.perf_counter()
    with build_opener(ProxyHandler({})).open(request, timeout=60) as page:
        page.read()
    return 1000 * (time.perf_counter() - start)


async def with_a_long_log(stack, servers):
    seeded = [seed(servers[0], 1, events)[0] for events in (100, 100_000)]
    opened = [[opening_ms(servers[0], each) for each in seeded] for _ in range(30)]
    tables = await seat(stack, seeded, servers)
    for table in tables:
        table.random.seed(0)
    played = [[(await table.play())[1] for table in tables] for _ in range(200)]
    return {
        "long_log_command_ratio": median(long / short for short, long in played),
        "long_log_opening_ratio": median(long / short for short, long in opened),
    }


async def ramp_step(stack, server, tables, count, seconds):
    """Adds to the tables until there are `count`, and plays them all."""
    # On a thread, or the pages that are seated would stop pinging.
    tables += await seat(stack, await asyncio.to_thread(seed, server, count - len(tables)), [server])
    rate = count / SECONDS_BETWEEN_COMMANDS
    # Each table's first command fills its caches.
    await steadily(tables, rate, SECONDS_BETWEEN_COMMANDS)
    centiles = quantiles([ms for _, ms in await steadily(tables, rate, seconds)], n=100, method="inclusive")
    lost = sum(table.lost for table in tables)
    return {"p50_ms": round(centiles[49], 2), "p99_ms": round(centiles[98], 2), "lost": lost}


async def most_tables(options):
    """Ramps up to the first step that one process does not hold. Each step is printed as it ends."""
    held, tables, deadline = {"tables": 0}, [], time.monotonic() + RAMP_SECONDS
    ended_by = "the last step"
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server())
        # An overloaded server would work through its backlog before stopping.
        stack.callback(server.kill)
        for count in [*(count for count in RAMP if count < options.most_tables), options.most_tables]:
            try:
                async with asyncio.timeout(deadline - time.monotonic()) as limit:
                    step = {"tables": count} | await ramp_step(stack, server, tables, count, options.seconds)
            except (OSError, WebSocketException) as error:
                ended_by = (
                    "the time limit" if limit.expired() else f"{type(error).__name__} at {count} tables"
                )
                break
            print(json.dumps(step), file=sys.stderr)
            if step["p99_ms"] >= HELD_P99_MS or step["lost"]:
                ended_by = f"a p99 of {step['p99_ms']} ms and {step['lost']} lost at {count} tables"
                break
            held = step
    return {"most_tables": held.pop("tables"), **held, "ended_by": ended_by}


async def measure(options):
    async with AsyncExitStack() as stack:
        env = {}
        if options.two_processes:
            env["DATABASE_URL"] = stack.enter_context(PostgreSQL(durable=True)).url
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        servers = [stack.enter_context(Server(env=env))]
        if options.two_processes:
            servers.append(stack.enter_context(Server(env=servers[0].env)))
        async with AsyncExitStack() as sockets:
            result = await against_the_floor(sockets, servers, options)
        if options.long_log:
            result |= await with_a_long_log(stack, servers)
    result = {"tables": options.tables, "commands_a_second": options.rate, **result}
    return {name: round(value, 2) for name, value in result.items()}


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="the same rate of commands at 20 tables, once")
    parser.add_argument("--tables", type=int, default=200, help="each plays a command every five seconds")
    parser.add_argument("--rounds", type=int, default=3)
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
    options = parser.parse_args()
    if options.most_tables is not None and (
        options.two_processes or not 5 <= options.most_tables <= RAMP[-1]
    ):
        parser.error(f"--most-tables takes a limit from 5 to {RAMP[-1]}, and measures one process")
    options.rate, options.seconds = options.tables / SECONDS_BETWEEN_COMMANDS, 10
    if options.quick:
        options.tables, options.rounds, options.seconds, options.long_log = 20, 1, 3, False
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    print(json.dumps(uvloop.run(most_tables(options) if options.most_tables else measure(options))))


if __name__ == "__main__":
    main()
