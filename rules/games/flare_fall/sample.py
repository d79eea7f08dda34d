"""The Last Ferry from Cinder Dock: an evening of our own invention."""

from rules.core.sample import Data, Sample, areas, box, cast, token, wall
from rules.games.flare_fall.options import ATTRIBUTES
from rules.values.model import Track


def _attributes(*scores: int) -> Data:
    """Vigor, Speed, Technique, Presence and Luck, in that order."""
    return dict(zip(ATTRIBUTES, scores, strict=True))


def _gear(*names: str) -> list[Data]:
    return [{"name": name} for name in names]


_SHOTGUN: Data = {"name": "Shotgun", "damage": "2d4!", "ap": 5, "two_handed": True, "area": True}
_PISTOL: Data = {"name": "Pistol", "damage": "1d6!", "ap": 4, "range": 15, "reload_after": 6}

_CREW: tuple[Data, ...] = (
    {
        "name": "Juno Adair",
        "concept": "Courier who has never missed a delivery",
        "notes": "The parcel in your coat is addressed to someone on the ferry. Why have you not opened it?",
        "attributes": _attributes(2, 4, 1, 0, 3),
        "weapons": [_SHOTGUN],
        "gear": _gear("Magnetic boots", "A sealed parcel"),
    },
    {
        "name": "Pike Okonkwo",
        "concept": "Dock hand who stands in the way",
        "notes": "You worked beside the loader for nine years. What did you call it?",
        "attributes": _attributes(4, 2, 0, 3, 1),
        "weapons": [{"name": "Cargo hook", "damage": "1d4!", "ap": 5, "melee": True}],
        "gear": _gear("Lifting harness", "Union card"),
    },
    {
        "name": "Odile Marsh",
        "concept": "Safety inspector whom nobody listened to",
        "notes": "Your report said that the dock would fail in a flare. Who buried it?",
        "attributes": _attributes(0, 1, 4, 2, 3),
        "weapons": [_PISTOL],
        "gear": _gear("Diagnostic slate", "Expired master key"),
    },
    {
        "name": "Caspian Roe",
        "concept": "Lounge singer with three passports",
        "notes": "You sold more ferry tickets than there are seats. Who bought the last one?",
        "attributes": _attributes(1, 2, 0, 4, 3),
        "weapons": [{"name": "Sleeve gun", "damage": "1d4!", "ap": 3, "range": 5, "covert": True}],
        "gear": _gear("Throat microphone", "A good coat"),
    },
    {
        "name": "Tamsin Vey",
        "concept": "Hull sniper who shoots down debris",
        "notes": "You saw a ship leave an hour before the warning. Whose was it?",
        "attributes": _attributes(2, 3, 4, 1, 0),
        "weapons": [
            {
                "name": "Coil rifle",
                "damage": "2d6!",
                "ap": 7,
                "range": 60,
                "reload_after": 2,
                "two_handed": True,
            }
        ],
        "gear": _gear("Tether reel", "Smoked visor"),
    },
    {
        "name": "Bex Halloran",
        "concept": "Stowaway who has outlived four ships",
        "notes": "You always know a way out. Whom did you leave behind last time?",
        "attributes": _attributes(1, 3, 2, 0, 4),
        "weapons": [
            _PISTOL,
            {"name": "Box cutter", "damage": "1d4!", "ap": 3, "melee": True, "covert": True},
        ],
        "gear": _gear("Map of the ducts", "Two-headed coin"),
    },
)

