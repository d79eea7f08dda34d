"""The Pump at Cinder Halt: an evening of our own invention."""

from rules.core.sample import Data, Sample, cast
from rules.games.afterhack.options import ATTRIBUTES, AfterhackOptions, Attribute
from rules.values.model import Derived

_USUAL = AfterhackOptions(id="usual")


def _body(*scores: int) -> Data:
    """Wit, Will, Strength, Deftness, Speed and Health, and the hit points that follow."""
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    hit_points = _USUAL.base_hit_points + _USUAL.hit_point_step * attributes["health"]
    return {"attributes": attributes, "hit_points": Derived.full(hit_points)}


def _skills(*skills: tuple[str, int, Attribute]) -> list[Data]:
    return [{"name": name, "value": value, "attribute": attribute} for name, value, attribute in skills]


def _gear(*names: str) -> list[Data]:
    return [{"name": name} for name in names]


_SURVIVORS: tuple[Data, ...] = (
    {
        "name": "Marlow Finch",
        "concept": "Convoy scout who counts every cartridge",
        "notes": "You rode with the Tollmen for one winter. Who among them still owes you?",
        **_body(3, 3, 3, 5, 4, 3),
        "armour": 1,
        "skills": _skills(
            ("Rifle", 14, "deftness"),
            ("Stealth", 13, "deftness"),
            ("Search", 12, "wit"),
            ("Lockpicking", 11, "deftness"),
            ("Knife", 9, "strength"),
        ),
        "weapons": [
            {"name": "Bolt rifle", "skill": "Rifle", "dice": "d10+2"},
            {"name": "Boot knife", "skill": "Knife", "bonus": 1},
        ],
        "gear": _gear("Half a pair of binoculars", "Eleven cartridges"),
    },
    {
        "name": "Dess Okoro",
        "concept": "Mechanic who talks to engines and little else",
        "notes": "You built the pump that has just died. What did you leave out of it?",
        **_body(4, 3, 4, 4, 3, 3),
        "armour": 1,
        "skills": _skills(
            ("Auto Mechanic", 14, "wit"),
            ("Driving", 12, "deftness"),
            ("Club", 11, "strength"),
            ("Search", 10, "wit"),
            ("Electrician", 9, "wit"),
        ),
        "weapons": [{"name": "Pipe wrench", "skill": "Club", "bonus": 2}],
        "gear": _gear("Tool roll", "Can of clean diesel"),
    },
    {
        "name": "Bruna Stahl",
        "concept": "Old sapper with slow hands and a long memory",
        "notes": "You blew the river bridge, on orders. Who was still on the far side?",
        **_body(4, 4, 5, 2, 2, 5),
        "armour": 2,
        "skills": _skills(
            ("Combat Engineer", 15, "wit"),
            ("Club", 13, "strength"),
            ("Brawling", 12, "strength"),
            ("Shotgun", 10, "deftness"),
            ("Search", 8, "wit"),
        ),
        "weapons": [
            {"name": "Trench spade", "skill": "Club", "bonus": 2},
            {"name": "Shotgun", "skill": "Shotgun", "dice": "3d4"},
        ],
        "gear": _gear("Coil of wire", "Road-sign breastplate"),
    },
    {
        "name": "Ives Calloway",
        "concept": "Once a vet, now everybody’s doctor",
        "notes": "Three children have the ditch fever already. Whom have you not told?",
        **_body(5, 4, 2, 4, 3, 3),
        "skills": _skills(
            ("Medicine", 15, "wit"),
            ("Chemistry", 12, "wit"),
            ("Persuasion", 11, "will"),
            ("Search", 11, "wit"),
            ("Pistol", 9, "deftness"),
        ),
        "weapons": [{"name": "Revolver", "skill": "Pistol", "dice": "d8+1"}],
        "gear": _gear("Doctor’s bag", "Water test strips"),
    },
    {
        "name": "Juniper Rook",
        "concept": "Roof runner, born after the lights went out",
        "notes": "You have been inside the depot before. What did you hear under the floor?",
        **_body(3, 2, 2, 6, 6, 2),
        "skills": _skills(
            ("Climbing", 15, "speed"),
            ("Stealth", 14, "deftness"),
            ("Lockpicking", 13, "deftness"),
            ("Bow", 12, "deftness"),
            ("Search", 11, "wit"),
        ),
        "weapons": [{"name": "Leaf-spring crossbow", "skill": "Bow", "dice": "d8"}],
        "gear": _gear("Knotted rope", "Bent picks"),
    },
    {
        "name": "Solomon Pike",
        "concept": "Salt trader and keeper of the last radio",
        "notes": "A voice on the radio knows your name. What has it offered you?",
        **_body(4, 5, 3, 3, 3, 4),
        "armour": 1,
        "skills": _skills(
            ("Persuasion", 15, "will"),
            ("Electrician", 13, "wit"),
            ("Driving", 11, "deftness"),
            ("Knife", 11, "strength"),
            ("Auto Mechanic", 8, "wit"),
        ),
        "weapons": [{"name": "Cane knife", "skill": "Knife", "bonus": 2}],
        "gear": _gear("Wind-up radio", "Sack of salt"),
    },
)

