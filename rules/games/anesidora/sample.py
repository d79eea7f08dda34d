"""The Bell of Harrow Ford: an evening of our own invention."""

from rules.core.sample import Data, IdOf, Sample, cast
from rules.values.model import Track


def _skills(**ranks: int) -> Data:
    """A Hero's best skill also has a Tier Bonus."""
    return {name: {"rank": rank, "tier": int(rank == max(ranks.values()))} for name, rank in ranks.items()}


def _gear(*names: str) -> list[Data]:
    """The first is the Hero's stock in trade, and costs nothing."""
    return [{"name": name, "cost": int(place > 0)} for place, name in enumerate(names)]


_HEROES: tuple[Data, ...] = (
    {
        "name": "Ketta Vane",
        "concept": "Gate guard who left her post to keep a promise",
        "notes": "You swore to see Pell safely home. What did that promise cost you?",
        "skills": _skills(melee=4, physical=3, awareness=2, social=2, shooting=1, wilderness=1),
        "armor": 2,
        "weapons": [{"name": "Hull-plate glaive", "penetration": 1}],
        "inventory": _gear("Rope and grapnel", "Signal horn"),
        "traits": [{"name": "Doorkeeper", "effect": "+1 die while you hold a narrow way."}],
    },
    {
        "name": "Orrin Sedge",
        "concept": "Exiled tracker who trusts weather over gods",
        "notes": "Your people have always camped wide of the old tower. What do they say lives there?",
        "skills": _skills(wilderness=4, shooting=3, awareness=3, stealth=2, physical=2, melee=1),
        "armor": 1,
        "weapons": [{"name": "Horn bow", "ranged": True}, {"name": "Skinning knife"}],
        "inventory": _gear("Snares", "Oilskin tent"),
        "traits": [{"name": "Reads the ground", "effect": "+1 die to follow a trail."}],
    },
    {
        "name": "Ismene Tal",
        "concept": "Shade-speaker in debt to the dead",
        "notes": "A shade once saved your life, and has yet to name its price. Whose was it?",
        "skills": _skills(magic=4, knowledge=3, social=2, awareness=2, craft=1, shooting=1),
        "weapons": [{"name": "Spark rod", "ranged": True, "range": 2, "penetration": 1}],
        "inventory": _gear("Listening bowl", "Copper chalk"),
        "traits": [{"name": "Known below", "effect": "+1 die to bargain with a shade."}],
    },
    {
        "name": "Dagr Holt",
        "concept": "Salvage smith with a Changed arm",
        "notes": "Your left arm hums near Titan work. It has not stopped since the ford.",
        "skills": _skills(craft=4, physical=3, melee=3, knowledge=2, magic=1, awareness=1),
        "armor": 1,
        "weapons": [{"name": "Breaking hammer", "penetration": 2}],
        "inventory": _gear("Smith’s tools", "Pry bar"),
        "traits": [{"name": "Iron grip", "effect": "+1 die to lift, bend or hold on."}],
    },
    {
        "name": "Wren Ashlock",
        "concept": "Khat thief whom no god has ever noticed",
        "notes": "You sold Pell a map of the tower. You did not think that anyone would use it.",
        "skills": _skills(stealth=4, awareness=3, shooting=3, social=2, physical=2, craft=1),
        "weapons": [{"name": "Wrist sling", "ranged": True}, {"name": "Glass dagger"}],
        "inventory": _gear("Lockpicks", "Smoke pot"),
        "traits": [{"name": "Overlooked", "effect": "+1 die to slip past a magical watcher."}],
    },
    {
        "name": "Lysander Quill",
        "concept": "Disowned envoy and passable surgeon",
        "notes": "Saving a village might win back your name. Who took it from you?",
        "skills": _skills(social=4, knowledge=3, melee=2, awareness=2, magic=2, shooting=1),
        "armor": 1,
        "weapons": [{"name": "Duelling sabre"}],
        "inventory": _gear("Surgeon’s roll", "Letters under an old seal"),
        "traits": [{"name": "Fair hearing", "effect": "+1 die to talk down someone who is armed."}],
    },
)

