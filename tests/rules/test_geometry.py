from itertools import product
from random import Random

import pytest

from rules.maps.geometry import Box, Point, in_between, pushed, share_inside, without


def box(x, y, width, height):
    return Box(x=x, y=y, width=width, height=height)


def at(x, y):
    return Point(x=x, y=y)


def any_box(random):
    return box(*(random.randrange(12) for _ in "xy"), *(random.randint(1, 12) for _ in "xy"))


def test_neighbouring_boxes_share_no_point():
    left, right = box(0, 0, 10, 10), box(10, 0, 10, 10)
    assert (left.holds(at(10, 5)), right.holds(at(10, 5)), left.overlap(right)) == (False, True, None)


def test_cutting_holes_leaves_every_other_point_in_exactly_one_piece():
    random = Random(1)
    for _ in range(40):
        whole, holes = any_box(random), [any_box(random) for _ in range(3)]
        pieces = without([whole], holes)
        for point in (at(x, y) for x, y in product(range(24), repeat=2)):
            left = whole.holds(point) and not any(hole.holds(point) for hole in holes)
            assert sum(piece.holds(point) for piece in pieces) == left


def test_the_share_of_a_path_in_boxes_is_what_small_steps_count():
    random = Random(2)
    for _ in range(200):
        start, end = (at(random.randrange(24), random.randrange(24)) for _ in "ab")
        boxes, inside = [any_box(random) for _ in range(3)], 0
        for share in ((step + 0.5) / 500 for step in range(500)):
            x, y = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
            inside += any(b.x <= x < b.right and b.y <= y < b.bottom for b in boxes)
        assert share_inside(start, end, boxes) == pytest.approx(inside / 500, abs=0.01)


@pytest.mark.parametrize(
    ("stands", "ends"),
    [((50, 30), (50, 0)), ((120, 30), (90, 0)), ((0, 30), (10, 0))],
    ids=["beside the line", "behind one end", "beside the other"],
)
def test_the_way_in_between_keeps_a_gap_from_both(stands, ends):
    assert in_between(at(*stands), at(0, 0), at(100, 0), gap=10) == at(*ends)


def test_with_no_room_in_between_is_half_way():
    assert in_between(at(9, 9), at(0, 0), at(10, 0), gap=10) == at(5, 0)


@pytest.mark.parametrize(
    ("source", "lands"), [((47, 46), (56, 58)), ((50, 50), (60, 50)), ((50, 60), (50, 45))]
)
def test_a_push_is_straight_away_and_stops_at_the_edge(source, lands):
    assert pushed(at(50, 50), at(*source), 10, within=box(0, 45, 100, 55)) == at(*lands)
