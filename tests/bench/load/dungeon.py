"""Six heroes and 50 NPCs on a picture of 4,000 pixels, with or without walls."""

import re
from functools import cache
from io import BytesIO
from itertools import count, product
from random import Random
from types import MappingProxyType

from PIL import Image

from tests.bench.load.plays import GM, MOST_COPIES, Play, order

SIDE, SQUARE = 4000, 50
HEROES, NPCS = 6, 50
ROOM = 8 * SQUARE
STEP = 3 * SQUARE
# Each table has walls of its own, or it would find its sight already worked out.
_layouts = count()


@cache
def picture():
    noise = [Image.effect_noise((SIDE // 8, SIDE // 8), 60) for _ in "RGB"]
    Image.merge("RGB", noise).resize((SIDE, SIDE)).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def point(x, y):
    return {"x": x, "y": y}


def walls(segments, *, rooms_walled=True):
    """Rooms with open doorways to the east and shut doors to the south, and then pillars up to that count."""
    random, found = Random(next(_layouts)), []
    rooms = list(product(range(0, SIDE, ROOM), repeat=2))
    for x, y in random.sample(rooms, min(len(rooms), segments // 20) if rooms_walled else 0):
        right, bottom, near, far = x + ROOM, y + ROOM, ROOM // 2, ROOM // 2 + SQUARE
        found += [
            {"points": [point(right, y), point(right, y + near)]},
            {"points": [point(right, y + far), point(right, bottom), point(x + far, bottom)]},
            {"points": [point(x + far, bottom), point(x + near, bottom)], "door": True},
            {"points": [point(x + near, bottom), point(x, bottom)]},
        ]
    for _ in range((segments - sum(len(wall["points"]) - 1 for wall in found)) // 4):
        x, y = random.choice(rooms)
        # Clear of the aisle that a hero walks along.
        x, y = x + random.randrange(20, ROOM - 40), y + random.choice((20, 270)) + random.randrange(90)
        found.append(
            {"points": [point(x + a, y + b) for a, b in ((10, 0), (20, 10), (10, 20), (0, 10), (10, 0))]}
        )
    return found


class Dungeon(Play):
    """Each hero walks east along a row of rooms, so that every step uncovers something."""

    gm_page = "dashboard/"
    mix = MappingProxyType({"move": 1})

    def __init__(self, segments=0, game="freeform", *, rooms_walled=True):
        super().__init__(HEROES)
        self.segments, self.game, self.turns = segments, game, count()
        self.rooms_walled = rooms_walled

    async def set_up(self, table):
        self.heroes = [await table.must("create_character", None, n, name=f"Hero{n}") for n in range(1, 7)]
        self.scene = await table.must("prepare_scene", name="The dungeon")
        await table.must("start_scene", scene=self.scene)
        await table.must("add_map", columns=SIDE // SQUARE, rows=SIDE // SQUARE)
        await table.upload(f"scenes/{self.scene}/map-picture/", picture())
        guard, random = await table.must("create_npc", name="Guard", enter=False), Random(0)
        for left in range(NPCS, 0, -MOST_COPIES):
            await table.must("add_to_scene", guard, copies=min(left, MOST_COPIES), hidden=False)
        for member in table.campaign()["scene"]["cast"]:
            to = point(random.randrange(SIDE), random.randrange(SIDE))
            await table.must("move_token", member["id"], to=to, gait="free")
        if self.segments:
            name = self.map_of(table)["picture"]
            size = {"width": SIDE, "height": SIDE, "square": SQUARE}
            await table.must(
                "import_map", picture=name, walls=walls(self.segments, rooms_walled=self.rooms_walled), **size
            )
        for row, hero in enumerate(self.heroes):
            await table.must("move_token", hero, to=self.place(row, 0), gait="free")

    def map_of(self, table):
        id = table.campaign()["scene"]["map"]
        return next(record for record in table.campaign()["records"] if record["id"] == id)

    def place(self, row, step):
        return point(SQUARE // 2 + step * STEP, (row + 2) * ROOM + ROOM // 2 + SQUARE // 2)

    def move(self, random):
        step, row = divmod(next(self.turns), HEROES)
        return [(row + 1, order("move_token", self.heroes[row], to=self.place(row, step + 1)))]


class Rooms(Dungeon):
    """The GM reveals one room after another. The first release has only boxes of fog to do it with."""

    mix = MappingProxyType({"reveal": 1})

    def __init__(self, *, boxes):
        super().__init__(0 if boxes else 2000)
        self.boxes = boxes
        self.corners = list(product(range(ROOM, SIDE, ROOM), range(0, 5 * ROOM, ROOM)))

    async def set_up(self, table):
        await super().set_up(table)
        if not self.boxes:
            await table.must("set_sight", automatic=False)
        for x, y in self.corners:
            if self.boxes:
                await table.must("set_fog", fogged=True, box={"x": x, "y": y, "width": ROOM, "height": ROOM})
            else:
                outline = [point(x + a * ROOM, y + b * ROOM) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
                await table.must("add_room", points=outline)
        self.rooms = self.map_of(table).get("rooms")

    def reveal(self, random):
        number = next(self.turns)
        if not self.boxes:
            return [(GM, order("set_room", room=self.rooms[number]["id"], covered=False))]
        x, y = self.corners[number]
        return [(GM, order("set_fog", fogged=False, box={"x": x, "y": y, "width": ROOM, "height": ROOM}))]


class Pictures:
    """Fetches, for every player at a table, the map's pictures that they do not have yet."""

    def __init__(self, table):
        self.table, self.held = table, set()

    def missing(self):
        page = self.table.fetch(1, f"/c/{self.table.id}/").decode()
        addresses = set(re.findall(r' href="(/pictures/[^".]+.webp)"', page))
        missing, self.held = addresses - self.held, addresses
        return missing

    def missing_by_frames(self):
        """The same with no page load, from a release whose frames have whole addresses."""
        return set(re.findall(r"/pictures/[^\\]+", self.table.last_frames[1])) - self.held

    def fetch(self, addresses):
        """The bytes that each player was sent."""
        sizes = [len(self.table.fetch(n, each)) for n in range(1, HEROES + 1) for each in addresses]
        return sum(sizes) / HEROES
