"""A blank map, spoken of in squares."""

from rules.common.maps.drawing import BLANK_SQUARE
from rules.common.maps.gestures import Gesture
from rules.maps.geometry import Point
from tests.rules.table import GM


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
