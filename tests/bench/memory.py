"""Whether the server's memory levels off under the largest rolls and the largest fight. For Linux.

python -m tests.bench.memory [--game freeform|flare-fall] [--times N]
"""

import argparse
import asyncio
import json
from contextlib import AsyncExitStack
from itertools import count

from tests.bench.fan_out import gather
from tests.bench.usage import memory_kb
from tests.browser.server import Server
from tests.hosting.backups.folders import sql
from tests.hosting.visitors import Program

ROLLS, COMBATANTS = 275, 200
_ids = count()


class Table:
    """Six table pages that read all that they are sent."""

    def __init__(self, sockets):
        self.sockets, self.replies = sockets, asyncio.Queue()
        self.readers = [asyncio.create_task(self._read(socket)) for socket in sockets]

    async def _read(self, socket):
        async for frame in socket:
            if frame.startswith('{"type":"reply"'):
                self.replies.put_nowait(json.loads(frame))

    async def play(self, move, character=None, **args):
        command = {"id": f"memory-{next(_ids)}", "move": move, "character": character, "args": args}
        await self.sockets[0].send(json.dumps(command))
        reply = await self.replies.get()
        assert "error" not in reply, reply
        return reply["document"]


async def measure(server, game, times):
    def note(name):
        figures[name] = round(memory_kb(server) / 1024)

    figures = {}
    async with asyncio.timeout(900 * times), AsyncExitStack() as stack:
        sockets, characters = await gather(server, game, stack)
        table = Table(sockets)
        note("start_mb")
        for _ in range(ROLLS * times):
            await table.play("roll", expression="1000d6")
        note("after_rolls_mb")

        guard, room = await table.play("create_npc", name="Guard", enter=False), COMBATANTS - len(characters)
        for copies in [20] * (room // 20) + [room % 20]:
            await table.play("add_to_scene", guard, copies=copies)
        await table.play("begin_turns")
        for _ in range(COMBATANTS * times):
            await table.play("end_turn")
        note("after_rounds_mb")

        await asyncio.to_thread(read_the_log, server)
        note("after_reading_mb")
        for reader in table.readers:
            reader.cancel()
    return figures | {"peak_mb": round(memory_kb(server, peak=True) / 1024)}


def read_the_log(server):
    """All of it, as a program would."""
    program = Program(server, server.token("Gwen"))
    [(campaign,)] = sql(server.data / "tabletop.sqlite3", "SELECT id FROM campaigns_campaign")
    page = {"events": [{"seq": 0}], "more": True}
    while page["more"]:
        page = program.call(f"/campaigns/{campaign}/events?after={page['events'][-1]['seq']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--times", type=int, default=1, help="how many times as many rolls and rounds")
    parser.add_argument("--game", choices=("freeform", "flare-fall"), default="freeform")
    options = parser.parse_args()
    with Server() as server:
        print(json.dumps(asyncio.run(measure(server, options.game, options.times))))


if __name__ == "__main__":
    main()
