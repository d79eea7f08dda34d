"""The sheet, which PCs and NPCs share, and what they have lined up for their checks."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from rules.core.characters import Character, Npc, Pc
from rules.games.astro_inferno.facts import Fact
from rules.games.astro_inferno.skills import RATED, Qualities, Score, Skills
from rules.values import limits
from rules.values.audience import PUBLIC, SHEET
from rules.values.model import Count, Edit, Id, Item, ListOf, Phrase, Sentence, Thing, Track, Value


class Plan(Value):
    # Every check counts for it, until it is done or another is chosen.
    task: Id | None = None
    # The claim and the assists are for the next check in `scene`.
    claim: Phrase = ""
    assists: Annotated[tuple[Id, ...], Field(max_length=limits.COMBATANTS)] = ()
    scene: Id | None = None

    def in_scene(self, scene: str) -> "Plan":
        return self if self.scene == scene else Plan(task=self.task, scene=scene)

    def after(self, used: "Plan") -> Self:
        """What is left once a check has used that claim and those assists."""
        return self.but(
            claim="" if self.claim == used.claim else self.claim,
            assists=tuple(id for id in self.assists if id not in used.assists),
        )

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(
            assists=tuple(id for id in self.assists if id in visible),
            scene=self.scene if self.scene in visible else None,
        )


WarSkill = Literal[
    "melee_finesse",
    "melee_slashing",
    "melee_crushing",
    "ranged_precision",
    "ranged_automatic",
    "ranged_heavy",
]


class OwnSkill(Item):
    value: Annotated[Score, Edit("Value")] = 0


class Gear(Item):
    note: Annotated[Sentence, Edit("Note")] = ""


class Weapon(Thing):
    skill: Annotated[
        WarSkill, Edit("Skill", choices=lambda view: [(key, RATED[key][0]) for key in get_args(WarSkill)])
    ] = "melee_slashing"
    tiers: Annotated[Score, Edit("Extra tiers", help="Of damage, at a story point each.")] = 2
    targets: Annotated[Score, Edit("Extra targets", help="At a story point each.")] = 0


@dataclass(frozen=True)
class Rating:
    """A quality or a skill. `key` is its field's name, or the id of a skill of one's own."""

    key: str
    name: str
    value: int
    path: str


class Sheet(Character):
    open_numbers = "own_skills"

    life: Annotated[Track, SHEET, Edit("Life", short="HP")] = Track.full(10)
    sanity: Annotated[Track, SHEET, Edit("Sanity", short="SAN")] = Track.full(10)
    aura: Annotated[Track, SHEET, Edit("Aura", short="AUR")] = Track.full(10)
    skill_points: Annotated[Count, SHEET, Edit("Skill points")] = 0
    experience: Annotated[Count, SHEET, Edit("Experience")] = 0
    demon: Annotated[Phrase, SHEET, Edit("Inner demon", own_screen=True)] = ""
    kink: Annotated[Phrase, SHEET, Edit("Its kink", own_screen=True)] = ""
    qualities: Annotated[Qualities, SHEET, Edit("")] = Qualities()
    skills: Annotated[Skills, SHEET, Edit("")] = Skills()
    own_skills: Annotated[
        ListOf[OwnSkill],
        SHEET,
        Edit("Skills of your own", help="Add any that the trees lack, such as Sneak."),
    ] = ()
    facts: Annotated[ListOf[Fact], PUBLIC, Edit("Aspects and truths", own_screen=True)] = ()
    weapons: Annotated[
        ListOf[Weapon],
        SHEET,
        Edit("Weapons", help="Each limits what story points can add to an attack.", carried=True),
    ] = ()
    gear: Annotated[ListOf[Gear], SHEET, Edit("Gear", help="Add what you carry with +.", carried=True)] = ()
    plan: Annotated[Plan, SHEET] = Plan()

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(plan=self.plan.for_viewer(visible))

    @property
    def health(self) -> Track:
        return self.life

    def points(self) -> tuple[str, ...]:
        return "skill_points", "experience"

    def ratings(self) -> dict[str, Rating]:
        usual = (Rating(key, name, _at(self, path), path) for key, (name, path) in RATED.items())
        own = (
            Rating(skill.id, skill.name, skill.value, f"own_skills.{skill.id}.value")
            for skill in self.own_skills
        )
        return {rating.key: rating for rating in (*usual, *own)}

    def rating(self, key: str) -> Rating | None:
        """By its key, or else its name."""
        ratings = self.ratings()
        named = (rating for rating in ratings.values() if rating.name.casefold() == key.casefold())
        return ratings.get(key) or next(named, None)

    def ban_on(self, skill: str) -> str:
        """The name of an aspect or a truth that forbids that skill, if any does."""
        bans = (f for f in self.facts if f.effect == "forbids" and f.detail.casefold() == skill.casefold())
        return next((ban.name for ban in bans), "")

    def variables(self) -> Mapping[str, int]:
        stats = {"HP": self.life.current, "SAN": self.sanity.current, "AUR": self.aura.current}
        return stats | {rating.name: rating.value for rating in self.ratings().values()}


def _at(sheet: Sheet, path: str) -> int:
    value: object = reduce(getattr, path.split("."), sheet)
    assert isinstance(value, int)
    return value


class AstroPc(Pc, Sheet):
    pass


class AstroNpc(Npc, Sheet):
    def for_viewer(self, visible: Container[str]) -> Self:
        return Sheet.for_viewer(Npc.for_viewer(self, visible), visible)
