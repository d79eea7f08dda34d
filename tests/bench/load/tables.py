"""Tables of six pages' sockets, and what is played at them."""

import asyncio
import json
import re
import time
from itertools import count
from random import Random
from urllib.parse import urlencode

from websockets.asyncio.client import connect

PING_SECONDS = 5
PATIENCE_SECONDS = 20
MIX = {"roll": 40, "draw": 20, "sheet": 20, "chat": 20}
_SEQ = re.compile(r'\{"type":"update","seq":(\d+)')
_ids = count()


class Table:
    """The first socket is the GM's. One command is in flight at a time."""

    def __init__(self, seeded, servers):
        self.seeded, self.servers = seeded, servers
        self.random = Random(seeded["heroes"][0])
        self.sockets, self.tasks, self.turn = [], [], asyncio.Lock()
        # The event numbers that each socket was sent, and the characters that came with them.
        self.heard = [[] for _ in seeded["cookies"]]
        self.played = self.characters = 0
        self.hurt = set()

    async def sit(self):
        for place, cookie in enumerate(self.seeded["cookies"]):
            server = self.servers[place % len(self.servers)]
            socket = await connect(
                f"ws://127.0.0.1:{server.port}/c/{self.seeded['id']}/socket?{urlencode(self.seeded['link'])}",
                origin=server.url,
                additional_headers={"Cookie": cookie},
                proxy=None,
                ping_interval=None,
                open_timeout=120,
            )
            while '"type":"ready"' not in await socket.recv():
                pass
            self.sockets.append(socket)
            self.tasks += map(asyncio.create_task, (self._listen(place, socket), self._ping(socket)))

    async def leave(self):
        for task in self.tasks:
            task.cancel()
        for socket in self.sockets:
            socket.transport.abort()

    async def _ping(self, socket):
        await asyncio.sleep(self.random.uniform(0, PING_SECONDS))
        while True:
            await socket.send('{"type":"ping"}')
            await asyncio.sleep(PING_SECONDS)

    async def _listen(self, place, socket):
        async for frame in socket:
            if frame.startswith('{"type":"reply"'):
                self.reply.set_result('"error"' not in frame)
            elif frame.startswith('{"type":"update"'):
                self.characters += len(frame)
                if (match := _SEQ.match(frame)) and '"whole":true' not in frame[-60:]:
                    self.heard[place].append(int(match[1]))
                    if all(len(heard) > self.played for heard in self.heard) and not self.arrived.done():
                        self.arrived.set_result(time.perf_counter())

    def orders(self, kind):
        """Who sends, and what to try until something is taken."""
        place = self.random.randrange(1, len(self.sockets))
        hero = self.seeded["heroes"][place - 1]
        if kind == "draw":
            return 0, [{"move": move} for move in ("end_turn", "start_round", "draw")]
        if kind == "roll":
            args = {"skill": "craft", "difficulty": 2, "forced": True}
            return place, [{"move": "fate_roll", "character": hero, "args": args}]
        if kind == "sheet":
            self.hurt ^= {hero}
            args = {"path": "morale.current", "amount": -1 if hero in self.hurt else 1}
            return place, [{"move": "adjust", "character": hero, "args": args}]
        return place, [{"move": "say", "args": {"text": "We follow the river north until the light fails."}}]

    async def play(self, **more):
        """One command: its kind, and the milliseconds until the last socket had its first frame."""
        (kind,) = self.random.choices(list(MIX), list(MIX.values()))
        async with self.turn, asyncio.timeout(PATIENCE_SECONDS):
            place, orders = self.orders(kind)
            for order in orders:
                self.reply, self.arrived = asyncio.Future(), asyncio.Future()
                start = time.perf_counter()
                await self.sockets[place].send(json.dumps({"id": str(next(_ids)), **order, **more}))
                if await self.reply:
                    end = await self.arrived
                    self.played += 1
                    return kind, 1000 * (end - start)
        raise AssertionError(f"Refused: {orders}")

    @property
    def lost(self):
        """Sockets that did not hear each command once, in the order of the others."""
        right = sorted(set(self.heard[0]))
        return sum(heard != right or len(heard) != self.played for heard in self.heard)


async def steadily(tables, per_second, seconds, **more):
    """Commands at random moments, whether or not the last has been answered."""
    random, start, playing = Random(len(tables)), time.perf_counter(), []
    moments = sorted(random.uniform(0, seconds) for _ in range(round(per_second * seconds)))
    order = random.sample(tables, len(tables))
    for number, moment in enumerate(moments):
        await asyncio.sleep(start + moment - time.perf_counter())
        playing.append(asyncio.create_task(order[number % len(order)].play(**more)))
    await asyncio.sleep(start + seconds - time.perf_counter())
    return await asyncio.gather(*playing)


async def flat_out(tables, seconds):
    """Commands a second, when each table sends its next as soon as it has its last."""
    start, before = time.perf_counter(), sum(table.played for table in tables)

    async def keep_playing(table):
        while time.perf_counter() < start + seconds:
            await table.play()

    await asyncio.gather(*map(keep_playing, tables))
    return round((sum(table.played for table in tables) - before) / (time.perf_counter() - start))