_GUARD: Data = {
    "concept": "Paid by the hour, and it is nearly up",
    "gm_notes": "Gives up at 1 HP, or for a seat on the ferry.",
    "attributes": _attributes(2, 2, 1, 1, 1),
    "hp": Track.full(2),
    "weapons": [_PISTOL],
    "called_shots": [
        {"name": "Legs", "dc": 8, "condition": "leg_hit", "effect": "Limps."},
        {"name": "Visor", "dc": 12, "condition": "dazed", "effect": "Sees only cracks."},
    ],
}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Purser Imre",
        "concept": "Keeper of the passenger list",
        "gm_notes": "Knows that the ferry is being held for a cargo, and hates it.",
        "attributes": _attributes(0, 1, 2, 3, 1),
        "enemy": False,
    },
    {
        "name": "Loader mech",
        "concept": "Four tonnes, ordered to keep the bay clear",
        "gm_notes": "Grapples whoever is nearest the clamp, and uses the rivet gun on the rest.",
        "attributes": _attributes(4, 3, 1, 0, 0),
        "hp": Track.full(4),
        "threshold": 10,
        "electronic": True,
        "hack_dc": 10,
        "weapons": [
            {"name": "Rivet gun", "damage": "2d4!", "range": 10},
            {"name": "Fork", "damage": "1d6!", "melee": True},
        ],
        "called_shots": [
            {"name": "Knee", "dc": 8, "condition": "leg_hit", "effect": "The piston jams."},
            {"name": "Battery", "dc": 12, "critical": True, "effect": "The casing splits."},
        ],
        "hacks": [
            {"name": "Safety check", "condition": "stunned", "effect": "It stops to count its limbs."},
            {"name": "New foreman", "tier": 2, "effect": "It obeys one order."},
        ],
    },
    {**_GUARD, "name": "Dock guard 1"},
    {**_GUARD, "name": "Dock guard 2"},
    {
        "name": "Docking clamp",
        "concept": "All that holds the ferry",
        "attributes": _attributes(5, 0, 0, 0, 0),
        "hp": Track.full(2),
        "threshold": 12,
        "actions": 0,
        "electronic": True,
        "hack_dc": 12,
        "called_shots": [{"name": "Hinge", "dc": 10, "critical": True, "effect": "The pin shears."}],
        "hacks": [{"name": "Release", "effect": "It opens at the end of the next round."}],
    },
)

_GATE = """\
The flare arrives within the hour. The ferry should have left, but the dock's owner has it clamped until a \
private cargo is aboard.

• Ask each player what they are carrying, and whom they are looking for in the crowd.
• Purser Imre tells the truth to a Presence roll at DC 10.
• The way to Bay Nine is a locked door (Technique), a duct (Speed) or a jammed hatch (Vigor). A failure \
still gets them there, but the guards are behind light cover."""

_BAY = """\
The clamp is 12 m from the door, with the loader in between. Crates give light cover, and spilled coolant is \
difficult terrain.

• The crew wins by hacking or breaking the clamp. Nobody has to beat the loader.
• Its threshold is 10, so single shots bounce off. Let them find Analyze, or land several hits in one turn.
• The flare arrives at the end of round 5.

Once the ferry is away, something in the private cargo starts knocking."""

_BAY_MAP: Data = {
    "width": 1040,
    "height": 600,
    "unit": "metres",
    "pixels_per_unit": 40,
    "grid": False,
    "entrance": box(160, 200, 80, 120),
    "areas": [
        *areas("light_cover", box(360, 160, 40, 80), box(360, 320, 40, 40), box(320, 400, 80, 40)),
        *areas("light_cover", box(440, 80, 120, 40), box(600, 120, 40, 80), box(640, 320, 40, 80)),
        *areas("difficult_terrain", box(440, 320, 160, 120)),
    ],
    "walls": [
        wall((240, 200), (240, 80), (280, 40), (720, 40), (760, 80), (760, 240)),
        wall((760, 240), (760, 280), door=True),
        wall((760, 280), (760, 364)),
        wall((760, 364), (760, 412), door=True),
        wall((760, 412), (760, 440), (720, 480), (280, 480), (240, 440), (240, 320)),
        wall((80, 160), (240, 160)),
        wall((80, 360), (240, 360)),
    ],
    "tokens": [
        token("Loader mech", 500, 260),
        token("Dock guard 1", 660, 140),
        token("Dock guard 2", 700, 380),
        token("Docking clamp", 720, 260),
    ],
}

SAMPLE = Sample(
    illustrated=True,
    pcs=_CREW,
    npcs=_NPCS,
    scenes=(
        {
            "name": "Cinder Dock",
            "description": "The shutters are closing on a swollen sun. Three hundred people wait at the gate "
            "of the last ferry, and the gate is not opening.",
            "notes": _GATE,
            "cast": cast("Purser Imre"),
        },
        {
            "name": "Bay Nine",
            "description": "The ferry strains at a single clamp. Between the crates, a yellow loader puts "
            "down its pallet and turns to face you.",
            "notes": _BAY,
            "map": _BAY_MAP,
            "cast": cast("Loader mech", "Dock guard 1", "Dock guard 2", "Docking clamp"),
        },
    ),
)
