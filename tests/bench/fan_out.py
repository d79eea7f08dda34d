"""How long a roll takes to reach the last of six table pages' sockets, on loopback.

python -m tests.bench.fan_out [--game SLUG] [--rolls N]
"""

import argparse
import json
import os
import statistics
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.browser.server import Server
from tests.hosting.visitors import PATIENCE, Browser, Program, until

PLAYERS = ("Ana", "Bram", "Cleo", "Dev", "Nim")
WARM_UP = 30
# Rolls at a table come one at a time, to a server that has gone idle.
PAUSE_SECONDS = 0.01


def gather(server, game, stack):
    """A GM and five players with a character each. Returns their sockets, and the players' characters."""
    browsers = [Browser(server) for _ in range(1 + len(PLAYERS))]
    browsers[0].submit(server.setup_link, name="Gwen", password="a long password")
    campaign = Program(server, server.token("Gwen")).call("/campaigns", {"name": "Bench", "game": game})
    for browser, name in zip(browsers[1:], PLAYERS, strict=True):
        browser.submit(f"{server.url}/join/{campaign['invite']}/", name=name, role="player")
    sockets = [stack.enter_context(browser.table_socket(campaign["id"])) for browser in browsers]
    characters = []
    for socket, name in zip(sockets[1:], PLAYERS, strict=True):
        socket.send(json.dumps({"id": name, "move": "create_character", "args": {"name": f"{name}'s"}}))
        characters.append(until(socket, "reply")[-1]["document"])
    return sockets, characters


def one_roll(number, move, args, sockets, characters):
    """Seconds from sending a roll until every socket has had its card."""
    player = number % len(characters)
    sender = sockets[1 + player]
    command = {"id": str(number), "move": move, "args": args, "character": characters[player]}
    for socket in sockets:
        socket.send('{"type": "ping"}')
        until(socket, "pong")
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    sender.send(json.dumps(command))
    for socket in sockets:
        while '"entries"' not in (frame := socket.recv(PATIENCE)):
            assert '"error"' not in frame, frame
    seconds = time.perf_counter() - start
    until(sender, "reply")
    return seconds


def cpu_seconds(pid):
    """Known only where there is a /proc."""
    with suppress(OSError):
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="freeform")
    parser.add_argument("--move", default="roll")
    parser.add_argument("--args", type=json.loads, default={"expression": "4d6kh3+2"}, help="as JSON")
    parser.add_argument("--rolls", type=int, default=300)
    options = parser.parse_args()
    with Server() as server, ExitStack() as stack:
        table = (options.move, options.args, *gather(server, options.game, stack))
        for number in range(WARM_UP):
            one_roll(number, *table)
        before = cpu_seconds(server.process.pid)
        times = [1000 * one_roll(WARM_UP + number, *table) for number in range(options.rolls)]
        after = cpu_seconds(server.process.pid)
    centiles = statistics.quantiles(times, n=100, method="inclusive")
    result = {f"p{centile}_ms": round(centiles[centile - 1], 2) for centile in (10, 50, 90, 99)}
    if before is not None:
        # This includes the six pings before each roll.
        result["server_cpu_ms"] = round(1000 * (after - before) / options.rolls, 2)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
