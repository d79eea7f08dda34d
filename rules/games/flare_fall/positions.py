"""What the map says of distance, cover and who stands in between. With no map, the table says."""

from typing import Annotated

from pydantic import Field

from rules.core.maps import AreaKind
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.damage import Cover
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sheet import Sheet
from rules.maps.geometry import Point, in_between
from rules.maps.units import whole

Metres = Annotated[float, Field(ge=0, le=9_999)]

_COVERS: dict[Cover, AreaKind] = {"heavy": "heavy_cover", "light": "light_cover"}


def metres_between(state: State, one: str | None, other: str | None) -> int | None:
    return state.map.between(one, other, "metres") if state.map else None


def require_reach(table: Table, distance: float) -> None:
    reach = table.state.one(FlareOptions).numbers.reach
    table.require(distance <= reach, "out_of_reach", f"That must be within {reach} m.")


def cover_of(state: State, target: str, attacker: str) -> Cover:
    """The best marked cover that the target stands in, and the attacker does not."""
    map = state.map
    if not (map and (at := map.seen_at(target)) and (source := map.place_of(attacker))):
        return "none"
    # No marked area reaches under the fog, so this says nothing of where an unseen attacker is.
    for cover, kind in _COVERS.items():
        if any(box.holds(at) and not box.holds(source) for box in map.boxes(kind)):
            return cover
    return "none"


def way_in_between(state: State, ally: str, attacker: str | None, target: str) -> tuple[Point, int] | None:
    """Where the ally would stand to Interpose, and the metres to get there."""
    if not (map := state.map):
        return None
    start, source, end = map.place_of(ally), map.place_of(attacker), map.place_of(target)
    if not (start and source and end):
        return None
    gap = map.pixels(1, "metres")
    if not any(map.in_fog(place) for place in (start, source, end)):
        spot = in_between(start, source, end, gap)
        return spot, whole(map.distance(start, spot, "metres"))
    # A line of attack would point into the fog, so the ally goes to the target's side instead.
    metres = whole(map.distance(start, end, "metres"))
    stays = metres <= 1 or map.in_fog(start) or map.in_fog(end)
    return (start if stays else in_between(end, start, end, gap)), metres


def too_far_to_interpose(state: State, ally: Sheet, attacker: str | None, target: Sheet) -> bool:
    way = way_in_between(state, ally.id, attacker, target.id)
    if way is None:
        return False
    assert state.map
    start = state.map.place_of(ally.id)
    walled_off = start is not None and not state.map.is_clear(start, way[0])
    return walled_off or way[1] > state.one(FlareOptions).numbers.interpose_metres
