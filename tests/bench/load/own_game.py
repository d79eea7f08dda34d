"""A roll on a sheet of 100 fields that a GM has defined, against one in a built-in game."""

from types import MappingProxyType

from rules.games.freeform.editing import starter
from tests.bench.load.comparing import compared, seated
from tests.bench.load.pace import cpu_by_turns
from tests.bench.load.plays import Adventure, Play, order


def hundred_fields():
    """Of which 60 are numbers to roll, 20 are worked out, 10 are tracks and 10 are texts."""
    file = starter("2d6")
    fields = [{"name": f"Skill {number}", "low": -1, "high": 3, "start": number % 4} for number in range(60)]
    formulas = ((number, f"floor((@{{Skill {number}}} + @{{Skill 59}}) / 2)") for number in range(20))
    fields += [{"name": f"Sum {number}", "kind": "formula", "formula": text} for number, text in formulas]
    fields += [
        {"name": f"{kind} {number}", "kind": kind} for kind in ("track", "text") for number in range(10)
    ]
    sections = [
        {"name": f"Part {start}", "roll": "The roll", "fields": fields[start : start + 20]}
        for start in range(0, 100, 20)
    ]
    return file | {"characters": {"health": "track 0", "sections": sections}}


class OwnGame(Play):
    game = "freeform"
    mix = MappingProxyType({"roll": 1})

    async def set_up(self, table):
        await super().set_up(table)
        await table.must("import_game", file=hundred_fields())

    def roll(self, random):
        place = random.randrange(len(self.heroes))
        return [(place + 1, order("own_roll", self.heroes[place], using=f"skill-{random.randrange(60)}"))]


async def own_game(new, old):
    async with seated((new, OwnGame), (new, Adventure), (new, FlatCheck)) as sides:
        ours, *built_in = await cpu_by_turns(sides, 300, "roll")
    for name, theirs in zip(("anesidora", "afterhack"), built_in, strict=True):
        yield f"roll_on_100_fields.{name}", compared(ours, theirs)


class FlatCheck(Play):
    """A built-in roll that leaves nothing open, and so is among the cheapest."""

    game = "afterhack"
    mix = MappingProxyType({"roll": 1})

    def roll(self, random):
        place = random.randrange(len(self.heroes))
        return [(place + 1, order("check", self.heroes[place], using=["Health"]))]
