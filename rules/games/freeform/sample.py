"""The Dark Lighthouse: an evening of our own invention, with a few rules to play it by."""

from rules.core.sample import Data, Sample, cast
from rules.values.model import Track

_NUMBERS = ("Might", "Grace", "Wits", "Heart")


def _sheet(health: int, numbers: tuple[int, int, int, int], **rolls: str) -> Data:
    checks = {name: f"1d20+@{name.lower()}" for name in _NUMBERS}
    named = {name if name == "Mend" else f"{name} damage": dice for name, dice in rolls.items()}
    return {
        "hit_points": Track.full(health),
        "numbers": [{"name": name, "value": value} for name, value in zip(_NUMBERS, numbers, strict=True)],
        "rolls": [{"name": name, "expression": dice} for name, dice in (checks | named).items()],
        "initiative": "1d20+@grace",
    }


def _pc(name: str, concept: str, hook: str, sheet: Data) -> Data:
    notes = f"{hook}\n\nRoll a d20 plus a number: 12 or more succeeds. Spend 1 Luck to roll again."
    luck = {"name": "Luck", "current": 3, "maximum": 3}
    return {"name": name, "concept": concept, "notes": notes, "tracks": [luck], **sheet}


_PCS = (
    _pc(
        "Maren Oake",
        "Harbour guard, a week from retiring",
        "Your daughter is aboard the grain ship.",
        _sheet(16, (4, 1, 1, 2), Halberd="1d10+@might"),
    ),
    _pc(
        "Tobin Reed",
        "Smuggler who knows every cave on the coast",
        "You have run cargo for Captain Sallow, who still owes you for it.",
        _sheet(12, (1, 4, 2, 1), Knives="2d4+@grace"),
    ),
    _pc(
        "Isaude Finch",
        "Weather witch, right about half the time",
        "You promised the town a clear night. This fog is somebody’s work.",
        _sheet(10, (0, 2, 4, 2), Lightning="1d6!+@wits"),
    ),
    _pc(
        "Anselm Grey",
        "Priest of the drowned, afraid of water",
        "You know the name of everyone whom the reef has taken.",
        _sheet(12, (2, 0, 2, 4), Staff="1d6+@might", Mend="1d6+@heart"),
    ),
    _pc(
        "Juno Park",
        "Clockmaker who built the lighthouse lamp",
        "That lamp cannot fail. Somebody must have stopped it.",
        _sheet(10, (1, 3, 4, 0), Crossbow="1d8+@grace"),
    ),
    _pc(
        "Halloran Pike",
        "Whaler with a tall tale for everything",
        "One of your tales is true: the one about what lives under the lighthouse.",
        _sheet(14, (3, 2, 0, 3), Harpoon="2d8kh1+@might"),
    ),
)

_WRECKER: Data = {"concept": "In it for the salvage", **_sheet(7, (2, 1, 0, 0), Cudgel="1d6")}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Edda Crane",
        "concept": "Harbourmaster",
        "gm_notes": "Her brother keeps the light. She has seen his debts, and fears that he was bought.",
        "enemy": False,
        **_sheet(8, (0, 0, 2, 2)),
    },
    {"name": "Wrecker 1", **_WRECKER},
    {"name": "Wrecker 2", **_WRECKER},
    {
        "name": "Captain Sallow",
        "concept": "Carries the fog in a bottle",
        "gm_notes": "Bargains at half Health. If the bottle breaks (Grace, 16), the fog lifts.",
        **_sheet(22, (2, 3, 2, 1), Cutlass="1d8+2"),
    },
    {
        "name": "The Old Claw",
        "concept": "A crab the size of a rowing boat",
        "gm_notes": "The keeper feeds it nightly, and tonight nobody has. It goes for whoever is nearest.",
        "hidden": True,
        **_sheet(26, (4, 0, 0, 0), Pincer="2d6"),
    },
)

_QUAY = """\
Rules for tonight: roll a d20 plus a number. 12 succeeds, or 16 if it is hard. An attack is such a roll, \
followed by the weapon’s dice off Health. At 0 Health a character is down.

Wreckers have put out the light to sink the grain ship. Ask each player what they stand to lose, then call \
for a roll:
• Wits: the fog is moving against the wind.
• Heart: Edda admits to her brother’s debts, and lends the key of the sea door.
• Might to row out, or Grace to run the flooding causeway. A failure costs 1d4 Health.

When they reach the rock, start The Lighthouse."""

_LIGHTHOUSE = """\
The ship strikes at the end of round 5. Two wreckers hold the stair and Sallow waits by the lamp. Anyone \
who uses the sea door gets behind the wreckers.

• Relighting the lamp takes two successes at Wits, and the beam only carries once the fog has lifted.
• The keeper is tied up in the oil store: he took the money, then changed his mind. His help is one success.
• Reveal the Old Claw in round 2. A bucket of fish (Heart) makes it a friend.

If the ship strikes, play the rescue: each success saves a boatload. Either way, Sallow’s pocket holds a \
letter from someone on the town council."""

SAMPLE = Sample(
    illustrated=True,
    pcs=_PCS,
    npcs=_NPCS,
    scenes=(
        {
            "name": "The Quay at Gullhaven",
            "description": "The lighthouse has gone dark. Somewhere in the fog, the ship with the winter’s "
            "grain is ringing its bell, an hour from the reef.",
            "notes": _QUAY,
            "cast": cast("Edda Crane"),
        },
        {
            "name": "The Lighthouse",
            "description": "Ninety wet steps wind up to a cold lamp. Fog pours down them like water.",
            "notes": _LIGHTHOUSE,
            "cast": cast("Wrecker 1", "Wrecker 2", "Captain Sallow", "The Old Claw"),
        },
    ),
)
