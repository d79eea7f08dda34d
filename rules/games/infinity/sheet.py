"""The sheet, and the limits on making a character."""

from collections.abc import Container, Iterator, Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.characters import Character, Npc, Pc
from rules.games.infinity.options import Cost, InfinityOptions, Small
from rules.games.infinity.skills import MASTERIES, SKILLS, WITH_PH, SkillName, Skills, name_of
from rules.values.audience import KNOWN, PUBLIC, SHEET
from rules.values.model import Derived, Edit, Item, ListOf, Name, Phrase, Sentence, Track

STARTING_ATTRIBUTE, ATTRIBUTE_POINTS = 6, 10
CHOSEN_SKILLS, SKILL_POINTS, MASTERY_PICKS = 4, 12, 4
HUMAN_MOV = 4

Attribute = Annotated[int, Field(ge=1, le=20)]

_OFFERED = [(name, f"{name}: {kind.gives}") for name, kind in MASTERIES.items()]


def _mastery(name: str) -> str:
    for known in MASTERIES:
        if known.casefold() == name.casefold():
            return known
    raise ValueError(f"There is no Mastery called {name}.")


class Mastery(Item):
    """One pick. Taking a Mastery again is its next level, or another type."""

    name: Annotated[Name, AfterValidator(_mastery), Edit("Mastery", choices=lambda view: _OFFERED)]
    type: Annotated[Phrase, Edit("Type", help="For Science and MetaChemistry.")] = ""


class Equipment(Item):
    """A weapon if it has a Damage."""

    dam: Annotated[Small, Edit("Damage")] = 0
    burst: Annotated[int, Field(ge=1, le=20), Edit("Burst")] = 1
    arm: Annotated[Small, Edit("Armor")] = 0
    cost: Annotated[Cost, Edit("Cost")] = 0
    close: Annotated[bool, Edit("Close combat")] = False
    notes: Annotated[Sentence, Edit("Notes")] = ""


class Sheet(Character):
    wounds: Annotated[Derived, SHEET, Edit("Wounds", short="W")] = Derived.full(STARTING_ATTRIBUTE)
    ph: Annotated[Attribute, KNOWN, Edit("Physique", short="PH", own_screen=True)] = STARTING_ATTRIBUTE
    wip: Annotated[Attribute, KNOWN, Edit("Willpower", short="WIP", own_screen=True)] = STARTING_ATTRIBUTE
    skills: Annotated[Skills, KNOWN, Edit("")] = Skills()
    masteries: Annotated[ListOf[Mastery], SHEET, Edit("Masteries", own_screen=True)] = ()
    first_mov: Annotated[Small, SHEET, Edit("First Movement", own_screen=True)] = HUMAN_MOV
    second_mov: Annotated[Small, SHEET, Edit("Second Movement", own_screen=True)] = HUMAN_MOV
    gear: Annotated[
        ListOf[Equipment],
        SHEET,
        Edit(
            "Gear",
            help="None yet. Add it with +, or take it from the armoury. Anything with Damage is a weapon.",
            carried=True,
        ),
    ] = ()
    side: Annotated[
        Phrase,
        PUBLIC,
        Edit(
            "Side",
            help="Only for a third side. Empty is The crew, or The opposition.",
            gm_only=True,
            own_screen=True,
        ),
    ] = ""
    # Whether they were at 0 Wounds after the last move.
    out: Annotated[bool, PUBLIC] = False

    @property
    def health(self) -> Track:
        return self.wounds

    @property
    def side_name(self) -> str:
        return self.side or "The crew"

    @property
    def arm(self) -> int:
        return sum(item.arm for item in self.gear)

    @property
    def weapons(self) -> tuple[Equipment, ...]:
        return tuple(item for item in self.gear if item.dam)

    @property
    def armed_for(self) -> tuple[SkillName, ...]:
        """The attacks for which they have a weapon. Any weapon serves in close combat."""
        if any(not weapon.close for weapon in self.weapons):
            return "close_combat", "ranged_combat"
        return ("close_combat",) if self.weapons else ()

    def levels(self, mastery: str) -> int:
        return sum(taken.name == mastery for taken in self.masteries)

    def most_wounds(self, options: InfinityOptions) -> int:
        return self.ph + options.wounds_per_level * self.levels("Tough")

    def mov(self, options: InfinityOptions) -> tuple[int, int]:
        more = options.mov_per_level * self.levels("Superior Movement")
        return self.first_mov + more, self.second_mov + more

    def target(self, skill: str) -> tuple[int, str]:
        """For a skill, or "ph" or "wip" alone: the target, and its sum in words."""
        if skill not in SKILLS:
            score = self.ph if skill == "ph" else self.wip
            return score, f"{name_of(skill)} {score}"
        score, words = self.target("ph" if skill in WITH_PH else "wip")
        level: int = getattr(self.skills, skill).level
        return score + level, f"{words} {'−' if level < 0 else '+'} {name_of(skill)} {abs(level)}"

    def variables(self) -> Mapping[str, int]:
        skills: dict[str, int] = {name_of(name): self.skills.of(name).level for name in SKILLS}
        return {"PH": self.ph, "WIP": self.wip, "W": self.wounds.current, "ARM": self.arm, **skills}


