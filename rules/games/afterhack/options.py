"""The game's combat is published only in outline, so its numbers are provisional and the GM's to edit."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.common.rolling import Formula
from rules.core.documents import Options
from rules.games.afterhack.effect_dice import DiceText, PlainDice
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Name, Value

Attribute = Literal["wit", "will", "strength", "deftness", "speed", "health"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Small = Annotated[int, Field(ge=0, le=99)]
Divisor = Annotated[int, Field(ge=1, le=99)]


class AttributeNames(Value):
    wit: Annotated[Name, Edit("Wit")] = "Wit"
    will: Annotated[Name, Edit("Will")] = "Will"
    strength: Annotated[Name, Edit("Strength")] = "Strength"
    deftness: Annotated[Name, Edit("Deftness")] = "Deftness"
    speed: Annotated[Name, Edit("Speed")] = "Speed"
    health: Annotated[Name, Edit("Health")] = "Health"


class EffectDice(Value):
    score_0: Annotated[DiceText, Edit("Score 0", control="dice")] = "d1"
    score_1: Annotated[DiceText, Edit("Score 1", control="dice")] = "d2"
    score_2: Annotated[DiceText, Edit("Score 2", control="dice")] = "d3"
    score_3: Annotated[DiceText, Edit("Score 3", control="dice")] = "d4"
    score_4: Annotated[DiceText, Edit("Score 4", control="dice")] = "d6"
    score_5: Annotated[DiceText, Edit("Score 5", control="dice")] = "d8"
    score_6: Annotated[DiceText, Edit("Score 6", control="dice")] = "d10"
    score_7: Annotated[DiceText, Edit("Score 7", control="dice")] = "d10+1"
    score_8: Annotated[DiceText, Edit("Score 8", control="dice")] = "d10+d2"


class AfterhackOptions(Options):
    ability_base: Annotated[Small, PUBLIC, Edit("An ability’s chance at a score of 0", provisional=True)] = 4
    ability_step: Annotated[Small, PUBLIC, Edit("Chance for each point of score", provisional=True)] = 2
    base_hit_points: Annotated[Divisor, PUBLIC, Edit("Hit points at a Health of 0", provisional=True)] = 10
    hit_point_step: Annotated[
        Small, PUBLIC, Edit("Hit points for each point of Health", provisional=True)
    ] = 2
    initiative: Annotated[Formula, PUBLIC, Edit("Initiative", control="dice", provisional=True)] = (
        "1d10+@speed"
    )
    deftness_per_action: Annotated[
        Divisor,
        PUBLIC,
        Edit("Deftness for each action", help="Rounded up, and kept within 1 to 3.", provisional=True),
    ] = 2
    winner_must_succeed: Annotated[
        bool, PUBLIC, Edit("Hand to hand, the winner must also have succeeded", provisional=True)
    ] = True
    margin_per_damage: Annotated[
        Divisor, PUBLIC, Edit("Hand to hand: margin for 1 more damage", provisional=True)
    ] = 5
    effect_per_damage: Annotated[
        Divisor, PUBLIC, Edit("A shot: effect number for 1 more damage", provisional=True)
    ] = 5
    names: Annotated[AttributeNames, PUBLIC, Edit("The attributes’ names", provisional=True)] = (
        AttributeNames()
    )
    effect_dice: Annotated[EffectDice, PUBLIC, Edit("The effect die of each score", provisional=True)] = (
        EffectDice()
    )

    def name_of(self, attribute: Attribute) -> str:
        name: str = getattr(self.names, attribute)
        return name

    def effect_die(self, score: int) -> PlainDice:
        return PlainDice.read(getattr(self.effect_dice, f"score_{score}"))
