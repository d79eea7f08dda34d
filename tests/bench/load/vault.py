"""A campaign with 1,000 notes, against one with none and against a search of the log."""

import asyncio
import time
from random import Random
from statistics import median

from tests.bench import long_log
from tests.bench.load.comparing import compared, seated
from tests.bench.load.pace import cpu_by_turns
from tests.bench.load.plays import Adventure

NOTES, WORDS_A_NOTE, AT_ONCE, SEARCHES = 1_000, 300, 50, 15
# A word in nearly every note and entry, one in a single one, and one in none.
WORDS = {"common": "door", "rare": "xyzzy", "missing": "plugh"}


def pages():
    random = Random(1)
    words = ["".join(random.choices("aeiourstlnmdkb", k=random.randint(2, 9))) for _ in range(5_000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    for number in range(NOTES):
        lines = [" ".join(random.choices(words, weights, k=WORDS_A_NOTE // 10)) for _ in range(10)]
        lines[3] += f" by the door of [[Place {random.randrange(NOTES)}]] and [[Place 0|the inn]]"
        lines[7] = f"%% {lines[7]} %%"
        text = "\n\n".join(lines) + " xyzzy" * (number == NOTES - 1)
        yield {"name": f"Place {number}", "folder": f"Region {number % 20}", "text": text}


class Prepared(Adventure):
    async def set_up(self, table):
        await super().set_up(table)
        made = list(pages())
        for start in range(0, NOTES, AT_ONCE):
            await table.must("import_notes", notes=made[start : start + AT_ONCE])


def by_turns(browser, *addresses):
    """The median milliseconds of each."""

    def timed(address):
        start = time.perf_counter()
        browser.open(address)
        return 1000 * (time.perf_counter() - start)

    return map(median, zip(*([*map(timed, addresses)] for _ in range(SEARCHES)), strict=True))


async def notes(new, old):
    async with seated((new, Prepared), (new, Adventure)) as sides:
        yield "roll_with_1000_notes", compared(*await cpu_by_turns(sides, 300, "roll"))
        logged = new.program.call("/campaigns", {"name": "Long", "game": "freeform"})["id"]
        await asyncio.to_thread(long_log.fill, new.server, new.program, logged)
        for name, word in WORDS.items():
            in_notes = f"{new.server.url}/c/{sides[0][0].id}/reading/found/?q={word}"
            in_the_log = f"{new.server.url}/c/{logged}/log/search/?q={word}"
            times = await asyncio.to_thread(by_turns, new.browser, in_notes, in_the_log)
            yield f"search_of_1000_notes.{name}", compared(*times)
