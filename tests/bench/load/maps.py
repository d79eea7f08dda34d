"""What walls, sight and rooms cost."""

import asyncio
from functools import partial

from tests.bench.load.comparing import compared, seated
from tests.bench.load.dungeon import Dungeon, Pictures, Rooms
from tests.bench.load.pace import cpu_by_turns, latencies, steadily
from tests.bench.load.plays import Adventure
from tests.bench.usage import cpu_ms

# With those that warm up, each hero crosses the whole map once.
MOVES = 125
REVEALS = 6


async def sight(new, old):
    for game in ("freeform", "flare-fall"):
        async with seated(*((new, partial(Dungeon, walls, game)) for walls in (2000, 0))) as sides:
            yield f"move_with_sight.{game}", compared(*await cpu_by_turns(sides, MOVES))
    async with seated((new, partial(Dungeon, 2000, rooms_walled=False)), (new, Dungeon)) as sides:
        yield "move_with_sight.among_pillars", compared(*await cpu_by_turns(sides, MOVES))
    for few in (200, 500):
        async with seated(*((new, partial(Dungeon, walls)) for walls in (10 * few, few))) as sides:
            yield f"ten_times_{few}_walls", compared(*await cpu_by_turns(sides, MOVES))
    async with seated(*((new, partial(Dungeon, walls)) for walls in (2000, 0))) as sides:
        (ours, _), (theirs, _) = await _with_pictures(sides, 36)
        yield "move_with_sight_and_its_tiles", compared(ours, theirs)


async def rooms(new, old):
    plays = (new, partial(Rooms, boxes=False)), (old, partial(Rooms, boxes=True))
    async with seated(*plays) as sides, seated((new, Adventure), count=5) as (tables,):
        ours, theirs = await _with_pictures(sides, REVEALS)
        yield "reveal_a_room", compared(ours[0], theirs[0])
        yield "reveal_a_room.kb_to_each_player", compared(ours[1] / 1000, theirs[1] / 1000)
        pictures, alone, beside = Pictures(sides[0][0]), [], []
        pictures.missing()
        await steadily(tables, 20, 2)
        for _ in range(4):
            alone += await steadily(tables, 20, 6)
            beside += (await asyncio.gather(steadily(tables, 20, 6), _each_second(pictures, 6)))[0]
        yield "p99_beside_reveals", compared(*(latencies(each)["last_p99_ms"] for each in (beside, alone)))


async def _with_pictures(sides, commands):
    """For each side, a command's mean CPU with every player's fetching, and the bytes that each fetched."""
    fetchers, spent = [Pictures(table) for (table,) in sides], [[0, 0] for _ in sides]
    for pictures in fetchers:
        await asyncio.to_thread(pictures.fetch, pictures.missing())
    for _ in range(commands):
        for pictures, sums in zip(fetchers, spent, strict=True):
            server = pictures.table.host.server
            start = cpu_ms(server)
            await pictures.table.next_command()
            await asyncio.sleep(0.05)
            played = cpu_ms(server) - start
            # Loading the page only stands in for reading the frames.
            missing = await asyncio.to_thread(pictures.missing)
            await asyncio.sleep(0.05)
            start = cpu_ms(server)
            sums[1] += await asyncio.to_thread(pictures.fetch, missing) / commands
            sums[0] += (played + cpu_ms(server) - start) / commands
    return spent


async def _each_second(pictures, seconds):
    async def reveal():
        await pictures.table.next_command()
        await asyncio.to_thread(pictures.fetch, pictures.missing_by_frames())

    for _ in range(seconds):
        await asyncio.gather(reveal(), asyncio.sleep(1))
