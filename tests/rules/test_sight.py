"""Sight against a ray test that tries every wall, in exact fractions."""

from fractions import Fraction
from math import dist
from random import Random

import pytest
import shapely

from rules.maps import regions, sight, tiles
from rules.maps.sight import Eye

SIZE = (1100, 700)


def lies_on(wall, point):
    (ax, ay, bx, by), (x, y) = wall, point
    in_line = (bx - ax) * (y - ay) == (by - ay) * (x - ax)
    return in_line and min(ax, bx) <= x <= max(ax, bx) and min(ay, by) <= y <= max(ay, by)


def touches(wall, start, end):
    ax, ay, bx, by = wall
    dx, dy, wx, wy = end[0] - start[0], end[1] - start[1], bx - ax, by - ay
    if dx * wy == dy * wx:
        return lies_on((*start, *end), (ax, ay)) or lies_on((*start, *end), (bx, by))
    along_ray = Fraction((ax - start[0]) * wy - (ay - start[1]) * wx, dx * wy - dy * wx)
    along_wall = Fraction((ax - start[0]) * dy - (ay - start[1]) * dx, dx * wy - dy * wx)
    return 0 <= along_ray <= 1 and 0 <= along_wall <= 1


def ray_is_clear(walls, start, end):
    others = (wall for wall in walls if not (lies_on(wall, start) or lies_on(wall, end)))
    return start == end or not any(touches(wall, start, end) for wall in others)


def place(random, step):
    return random.randint(0, SIZE[0] // step) * step, random.randint(0, SIZE[1] // step) * step


def random_walls(random, step):
    """On a coarse lattice, walls share corners, overlap and leave gaps, and people stand on them."""
    walls = []
    for _ in range(random.choice((2, 25, 150, 300))):
        start, far = place(random, step), random.choice((100, 100, 200, 1000)) // step
        end = (
            min(side, max(0, at + random.randint(-far, far) * step))
            for at, side in zip(start, SIZE, strict=True)
        )
        walls.append((*start, *end))
    return [wall for wall in walls if wall[:2] != wall[2:]]


@pytest.mark.parametrize("seed", range(45))
def test_sight_equals_a_ray_test(seed):
    random, step = Random(seed), (1, 50, 100)[seed % 3]
    walls = random_walls(random, step)
    on_a_wall = random.choice(walls)[:2]
    eye = Eye(on_a_wall if seed % 5 == 0 else place(random, step), 250 if seed % 4 == 0 else None)
    outlook = sight.outlook(sight.packed(walls), SIZE, eye)
    anywhere = {place(random, random.choice((1, step))) for _ in range(300)}
    places = set(sorted(anywhere, key=lambda each: dist(each, eye.at))[:40]) | set(list(anywhere)[:15])
    clear = {each for each in places if ray_is_clear(walls, eye.at, each)}
    seen = {each for each in clear if dist(each, eye.at) <= (eye.reach or 9999)}

    assert outlook.seen_among(places) == seen
    assert {each for each in places if sight.is_clear(sight.packed(walls), eye.at, each)} == clear
    # The region that is uncovered says the same, except on its own edge and along a wall that is seen end on.
    plain = {each for each in places if outlook.shape.boundary.distance(shapely.Point(each)) > 0.5}
    plain -= {each for each in places if any(_in_line(wall, eye.at, each) for wall in walls)}
    assert {each for each in plain if outlook.shape.contains(shapely.Point(each))} == seen & plain


def _in_line(wall, start, end):
    return lies_on((*start, *end), wall[:2]) and lies_on((*start, *end), wall[2:])


@pytest.mark.parametrize(
    ("walls", "end", "clear"),
    [
        ([(100, 0, 100, 100), (100, 100, 0, 100)], (150, 150), False),
        ([(100, 0, 100, 49), (100, 51, 100, 200)], (150, 50), True),
        ([(100, 0, 100, 50), (100, 50, 100, 200)], (150, 50), False),
        ([(50, 0, 50, 200)], (150, 50), True),
        ([(150, 0, 150, 200)], (150, 50), True),
        ([(80, 50, 120, 50)], (150, 50), False),
    ],
    ids=["a corner", "a gap", "a joint", "standing on it", "the other standing on it", "end on"],
)
def test_what_blocks_a_look_from_the_middle_of_the_first_square(walls, end, clear):
    assert sight.is_clear(sight.packed(walls), (50, 50), end) == clear


@pytest.mark.parametrize("seed", range(12))
def test_the_tiles_hold_what_was_seen_and_a_second_look_adds_nothing(seed):
    random = Random(seed)
    walls, known = sight.packed(random_walls(random, 1)), {}
    views = [sight.outlook(walls, SIZE, Eye(place(random, 1))).shape for _ in range(4)]
    for view in views:
        known = tiles.adding(known, SIZE, view)
    seen, kept = (
        shapely.union_all(views).intersection(shapely.box(0, 0, *SIZE)),
        regions.union(tuple(known.values())),
    )
    assert kept.difference(seen.buffer(2)).is_empty
    # Only slivers and specks are missing.
    assert seen.difference(kept).buffer(-1.5).is_empty
    assert all(tiles.adding(known, SIZE, view) == known for view in views)


def test_a_tile_with_too_much_detail_forgets_some_and_learns_nothing(monkeypatch):
    monkeypatch.setattr(tiles, "LONGEST_REGION", 200)
    disc = shapely.Point(200, 200).buffer(150)
    (region,) = tiles.adding({}, SIZE, disc).values()
    assert len(region) <= 200
    assert disc.buffer(1).contains(regions.shape(region))


def test_answers_are_the_same_after_many_have_been_asked():
    outlook = sight.outlook(sight.packed([(100, 0, 100, 700)]), SIZE, Eye((50, 50)))
    outlook.seen_among({(x, 9) for x in range(600)})
    assert outlook.seen_among({(60, 9), (160, 9)}) == {(60, 9)}


def test_a_region_drops_stray_lines_and_survives_edges_that_rounding_makes_meet():
    with_a_line = shapely.from_wkt(
        "GEOMETRYCOLLECTION (POLYGON ((0 0, 9 0, 0 9, 0 0)), LINESTRING (9 0, 20 0))"
    )
    assert regions.shape(regions.region_of(with_a_line)).bounds == (0, 0, 9, 9)
    pinched = shapely.Polygon([(0, 0), (20, 1), (20, 20), (9, 0.48), (0, 20)])
    assert regions.shape(regions.region_of(pinched)).is_valid
