"""Who sees whom, by a map's walls and darkness. With neither, the table says."""

from rules.core.characters import Character
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import Seat


def sees(state: State, one: str | None, other: str | None) -> bool:
    """For all the map knows. It is true with no map, or with no token to judge by."""
    map = state.map
    if not (map and map.knows_sight):
        return True
    start, end = map.place_of(one), map.place_of(other)
    return not (start and end) or map.sees(one, start, end, other)


def has_line_of_sight(state: State, seat: Seat, actor: str, target: str) -> bool:
    """A player is told nothing of a token in the fog that their own map does not show."""
    map = state.map
    if map and not (seat.is_gm or (map.seen_at(actor) and map.seen_at(target))):
        return not map.sight
    return sees(state, actor, target)


def require_line_of_sight(table: Table, actor: Character, target: Character) -> None:
    clear = has_line_of_sight(table.state, table.seat, actor.id, target.id)
    table.require(clear, "no_line_of_sight", f"{actor.name} cannot see {target.name} from there.")
