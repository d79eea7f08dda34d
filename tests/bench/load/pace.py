"""When commands are sent, and what is read off them."""

import asyncio
import time
from random import Random
from statistics import quantiles

from tests.bench.usage import cpu_ms

SECONDS_BETWEEN_COMMANDS = 5
QUIET_SECONDS = 0.015


async def steadily(tables, per_second, seconds, **more):
    """Commands at random moments, whether or not the last has been answered."""
    random, start, playing = Random(len(tables)), time.perf_counter(), []
    moments = sorted(random.uniform(0, seconds) for _ in range(round(per_second * seconds)))
    order = random.sample(tables, len(tables))
    for number, moment in enumerate(moments):
        await asyncio.sleep(start + moment - time.perf_counter())
        playing.append(asyncio.create_task(order[number % len(order)].next_command(**more)))
    await asyncio.sleep(start + seconds - time.perf_counter())
    played = await asyncio.gather(*playing)
    await asyncio.sleep(QUIET_SECONDS)
    return played


async def flat_out(tables, seconds):
    """Commands a second, when each table sends its next as soon as it has its last."""
    start, before = time.perf_counter(), sum(table.played for table in tables)

    async def keep_playing(table):
        while time.perf_counter() < start + seconds:
            await table.next_command()

    await asyncio.gather(*map(keep_playing, tables))
    return round((sum(table.played for table in tables) - before) / (time.perf_counter() - start))


async def cpu_by_turns(sides, commands, kind=None):
    """For each side, a list of tables, the server's mean CPU for a command.

    The sides take turns, so the machine's speed is alike for all, and each goes round its tables.
    """
    spent = [0] * len(sides)
    for number in range(-max(3 * len(sides[0]), commands // 5), commands):
        for place, tables in enumerate(sides):
            table = tables[number % len(tables)]
            start = cpu_ms(table.host.server)
            await table.next_command(kind)
            await _until_quiet(table.host.server)
            if number >= 0:
                spent[place] += cpu_ms(table.host.server) - start
    return [ms / commands for ms in spent]


async def _until_quiet(server):
    while True:
        before = cpu_ms(server)
        await asyncio.sleep(QUIET_SECONDS)
        if cpu_ms(server) - before < 1:
            return


def latencies(played):
    """In milliseconds, until the last socket had a command's first frame, and until it had its last."""
    first, last = (
        quantiles([1000 * (getattr(one, frame) - one.sent) for one in played], n=100, method="inclusive")
        for frame in ("first", "last")
    )
    return {"p50_ms": first[49], "p99_ms": first[98], "last_p50_ms": last[49], "last_p99_ms": last[98]}
