"""The game is pre-alpha, so every cost, threshold and table is the GM's to edit."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.documents import Options
from rules.games.flare_fall.tags import Affliction, TagRule
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Item, ListOf, Sentence, Value

Attribute = Literal["vigor", "speed", "technique", "presence", "luck"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Small = Annotated[int, Field(ge=0, le=99)]
Mishap = Literal["none", "lose_hp", "drop", "exposed", "shaken", "stunned_and_dazed", "attack_an_ally"]


class ActionRule(Value):
    ap: Annotated[Small, Edit("AP")] = 3
    attribute: Annotated[Attribute | None, Edit("Attribute")] = None
    threshold: Annotated[Small, Edit("Threshold")] = 0
    loud: Annotated[bool, Edit("Loud")] = False


class OwnAction(ActionRule, Item):
    description: Annotated[Sentence, Edit("What it does")] = ""


class ActionRules(Value):
    move: Annotated[ActionRule, Edit("Move", help="For each metre.")] = ActionRule(ap=1)
    attack: Annotated[ActionRule, Edit("Attack", help="Beyond the weapon’s own.")] = ActionRule(
        ap=0, loud=True
    )
    improvise: Annotated[ActionRule, Edit("Improvise")] = ActionRule(ap=3)
    use_object: Annotated[ActionRule, Edit("Use an Object", provisional=True)] = ActionRule(ap=3)
    reload: Annotated[ActionRule, Edit("Reload")] = ActionRule(ap=5)
    taunt: Annotated[ActionRule, Edit("Taunt", provisional=True)] = ActionRule(
        ap=3, attribute="vigor", threshold=3, loud=True
    )
    shove: Annotated[ActionRule, Edit("Shove", provisional=True)] = ActionRule(
        ap=3, attribute="vigor", threshold=3
    )
    grapple: Annotated[ActionRule, Edit("Grapple", provisional=True)] = ActionRule(
        ap=5, attribute="vigor", threshold=3
    )
    brace: Annotated[ActionRule, Edit("Brace", help="For each point.", provisional=True)] = ActionRule(
        ap=1, attribute="vigor", threshold=4
    )
    interpose: Annotated[ActionRule, Edit("Interpose", provisional=True)] = ActionRule(
        ap=3, attribute="vigor", threshold=4, loud=True
    )
    sprint: Annotated[ActionRule, Edit("Sprint", provisional=True)] = ActionRule(
        ap=3, attribute="speed", threshold=3
    )
    hide: Annotated[ActionRule, Edit("Hide", provisional=True)] = ActionRule(
        ap=5, attribute="speed", threshold=4
    )
    sidestep: Annotated[ActionRule, Edit("Sidestep", provisional=True)] = ActionRule(
        ap=3, attribute="speed", threshold=5
    )
    aim: Annotated[ActionRule, Edit("Aim")] = ActionRule(ap=5, attribute="technique", threshold=3)
    hack: Annotated[ActionRule, Edit("Hack")] = ActionRule(ap=5, attribute="technique", threshold=3)
    called_shot: Annotated[ActionRule, Edit("Called Shot", help="Beyond the attack.")] = ActionRule(
        ap=0, attribute="technique", threshold=4, loud=True
    )
    analyze: Annotated[ActionRule, Edit("Analyze")] = ActionRule(ap=3, attribute="technique", threshold=4)
    assist: Annotated[ActionRule, Edit("Assist", provisional=True)] = ActionRule(
        ap=3, attribute="presence", threshold=3, loud=True
    )
    distract: Annotated[ActionRule, Edit("Distract", provisional=True)] = ActionRule(
        ap=3, attribute="presence", threshold=4, loud=True
    )
    motivate: Annotated[ActionRule, Edit("Motivate", provisional=True)] = ActionRule(
        ap=5, attribute="presence", threshold=5, loud=True
    )
    lucky_shot: Annotated[ActionRule, Edit("Lucky Shot", help="Beyond the attack.", provisional=True)] = (
        ActionRule(ap=0, attribute="luck", threshold=3, loud=True)
    )


class Fumble(Item):
    effect: Annotated[Mishap, Edit("Effect")] = "none"


class Shot(Item):
    """A Called Shot option; its name is the part."""

    dc: Annotated[Small, Edit("DC")] = 10
    effect: Annotated[Sentence, Edit("Effect")] = ""
    condition: Annotated[Affliction, Edit("Leaves it")] = "none"
    critical: Annotated[bool, Edit("Extra critical")] = False


_FUMBLES: dict[Mishap, str] = {
    "lose_hp": "Lose 1 HP",
    "drop": "What you hold lands 3 m away",
    "exposed": "Attacks on you have advantage",
    "shaken": "Your attacks and attribute rolls have disadvantage",
    "stunned_and_dazed": "Stunned and dazed",
    "attack_an_ally": "Attack an ally, or yourself",
}


class Numbers(Value):
    base_ap: Annotated[Small, Edit("Maximum AP, before Speed")] = 10
    most_bonus_ap: Annotated[Small, Edit("Most bonus AP")] = 5
    base_hp: Annotated[Small, Edit("Maximum HP, before Vigor")] = 3
    damage_threshold: Annotated[Small, Field(ge=1), Edit("A new character’s damage threshold")] = 5
    light_cover: Annotated[Small, Edit("Light cover adds")] = 2
    heavy_cover: Annotated[Small, Edit("Heavy cover adds")] = 5
    easy: Annotated[Small, Edit("Easy DC")] = 8
    medium: Annotated[Small, Edit("Medium DC")] = 10
    hard: Annotated[Small, Edit("Hard DC")] = 12
    attempt_dc: Annotated[Small, Edit("DC of an action below its threshold")] = 10
    contest_dc: Annotated[Small, Edit("DC of a contest, before the opponent’s attribute")] = 6
    hack_dc: Annotated[Small, Edit("DC of a Hack, where none is given")] = 10
    hindrance: Annotated[Small, Edit("AP a metre for each hindrance")] = 1
    recovery: Annotated[Small, Edit("AP to end a leg or arm hit")] = 5
    reach: Annotated[Small, Edit("Reach in metres")] = 1
    interpose_metres: Annotated[Small, Edit("Metres to Interpose")] = 2


class FlareOptions(Options):
    bank_ap: Annotated[bool, PUBLIC, Edit("Unspent AP become bonus AP")] = True
    sprint_metres: Annotated[Small, PUBLIC, Edit("Metres of a Sprint", provisional=True)] = 5
    shove_metres: Annotated[Small, PUBLIC, Edit("Metres of a Shove", provisional=True)] = 2
    assist_ap: Annotated[Small, PUBLIC, Edit("Bonus AP from Assist", provisional=True)] = 3
    taunt: Annotated[
        TagRule, PUBLIC, Edit("Taunt", help="Attacks at the taunter are spared.", provisional=True)
    ] = TagRule(edge="disadvantage", on="attacks", until="turn_start")
    distract: Annotated[TagRule, PUBLIC, Edit("Distract", help="It helps allies only.", provisional=True)] = (
        TagRule(edge="advantage", on="attacked", until="turn_start")
    )
    motivate: Annotated[TagRule, PUBLIC, Edit("Motivate", provisional=True)] = TagRule(
        edge="advantage", until="used"
    )
    numbers: Annotated[Numbers, PUBLIC, Edit("Numbers")] = Numbers()
    actions: Annotated[ActionRules, PUBLIC, Edit("", own_screen=True)] = ActionRules()
    own_actions: Annotated[ListOf[OwnAction], PUBLIC, Edit("Actions of your own")] = ()
    fumbles: Annotated[
        tuple[Fumble, ...], Field(min_length=1, max_length=100), PUBLIC, Edit("Combat fumbles")
    ] = tuple(Fumble(id=effect, name=name, effect=effect) for effect, name in _FUMBLES.items())
    called_shots: Annotated[ListOf[Shot], PUBLIC, Edit("Called Shots on player characters")] = (
        Shot(id="legs", name="Legs", dc=8, condition="leg_hit"),
        Shot(id="arms", name="Arms", dc=10, condition="arm_hit"),
        Shot(id="head", name="Head", dc=12, critical=True),
    )
