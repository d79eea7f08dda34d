"""Where newcomers stand on a map."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import product

from rules.common.maps import fog
from rules.common.targeting import is_enemy
from rules.core.characters import Character, Pc
from rules.core.maps import Map, Token
from rules.maps import regions
from rules.maps.geometry import Box, Point
from rules.maps.libraries import shapely
from rules.maps.rooms import floors
from rules.maps.sight import Eye, outlook

MOST_SPOTS_ACROSS = 60
_MOST_SQUARES_TRIED = 600


def arriving(
    map: Map, newcomers: Sequence[Character], taken: list[Point], *, hidden: bool
) -> Iterator[Token]:
    """The party enters at its starting place or on the left, and enemies on the right."""
    gathering = _gathering_place(map)
    party = [one for one in newcomers if gathering and not is_enemy(one)]
    places = spots_around(map, gathering, len(party), taken) if gathering else []
    yield from (Token(id=one.id, at=at) for one, at in zip(party, places, strict=True))
    if others := [one for one in newcomers if is_enemy(one) or not gathering]:
        yield from _at_the_edges(map, others, _free_spots(map, [*taken, *places]), hidden=hidden)


def _gathering_place(map: Map) -> Box | None:
    """Among walls, a latecomer joins the others, since the edge of the map may be solid rock."""
    if map.entrance or not (map.sight and map.eyes):
        return map.entrance
    x, y = map.eyes[0].at
    return Box(x=x, y=y, width=1, height=1)


def spots_around(map: Map, place: Box, count: int, taken: Sequence[Point]) -> list[Point]:
    """Free squares that can be walked to from the middle of a place, those inside it first."""
    middle = map.bounds.nearest(place.middle.x, place.middle.y)
    first = map.middle_of_square(middle) if map.grid else middle
    first = first if map.is_clear(middle, first) else middle
    used = {_square_of(map, first, point) for point in taken}
    found: list[Point] = []
    waiting, reached = deque([((0, 0), first)]), {(0, 0)}
    while waiting and len(found) < count and len(reached) < _MOST_SQUARES_TRIED:
        (column, row), at = waiting.popleft()
        if (column, row) not in used:
            found.append(at)
        for square in (column, row + 1), (column, row - 1), (column - 1, row), (column + 1, row):
            x, y = round(first.x + square[0] * map.square), round(first.y + square[1] * map.square)
            if square in reached or not (0 <= x < map.width and 0 <= y < map.height):
                continue
            if map.can_step(at, step := Point(x=x, y=y)):
                reached.add(square)
                waiting.insert(0 if place.holds(step) else len(waiting), (square, step))
    return found + [first] * (count - len(found))


def _square_of(map: Map, origin: Point, point: Point) -> tuple[int, int]:
    return round((point.x - origin.x) / map.square), round((point.y - origin.y) / map.square)


def uncovered_around(map: Map, places: Sequence[Point]) -> Map:
    """So that no hero begins unseen: the room that each stands in, or else what lies a step around."""
    hidden = [] if map.sight else [place for place in places if map.in_fog(place)]
    if not hidden:
        return map
    shapes, rooms = [], [region for region, _ in floors(map.rooms).values()]
    for place in hidden:
        room = next((region for region in rooms if regions.holds(region, place.x, place.y)), "")
        near = outlook(map.blocking, map.extent, Eye((place.x, place.y), 1.5 * map.square)).shape
        shapes.append(regions.shape(room) if room else near)
    return map.but(**fog.with_shape(map, shapely.union_all(shapes), fogged=False))


def _free_spots(map: Map, taken: list[Point]) -> list[Point]:
    """Middles of squares, a column at a time, with a square between neighbours for their names."""
    step = map.square * max(1, round(max(map.width, map.height) / map.square / MOST_SPOTS_ACROSS))
    used = {(point.x // step, point.y // step) for point in taken}
    columns, rows = max(1, int(map.width / step)), max(1, int(map.height / step))
    squares = list(product(range(columns), range(rows)))
    squares.sort(key=lambda square: (square[0] % 2 == 0 or square[0] == columns - 1, square[1] % 2 == 0))
    left, top = (edge % map.square + map.square / 2 for edge in (map.grid_origin.x, map.grid_origin.y))
    return [map.bounds.nearest(x * step + left, y * step + top) for x, y in squares if (x, y) not in used]


def _at_the_edges(
    map: Map, newcomers: list[Character], spots: list[Point], *, hidden: bool
) -> Iterator[Token]:
    """Clear of the fog, if anywhere is."""
    if not hidden:
        spots = [
            spot for spot, fogged in zip(spots, map.which_in_fog(spots), strict=True) if not fogged
        ] or spots
    for character in newcomers:
        # Spots come in a few sweeps from left to right, the roomiest first.
        sweep = next((i for i in range(1, len(spots)) if spots[i].x < spots[i - 1].x), len(spots))
        place = max(range(sweep), key=lambda i: spots[i].x, default=0) if is_enemy(character) else 0
        at = spots.pop(place) if spots else map.bounds.nearest(map.width / 2, map.height / 2)
        unplaced = isinstance(character, Pc) and map.sight and bool(map.picture)
        yield Token(id=character.id, at=at, unplaced=unplaced)
