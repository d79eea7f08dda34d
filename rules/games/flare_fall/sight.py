"""What a map's walls mean for hiding, and for an Area of Effect."""

from typing import Annotated

from rules.common.maps.seeing import sees
from rules.core.state import State
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sheet import Sheet, Weapon
from rules.values.model import Edit

InSight = Annotated[bool, Edit("In sight, whatever the map says", rare=True)]


def is_watched(state: State, sheet: Sheet) -> bool:
    """Whether the map has an enemy see them. A hidden one does not count, or it would give itself away."""
    if not (state.map and state.map.knows_sight and state.map.place_of(sheet.id)):
        return False
    enemies = (one for one in state.present(Sheet) if one.is_enemy != sheet.is_enemy and not one.is_hidden)
    standing = (one for one in enemies if one.status == "active" and not one.downed)
    return any(state.map.seen_at(one.id) and sees(state, one.id, sheet.id) for one in standing)


def victims_of(state: State, attacker: Sheet, weapon: Weapon) -> list[str]:
    """Those in the attacker's circle or cone, if it starts in their sight. Hidden NPCs are left out."""
    map = state.map
    template = map.by_id("templates").get(attacker.id) if map else None
    here = map.place_of(attacker.id) if map and template else None
    if not (map and template and here and map.sees(attacker.id, here, template.origin)):
        return []
    caught = (state.get(Sheet, id) for id in map.caught_by(template) if map.seen_at(id))
    victims = [one.id for one in caught if one and state.is_present(one) and not one.is_hidden]
    if weapon.melee:
        reach = state.one(FlareOptions).numbers.reach
        victims = [id for id in victims if (map.between(attacker.id, id, "metres") or 0) <= reach]
    # The first is the target, which is never the attacker.
    return [] if victims == [attacker.id] else sorted(victims, key=attacker.id.__eq__)
