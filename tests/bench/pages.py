"""How long the busiest pages take to arrive, with 200 NPCs in the library.

python -m tests.bench.pages
"""

import json
import statistics
import time

from tests.browser.server import Server
from tests.hosting.visitors import Browser, Program

LIBRARY, IN_THE_SCENE, PCS, ROLLS, LOADS = 200, 8, 5, 100, 20


def main():
    with Server() as server:
        browser = Browser(server)
        browser.submit(server.setup_link, name="Gwen", password="a long password")
        program = Program(server, server.token("Gwen"))
        campaign = program.call("/campaigns", {"name": "Bench", "game": "anesidora"})["id"]
        orders = [
            *(("create_npc", {"name": f"NPC {n}", "enter": n < IN_THE_SCENE}) for n in range(LIBRARY)),
            *(("create_character", {"name": f"Hero {n}"}) for n in range(PCS)),
            *[("fate_roll", {"skill_total": 3, "difficulty": 2})] * ROLLS,
        ]
        for number, (move, args) in enumerate(orders):
            program.call(f"/campaigns/{campaign}/commands", {"id": str(number), "move": move, "args": args})
        for path in ("dashboard/", "", "library/", "sheets/"):
            times = []
            for _ in range(LOADS):
                start = time.perf_counter()
                browser.open(f"{server.url}/c/{campaign}/{path}")
                times.append(1000 * (time.perf_counter() - start))
            first, median = round(times[0]), round(statistics.median(times))
            print(json.dumps({"page": path or "table", "first_ms": first, "median_ms": median}))


if __name__ == "__main__":
    main()
