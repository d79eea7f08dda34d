"""What the party's sight uncovers, and what it remembers."""

from collections.abc import Iterable, Iterator

from rules.common.maps.fog import explored_from
from rules.core.characters import Pc
from rules.core.maps import Map, Watcher
from rules.core.table import Table
from rules.maps import sight, tiles
from rules.maps.sight import Eye
from rules.maps.walls import Remembered, Wall, floorplan, in_view, is_seen


def following_the_party(table: Table, map: Map, earlier: Map | None, *, playing: bool) -> Map:
    """`earlier` is the map before the command, if it was in play. Nothing is explored in a prepared scene."""
    if (watchers := tuple(_watchers(table, map))) != map.watchers:
        map = map.but(watchers=watchers)
    if not map.sight:
        return map.but(remembered=()) if map.remembered else map
    if not playing or map is earlier:
        return map
    eyes: Iterable[Eye] = map.eyes
    if earlier and earlier.sight:
        map = _remembering(map, earlier)
        if earlier.blocking == map.blocking and not _has_forgotten(table, map, earlier):
            before = earlier.eyes
            eyes = [eye for eye in eyes if eye not in before]
    return explored_by(map, eyes)


def _has_forgotten(table: Table, map: Map, earlier: Map) -> bool:
    """A walk only adds to what is explored. An undo or new fog may take from it."""
    redrawn = (map.fog, map.covered, map.picture) != (earlier.fog, earlier.covered, earlier.picture)
    return (
        bool(table.ledger.undone)
        or redrawn
        or (map.explored != earlier.explored and map.eyes == earlier.eyes)
    )


def _watchers(table: Table, map: Map) -> Iterator[Watcher]:
    if not map.sight:
        return
    ground, tokens = table.game.ground, map.by_id("tokens")
    for pc in table.state.all(Pc):
        there = pc.id in tokens and not tokens[pc.id].unplaced
        if there and pc.in_play and table.state.players_of(pc):
            dark = map.pixels(ground.dark_sight(table.state, pc), ground.unit) / map.pixels_per_unit
            yield Watcher(id=pc.id, range=dark)


def explored_by(map: Map, eyes: Iterable[Eye]) -> Map:
    known = before = map.known
    for eye in eyes:
        known = tiles.adding(known, map.extent, sight.outlook(map.blocking, map.extent, eye).shape)
    return map if known == before else map.but(explored=explored_from(map, known))


def _remembering(map: Map, earlier: Map) -> Map:
    """A door that opens out of sight stays shut on the party's map, until one of them sees it."""
    if map.picture != earlier.picture:
        return map
    believed = {each.id: each.wall for each in (*map.remembered, *earlier.remembered)}
    if map.walls is earlier.walls and not believed:
        return map
    old, new = earlier.by_id("walls"), map.by_id("walls")
    ids = () if map.walls is earlier.walls else {**old, **new}
    changed = {id: old.get(id) for id in ids if old.get(id) is not new.get(id) and old.get(id) != new.get(id)}
    believed = changed | believed
    # The party goes on believing the rest, unless they have come into view.
    versions = [wall for id, was in believed.items() for wall in (was, new.get(id)) if wall]
    doubtful = changed.keys() | in_view(versions, map.regions_in_view)
    remembered = tuple(
        Remembered(id=id, wall=wall)
        for id, wall in sorted(believed.items())
        if id not in doubtful or _is_mistaken(map, earlier, wall, new.get(id))
    )
    return map if remembered == map.remembered else map.but(remembered=remembered)


def _is_mistaken(map: Map, earlier: Map, believed: Wall | None, actual: Wall | None) -> bool:
    """Whether the two look different somewhere that the party knows, and nowhere that it sees."""
    if (believed and believed.as_it_looks) == (actual and actual.as_it_looks):
        return False
    versions = (believed, floorplan(map.walls, ())), (actual, floorplan(earlier.walls, earlier.remembered))
    lines = [(wall, other_plan.lacks(wall)) for wall, other_plan in versions if wall]
    if any(is_seen(line, region) for _, line in lines for region in map.regions_in_view):
        return False
    known = map.known
    return any(
        is_seen(line, region) for wall, line in lines for region in tiles.regions_under(known, wall.edges)
    )
