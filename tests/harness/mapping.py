"""What people do on a map, and a vault on it that twin campaigns furnish differently."""

from typing import get_args

from rules.core.ground import FREE
from rules.core.maps import AreaKind
from tests.harness.evening import GM, Step

# In pixels. Play stays to the left of it, and the vault lies to the right.
FRONT = 360


def point(x, y):
    return {"x": x, "y": y}


class MapPlay:
    def __init__(self, random, map, ground, seat, character):
        self.random, self.map, self.ground, self.seat, self.character = random, map, ground, seat, character
        self.right = FRONT - 20 if has_a_vault(map) else map.width

    def step(self):
        ways = {self._move: 10, self._fog: 2, self._area: 1, self._wall: 3, self._door: 3, self._sight: 1}
        ways |= {self._room: 2, self._draw: 2, self._aim: 2}
        return self.random.choices(list(ways), list(ways.values()))[0]()

    def _point(self):
        return point(self.random.randrange(self.right), self.random.randrange(self.map.height))

    def _points(self, *counts):
        return [self._point() for _ in range(self.random.choice(counts))]

    def _box(self):
        at = self._point()
        return at | {
            "width": self.random.randint(1, self.right - at["x"]),
            "height": self.random.randint(1, 400),
        }

    def _move(self):
        gait = self.random.choice(("", "", FREE, *dict(self.ground.gaits)))
        args = {"to": self._point(), "gait": gait, "via": self._points(0, 0, 1)}
        return Step(self.seat, "move_token", args, self.character)

    def _fog(self):
        return Step(GM, "set_fog", {"box": self._box(), "fogged": self.random.random() < 0.6})

    def _area(self):
        return Step(GM, "mark_area", {"box": self._box(), "kind": self.random.choice(get_args(AreaKind))})

    def _wall(self):
        if self.random.random() < 0.4:
            kind = {mark: self.random.random() < 0.3 for mark in ("locked", "secret")}
            return Step(GM, "add_wall", {"points": self._points(2), "door": True, **kind})
        return Step(GM, "add_wall", {"points": self._points(2, 3)})

    def _door(self):
        doors = [wall for wall in self.map.walls if wall.door and wall.points[0].x < self.right]
        door = doors and self.random.choice(doors)
        return door and Step(self.seat, "set_door", {"door": door.id, "open": not door.open})

    def _sight(self):
        automatic = has_a_vault(self.map) or self.random.random() < 0.7
        return Step(GM, "set_sight", {"automatic": automatic, "range": self.random.choice((0, 0, 2, 4))})

    def _room(self):
        if self.map.rooms and not has_a_vault(self.map) and self.random.random() < 0.6:
            room = self.random.choice(self.map.rooms).id
            return Step(GM, "set_room", {"room": room, "covered": self.random.random() < 0.4})
        return Step(GM, "add_room", {"points": self._points(3, 4)})

    def _draw(self):
        if not self.map.players_draw and self.random.random() < 0.5:
            return Step(GM, "let_players_draw", {"allowed": True})
        move = self.random.choice(("draw_line", "draw_line", "erase_drawings"))
        return Step(self.seat, move, {"points": self._points(2, 4)})

    def _aim(self):
        args = {
            "shape": self.random.choice(("cone", "circle")),
            "origin": self._point(),
            "edge": self._point(),
        }
        return Step(self.seat, "place_template", args, self.character)


def has_a_vault(map):
    return any(room.name.startswith("Vault") for room in map.rooms)


def vault(words, shift, *, secret_door):
    """The steps that wall off the right of a map of 12 by 5 squares, and furnish what lies behind."""
    top, bottom = point(FRONT, 60 + shift), point(FRONT, 150 + shift)
    inside = [point(FRONT + 40, 20 + shift), point(600 + shift, 200), point(420, 280 - shift)]
    return [
        Step(GM, "add_wall", {"points": [point(FRONT, 0), top]}),
        Step(GM, "add_wall", {"points": [top, bottom], "door": secret_door, "secret": secret_door}),
        Step(GM, "add_wall", {"points": [bottom, point(FRONT, 300)]}),
        Step(GM, "add_wall", {"points": [point(FRONT, 250 - shift), point(700, 250 - shift)]}),
        Step(GM, "add_wall", {"points": inside[:2], "door": True}),
        Step(GM, "set_sight", {"automatic": True}),
        Step(GM, "add_room", {"points": inside, "name": f"Vault {words}"}),
        Step(GM, "draw_line", {"points": inside}),
        Step(GM, "draw_line", {"points": [point(shift, 9), point(99, 99)], "secret": True}),
        Step(GM, "write_on_map", {"at": inside[1], "text": words}),
        Step(GM, "write_on_map", {"at": point(50, 50), "text": words, "secret": True}),
        Step(GM, "mark_area", {"kind": "heavy_cover", "box": inside[0] | {"width": 60, "height": 60}}),
    ]
