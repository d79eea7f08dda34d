"""How long a roll takes to reach the last of six table pages' sockets, on loopback, under Linux.

python -m tests.bench.fan_out [--game SLUG --move MOVE --args JSON] [--rolls N]
"""

import argparse
import asyncio
import json
import statistics
import time
from contextlib import AsyncExitStack

from websockets.asyncio.client import connect

from tests.bench.usage import cpu_ms
from tests.browser.server import Server
from tests.hosting.visitors import Browser, Program

PLAYERS = ("Ana", "Bram", "Cleo", "Dev", "Nim")
WARM_UP = 30
ROLLS_PER_PING = 30
# Rolls at a table come one at a time, to a server that has gone idle.
PAUSE_SECONDS = 0.01


async def next_with(socket, text):
    while text not in (frame := await socket.recv()):
        assert '"error"' not in frame, frame
    return frame


async def gather(server, game, stack):
    """A GM and five players with a character each. Returns their sockets, and the players' characters."""
    browsers = [Browser(server) for _ in range(1 + len(PLAYERS))]
    browsers[0].submit(server.setup_link, name="Gwen", password="a long password")
    campaign = Program(server, server.token("Gwen")).call("/campaigns", {"name": "Bench", "game": game})
    for browser, name in zip(browsers[1:], PLAYERS, strict=True):
        browser.submit(f"{server.url}/join/{campaign['invite']}/", name=name, role="player")
    sockets = [await stack.enter_async_context(b.table_socket(campaign["id"], connect)) for b in browsers]
    characters = []
    for socket, name in zip(sockets[1:], PLAYERS, strict=True):
        await socket.send(json.dumps({"id": name, "move": "create_character", "args": {"name": name}}))
        characters.append(json.loads(await next_with(socket, '"type":"reply"'))["document"])
    return sockets, characters


async def one_roll(number, order, sockets, characters):
    """Milliseconds from sending a roll until every socket has had its card."""
    if number % ROLLS_PER_PING == 0:
        for socket in sockets:
            await socket.send('{"type": "ping"}')
            await next_with(socket, '"type":"pong"')
    player = number % len(characters)
    sender, command = sockets[1 + player], {"id": str(number), "character": characters[player], **order}
    await asyncio.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    await sender.send(json.dumps(command))
    frames = [await next_with(socket, '"entries":') for socket in sockets]
    seconds = time.perf_counter() - start
    await next_with(sender, '"type":"reply"')
    assert len({json.loads(frame)["seq"] for frame in frames}) == 1, "A socket was out of step."
    return 1000 * seconds


async def measure(server, game, order, rolls):
    async with asyncio.timeout(60 + rolls), AsyncExitStack() as stack:
        table = await gather(server, game, stack)
        for number in range(WARM_UP):
            await one_roll(number, order, *table)
        before = cpu_ms(server)
        times = [await one_roll(WARM_UP + number, order, *table) for number in range(rolls)]
        after = cpu_ms(server)
    centiles = statistics.quantiles(times, n=100, method="inclusive")
    result = {f"p{centile}_ms": round(centiles[centile - 1], 2) for centile in (10, 50, 90, 99)}
    return result | {"server_cpu_ms": round((after - before) / rolls, 2)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="freeform")
    parser.add_argument("--move", default="roll")
    parser.add_argument("--args", type=json.loads, default={"expression": "4d6kh3+2"}, help="as JSON")
    parser.add_argument("--rolls", type=int, default=300)
    options = parser.parse_args()
    order = {"move": options.move, "args": options.args}
    with Server() as server:
        print(json.dumps(asyncio.run(measure(server, options.game, order, options.rolls))))


if __name__ == "__main__":
    main()
