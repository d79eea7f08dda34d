"""The Choir of Saint Orrery: an evening of our own invention."""

from collections import defaultdict

from rules.core.sample import Data, Sample, cast
from rules.games.astro_inferno.skills import QUALITIES, RATED
from rules.values.model import Track

_UNPRACTISED = 6


def _rated(*qualities: int, **skills: int) -> Data:
    """The qualities in the sheet's order. Any skill that is not named is worth a try."""
    trees: dict[str, dict[str, int]] = defaultdict(dict)
    for key, value in ({key: _UNPRACTISED for key in RATED if key not in QUALITIES} | skills).items():
        _, tree, _ = RATED[key][1].split(".")
        trees[tree][key] = value
    return {"qualities": dict(zip(QUALITIES, qualities, strict=True)), "skills": trees}


def _stats(life: int, sanity: int, aura: int) -> Data:
    return {"life": Track.full(life), "sanity": Track.full(sanity), "aura": Track.full(aura)}


def _named(*names: str) -> list[Data]:
    return [{"name": name} for name in names]


_CHARACTERS: tuple[Data, ...] = (
    {
        "name": "Vesper Locke",
        "concept": "Relic thief, twice buried",
        "notes": "You robbed this ship once, and left someone behind. Who?",
        **_stats(11, 14, 12),
        **_rated(
            10,
            15,
            15,
            12,
            10,
            12,
            stealth=20,
            lockpick=17,
            ancient_tech=15,
            climb=12,
            melee_finesse=12,
            listen=11,
        ),
        "demon": "The Magpie, who wants it all",
        "kink": "Taking what is under guard",
        "facts": _named("Never forgets a floor plan"),
        "weapons": [{"name": "Coffin nail", "skill": "melee_finesse"}],
        "gear": _named("Finger-bone picks", "Shuttered lamp"),
    },
    {
        "name": "Mordent Hale",
        "concept": "Unfrocked cantor with a borrowed voice",
        "notes": "You know the hymn that the ship is singing. Who taught you its last verse?",
        **_stats(10, 16, 14),
        **_rated(
            8,
            10,
            15,
            12,
            15,
            18,
            divine_rituals=20,
            pantheon=17,
            conduct=15,
            listen=14,
            fable=12,
            melee_crushing=10,
        ),
        "demon": "The Echo, who must be heard",
        "kink": "Having the last word",
        "facts": _named("The dead stop to listen"),
        "weapons": [{"name": "Iron censer", "skill": "melee_crushing", "tiers": 1, "targets": 1}],
        "gear": _named("Scorched hymnal", "Tuning fork"),
    },
    {
        "name": "Sable Okoro",
        "concept": "Last gunner of a lost crusade",
        "notes": "Your company’s banner hangs in the nave. How did it get there?",
        **_stats(16, 12, 10),
        **_rated(
            18,
            14,
            10,
            15,
            10,
            8,
            ranged_automatic=20,
            melee_slashing=16,
            maneuver=14,
            emergency_aid=12,
            throw=12,
            jump=10,
        ),
        "demon": "The Hound, who will not let go",
        "kink": "Refusing to retreat",
        "facts": _named("Has held worse doors than this"),
        "weapons": [
            {"name": "Litany gun", "skill": "ranged_automatic", "targets": 2},
            {"name": "Boarding axe", "tiers": 3},
        ],
        "gear": _named("Dented void armour", "Forty name tags"),
    },
    {
        "name": "Ilse Marrow",
        "concept": "Surgeon who keeps what she removes",
        "notes": "One of your jars began to hum when the ship came in sight. What is in it?",
        **_stats(11, 15, 11),
        **_rated(
            10,
            12,
            20,
            14,
            10,
            10,
            medicine=20,
            apothecary=17,
            emergency_aid=16,
            psychology=13,
            genesis_tech=12,
            melee_slashing=10,
        ),
        "demon": "The Needle, who has to know",
        "kink": "Opening what should stay shut",
        "facts": _named("Nothing turns her stomach"),
        "weapons": [{"name": "Bone saw"}],
        "gear": _named("Case of jars", "Three doses of sleep"),
    },
    {
        "name": "Tobit Crane",
        "concept": "Pilot who sold his shadow for a chart",
        "notes": "You took this job to clear a debt. What happens if you come back with nothing?",
        **_stats(12, 13, 12),
        **_rated(
            11,
            15,
            13,
            18,
            14,
            8,
            navigate=20,
            secular_tech=16,
            ranged_precision=15,
            dark_connections=14,
            scrounge=12,
            fable=10,
        ),
        "demon": "The Coin, who loves long odds",
        "kink": "Staking everything",
        "facts": _named("Casts no shadow"),
        "weapons": [{"name": "Long pistol", "skill": "ranged_precision", "tiers": 3}],
        "gear": _named("Chart that redraws itself", "Cutting torch"),
    },
    {
        "name": "Nyx Adair",
        "concept": "Witch raised in an airlock",
        "notes": "You have dreamed of the Abbess every night for a year. What does she ask of you?",
        **_stats(9, 15, 17),
        **_rated(
            8,
            12,
            12,
            12,
            15,
            20,
            witchcraft=20,
            sixth_sense=17,
            abyssal_rituals=15,
            read_situation=13,
            dominions=12,
            melee_finesse=10,
        ),
        "demon": "The Moth, who longs to burn",
        "kink": "Reaching for forbidden power",
        "facts": _named("Flames lean towards her"),
        "weapons": [{"name": "Obsidian hook", "skill": "melee_finesse"}],
        "gear": _named("Black candles", "Bag of comet salt"),
    },
)

