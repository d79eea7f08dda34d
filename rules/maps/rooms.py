"""Shapes of fog that a GM has prepared."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.maps import regions
from rules.maps.geometry import Point
from rules.maps.libraries import shapely
from rules.maps.regions import Region
from rules.values.model import Item

MOST_ROOMS = 200


class Room(Item):
    region: Annotated[Region, Field(min_length=1)]


@lru_cache(maxsize=64)
def floors(rooms: tuple[Room, ...]) -> dict[str, tuple[str, Point]]:
    """Each room's own region and its middle. Where two overlap, the overlap is the smaller one's."""
    shapes = [regions.shape(room.region) for room in rooms]
    tree, found = shapely.STRtree(shapes), {}
    for room, whole in zip(rooms, shapes, strict=True):
        smaller = [shapes[index] for index in tree.query(whole) if shapes[index].area < whole.area]
        own = regions.region_of(whole.difference(shapely.union_all(smaller))) or room.region
        x, y = shapely.maximum_inscribed_circle([regions.shape(own)], 4)[0].coords[0]
        found[room.id] = own, Point(x=round(x), y=round(y))
    return found
