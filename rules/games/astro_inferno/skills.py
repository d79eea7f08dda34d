"""The qualities, and the nine trees of skills."""

from typing import Annotated

from pydantic import BaseModel, Field

from rules.values.model import Edit, Value
from rules.values.validation import edit_mark, model_within

Score = Annotated[int, Field(ge=0, le=999)]


class Qualities(Value):
    physique: Annotated[Score, Edit("Physique")] = 0
    speed: Annotated[Score, Edit("Speed")] = 0
    cognition: Annotated[Score, Edit("Cognition")] = 0
    drive: Annotated[Score, Edit("Drive")] = 0
    charisma: Annotated[Score, Edit("Charisma")] = 0
    spirit: Annotated[Score, Edit("Spirit")] = 0


class Affinity(Value):
    conduct: Annotated[Score, Edit("Conduct")] = 0
    fable: Annotated[Score, Edit("Fable")] = 0
    satisfy: Annotated[Score, Edit("Satisfy")] = 0


class ArcaneArts(Value):
    abyssal_rituals: Annotated[Score, Edit("Abyssal Rituals")] = 0
    alchemy_tech: Annotated[Score, Edit("Alchemy Tech")] = 0
    divine_rituals: Annotated[Score, Edit("Divine Rituals")] = 0
    witchcraft: Annotated[Score, Edit("Witchcraft")] = 0


class Crafts(Value):
    ancient_tech: Annotated[Score, Edit("Ancient Tech")] = 0
    genesis_tech: Annotated[Score, Edit("Genesis Tech")] = 0
    harrowed_tech: Annotated[Score, Edit("Harrowed Tech")] = 0
    secular_tech: Annotated[Score, Edit("Secular Tech")] = 0


class InfernalSurvival(Value):
    apothecary: Annotated[Score, Edit("Apothecary")] = 0
    dark_connections: Annotated[Score, Edit("Dark Connections")] = 0
    emergency_aid: Annotated[Score, Edit("Emergency Aid")] = 0
    navigate: Annotated[Score, Edit("Navigate")] = 0


class Literacy(Value):
    dominions: Annotated[Score, Edit("Dominions")] = 0
    medicine: Annotated[Score, Edit("Medicine")] = 0
    pantheon: Annotated[Score, Edit("Pantheon")] = 0
    psychology: Annotated[Score, Edit("Psychology")] = 0


class Movement(Value):
    climb: Annotated[Score, Edit("Climb")] = 0
    jump: Annotated[Score, Edit("Jump")] = 0
    maneuver: Annotated[Score, Edit("Maneuver")] = 0
    throw: Annotated[Score, Edit("Throw")] = 0


class Perception(Value):
    listen: Annotated[Score, Edit("Listen")] = 0
    read_situation: Annotated[Score, Edit("Read Situation")] = 0
    scrounge: Annotated[Score, Edit("Scrounge")] = 0
    sixth_sense: Annotated[Score, Edit("Sixth Sense")] = 0


class Shadowry(Value):
    disguise: Annotated[Score, Edit("Disguise")] = 0
    lockpick: Annotated[Score, Edit("Lockpick")] = 0
    sleight_of_hand: Annotated[Score, Edit("Sleight of Hand")] = 0
    stealth: Annotated[Score, Edit("Stealth")] = 0


class Warfare(Value):
    melee_finesse: Annotated[Score, Edit("Melee Finesse")] = 0
    melee_slashing: Annotated[Score, Edit("Melee Slashing")] = 0
    melee_crushing: Annotated[Score, Edit("Melee Crushing")] = 0
    ranged_precision: Annotated[Score, Edit("Ranged Precision")] = 0
    ranged_automatic: Annotated[Score, Edit("Ranged Automatic")] = 0
    ranged_heavy: Annotated[Score, Edit("Ranged Heavy")] = 0


class Skills(Value):
    """Each tree's help names its quality."""

    affinity: Annotated[Affinity, Edit("Affinity", help="Charisma")] = Affinity()
    arcane_arts: Annotated[ArcaneArts, Edit("Arcane Arts", help="Spirit")] = ArcaneArts()
    crafts: Annotated[Crafts, Edit("Crafts", help="Cognition")] = Crafts()
    infernal_survival: Annotated[InfernalSurvival, Edit("Infernal Survival", help="Drive")] = (
        InfernalSurvival()
    )
    literacy: Annotated[Literacy, Edit("Literacy", help="Cognition")] = Literacy()
    movement: Annotated[Movement, Edit("Movement", help="Speed")] = Movement()
    perception: Annotated[Perception, Edit("Perception", help="Charisma")] = Perception()
    shadowry: Annotated[Shadowry, Edit("Shadowry", help="Speed")] = Shadowry()
    warfare: Annotated[Warfare, Edit("Warfare", help="Physique")] = Warfare()


def _listed(model: type[BaseModel], path: str) -> dict[str, tuple[str, str]]:
    return {
        name: (mark.label, f"{path}.{name}")
        for name in model.model_fields
        if (mark := edit_mark(model, name))
    }


_TREES = {
    name: tree for name, field in Skills.model_fields.items() if (tree := model_within(field.annotation))
}
# By key, each one's name and its path on a sheet.
QUALITIES = _listed(Qualities, "qualities")
RATED = QUALITIES | {
    key: skill for name, tree in _TREES.items() for key, skill in _listed(tree, f"skills.{name}").items()
}
