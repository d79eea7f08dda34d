"""Costs that are judged against another: an earlier commit's, a smaller table's, or one process's."""

import asyncio
import subprocess
import sys
import tarfile
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.load import processes
from tests.bench.load.comparing import compared, seated
from tests.bench.load.maps import rooms, sight
from tests.bench.load.own_game import own_game
from tests.bench.load.pace import SECONDS_BETWEEN_COMMANDS, cpu_by_turns, latencies, steadily
from tests.bench.load.plays import FIGHTS, Adventure, Fight, TalkBesideTheSheets
from tests.bench.load.tables import Host
from tests.bench.load.vault import notes
from tests.bench.load.without import LAYERS
from tests.bench.usage import cpu_ms
from tests.browser.server import Server

ROOT = Path(__file__).parents[3]
FIRST_RELEASE = "384bfd3"
TABLES = 10
STEADY_TABLES, IDLE_SECONDS, ROUNDS = 25, 36, 5


@contextmanager
def checked_out(commit):
    """The environment in which this Python runs that commit's code."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield {"PYTHONPATH": folder}


async def commands(new, old):
    for name, play, kind in (
        ("adventure", Adventure, None),
        ("fight", Fight, None),
        ("initiative", partial(Fight, "freeform"), "initiative"),
        ("token_move", partial(Fight, "freeform"), "move"),
    ):
        async with seated((new, play), (old, play), count=TABLES) as sides:
            yield name, compared(*await cpu_by_turns(sides, 100 if kind else 200, kind))


async def seats(new, old):
    few, many = 5, 15
    plays = [(host, partial(Adventure, players)) for host in (new, old) for players in (few, many)]
    async with seated(*plays, count=4) as sides:
        costs = await cpu_by_turns(sides, 100)
    yield "further_seat", compared(*((more - less) / (many - few) for less, more in (costs[:2], costs[2:])))


async def steady(new, old):
    """At the benchmark's timing, with the pages' pings counted: first while nobody plays, then by turns."""
    async with seated((new, Adventure), (old, Adventure), count=STEADY_TABLES) as sides:
        start = [cpu_ms(host.server) for host in (new, old)]
        await asyncio.sleep(IDLE_SECONDS)
        spent = [cpu_ms(host.server) - ms for host, ms in zip((new, old), start, strict=True)]
        yield "idle_page_a_minute", compared(*(60 * ms / IDLE_SECONDS / (6 * STEADY_TABLES) for ms in spent))
        for tables in sides:
            await steadily(tables, STEADY_TABLES, 3)
        spent = [0, 0]
        for place, tables in [*enumerate(sides)] * ROUNDS:
            before = cpu_ms(tables[0].host.server)
            played = await steadily(
                tables, STEADY_TABLES / SECONDS_BETWEEN_COMMANDS, SECONDS_BETWEEN_COMMANDS
            )
            spent[place] += (cpu_ms(tables[0].host.server) - before) / len(played) / ROUNDS
        yield "adventure_with_pings", compared(*spent)


async def start(new, old):
    def restarted(host):
        host.server.stop()
        ready = cpu_ms(host.server.start())
        host.browser.open(f"{host.server.url}/c/{campaigns[host]}/")
        return ready, cpu_ms(host.server)

    campaigns = {host: host.found(Adventure())[0] for host in (new, old)}
    times = [[restarted(host) for host in (new, old)] for _ in range(5)]
    for place, name in enumerate(("start", "start_and_first_page")):
        yield name, compared(*(median(run[side][place] for run in times) for side in (0, 1)))


async def cast(new, old):
    for game in FIGHTS:
        async with seated((new, partial(Fight, game, 200)), (new, partial(Fight, game, 10))) as sides:
            for kind in ("wound", "move", "turn"):
                yield f"cast_of_200.{game}.{kind}", compared(*await cpu_by_turns(sides, 25, kind))


async def neighbours(new, old):
    """Five ordinary tables, by turns alone and beside a large one that sends a command every second."""
    async with seated((new, Adventure), count=5) as (tables,):
        for name, play in ("50_seats", partial(Adventure, 49)), ("200_combatants", partial(Fight, cast=200)):
            async with seated((new, play)) as (large,):
                await steadily([*tables, *large], 20, 2)
                alone, beside = [], []
                for _ in range(3):
                    alone += await steadily(tables, 20, 6)
                    beside += (await asyncio.gather(steadily(tables, 20, 6), steadily(large, 1, 6)))[0]
            yield (
                f"p99_beside_{name}",
                compared(*(latencies(each)["last_p99_ms"] for each in (beside, alone))),
            )


async def two_processes(new, old):
    """Ten tables on each side. The two processes have five each, as the nginx recipe would deal them."""
    async with AsyncExitStack() as stack:
        sides = []
        for servers in processes.two(stack), [processes.one(stack)]:
            host = Host(servers[0])
            tables = [await host.table(Adventure(), [servers[n % len(servers)]]) for n in range(10)]
            for table in tables:
                stack.push_async_callback(table.leave)
            await steadily(tables, 20, 2)
            sides.append((servers, tables))
        spent = [0, 0]
        for place, (servers, tables) in [*enumerate(sides)] * 5:
            before = cpu_ms(*servers)
            played = await steadily(tables, 20, 2)
            spent[place] += (cpu_ms(*servers) - before) / len(played) / 5
    yield "two_processes", compared(*spent)


async def caches(new, old):
    """What a command costs with each layer switched off, against the same with all of them."""
    async with AsyncExitStack() as stack:
        hosts = [new]
        for layer in LAYERS:
            command = (sys.executable, "-m", "tests.bench.load.without", layer)
            hosts.append(Host(stack.enter_context(Server(command=command, env={"PYTHONPATH": str(ROOT)}))))
        for name, play, commands in (
            ("adventure", Adventure, 120),
            ("50_seats", partial(Adventure, 49), 25),
            ("200_combatants", partial(Fight, cast=200), 25),
            ("list_of_sheets", partial(TalkBesideTheSheets, cast=50), 30),
            ("zones", partial(Fight, "anesidora"), 40),
        ):
            async with seated(*((host, play) for host in hosts)) as sides:
                whole, *costs = await cpu_by_turns(sides, commands)
            for layer, cost in zip(LAYERS, costs, strict=True):
                yield f"without_{layer}.{name}", compared(cost, whole)


WITH_AN_EARLIER_COMMIT = {each.__name__: each for each in (commands, seats, steady, start, rooms)}
FIGURES = WITH_AN_EARLIER_COMMIT | {
    each.__name__: each for each in (cast, neighbours, sight, notes, own_game, two_processes, caches)
}


async def measure(names, commit):
    """Yields each figure's name, and what was measured."""
    async with AsyncExitStack() as stack:
        new, old = Host(stack.enter_context(Server())), None
        if WITH_AN_EARLIER_COMMIT.keys() & names:
            old = Host(
                stack.enter_context(Server(env=stack.enter_context(checked_out(commit or FIRST_RELEASE))))
            )
        for name in names:
            async for figure in FIGURES[name](new, old):
                yield figure
