"""Who sees whom, by a map's walls and darkness. With neither, the table says."""

from typing import Annotated

from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.sheet import Sheet
from rules.values.model import Edit

InSight = Annotated[bool, Edit("In sight, whatever the map says", rare=True)]


def sees(state: State, one: str | None, other: str | None) -> bool:
    """For all the map knows. It is true with no map, or with no token to judge by."""
    map = state.map
    if not (map and map.knows_sight):
        return True
    start, end = map.place_of(one), map.place_of(other)
    return not (start and end) or map.sees(one, start, end)


def require_line_of_sight(table: Table, actor: Sheet, target: Sheet) -> None:
    """A player is told nothing of a token in the fog that their own map does not show."""
    map = table.state.map
    if map and not (table.seat.is_gm or (map.seen_at(actor.id) and map.seen_at(target.id))):
        clear = not map.sight
    else:
        clear = sees(table.state, actor.id, target.id)
    table.require(clear, "no_line_of_sight", f"{actor.name} cannot see {target.name} from there.")


def is_watched(state: State, sheet: Sheet) -> bool:
    """Whether the map has an enemy see them. A hidden one does not count, or it would give itself away."""
    if not (state.map and state.map.knows_sight and state.map.place_of(sheet.id)):
        return False
    enemies = (one for one in state.present(Sheet) if one.is_enemy != sheet.is_enemy and not one.is_hidden)
    standing = (one for one in enemies if one.status == "active" and not one.downed)
    return any(state.map.seen_at(one.id) and sees(state, one.id, sheet.id) for one in standing)


def victims_of(state: State, attacker: Sheet) -> list[str]:
    """Those in the attacker's circle or cone, if it starts in their sight. Hidden NPCs are left out."""
    map = state.map
    template = map.by_id("templates").get(attacker.id) if map else None
    here = map.place_of(attacker.id) if map and template else None
    if not (map and template and here and map.sees(attacker.id, here, template.origin)):
        return []
    caught = (state.get(Sheet, id) for id in map.caught_by(template) if map.seen_at(id))
    victims = [one.id for one in caught if one and state.is_present(one) and not one.is_hidden]
    # The first is the target, which is never the attacker.
    return [] if victims == [attacker.id] else sorted(victims, key=attacker.id.__eq__)
