"""What each collection costs at its usual size and at ten times that, in a server capped at 1 GB. For Linux.

python -m tests.bench.growth [NAME ...]
"""

import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from tests.bench.usage import cpu_ms, memory_kb
from tests.browser.server import Server
from tests.hosting.visitors import Browser, Program

MOST_BYTES = 1024**3
MOST_SECONDS = 300
_ids = count()


@dataclass(frozen=True)
class Collection:
    usual: int
    # Adds the one of that number.
    add: Callable
    page: str = ""
    game: str = "freeform"


class Campaign:
    def __init__(self, server, browser, program, game):
        self.server, self.browser, self.program = server, browser, program
        self.id = program.call("/campaigns", {"name": "Bench", "game": game})["id"]
        self.hero = self.play("create_character", name="Ash")

    def play(self, move, character=None, dice=None, **args):
        command = {"id": str(next(_ids)), "move": move, "args": args, "character": character, "dice": dice}
        return self.program.call(f"/campaigns/{self.id}/commands", command)["events"][0]["data"].get(
            "document"
        )

    def open(self, page):
        self.browser.open(f"{self.server.url}/c/{self.id}/{page.format(hero=self.hero)}")


def on_a_map(move, **args):
    def add(campaign, number):
        if not number:
            campaign.play("add_map", columns=50, rows=50)
        box = {"x": number % 20 * 120, "y": number // 20 * 120, "width": 60, "height": 60}
        campaign.play(move, box=box, **args)

    return add


def named(move, **args):
    return lambda campaign, number: campaign.play(move, name=f"Number {number}", **args)


def a_night(campaign, number):
    campaign.play("roll", expression="1d6")
    campaign.play("end_night")


def a_sheet_item(campaign, number):
    campaign.play("add_item", campaign.hero, path="numbers", values={"name": f"Number {number}"})


def an_open_roll(campaign, number):
    campaign.play("fate_roll", dice=[1, 1], skill_total=0, difficulty=5)


def a_save(campaign, number):
    campaign.play("set_field", campaign.hero, path="notes", value=f"{'A long page. ' * 3_400}{number}")


ENTRIES = "\n".join(f"Entry {number} of the table" for number in range(100))
COLLECTIONS = {
    "library NPCs": Collection(199, named("create_npc", enter=False), "library/"),
    "combatants": Collection(19, named("create_npc"), "dashboard/"),
    "PCs": Collection(19, named("create_character"), "sheets/"),
    "scenes": Collection(19, named("prepare_scene"), "dashboard/"),
    "sheet items": Collection(20, a_sheet_item, "sheets/{hero}/"),
    "saves of a long text": Collection(150, a_save, "sheets/{hero}/history/"),
    "notes": Collection(50, named("add_note", text="Some words. " * 200), "notes/"),
    "roll tables": Collection(10, named("add_roll_table", text=ENTRIES), "roll-tables/"),
    "clocks": Collection(3, named("add_clock")),
    "saved rolls": Collection(3, named("save_roll", expression="2d6")),
    "lines and veils": Collection(20, named("add_boundary")),
    "map areas": Collection(10, on_a_map("mark_area", kind="light_cover")),
    "fog": Collection(40, on_a_map("set_fog", fogged=True)),
    "nights": Collection(52, a_night, "nights/"),
    "open rolls": Collection(20, an_open_roll, game="anesidora"),
    "truths": Collection(50, named("establish", kind="truth"), game="astro-inferno"),
    "tasks": Collection(3, named("set_task", difficulty=3), game="astro-inferno"),
    "armoury": Collection(
        100,
        lambda c, n: c.play("add_equipment", armoury="grouparmoury", values={"name": f"Item {n}", "dam": 12}),
        "pages/armoury/",
        "infinity",
    ),
}


def cost(server, work):
    """The least server CPU of three tries."""
    spent = []
    for _ in range(3):
        before = cpu_ms(server)
        work()
        spent.append(cpu_ms(server) - before)
    return round(min(spent))


def measure(campaign, collection):
    server, deadline, figures = campaign.server, time.monotonic() + MOST_SECONDS, []
    for start, end in ((0, collection.usual), (collection.usual, 10 * collection.usual)):
        for number in range(start, end):
            before = cpu_ms(server)
            collection.add(campaign, number)
            assert time.monotonic() < deadline, "It took too long."
        last = round(cpu_ms(server) - before)
        roll = cost(server, lambda: campaign.play("roll", expression="1d6"))
        figures.append((end, last, roll, cost(server, lambda: campaign.open(collection.page))))
    return [f"{usual:,} → {large:,}" for usual, large in zip(*figures, strict=True)]


def main(names):
    print("| Collection | Size | Adding one, ms | A roll, ms | Its page, ms |\n|---|---|---|---|---|")
    with Server() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        browser = Browser(server)
        browser.submit(server.setup_link, name="Gwen", password="a long password")
        program = Program(server, server.token("Gwen"))
        for name in names or COLLECTIONS:
            collection = COLLECTIONS[name]
            figures = measure(Campaign(server, browser, program, collection.game), collection)
            print(f"| {name[0].upper()}{name[1:]} | {' | '.join(figures)} |", flush=True)
        print(f"Peak memory: {memory_kb(server, peak=True) // 1024} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