_TOLLMAN: Data = {
    "concept": "Road raider in a yellow vest",
    **_body(2, 2, 3, 3, 3, 1),
    "fighting": 9,
    "armour": 1,
    "weapons": [{"name": "Tyre iron", "bonus": 1}, {"name": "Pipe gun", "dice": "d6"}],
}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Signalwoman Orla",
        "concept": "Keeper of the water ration",
        "gm_notes": "She has paid the Tollmen in water for a year, and missed the last payment.",
        "enemy": False,
        "fighting": 6,
        "skills": _skills(("Persuasion", 12, "will")),
    },
    {"name": "Tollman 1", **_TOLLMAN},
    {"name": "Tollman 2", **_TOLLMAN},
    {
        "name": "Yard dog",
        "concept": "All ribs and chain",
        "gm_notes": "It follows whoever feeds it.",
        **_body(1, 2, 3, 2, 6, 0),
        "fighting": 11,
        "skills": _skills(("Search", 13, "wit")),
        "weapons": [{"name": "Bite", "bonus": 1}],
    },
    {
        "name": "The Collector",
        "concept": "Chief of the Tollmen, with a ledger and a carbine",
        "gm_notes": "His own well has turned foul. He would trade the truck for a doctor.",
        "hidden": True,
        **_body(4, 4, 4, 5, 3, 4),
        "fighting": 13,
        "armour": 2,
        "skills": _skills(("Persuasion", 13, "will")),
        "weapons": [{"name": "Carbine", "dice": "2d6"}, {"name": "Hatchet", "bonus": 2}],
    },
)

_HALT = """\
The pump’s engine has cracked its block, and the tank holds water for two days. The only engine like it is \
in a fire truck at the county depot, where the Tollmen camp.

Ask each player who in the Halt they cannot let down. Then call for a roll:
• Auto Mechanic and Search, averaged: somebody put sand in the oil.
• A contest of Persuasion with Orla: she admits to the missed payment.
• Medicine: the ditch water will start to kill in three days.

The Halt’s own pickup will not start: under Usual tasks, set A fault in a well-kept engine. Walking takes \
six hours instead. Then start The County Depot."""

_DEPOT = """\
Getting past the chain fence unseen is a contest: each survivor’s Stealth against the dog’s Search. The \
shed’s padlock is a task of Lockpicking, 10 points, in periods of 1 minute.

Waking the truck is a task in stages: Auto Mechanic, 15 points, then Electrician, 8, in periods of 10 \
minutes. Any fumble brings the guards: begin combat.

The Collector watches from the water tower. He spends his first action aiming, and offers terms once a \
Tollman is out. If the survivors drive off unpaid, he comes to the Halt in a day: time enough for A \
defensive perimeter of 20,000 m²?"""

SAMPLE = Sample(
    illustrated=True,
    pcs=_SURVIVORS,
    npcs=_NPCS,
    scenes=(
        {
            "name": "Cinder Halt",
            "description": "Sixty people live in a train that never left. Today the water pump stopped.",
            "notes": _HALT,
            "cast": cast("Signalwoman Orla"),
        },
        {
            "name": "The County Depot",
            "description": "A fire burns among rusting snowploughs. Red paint glints in the long shed.",
            "notes": _DEPOT,
            "cast": cast("Tollman 1", "Tollman 2", "Yard dog", "The Collector"),
        },
    ),
)
