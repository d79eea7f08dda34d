"""The Witness in Cold Storage: an evening of our own invention, gear included."""

from rules.core.sample import Data, Sample, areas, box, cast, token, wall
from rules.values.model import Derived


def _body(*, ph: int, wip: int) -> Data:
    return {"ph": ph, "wip": wip, "wounds": Derived.full(ph)}


def _chosen(**levels: int) -> Data:
    return {name: {"level": level, "chosen": True} for name, level in levels.items()}


def _trained(**levels: int) -> Data:
    return {name: {"level": level} for name, level in levels.items()}


def _masteries(*names: str) -> list[Data]:
    return [{"name": name} for name in names]


_CARBINE: Data = {"name": "Tern carbine", "dam": 13, "burst": 2, "cost": 6}
_SIDEARM: Data = {"name": "Pocket coilgun", "dam": 10, "cost": 2}
_BATON: Data = {"name": "Jolt baton", "dam": 11, "close": True, "cost": 1}
_JACKET: Data = {"name": "Meshweave jacket", "arm": 1, "cost": 2}
_PLATES: Data = {"name": "Docker’s plates", "arm": 3, "cost": 5}

_CREW: tuple[Data, ...] = (
    {
        "name": "Rafe Okonda",
        "concept": "Boarding sergeant without a ship",
        "notes": "You once left someone behind on orders. Who gave them?",
        **_body(ph=12, wip=10),
        "skills": _chosen(ranged_combat=4, close_combat=3, dodge=2, perception=2),
        "masteries": _masteries("Leadership", "Valor", "Power Armor", "Sixth Sense"),
        "gear": [_CARBINE, _BATON, _PLATES],
    },
    {
        "name": "Kiyo Marsh",
        "concept": "Customs coder who kept her passwords",
        "notes": "You wrote the locks for half the docks. What did you hide in them?",
        **_body(ph=9, wip=13),
        "skills": _chosen(tech=4, knowledge=3, dodge=2, ranged_combat=2),
        "masteries": _masteries("Hacking", "Engineer", "Deceit", "Sixth Sense"),
        "gear": [_SIDEARM, _JACKET, {"name": "Splice deck", "cost": 4, "notes": "Talks to any terminal."}],
    },
    {
        "name": "Dalia Serrat",
        "concept": "Trauma surgeon, struck off twice",
        "notes": "You put the witness to sleep yourself, a year ago. What did he ask of you?",
        **_body(ph=10, wip=12),
        "skills": _chosen(knowledge=4, perception=3, dodge=2, ranged_combat=2),
        "masteries": [*_masteries("Medic", "Diplomacy", "Valor"), {"name": "Science", "type": "Cryonics"}],
        "gear": [_SIDEARM, _JACKET, {"name": "Thaw kit", "cost": 3, "notes": "Wakes one sleeper."}],
    },
    {
        "name": "Bastian Oyelar",
        "concept": "Cargo wrestler with a gentle voice",
        "notes": "Half the dock owes you a favour. Which of the guards is your cousin?",
        **_body(ph=14, wip=8),
        "skills": _chosen(close_combat=4, dodge=3, influence=3, ranged_combat=1),
        "masteries": _masteries("Martial Arts", "Martial Arts", "Valor", "Two Weapon (CC)"),
        "gear": [{"name": "Crate hooks", "dam": 14, "close": True, "cost": 2}, _SIDEARM, _PLATES],
    },
    {
        "name": "Noor Halvane",
        "concept": "Hull walker who is never on the manifest",
        "notes": "The Magpies taught you the trade. Why did you leave them?",
        **_body(ph=12, wip=10),
        "skills": _chosen(subterfuge=3, ranged_combat=3, perception=3, dodge=3),
        "masteries": _masteries("Camouflage", "Scout", "Deceit", "Superior Movement"),
        "gear": [{"name": "Heron long gun", "dam": 15, "cost": 8}, {"name": "Blur cape", "cost": 5}],
    },
    {
        "name": "Emeric Vos",
        "concept": "Shuttle pilot with five good names",
        "notes": "You took this job, and half the fee is already spent. On what?",
        **_body(ph=10, wip=12),
        "skills": _chosen(influence=4, tech=3, subterfuge=2, ranged_combat=2),
        "masteries": _masteries("Pilot", "Impersonate", "Diplomacy", "Two Weapon (Ranged)"),
        "gear": [{**_SIDEARM, "name": "Paired coilguns", "burst": 2, "cost": 4}, _JACKET],
    },
)

