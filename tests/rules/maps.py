"""A blank map, spoken of in squares."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

from rules.common.maps.drawing import BLANK_SQUARE
from rules.common.maps.gestures import Gesture
from rules.maps.geometry import Point
from tests.rules.table import ANA, GM


def square(column, row):
    return {"x": column * BLANK_SQUARE + BLANK_SQUARE // 2, "y": row * BLANK_SQUARE + BLANK_SQUARE // 2}


def squares(column, row, across=1, down=1):
    sides = zip(("x", "y", "width", "height"), (column, row, across, down), strict=True)
    return {name: count * BLANK_SQUARE for name, count in sides}


def move(table, character, column, row, *, by=GM, overrule=(), **args):
    args = {"to": square(column, row), **args}
    return table.send("move_token", args, character=character, by=by, overrule=overrule)


def lay_out(table, picture, **who):
    """Adds a map if there is none, and stands characters where a drawing has their letters."""
    if not table.scene.map:
        table.send("add_map")
    for row, line in enumerate(picture.split()):
        for column, letter in enumerate(line):
            if letter != ".":
                move(table, who[letter], column, row, gait="free")


def where(table, character, seat=GM):
    point = table.view(seat).state.map.place_of(getattr(character, "id", character))
    return point and (point.x // BLANK_SQUARE, point.y // BLANK_SQUARE)


def dragging(table, character, column, row, kind="drag", **more):
    token = getattr(character, "id", character)
    return Gesture(kind=kind, map=table.scene.map, token=token, at=Point(**square(column, row)), **more)


def corner(column, row):
    return {"x": round(column * BLANK_SQUARE), "y": round(row * BLANK_SQUARE)}


def wall(table, *corners, **kind):
    """Returns its id."""
    table.send("add_wall", {"points": [corner(*each) for each in corners], **kind})
    return table.state.map.walls[-1].id


def divide(table, **kind):
    """A wall down the whole map between columns 4 and 5, with a door in row 1. Returns the door's id."""
    wall(table, (5, 0), (5, 10))
    return wall(table, (5, 1), (5, 2), door=True, **kind)


def knows(table, column, row, seat=ANA):
    return table.view(seat).state.map.is_known(Point(**square(column, row)))


def vtt_file(**changes):
    """Two rooms of 5 by 6 squares with a shut door between them, as a map maker would export them."""

    def at(column, row):
        return {"x": column + 2, "y": row + 1}

    picture = Image.new("RGB", (12 * BLANK_SQUARE, 8 * BLANK_SQUARE), "#00f")
    picture.paste("#f00", (6 * BLANK_SQUARE, 0, *picture.size))
    picture.save(png := BytesIO(), "PNG")
    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": at(0, 0),
            "map_size": {"x": 12, "y": 8},
            "pixels_per_grid": BLANK_SQUARE,
        },
        "line_of_sight": [
            [at(1, 1), at(11, 1), at(11, 7), at(1, 7), at(1, 1)],
            [at(6, 1), at(6, 3)],
            [at(6, 4), at(6, 7)],
        ],
        "objects_line_of_sight": [[at(4, 4), at(4, 7)]],
        "portals": [{"position": at(6, 3.5), "bounds": [at(6, 3), at(6, 4)], "closed": True}],
        "lights": [],
        "image": b64encode(png.getvalue()).decode(),
    }
    return json.dumps(file | changes).encode()