_HOUND: Data = {
    "concept": "Unliving, all legs and shears",
    "morale": Track.full(5),
    "damage": 2,
    "group": "Shear hounds",
}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Mother Aune",
        "concept": "Keeper of the ferry",
        "gm_notes": "She sent Pell to strip the tower for copper, and is ashamed of it.",
        "enemy": False,
        "to_hit": 1,
        "damage": 1,
    },
    {
        "name": "Pell",
        "concept": "The ferry’s apprentice, soaked and stubborn",
        "gm_notes": "Rings the bell for help. Still has the sluice key, a rod of godshard, down one boot.",
        "enemy": False,
        "morale": Track.full(4),
        "damage": 1,
    },
    {"name": "Shear hound 1", **_HOUND},
    {"name": "Shear hound 2", **_HOUND},
    {
        "name": "The Sluice Warden",
        "concept": "Unliving, three times a Hero’s height",
        "gm_notes": "It wants its key back, and says so in a dead language (Knowledge, Difficulty 3).",
        "hidden": True,
        "morale": Track.full(16),
        "to_hit": 3,
        "damage": 4,
        "armor": 2,
        "penetration": 1,
    },
)

_FORD = """\
Pell went to the Titan tower upstream two days ago. The sluices shut that night, and the water behind them \
will burst over the village at dawn.

Ask each player why their Hero must cross tonight. Then call for a roll:
• Awareness, Difficulty 1: the bell rings in threes, the ferry’s call for help.
• Social, Difficulty 2: Aune admits that she sent Pell for copper.
• Magic, Difficulty 3: a drowned shade warns that the Warden only wants what was taken.

The walk up the riverbed is Wilderness, Difficulty 2. On a failure they arrive at dusk and the hounds are \
ready for them. Then start The Sluice Tower."""

_TOWER = """\
Pell is trapped in the belfry, with two hounds on the stair. Stealth, Difficulty 2, earns an Ambush. \
Otherwise begin Combat.

Reveal the Warden at the end of the first Round, or when anyone touches the wheel. Three ways to end it:
• Fetch Pell and the key down (Physical, Difficulty 2), then offer it back (Magic or Social, Difficulty 3).
• Force the wheel: three successes at Craft or Physical, Difficulty 3. A Maneuver can count as one.
• Break the Warden’s Morale, and it sinks back into the lake.

If the Heroes fall back, they have until dawn to empty the village. If they win, the falling water bares a \
door in the lake bed. Who wants it opened?"""

SAMPLE = Sample(
    illustrated=True,
    pcs=_HEROES,
    npcs=_NPCS,
    scenes=(
        {
            "name": "Harrow Ford",
            "description": "The river has stopped. The ferry lies in the mud, and far upstream a bell is "
            "ringing in a tower that has been silent since Ragnarok.",
            "notes": _FORD,
            "cast": cast("Mother Aune"),
        },
        {
            "name": "The Sluice Tower",
            "description": "A wall of godshard holds back a new lake. Water spits from its seams, and "
            "something with too many legs is climbing towards the bell.",
            "notes": _TOWER,
            "cast": cast("Pell", "Shear hound 1", "Shear hound 2", "The Sluice Warden"),
            "zones": [
                {"id": "bank", "name": "Muddy bank", "row": 1, "column": 0, "edge": True},
                {"id": "bed", "name": "Riverbed", "row": 1, "column": 1, "difficult": True},
                {"id": "wheel", "name": "Sluice wheel", "row": 1, "column": 2, "cover": 1},
                {"id": "alders", "name": "Dead alders", "row": 0, "column": 0, "cover": 1, "edge": True},
                {"id": "stair", "name": "Tower stair", "row": 0, "column": 1},
                {"id": "belfry", "name": "Belfry", "row": 0, "column": 2, "cover": 2},
            ],
            "cuts": [{"id": "belfry wheel"}],
            "standings": [
                {"id": IdOf("Pell"), "zone": "belfry"},
                {"id": IdOf("Shear hound 1"), "zone": "stair"},
                {"id": IdOf("Shear hound 2"), "zone": "stair"},
                {"id": IdOf("The Sluice Warden"), "zone": "wheel"},
            ],
        },
    ),
)
