"""The sheets of Heroes and NPCs."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import Field

from rules.core.characters import Npc, Pc
from rules.core.state import State
from rules.games.anesidora.options import AnesidoraOptions, Small
from rules.values.audience import KNOWN, PUBLIC, SHEET
from rules.values.links import Aliases
from rules.values.model import Edit, Item, ListOf, Phrase, Sentence, Thing, Track, Value

SkillName = Literal[
    "awareness",
    "craft",
    "knowledge",
    "magic",
    "melee",
    "physical",
    "shooting",
    "social",
    "stealth",
    "wilderness",
]
SKILLS: tuple[SkillName, ...] = get_args(SkillName)
FATAL_WOUNDS = 6
MOST_NPC_WOUNDS = 99
SUPPLY = 8
TRANSPORT_SHARE = 2
USUAL_RANGE = 3
_RANGE = Edit("Range", applies=lambda armed: armed.ranged)
_COST = Edit("Supply", help="Left blank when adding, it is the usual cost. At 0 it is always at hand.")


class Skill(Value):
    rank: Annotated[Small, Edit("Rank")] = 0
    tier: Annotated[Small, Edit("Tier Bonus")] = 0

    @property
    def total(self) -> int:
        return self.rank + self.tier


class Skills(Value):
    awareness: Annotated[Skill, Edit("Awareness", help="noticing, tracking, searching")] = Skill()
    craft: Annotated[Skill, Edit("Craft", help="making and mending, materials")] = Skill()
    knowledge: Annotated[Skill, Edit("Knowledge", help="lore, research, new ideas")] = Skill()
    magic: Annotated[Skill, Edit("Magic", help="devices, shades, Hades")] = Skill()
    melee: Annotated[Skill, Edit("Melee", help="close fighting, duels, tactics")] = Skill()
    physical: Annotated[Skill, Edit("Physical", help="strength, agility, endurance")] = Skill()
    shooting: Annotated[Skill, Edit("Shooting", help="ranged fighting, tactics")] = Skill()
    social: Annotated[Skill, Edit("Social", help="lying, persuading, culture")] = Skill()
    stealth: Annotated[Skill, Edit("Stealth", help="hiding, thievery, security")] = Skill()
    wilderness: Annotated[Skill, Edit("Wilderness", help="animals, foraging, survival")] = Skill()

    def total(self, name: SkillName) -> int:
        skill: Skill = getattr(self, name)
        return skill.total


class Kit(Thing):
    """Something that Supply produces. One that costs none, as from a Trait, is always at hand."""

    cost: Annotated[Small, _COST] = 0
    upkeep: Annotated[Small, Edit("Upkeep", gm_only=True)] = 0
    produced: bool = False
    # Not part of the Inventory, and so gone at the next resupply.
    justified: bool = False

    @property
    def at_hand(self) -> bool:
        return self.produced or not self.cost


class Weapon(Kit):
    ranged: Annotated[bool, Edit("Ranged")] = False
    range: Annotated[Small, _RANGE] = USUAL_RANGE
    penetration: Annotated[Small, Edit("Armor Penetration")] = 0


class Trait(Item):
    effect: Annotated[Sentence, Edit("What it does")] = ""


class Gear(Kit):
    cost: Annotated[Small, _COST] = 1
    single_use: Annotated[bool, Edit("Single use")] = False


K = TypeVar("K", bound=Kit)


def _marking(items: tuple[K, ...], id: str | None, *, produced: bool) -> tuple[K, ...]:
    marked = (item.but(produced=produced) if id in (None, item.id) else item for item in items)
    return tuple(item for item in marked if item.produced or not item.justified)


class Hero(Pc):
    skills: Annotated[Skills, SHEET, Edit("")] = Skills()
    morale: Annotated[Track, SHEET, Edit("Morale")] = Track.full(10)
    wounds: Annotated[int, Field(ge=0, le=FATAL_WOUNDS), SHEET, Edit("Wounds", control="counter")] = 0
    supply: Annotated[Track, SHEET, Edit("Supply")] = Track.full(SUPPLY)
    # This Hero's share of what the party's transport holds, which anyone may use.
    transport: Annotated[Track, PUBLIC, Edit("Transport")] = Track.full(TRANSPORT_SHARE)
    # Dice that a used-up Item adds to the next roll.
    boost: Annotated[Small, SHEET] = 0
    armor: Annotated[Small, SHEET, Edit("Armor")] = 0
    injuries: Annotated[
        ListOf[Item], SHEET, Edit("Injuries", help="None. They come from enemies and from prices paid.")
    ] = ()
    weapons: Annotated[
        ListOf[Weapon],
        SHEET,
        Edit("Weapons", help="Add a ranged one to shoot. Melee works unarmed too.", carried=True),
    ] = ()
    inventory: Annotated[
        ListOf[Gear],
        SHEET,
        Edit("Inventory", help="Add the Items that your Supply can produce.", carried=True),
    ] = ()
    traits: Annotated[ListOf[Trait], SHEET, Edit("Traits", help="Add what sets this Hero apart.")] = ()

    def fresh(self, state: State) -> Self:
        return self.but(morale=Track.full(state.one(AnesidoraOptions).starting_morale))

    def usual_numbers(self, path: str, given: Mapping[str, object], state: State) -> Mapping[str, int]:
        costs = state.one(AnesidoraOptions).costs
        if path == "weapons":
            return {"cost": costs.ranged_weapon if given.get("ranged") else costs.melee_weapon}
        if path == "inventory":
            return {"cost": costs.single_use if given.get("single_use") else costs.gear}
        return {}

    def marking(self, id: str | None, *, produced: bool) -> Self:
        """With one Item, or all, produced or not. One that was only justified is gone once it is not."""
        return self.but(
            weapons=_marking(self.weapons, id, produced=produced),
            inventory=_marking(self.inventory, id, produced=produced),
        )

    @property
    def health(self) -> Track:
        return self.morale

    @property
    def dying(self) -> bool:
        return self.wounds >= FATAL_WOUNDS

    def variables(self) -> Mapping[str, int]:
        skills: dict[str, int] = {name: self.skills.total(name) for name in SKILLS}
        return skills | {
            "morale": self.morale.current,
            "wounds": self.wounds,
            "supply": self.supply.current,
            "armor": self.armor,
        }


class AnesidoraNpc(Npc):
    morale: Annotated[Track, SHEET, Edit("Morale")] = Track.full(6)
    wounds: Annotated[Small, SHEET, Edit("Wounds", control="counter")] = 0
    to_hit: Annotated[Small, KNOWN, Edit("Difficulty To Hit")] = 2
    damage: Annotated[Small, SHEET, Edit("Damage")] = 3
    armor: Annotated[Small, KNOWN, Edit("Armor")] = 0
    penetration: Annotated[Small, SHEET, Edit("Armor Penetration")] = 0
    # Anyone can see whether it holds a blade or a bow.
    ranged: Annotated[bool, PUBLIC, Edit("Ranged weapon")] = False
    range: Annotated[Small, SHEET, _RANGE] = USUAL_RANGE
    group: Annotated[Phrase, PUBLIC, Edit("Group", help="NPCs of one group share a card.", gm_only=True)] = ""

    @property
    def health(self) -> Track:
        return self.morale

    @property
    def known_group(self) -> str:
        """The group's name would say what an NPC under an alias really is."""
        return "" if self.true_name else self.group

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        npc = super().veiled(aliases, targets=targets)
        return npc.but(group="") if self.true_name else npc

    def variables(self) -> Mapping[str, int]:
        return {
            "morale": self.morale.current,
            "damage": self.damage,
            "armor": self.armor,
            "to hit": self.to_hit,
        }
