"""The skills and weapons that an Action or a Reaction rolls, and which of them oppose each other."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from rules.core.state import State
from rules.games.infinity.options import ActionSkill, InfinityOptions
from rules.games.infinity.rolls import summed
from rules.games.infinity.sheet import Equipment, Sheet
from rules.games.infinity.skills import ATTACKS
from rules.values.audience import PUBLIC, Guarded
from rules.values.model import Id, Value
from rules.values.refusal import Refusal

Opposing = Literal["usual", "yes", "no"]


def weapons_for(sheet: Sheet, skill: ActionSkill) -> list[Equipment]:
    """Gear that is not marked for close combat still serves there, if there is nothing else."""
    if skill.rolls == "close_combat":
        return [weapon for weapon in sheet.weapons if weapon.close] or list(sheet.weapons)
    return [weapon for weapon in sheet.weapons if not weapon.close]


def usual_attack(sheet: Sheet, skills: Iterable[ActionSkill]) -> ActionSkill | None:
    """One for which they have a weapon, at range if they can."""
    armed = (skill for skill in skills if skill.rolls in sheet.armed_for)
    return min(armed, key=lambda skill: skill.rolls != "ranged_combat", default=None)


def require_weapon(sheet: Sheet, skills: Sequence[ActionSkill], id: str | None) -> None:
    attacks = [skill for skill in skills if skill.rolls in ATTACKS]
    if id and attacks and not any(one.id == id for skill in attacks for one in weapons_for(sheet, skill)):
        raise Refusal("invalid", f"{sheet.name} has no such weapon for {attacks[0].name}.", field="weapon")


def skills_of(state: State, sheet: Sheet) -> list[ActionSkill]:
    listed = state.one(InfinityOptions).skills
    return [skill for skill in listed if skill.mastery is None or sheet.levels(skill.mastery)]


def usual_reactions(state: State, sheet: Sheet) -> list[ActionSkill]:
    """To strike back, and to dodge."""
    skills = [skill for skill in skills_of(state, sheet) if skill.length == "short"]
    attack = usual_attack(sheet, skills)
    return [*([attack] if attack else []), *(skill for skill in skills if skill.rolls == "dodge")]


class Attempt(Value):
    """One skill that is to be rolled."""

    name: str
    skill: str
    target: int
    sum: str
    dice: int = 1
    # For an attack: at whom, and with what Damage if it has a weapon.
    at: Id | None = None
    dam: int | None = None

    @classmethod
    def of(
        cls,
        sheet: Sheet,
        skill: ActionSkill,
        modifiers: Iterable[tuple[int, str]],
        at: str | None,
        weapon: str | None,
        *,
        burst: bool,
    ) -> Self:
        assert skill.rolls
        target, words = summed(*sheet.target(skill.rolls), *modifiers)
        attempt = cls(name=skill.name, skill=skill.rolls, target=target, sum=words)
        if skill.rolls not in ATTACKS:
            return attempt
        suited = weapons_for(sheet, skill)
        if not suited:
            return attempt.but(at=at)
        held = next((one for one in suited if one.id == weapon), suited[0])
        return attempt.but(at=at, name=held.name, dam=held.dam, dice=held.burst if burst else 1)

    def corrected(self, amount: int) -> Self:
        if not amount:
            return self
        target, words = summed(self.target, f"{self.sum},", (amount, "from the GM"))
        return self.but(target=target, sum=words)


class Reaction(Guarded):
    """`id` is the reacting character's."""

    id: Annotated[Id, PUBLIC]
    # None for a skill with no roll.
    attempt: Annotated[Attempt | None, PUBLIC] = None
    # The index of the Action's attempt that it opposes.
    opposes: Annotated[int | None, PUBLIC] = None
    # Nobody but the GM learns it until the Action is rolled.
    die: int = 0
    secret: bool = False


def opposed_by(attempts: Sequence[Attempt], reactor: str, skill: str, opposing: Opposing) -> int | None:
    """An attack opposes an attack or a Dodge, Dodge an attack at the dodger, and Perception Subterfuge."""
    if opposing == "no" or not attempts:
        return None
    if skill in ATTACKS:
        opposed = [one for one in attempts if one.skill in (*ATTACKS, "dodge")]
        opposed.sort(key=lambda one: (one.skill == "dodge", one.skill != skill))
    elif skill == "dodge":
        opposed = [one for one in attempts if one.at == reactor]
    else:
        opposed = [one for one in attempts if (skill, one.skill) == ("perception", "subterfuge")]
    if opposed:
        return attempts.index(opposed[0])
    return 0 if opposing == "yes" else None


def find_skill(state: State, id: str) -> ActionSkill:
    for skill in state.one(InfinityOptions).skills:
        if skill.id == id:
            return skill
    raise Refusal("not_found", "There is no such Short or Long Skill in this campaign.")
