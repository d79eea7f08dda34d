"""The sheet, which PCs and NPCs share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from rules.common.sheets.status import following_health
from rules.core.characters import Character, Npc, Pc
from rules.core.view import View
from rules.games.afterhack.effect_dice import DiceText, PlainDice
from rules.games.afterhack.options import ATTRIBUTES, AfterhackOptions, Attribute, Small
from rules.values.audience import KNOWN, PUBLIC, SHEET
from rules.values.model import Derived, Edit, Item, ListOf, Phrase, Thing, Track, Value
from rules.values.words import folded

AVERAGE = 3
MOST_ACTIONS = 3
Score = Annotated[int, Field(ge=0, le=8)]


def _attributes(view: View) -> Iterable[tuple[str, str]]:
    return [(key, view.state.one(AfterhackOptions).name_of(key)) for key in ATTRIBUTES]


class Attributes(Value):
    wit: Annotated[Score, Edit("Wit")] = AVERAGE
    will: Annotated[Score, Edit("Will")] = AVERAGE
    strength: Annotated[Score, Edit("Strength")] = AVERAGE
    deftness: Annotated[Score, Edit("Deftness")] = AVERAGE
    speed: Annotated[Score, Edit("Speed")] = AVERAGE
    health: Annotated[Score, Edit("Health")] = AVERAGE


class Skill(Item):
    value: Annotated[Small, Edit("Value")] = 10
    attribute: Annotated[
        Attribute, Edit("Attribute", help="It gives the effect die.", choices=_attributes)
    ] = "wit"
    second: Annotated[Attribute | None, Edit("Second", choices=_attributes, rare=True)] = None
    third: Annotated[Attribute | None, Edit("Third", choices=_attributes, rare=True)] = None


class Weapon(Thing):
    skill: Annotated[
        Phrase, Edit("Skill", help="One of your skills, by name. Without it, Deftness is rolled.")
    ] = ""
    bonus: Annotated[int, Field(ge=-99, le=99), Edit("Bonus", help="Added to damage hand to hand.")] = 0
    dice: Annotated[
        DiceText | None,
        Edit("Missile dice", control="dice", help="Such as 2d6, if it shoots. Empty for a hand weapon."),
    ] = None


UNARMED = Weapon(id="unarmed", name="Unarmed", skill="Brawling")


@dataclass(frozen=True)
class Rating:
    """A skill or an ability, as it is rolled."""

    name: str
    value: int
    effect_die: PlainDice


class Sheet(Character):
    open_numbers = "skills"

    hit_points: Annotated[Derived, SHEET, Edit("Hit points")] = Derived.full(16)
    armour: Annotated[Small, KNOWN, Edit("Armour")] = 0
    attributes: Annotated[Attributes, SHEET, Edit("")] = Attributes()
    skills: Annotated[
        ListOf[Skill], SHEET, Edit("Skills", help="Add any that you like with +, each with its chance.")
    ] = ()
    weapons: Annotated[
        ListOf[Weapon],
        SHEET,
        Edit("Weapons", help="Add one with +. Until then you fight unarmed.", carried=True),
    ] = ()
    gear: Annotated[ListOf[Thing], SHEET, Edit("Gear", help="Add what you carry with +.", carried=True)] = ()
    # Whether they were at 0 hit points after the last move.
    out: Annotated[bool, PUBLIC] = False

    @property
    def health(self) -> Track:
        return self.hit_points

    def reconciled(self, options: AfterhackOptions) -> Self:
        """Hit points follow Health, and at 0 the character is out."""
        track = self.hit_points.up_to(
            options.base_hit_points + options.hit_point_step * self.attributes.health
        )
        out = not track.current
        return following_health(self.but(hit_points=track, out=out), was_out=self.out, out=out)

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self.attributes, attribute)
        return score

    def actions(self, options: AfterhackOptions) -> int:
        return max(1, min(MOST_ACTIONS, -(-self.attributes.deftness // options.deftness_per_action)))

    def ability(self, attribute: Attribute, options: AfterhackOptions) -> Rating:
        score = self.score(attribute)
        return Rating(
            options.name_of(attribute),
            options.ability_base + options.ability_step * score,
            options.effect_die(score),
        )

    def rating(self, name: str, options: AfterhackOptions) -> Rating | None:
        """A skill by its name, or else an ability by its attribute's."""
        name = name.strip().casefold()
        skills = [skill for skill in self.skills if skill.name.casefold() == name]
        name = folded(name)
        if skills := skills or [skill for skill in self.skills if folded(skill.name) == name]:
            skill = skills[0]
            return Rating(skill.name, skill.value, options.effect_die(self.score(skill.attribute)))
        return next(
            (self.ability(key, options) for key in ATTRIBUTES if name in (key, folded(options.name_of(key)))),
            None,
        )

    def skill_with(self, weapon: Weapon, options: AfterhackOptions) -> Rating:
        """Without the weapon's skill, it is an ability check of Deftness."""
        return self.rating(weapon.skill or weapon.name, options) or self.ability("deftness", options)

    def variables(self) -> Mapping[str, int]:
        scores: dict[str, int] = {key: self.score(key) for key in ATTRIBUTES}
        skills = {skill.name: skill.value for skill in self.skills if skill.name.casefold() not in scores}
        return skills | scores


class Survivor(Pc, Sheet):
    pass


class AfterhackNpc(Npc, Sheet):
    fighting: Annotated[
        Small, KNOWN, Edit("Fighting", help="Its chance in a fight, unless it has the weapon’s skill.")
    ] = 10

    def skill_with(self, weapon: Weapon, options: AfterhackOptions) -> Rating:
        usual = Rating("Fighting", self.fighting, options.effect_die(self.attributes.strength))
        return self.rating(weapon.skill or weapon.name, options) or usual


def hand_weapons(sheet: Sheet) -> list[Weapon]:
    return [*(weapon for weapon in sheet.weapons if weapon.dice is None), UNARMED]