_GUARD: Data = {
    "concept": "Paid by the hour",
    "side": "Dock security",
    **_body(ph=10, wip=9),
    "skills": _trained(ranged_combat=1, close_combat=2, dodge=0, perception=0),
    "gear": [{"name": "Riot pistol", "dam": 11}, _BATON, _JACKET],
}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Auntie Sixpence",
        "concept": "Noodle seller and broker of secrets",
        "gm_notes": "She has sold the same tip to the Magpies, and will admit it if asked nicely.",
        "enemy": False,
        **_body(ph=7, wip=14),
        "skills": _trained(influence=3, perception=3),
        "dam": 8,
    },
    {"name": "Guard 1", **_GUARD},
    {"name": "Guard 2", **_GUARD},
    {
        "name": "Sergeant Brandt",
        "concept": "Honest, and tired of it",
        "gm_notes": "She thinks that the pod holds fruit. Proof of a person inside changes her side.",
        "side": "Dock security",
        **_body(ph=12, wip=11),
        "skills": _trained(ranged_combat=2, close_combat=2, dodge=1, perception=2),
        "masteries": _masteries("Valor"),
        "gear": [_CARBINE, _PLATES],
    },
    {
        "name": "Magpie Jun",
        "concept": "Thief on the gantry",
        "gm_notes": "Wants the pod for ransom. Runs after taking 4 Wounds.",
        "side": "The Magpies",
        "hidden": True,
        **_body(ph=11, wip=12),
        "skills": _trained(ranged_combat=2, dodge=3, subterfuge=3, tech=1),
        "gear": [_SIDEARM],
    },
)

_MARKET = """\
Anselm Roe kept the books for the station’s governor, and has slept in a freight pod since he offered to \
testify. The pod ships out in an hour. The crew is paid to bring him to court awake.

Ask each player what their character needs the money for. Then call for a roll:
• Influence: Auntie names Hangar Four. With a Level of Effect of 3, she adds that the Magpies know too.
• Tech: the manifest lists the pod as fruit, with a power draw that no fruit needs.
• Perception, face to face against a target of 14: someone on the walkway is listening.

Then start Hangar Four."""

_BAY = """\
Roll initiative when the guards notice the crew. The crates are cover, and the map lets shots pass them: \
choose a Modifier of −3 for a shot at anyone behind one.

Reveal Magpie Jun as a third side at the end of the first Turn. Three ways to end it:
• Stop the crane from its terminal (Tech, or Hacking at +3), and wheel the pod out.
• Wake Roe where he lies (Knowledge at −3, or Medic), and let Brandt hear him.
• Put the guards out of action. More arrive in Turn 4.

The pod is aboard at the end of Turn 3. If it goes, who has a shuttle?"""

_BAY_MAP: Data = {
    "width": 1040,
    "height": 600,
    "unit": "inches",
    "pixels_per_unit": 40,
    "grid": False,
    "entrance": box(120, 240, 80, 120),
    "areas": [
        *areas("heavy_cover", box(400, 160, 80, 240), box(740, 140, 80, 80)),
        *areas("light_cover", box(280, 160, 40, 40), box(320, 400, 40, 80), box(560, 120, 80, 40)),
        *areas("light_cover", box(560, 400, 40, 80), box(600, 280, 230, 40)),
    ],
    "walls": [
        wall((200, 240), (200, 80), (240, 40), (880, 40), (880, 200), (1000, 200), (1000, 360)),
        wall((1000, 360), (880, 360), (880, 520), (240, 520), (200, 480), (200, 360)),
        wall((80, 200), (200, 200)),
        wall((80, 400), (200, 400)),
    ],
    "tokens": [
        token("Guard 1", 540, 180),
        token("Guard 2", 620, 420),
        token("Sergeant Brandt", 700, 220),
        token("Magpie Jun", 660, 60),
    ],
}

SAMPLE = Sample(
    illustrated=True,
    pcs=_CREW,
    npcs=_NPCS,
    scenes=(
        {
            "name": "The Spindle Market",
            "description": "Steam curls sideways in the station’s spin. Over the noodle stall, a departures "
            "board counts down the last hour of the freighter Patient Margin.",
            "notes": _MARKET,
            "cast": cast("Auntie Sixpence"),
        },
        {
            "name": "Hangar Four",
            "description": "Frost smokes off a wall of crates. A crane is lifting them into the freighter "
            "one by one, and the fourth in line has a heartbeat.",
            "notes": _BAY,
            "map": _BAY_MAP,
            "cast": cast("Guard 1", "Guard 2", "Sergeant Brandt", "Magpie Jun"),
        },
    ),
)
