"""What the GM can set for a campaign."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.documents import Options
from rules.games.infinity.skills import MASTERIES, SKILLS, SkillName, name_of
from rules.values.audience import PUBLIC
from rules.values.model import LARGEST, Edit, Item, ListOf, Phrase

Small = Annotated[int, Field(ge=0, le=99)]
Cost = Annotated[float, Field(ge=0, le=LARGEST)]


class ActionSkill(Item):
    """Something that an Action or a Reaction can be made of."""

    length: Annotated[Literal["short", "long"], Edit("Length")] = "long"
    movement: Annotated[bool, Edit("Movement")] = False
    rolls: Annotated[SkillName | None, Edit("Rolls")] = None
    mastery: Annotated[
        Phrase | None, Edit("Needs", choices=lambda view: [(name, name) for name in MASTERIES])
    ] = None


_SHORT = ("close_combat", "ranged_combat", "dodge", "perception")
_USUAL = (
    ActionSkill(id="move", name="Move", length="short", movement=True),
    *(ActionSkill(id=s, name=name_of(s), length="short" if s in _SHORT else "long", rolls=s) for s in SKILLS),
    *(
        ActionSkill(id=name.lower(), name=name, rolls=kind.skill, mastery=name)
        for name, kind in MASTERIES.items()
        if kind.skill
    ),
)


class InfinityOptions(Options):
    criticals: Annotated[
        bool, PUBLIC, Edit("Criticals", help="From the miniatures game: a die equal to its target.")
    ] = False
    burst: Annotated[
        bool,
        PUBLIC,
        Edit(
            "Burst",
            help="From the miniatures game. How each die’s Level of Effect is found is provisional.",
            provisional=True,
        ),
    ] = False
    initiative_every_turn: Annotated[bool, PUBLIC, Edit("Roll initiative every Turn")] = False
    budget: Annotated[
        Cost | None, PUBLIC, Edit("Equipment budget", help="Empty for no limit.", provisional=True)
    ] = None
    mov_per_level: Annotated[
        Small, PUBLIC, Edit("Movement for each level of Superior Movement", provisional=True)
    ] = 1
    zone_of_control: Annotated[
        Small,
        PUBLIC,
        Edit("Zone of Control, in inches", help="A map suggests who is within it.", provisional=True),
    ] = 8
    wounds_per_level: Annotated[Small, PUBLIC, Edit("Wounds for each level of Tough", provisional=True)] = 2
    valor: Annotated[
        bool,
        PUBLIC,
        Edit("At 0 Wounds, Valor’s Willpower roll keeps one acting for a Turn", provisional=True),
    ] = True
    skills: Annotated[ListOf[ActionSkill], PUBLIC, Edit("Short and Long Skills", provisional=True)] = _USUAL
