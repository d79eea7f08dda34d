"""What is played at a table. Each kind of command gives the senders and orders to try until one is taken."""

from itertools import cycle
from types import MappingProxyType

GM = 0
HEROES = 5
MOST_COPIES = 20
SQUARE = 50
# The track that a wound takes from, the move that begins a fight, and those that go on with it.
FIGHTS = {
    "afterhack": ("hit_points", "next_round", ("count_down", "next_round")),
    "anesidora": ("morale", "start_round", ("end_turn", "start_round", "draw")),
    "astro-inferno": ("life", "begin_verse", ("next_step", "begin_verse")),
    "flare-fall": ("hp", "begin_turns", ("end_turn",)),
    "freeform": ("hit_points", "begin_turns", ("end_turn",)),
    "infinity": ("wounds", "next_turn", ("pass_side", "next_turn")),
}


def order(move, character=None, /, **args):
    return {"move": move, "character": character, "args": args}


class Play:
    """A game's sample adventure, in which each of the first five players has a character."""

    game = ""
    gm_page = ""
    # The kinds of command of which players may be told nothing.
    for_the_gm = ()
    first_listener = GM

    def __init__(self, players=HEROES):
        self.players, self.hurt = players, set()

    async def set_up(self, table):
        pcs = [one["id"] for one in table.campaign()["characters"] if one["kind"] == "pc"]
        self.heroes = pcs[: min(self.players, HEROES)]
        for place, hero in enumerate(self.heroes, 1):
            await table.must("claim", None, place, character=hero)

    def hurt_or_heal(self, character):
        self.hurt ^= {character}
        amount = -1 if character in self.hurt else 1
        return order("adjust", character, path=f"{FIGHTS[self.game][0]}.current", amount=amount)

    def turn(self, random):
        return [(GM, order(move)) for move in FIGHTS[self.game][2]]

    def chat(self, random):
        return [(random.randrange(self.players) + 1, order("say", text="We follow the river north."))]


class Adventure(Play):
    game = "anesidora"
    mix = MappingProxyType({"roll": 40, "draw": 20, "sheet": 20, "chat": 20})

    async def set_up(self, table):
        await super().set_up(table)
        for place in range(HEROES + 1, self.players + 1):
            self.heroes.append(await table.must("create_character", None, place, name=f"Hero{place}"))
        await table.must("start_round")

    def roll(self, random):
        place = random.randrange(len(self.heroes))
        return [(place + 1, order("fate_roll", self.heroes[place], skill="craft", difficulty=2, forced=True))]

    def draw(self, random):
        return self.turn(random)

    def sheet(self, random):
        place = random.randrange(len(self.heroes))
        return [(place + 1, self.hurt_or_heal(self.heroes[place]))]


class Fight(Play):
    """The heroes and copies of one enemy on a map, or in Anesidora's Zones. The GM has the dashboard."""

    gm_page = "dashboard/"
    for_the_gm = ("wound",)
    mix = MappingProxyType({"move": 40, "turn": 20, "wound": 20, "chat": 20})

    def __init__(self, game="flare-fall", cast=10):
        super().__init__()
        self.game, self.cast = game, cast
        self.numbers = cycle(range(1, 24))

    async def set_up(self, table):
        await super().set_up(table)
        npcs = [one for one in table.campaign()["characters"] if one["kind"] == "npc" and one["enemy"]]
        track, begin, _ = FIGHTS[self.game]
        enemy = max(npcs, key=lambda npc: npc[track]["maximum"])["id"]
        await table.must("start_scene", scene=await table.must("prepare_scene", name="The field"))
        if self.game == "anesidora":
            await table.must("lay_out_zones", rows=2, columns=3)
        else:
            await table.must("add_map", columns=40, rows=40)
        for left in range(self.cast - HEROES, 0, -MOST_COPIES):
            await table.must("add_to_scene", enemy, copies=min(left, MOST_COPIES), hidden=False)
        await table.must(begin, **({"combat": True} if self.game == "anesidora" else {}))
        scene = table.campaign()["scene"]
        self.enemies = [member["id"] for member in scene["cast"]]
        self.zones = [zone["id"] for zone in scene.get("zones", ())]
        self.steps = dict.fromkeys(self.enemies, 0)

    def move(self, random):
        enemy = random.choice(self.enemies)
        self.steps[enemy] += 1
        if self.zones:
            return [(GM, order("place", enemy, zone=self.zones[self.steps[enemy] % 2 + 3]))]
        to = {"x": SQUARE * (20 + self.steps[enemy] % 9), "y": SQUARE * next(self.numbers)}
        return [(GM, order("move_token", enemy, to=to, gait="free"))]

    def wound(self, random):
        return [(GM, self.hurt_or_heal(random.choice(self.enemies)))]

    def initiative(self, random):
        character = random.choice([*self.heroes, *self.enemies])
        return [(GM, order("set_initiative", character, initiative=next(self.numbers)))]


class TalkBesideTheSheets(Fight):
    """The GM has the list of sheets open, which has no log, while the players talk."""

    gm_page = "sheets/"
    mix = MappingProxyType({"chat": 1})
    first_listener = 1
