"""Tables of pages' sockets. They are seated through released routes, so any release can be measured."""

import asyncio
import json
import re
import time
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count
from random import Random
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from tests.hosting.visitors import Browser, Program

PATIENCE_SECONDS = 30
_SEQ = re.compile(r'\{"type":"update","seq":(\d+)')
_ids = count()


@dataclass
class Played:
    """A command, and when the last socket had its first frame and its last."""

    kind: str
    sent: float
    first: float = 0
    last: float = 0


class Host:
    """The GM's account on a server."""

    def __init__(self, server):
        self.server, self.browser, self.founded = server, Browser(server), 0
        self.browser.submit(server.setup_link, name="Gwen", password="a long password")
        self.program = Program(server, server.token("Gwen"))
        script = self.browser.open(f"{server.url}/static/js/socket.js")
        self.ping_seconds = int(re.search(r"PING_MS = (\d+)", script)[1]) / 1000

    def found(self, play):
        """A new campaign's id, and the cookie and link of each page at it. The first is the GM's."""
        campaign = self.program.call("/campaigns", {"name": "Bench", "game": play.game, "sample": True})
        root, invite = (
            f"{self.server.url}/c/{campaign['id']}/",
            f"{self.server.url}/join/{campaign['invite']}/",
        )
        pages = [(self.browser, self.browser.open(root + play.gm_page))]
        for number in range(play.players):
            player = Browser(self.server)
            pages.append((player, player.submit(invite, name=f"Player{number}", role="player")))
        return campaign["id"], [(browser.cookie, browser.link_in(page)) for browser, page in pages]

    async def table(self, play, servers=None):
        """Its sockets are dealt out among `servers`, which share this one's database."""
        # On a thread, or the pages that are seated would stop pinging.
        self.founded += 1
        table = Table(self, play, *await asyncio.to_thread(self.found, play))
        await table.sit(servers or [self.server])
        await play.set_up(table)
        await asyncio.sleep(0.05)
        table.start_counting()
        return table


class Table:
    """One command is in flight at a time."""

    def __init__(self, host, play, id, pages):
        self.host, self.play, self.id, self.pages = host, play, id, pages
        self.random = Random(host.founded)
        self.sockets, self.tasks, self.turn = [], [], asyncio.Lock()
        self.connections = {}
        self.start_counting()

    def start_counting(self):
        # The event numbers that each socket was sent, and the characters that came with them.
        self.heard = [[] for _ in self.pages]
        self.played = self.characters = 0
        # The numbers of the commands that every seat must hear of.
        self.public = set()
        self.latest, self.last_frames = None, {}

    async def sit(self, servers):
        for place, (cookie, link) in enumerate(self.pages):
            server = servers[place % len(servers)]
            socket = await connect(
                f"ws://127.0.0.1:{server.port}/c/{self.id}/socket?{urlencode(link)}",
                origin=server.url,
                additional_headers={"Cookie": cookie},
                proxy=None,
                ping_interval=None,
                max_size=None,
                open_timeout=PATIENCE_SECONDS,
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
        for connection in self.connections.values():
            connection.close()

    async def _ping(self, socket):
        await asyncio.sleep(Random(next(_ids)).uniform(0, self.host.ping_seconds))
        while True:
            await socket.send('{"type":"ping","looking":true}')
            await asyncio.sleep(self.host.ping_seconds)

    async def _listen(self, place, socket):
        async for frame in socket:
            if frame.startswith('{"type":"reply"'):
                self.reply.set_result(json.loads(frame))
            elif frame.startswith('{"type":"update"') and self.latest:
                self._note(place, frame)

    def _note(self, place, frame):
        self.characters += len(frame)
        self.last_frames[place] = frame
        self.latest.last = time.perf_counter()
        if (match := _SEQ.match(frame)) and '"whole":true' not in frame[-60:]:
            self.heard[place].append(int(match[1]))
            self.waiting.discard(place if int(match[1]) > self.after else None)
            if not self.waiting and not self.arrived.done():
                self.latest.first = self.latest.last
                self.arrived.set_result(None)

    async def send(self, place, order):
        self.reply = asyncio.Future()
        await self.sockets[place].send(json.dumps({"id": str(next(_ids)), **order}))
        return await asyncio.wait_for(self.reply, PATIENCE_SECONDS)

    async def must(self, move, character=None, place=0, /, **args):
        """A step of setting up. Returns the id of what it made."""
        reply = await self.send(place, {"move": move, "character": character, "args": args})
        assert "error" not in reply, (move, reply)
        return reply["document"]

    def fetch(self, place, path, body=None, headers=None):
        """As that page's browser would, which keeps its connection open."""
        if place not in self.connections:
            self.connections[place] = HTTPConnection("127.0.0.1", self.host.server.port, PATIENCE_SECONDS)
        connection = self.connections[place]
        connection.request(
            "POST" if body else "GET", path, body, {"Cookie": self.pages[place][0], **(headers or {})}
        )
        response = connection.getresponse()
        assert response.status < 300, (path, response.status)
        return response.read()

    async def upload(self, path, content):
        """As the GM."""
        token = re.search(r"X-CSRFToken\W+(\w+)", self.fetch(0, f"/c/{self.id}/").decode())[1]
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="map"\r\n\r\n'
        headers = {"X-CSRFToken": token, "Content-Type": "multipart/form-data; boundary=edge"}
        body = head + content + b"\r\n--edge--\r\n"
        await asyncio.to_thread(self.fetch, 0, f"/c/{self.id}/{path}", body, headers)

    def campaign(self):
        return self.host.program.call(f"/campaigns/{self.id}")

    async def next_command(self, kind=None, **more):
        """Its `last` is final only once the table has fallen quiet."""
        kind = kind or self.random.choices(list(self.play.mix), list(self.play.mix.values()))[0]
        async with self.turn, asyncio.timeout(PATIENCE_SECONDS):
            for place, order in getattr(self.play, kind)(self.random):
                self.latest, self.arrived = Played(kind, time.perf_counter()), asyncio.Future()
                public = kind not in self.play.for_the_gm
                self.waiting = set(range(self.play.first_listener, len(self.sockets) if public else 1))
                self.after = max(self.heard[self.play.first_listener][-1:], default=0)
                if "error" not in (reply := await self.send(place, order | more)):
                    await self.arrived
                    self.played += 1
                    self.public.update(self.heard[0][-1:] if public else ())
                    return self.latest
        raise AssertionError(f"Refused in {self.play.game}: {order}, {reply}")

    @property
    def lost(self):
        """Sockets that missed a command, or heard one twice or out of order."""
        wrong = [heard != sorted(set(heard)) or not self.public <= set(heard) for heard in self.heard]
        return sum(wrong) + (len(self.heard[0]) != self.played)