class InfinityPc(Pc, Sheet):
    veteran: Annotated[
        bool,
        SHEET,
        Edit("Veteran", help="Lifts the limits on making a character.", gm_only=True, own_screen=True),
    ] = False
    # What their gear cost after the last move. None while no budget applies.
    spent: Annotated[float | None, SHEET] = 0

    @property
    def gear_cost(self) -> float:
        return round(sum(item.cost for item in self.gear), 6)

    @property
    def chosen(self) -> list[SkillName]:
        return [name for name in SKILLS if self.skills.of(name).chosen]

    @property
    def attribute_points(self) -> int:
        return ATTRIBUTE_POINTS + 2 * STARTING_ATTRIBUTE - self.ph - self.wip

    @property
    def skill_points(self) -> int:
        return SKILL_POINTS - sum(self.skills.of(name).cost for name in SKILLS)

    @model_validator(mode="after")
    def _is_legal(self) -> Self:
        """Points may be left over, so a half-built character is saved."""
        if not self.veteran and (fault := next(self._faults(), None)):
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        if min(self.ph, self.wip) < STARTING_ATTRIBUTE:
            yield f"Physique and Willpower start at {STARTING_ATTRIBUTE}, and go no lower."
        if self.attribute_points < 0:
            over = -self.attribute_points
            yield f"Physique and Willpower share {ATTRIBUTE_POINTS} points, and that takes {over} more."
        if len(self.chosen) > CHOSEN_SKILLS:
            yield f"Only {CHOSEN_SKILLS} skills can be chosen to start at 0."
        if any(self.skills.of(name).level < 0 for name in self.chosen):
            yield "A chosen skill starts at 0, and goes no lower."
        if self.skill_points < 0:
            yield (
                f"Skills share {SKILL_POINTS} points, and that takes {-self.skill_points} more. "
                "A step costs 1 up to +3, and 2 beyond."
            )
        if len(self.masteries) > MASTERY_PICKS:
            yield f"A new character has {MASTERY_PICKS} Masteries."
        for name, kind in MASTERIES.items():
            types = [pick.type.casefold() for pick in self.masteries if pick.name == name]
            if types[1:] and not (kind.levels or kind.types):
                yield f"{name} is taken. A Mastery can be taken again only if it has levels or types."
            if len(set(types)) < len(types) and not kind.levels:
                yield f"{name} is taken. It can be taken again only in another type."


class InfinityNpc(Npc, Sheet):
    wounds: Annotated[Derived, SHEET, Edit("Wounds", short="W")] = Derived.full(10)
    ph: Annotated[Attribute, KNOWN, Edit("Physique", short="PH", own_screen=True)] = 10
    wip: Annotated[Attribute, KNOWN, Edit("Willpower", short="WIP", own_screen=True)] = 10
    own_arm: Annotated[Small, KNOWN, Edit("Armor", help="plus gear’s")] = 0
    dam: Annotated[Small, SHEET, Edit("Damage", help="of its weapon")] = 12
    # For the chances of players who do not see its gear. Filled in for their view and never stored.
    seen_armed_for: Annotated[tuple[SkillName, ...] | None, KNOWN] = None

    def for_viewer(self, visible: Container[str]) -> Self:
        return super().for_viewer(visible).but(seen_armed_for=self.armed_for)

    @property
    def armed_for(self) -> tuple[SkillName, ...]:
        return super().armed_for if self.seen_armed_for is None else self.seen_armed_for

    @property
    def side_name(self) -> str:
        return self.side or ("The opposition" if self.enemy else "The crew")

    @property
    def arm(self) -> int:
        return super().arm + self.own_arm

    @property
    def weapons(self) -> tuple[Equipment, ...]:
        if super().weapons or not self.dam:
            return super().weapons
        usual = Equipment(id="usual", name="Ranged weapon", dam=self.dam)
        return usual, usual.but(id="usual-close", name="Close combat weapon", close=True)
