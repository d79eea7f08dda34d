"""A GM's map file, as the picture to store and the rest of the move that brings it."""

from dataclasses import dataclass
from typing import Any

from rules.common.maps.drawing import SMALLEST_SQUARE
from rules.formats import map_names, universal_vtt
from tabletop.pictures import images
from tabletop.pictures.images import Encoded


@dataclass(frozen=True)
class MapFile:
    picture: Encoded
    square: float | None
    walls: list[dict[str, Any]]


def read(name: str, content: bytes) -> MapFile:
    if universal_vtt.is_one(name, content):
        file = universal_vtt.read(content)
        picture = images.encoded_map(file.picture())
        square = file.square(picture.width, picture.height)
        walls = [wall.model_dump(mode="json") for wall in file.walls(picture.width, picture.height)]
        return MapFile(picture, square if square >= SMALLEST_SQUARE else None, walls)
    picture = images.encoded_map(content)
    across = map_names.squares_across(name, *picture.original)
    usable = across and picture.width / across >= SMALLEST_SQUARE
    return MapFile(picture, picture.width / across if across and usable else None, [])
