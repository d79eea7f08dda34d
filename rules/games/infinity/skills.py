"""The eight skills and the twenty Masteries."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.values.model import Edit, Value

SkillName = Literal[
    "close_combat", "ranged_combat", "dodge", "subterfuge", "knowledge", "influence", "perception", "tech"
]
SKILLS: tuple[SkillName, ...] = get_args(SkillName)
WITH_PH = SKILLS[:4]
ATTACKS = SKILLS[:2]
UNTRAINED, BEST = -3, 6
# A step up to this level costs 1, and beyond it 2.
LAST_CHEAP_LEVEL = 3


def name_of(skill: str) -> str:
    """Or of an attribute, which can be rolled alone."""
    return {"ph": "Physique", "wip": "Willpower"}.get(skill) or skill.replace("_", " ").title()


class Skill(Value):
    level: Annotated[int, Field(ge=UNTRAINED, le=BEST), Edit("")] = UNTRAINED
    chosen: Annotated[bool, Edit("chosen")] = False

    @property
    def start(self) -> int:
        return 0 if self.chosen else UNTRAINED

    @property
    def cost(self) -> int:
        return max(0, self.level - self.start) + max(0, self.level - LAST_CHEAP_LEVEL)


class Skills(Value):
    close_combat: Annotated[Skill, Edit("Close Combat", help="Physique · a soldier has +2 or +3")] = Skill()
    ranged_combat: Annotated[Skill, Edit("Ranged Combat", help="Physique · a soldier has +1")] = Skill()
    dodge: Annotated[Skill, Edit("Dodge", help="Physique · also athletics")] = Skill()
    subterfuge: Annotated[Skill, Edit("Subterfuge", help="Physique · hiding, misdirection")] = Skill()
    knowledge: Annotated[Skill, Edit("Knowledge", help="Willpower · learning, reasoning")] = Skill()
    influence: Annotated[Skill, Edit("Influence", help="Willpower · charm, personality")] = Skill()
    perception: Annotated[Skill, Edit("Perception", help="Willpower · senses, empathy")] = Skill()
    tech: Annotated[Skill, Edit("Tech", help="Willpower · devices, computers")] = Skill()

    def of(self, name: SkillName) -> Skill:
        skill: Skill = getattr(self, name)
        return skill


@dataclass(frozen=True)
class Kind:
    gives: str
    # The skill of which it opens a use.
    skill: SkillName | None = None
    levels: bool = False
    types: bool = False


MASTERIES = {
    "Hacking": Kind("Tech for hacking", "tech"),
    "Pilot": Kind("Tech for piloting", "tech"),
    "Medic": Kind("Knowledge for healing", "knowledge"),
    "Engineer": Kind("Knowledge for demolition", "knowledge"),
    "Science": Kind("Knowledge in one field", "knowledge", types=True),
    "Impersonate": Kind("Influence to pass as someone", "influence"),
    "Leadership": Kind("Influence to benefit others", "influence"),
    "Diplomacy": Kind("Influence to benefit a group", "influence"),
    "Scout": Kind("Perception in harsh environments", "perception"),
    "Deceit": Kind("Subterfuge in support of others", "subterfuge"),
    "Camouflage": Kind("Thermoptics in support of sneaking"),
    "Two Weapon (CC)": Kind("Two close combat weapons in one attack roll"),
    "Two Weapon (Ranged)": Kind("Two ranged weapons in one attack roll"),
    "Martial Arts": Kind("Advantages when unarmed", levels=True),
    "Sixth Sense": Kind("Advantages against surprise", levels=True),
    "Power Armor": Kind("Powered armor, from medium up to a TAG", levels=True),
    "Valor": Kind("A Willpower roll to ignore injury", levels=True),
    "MetaChemistry": Kind("Control of implants and substances", levels=True, types=True),
    "Superior Movement": Kind("More Movement", levels=True),
    "Tough": Kind("More Wounds", levels=True),
}
