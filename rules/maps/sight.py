"""Who sees what past walls.

A wall blocks a line that touches it anywhere, its ends included, so nothing slips through a corner.
A wall that someone stands on blocks nothing for them, and does not hide them.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.maps import regions
from rules.maps.libraries import np, shapely
from rules.maps.tiles import Size

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Numbers = NDArray[Any]

Place = tuple[int, int]
# Four integers for each straight piece of wall. As bytes, thousands of them are a cheap key for a cache.
Segments = bytes

# The nearest walls are swept first, and whatever they hide is left out of the exact sweep.
_NEAREST = 96
# In reciprocal pixels: less than this is rounding, and not one wall passing in front of another.
_NOISE = 1e-10
# Sight ends this far past the map, so that an eye on its very edge is still inside.
_BEYOND = 0.01
_MOST_PLACES_KEPT = 500


def packed(segments: Iterable[tuple[int, int, int, int]]) -> Segments:
    return array("i", [number for segment in segments for number in segment]).tobytes()


def unpacked(segments: Segments) -> "Numbers":
    return np.frombuffer(segments, dtype=np.intc).reshape(-1, 4)


def within(segments: Segments, left: float, top: float, right: float, bottom: float) -> "Numbers":
    """The indexes of those that may reach into a box."""
    ax, ay, bx, by = unpacked(segments).T
    apart = (ax < left) & (bx < left) | (ax > right) & (bx > right)
    apart |= (ay < top) & (by < top) | (ay > bottom) & (by > bottom)
    return np.flatnonzero(~apart)


def _between(segments: Segments, start: Place, end: Place) -> "Numbers":
    """Those near a line, with its start as the origin."""
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    near: Numbers = unpacked(segments)[within(segments, left, top, right, bottom)] - start * 2
    return near


@lru_cache(maxsize=512)
def is_clear(segments: Segments, start: Place, end: Place) -> bool:
    near = _between(segments, start, end)
    return not (len(near) and _blocked(near, np.array([end]) - start)[0])


@lru_cache(maxsize=512)
def is_on_a_wall(segments: Segments, place: Place) -> bool:
    ax, ay, bx, by = _between(segments, place, place).T
    return bool((ax * by == ay * bx).any())


def _blocked(walls: "Numbers", places: "Numbers") -> "Numbers":
    """For each place, whether a wall lies between it and the origin. Whole numbers keep this exact."""
    ax, ay, bx, by = walls.T.astype(float)
    x, y = places[:, :1], places[:, 1:]
    side_of_a, side_of_b = x * ay - y * ax, x * by - y * bx
    origin_side = ax * by - ay * bx
    place_side = origin_side - side_of_b + side_of_a
    crosses = (side_of_a * side_of_b <= 0) & (origin_side * place_side < 0)
    # A wall that is seen end on, with both of its ends short of the place.
    along_a, along_b, length = x * ax + y * ay, x * bx + y * by, x * x + y * y
    between = (np.minimum(along_a, along_b) > 0) & (np.maximum(along_a, along_b) < length)
    blocked: Numbers = (crosses | ((side_of_a == 0) & (side_of_b == 0) & between)).any(axis=1)
    return blocked


class Eye(NamedTuple):
    at: Place
    # In pixels. None is as far as the map goes.
    reach: float | None = None


class Outlook:
    """What one eye sees."""

    def __init__(self, segments: Segments, size: Size, eye: Eye) -> None:
        self._eye, self._answers = eye, dict[Place, bool]()
        near, right, bottom = -_BEYOND, size[0] + _BEYOND, size[1] + _BEYOND
        corners = np.array([(near, near), (right, near), (right, bottom), (near, bottom)]) - eye.at
        border = np.hstack([corners, corners[[1, 2, 3, 0]]])
        self._walls = _unhidden(unpacked(segments) - eye.at * 2, border, eye.reach)
        outline = _Sweep(np.vstack([self._walls, border])).exact().outline() + eye.at
        # A corner in the middle of a straight wall would show where a secret door is.
        seen = regions.mended(
            shapely.Polygon(outline.round(4)).simplify(_BEYOND / 2, preserve_topology=False)
        )
        if eye.reach is not None:
            seen = seen.intersection(shapely.Point(eye.at).buffer(eye.reach))
        self.shape, self.region = seen, regions.roughly(seen.simplify(0.8, preserve_topology=False))

    def seen_among(self, places: set[Place]) -> set[Place]:
        # Another thread may be reading the old answers, so they are replaced and never cleared.
        if len(answers := self._answers) > _MOST_PLACES_KEPT:
            answers = self._answers = {}
        if asked := [place for place in places if place not in answers]:
            away = np.array(asked) - self._eye.at
            seen = ~_blocked(self._walls, away)
            if self._eye.reach is not None:
                seen &= np.hypot(*away.T) <= self._eye.reach
            answers.update(zip(asked, seen.tolist(), strict=True))
        return {place for place in places if answers[place]}


outlook = lru_cache(maxsize=768)(Outlook)


def out_of_sight(segments: Segments, size: Size, eyes: Sequence[Eye], places: Iterable[Place]) -> set[Place]:
    unseen = set(places).difference(eye.at for eye in eyes)
    for eye in eyes:
        unseen -= outlook(segments, size, eye).seen_among(unseen)
    return unseen


def _unhidden(walls: "Numbers", border: "Numbers", reach: float | None) -> "Numbers":
    """Every wall that the origin sees, and a few more."""
    walls = walls.astype(float)
    ax, ay, bx, by = walls.T
    dx, dy = bx - ax, by - ay
    share = np.clip(-(ax * dx + ay * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    distances = np.sqrt((ax + share * dx) ** 2 + (ay + share * dy) ** 2)
    if reach is not None:
        walls, distances = walls[distances <= reach], distances[distances <= reach]
    if len(walls) <= _NEAREST:
        return walls
    nearest = np.argpartition(distances, _NEAREST)[:_NEAREST]
    kept = _Sweep(np.vstack([walls[nearest], border])).may_show(walls, distances)
    kept[nearest] = True
    unhidden: Numbers = walls[kept]
    return unhidden


def _angles(x: "Numbers", y: "Numbers") -> "Numbers":
    """Scaled first, so that two points in one direction get exactly the same angle."""
    scale = np.maximum(np.maximum(abs(x), abs(y)), 1)
    angles: Numbers = np.arctan2(y / scale, x / scale)
    return angles


def _turning_one_way(walls: "Numbers") -> "tuple[Numbers, Numbers]":
    """The walls, each running from its lower angle to its higher, and the cross product of its ends."""
    cross = walls[:, 0] * walls[:, 3] - walls[:, 1] * walls[:, 2]
    return np.where((cross < 0)[:, None], walls[:, [2, 3, 0, 1]], walls), abs(cross)


def _pairs(first: "Numbers", counts: "Numbers", wedges: int) -> "tuple[Numbers, Numbers]":
    """Each wall's index beside each of the `counts` wedges that it spans from its `first`."""
    wall = np.repeat(np.arange(len(counts)), counts)
    step = np.arange(len(wall)) - np.repeat(np.cumsum(counts) - counts, counts)
    return wall, (first[wall] + step) % wedges