_CHORISTER: Data = {"concept": "A robe, a mouth, and one endless note", **_stats(6, 0, 4)}

_NPCS: tuple[Data, ...] = (
    {
        "name": "Brother Tallow",
        "concept": "Doorkeeper, mostly wax by now",
        "gm_notes": "He stopped his ears in time. He helps anyone who promises to take him away.",
        "enemy": False,
    },
    {"name": "Chorister 1", **_CHORISTER},
    {"name": "Chorister 2", **_CHORISTER},
    {
        "name": "The Abbess",
        "concept": "Nine feet of veils around a small black sun",
        "gm_notes": "The hymn keeps the sun asleep. She would trade it for a voice to replace hers.",
        "hidden": True,
        **_stats(24, 10, 20),
    },
)

_PORCH = """\
The party has been paid to fetch the Ember, a relic, from the ship’s choir. What was each promised?

• The inner door is a task of 3 successes: Lockpick, Ancient Tech or Divine Rituals.
• The hymn on the walls is research of 2 successes, worth 4 experience. It is a lullaby, and must never stop.
• Conduct or Psychology wins over Brother Tallow. Give it 1 required story point.

Apply “The hymn gets into your teeth” whenever they linger. Offer 2 experience to fail and be heard. \
Then start The Choir."""

_CHOIR = """\
Begin a conflict when the party is noticed. The troubles, verse by verse:
1. The choir seals the reliquary doors.
2. The Abbess unveils (reveal her), and all who look lose 2 Sanity.
3. The hymn falters, and the Ember opens its eye.

They can steal the Ember (a task of 5 successes), fight for it, or bargain with the Abbess. To drown her \
out is a panic check. Whoever takes it gains the truth “Must sing it to sleep”, at −1 Sanity a day."""

SAMPLE = Sample(
    illustrated=True,
    pcs=_CHARACTERS,
    npcs=_NPCS,
    scenes=(
        {
            "name": "The Porch of Saint Orrery",
            "description": "The cathedral ship has drifted for three centuries with no air in it. "
            "Through the soles of your boots, you can feel it singing.",
            "notes": _PORCH,
            "cast": cast("Brother Tallow"),
            "facts": [
                {"name": "Thick with frozen incense", "kind": "aspect"},
                {"name": "Gravity comes and goes", "kind": "aspect"},
                {
                    "name": "The hymn gets into your teeth",
                    "kind": "aspect",
                    "negative": True,
                    "effect": "sanity",
                    "amount": -1,
                },
            ],
        },
        {
            "name": "The Choir",
            "description": "Brass planets wheel above a thousand stalls. At their centre hangs a coal "
            "the size of a heart, and every hood is turned towards it.",
            "notes": _CHOIR,
            "cast": cast("Chorister 1", "Chorister 2", "The Abbess"),
            "facts": [
                {"name": "The planets swing low", "kind": "aspect"},
                {"name": "Too loud to hear a footstep", "kind": "aspect"},
                {
                    "name": "The Ember scorches",
                    "kind": "aspect",
                    "negative": True,
                    "effect": "life",
                    "amount": -2,
                },
            ],
        },
    ),
)