class _Sweep:
    """The plane around the origin, cut into wedges at the ends of walls, with the nearest wall of each."""

    def __init__(self, walls: "Numbers") -> None:
        walls, cross = _turning_one_way(walls)
        ax, ay, bx, by = walls[cross > 0].T
        # Dotted with a direction, a wall's normal gives one over its distance that way.
        self._normals = np.stack([by - ay, ax - bx], axis=1) / cross[cross > 0, None]
        self._starts, self._ends = _angles(ax, ay), _angles(bx, by)
        self._cut(np.concatenate([self._starts, self._ends]))

    def _cut(self, angles: "Numbers") -> None:
        self._angles = np.unique(angles)
        count = len(self._angles)
        self._from = np.stack([np.cos(self._angles), np.sin(self._angles)], axis=1)
        self._to = np.roll(self._from, -1, axis=0)
        first, last = np.searchsorted(self._angles, self._starts), np.searchsorted(self._angles, self._ends)
        self._wall, self._wedge = _pairs(first, (last - first) % count, count)
        nearness = (self._normals[self._wall] * (self._from + self._to)[self._wedge]).sum(axis=1)
        best = np.zeros(count)
        np.maximum.at(best, self._wedge, nearness)
        wins = nearness == best[self._wedge]
        self._nearest = np.zeros(count, dtype=int)
        self._nearest[self._wedge[wins]] = self._wall[wins]

    def exact(self) -> "_Sweep":
        """Also cut wherever one wall crosses in front of another."""
        while True:
            lead = self._normals[self._wall] - self._normals[self._nearest[self._wedge]]
            starts, ends = self._from[self._wedge], self._to[self._wedge]
            at_start, at_end = (lead * starts).sum(axis=1), (lead * ends).sum(axis=1)
            crosses = np.maximum(at_start, at_end) > _NOISE
            towards = (starts * abs(at_end)[:, None] + ends * abs(at_start)[:, None])[crosses]
            angles = np.union1d(self._angles, np.arctan2(towards[:, 1], towards[:, 0]))
            if len(angles) == len(self._angles):
                return self
            self._cut(angles)

    def _distances(self) -> "Numbers":
        """To each wedge's wall, along its two sides."""
        sides = np.stack([self._from, self._to], axis=1)
        distances: Numbers = 1 / (sides * self._normals[self._nearest][:, None]).sum(axis=2)
        return distances

    def outline(self) -> "Numbers":
        corners = np.stack([self._from, self._to], axis=1) * self._distances()[:, :, None]
        begins = self._nearest != np.roll(self._nearest, 1)
        outline: Numbers = corners[np.stack([begins, np.roll(begins, -1)], axis=1)]
        return outline

    def may_show(self, walls: "Numbers", distances: "Numbers") -> "Numbers":
        """For each of some other walls, whether it comes nearer than the far end of a wedge that it is in."""
        ax, ay, bx, by = _turning_one_way(walls)[0].T
        starts, ends, count = _angles(ax, ay), _angles(bx, by), len(self._angles)
        first = np.searchsorted(self._angles, starts) - 1
        last = np.searchsorted(self._angles, ends, side="right") + count * (ends < starts)
        wall, wedge = _pairs(first, last - first, count)
        shown = np.zeros(len(walls), dtype=bool)
        shown[wall[distances[wall] <= self._distances().max(axis=1)[wedge] + 1]] = True
        return shown
