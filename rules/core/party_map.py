"""What the party knows of a map, which is all that players are sent of it."""

from collections.abc import Container, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, cast

from rules.core.past import Change
from rules.maps import regions, tiles, walls
from rules.maps.sight import Segments
from rules.maps.tiles import Known, Size
from rules.maps.walls import Wall
from rules.values.art import art_file
from rules.values.model import Value

if TYPE_CHECKING:
    from rules.core.maps import Map


class Tile(Value):
    """What the party knows of one tile."""

    id: str
    region: str
    # Names the tile's part of the picture, with all but the region painted out.
    picture: str = ""
    walls: str = ""


def fields_for_the_party(map: "Map", visible: Container[str]) -> dict[str, Any]:
    known, plan = map.known, walls.floorplan(map.walls, map.remembered)
    # Anyone can fetch a sample's picture whole, so the page only draws the fog over it.
    upload = "" if art_file(map.picture) else map.picture
    seen, solid, whole_picture = _seen(upload, map.extent, tuple(known.items()), plan.solid)
    doors = {index for tile in known.items() for index in walls.seen_indexes(plan.doorways, *tile)}
    fogged = map.tokens_in_fog
    tokens = tuple(
        token for token, hidden in zip(map.tokens, fogged, strict=True) if token.id in visible and not hidden
    )
    return {
        "for_players": True,
        "tokens": tokens,
        "areas": map.areas_in_sight,
        "fog": () if map.sight else map.fog,
        "tiles": seen,
        "in_view": map.regions_in_view,
        "fogged_picture": whole_picture or map.picture,
        "walls": solid + tuple(plan.doors[index] for index in sorted(doors)),
        "drawings": _drawings(map, known),
        "templates": tuple(
            template
            for template in map.templates
            if (not template.character or any(token.id == template.character for token in tokens))
            and not (template.by_gm and map.in_fog(template.origin))
        ),
    }


def _drawings(map: "Map", known: Known) -> tuple[object, ...]:
    if known == tiles.everything(map.extent):
        return tuple(sketch for sketch in map.drawings if not sketch.secret)
    return tuple(filter(None, (sketch.for_the_party(known) for sketch in map.drawings)))


def _name(picture: str, *contents: object) -> str:
    """It changes with what the picture shows, so a browser never keeps an older copy."""
    digest = blake2b(repr((picture, *contents)).encode(), digest_size=12).hexdigest()
    return picture and f"{picture.partition('/')[0]}/{digest}"


@lru_cache(maxsize=128)
def _seen(
    picture: str, size: Size, known: tuple[tuple[str, str], ...], solid: Segments
) -> tuple[tuple[Tile, ...], tuple[Wall, ...], str]:
    """The tiles, the walls in them, and a name for the whole picture."""
    made = [_tile(picture, size, id, region, solid) for id, region in known]
    name = _name(picture, [tile.picture for tile, _ in made])
    return tuple(tile for tile, _ in made), tuple(wall for _, pieces in made for wall in pieces), name


@lru_cache(maxsize=4096)
def _tile(picture: str, size: Size, id: str, region: str, solid: Segments) -> tuple[Tile, list[Wall]]:
    lines = walls.seen_lines(solid, id, region)
    tile = Tile(id=id, region=region, picture=_name(picture, size, id, region), walls=lines)
    return tile, [_wall(id, run) for run in regions.runs(lines)]


@lru_cache(maxsize=8192)
def _wall(tile: str, run: str) -> Wall:
    """A real wall's id would show where one ends and a secret door begins."""
    id = f"{tile}-{blake2b(run.encode(), digest_size=6).hexdigest()}"
    return Wall.model_validate({"id": id, "points": [{"x": x, "y": y} for x, y in regions.places_in(run)]})


def explored_after_an_undo(
    data: dict[str, Any], made: Sequence[Change], missed: Sequence[Change]
) -> list[Any]:
    """What the command uncovered is covered again, even in tiles that have been explored further since."""
    known = {tile["id"]: tile["region"] for tile in data["explored"]}
    if any(change.path[1:] == ("picture",) for change in made):
        # Whatever was seen since is of another picture.
        known = {id: before for change in made for id, before, _ in _tiles_changed(change)}
    else:
        for id, before, after in (tile for change in missed for tile in _tiles_changed(change)):
            now, was, became = (regions.shape(region) for region in (known.get(id, ""), before, after))
            known[id] = regions.region_of(now.difference(became).union(was))
    return [{"id": id, "region": region} for id, region in known.items() if region]


def _tiles_changed(change: Change) -> list[tuple[str, str, str]]:
    """Each explored tile's id, and its region before and after."""
    field, before, after = change.path[1:], cast(Any, change.before), cast(Any, change.after)
    if field == ("explored",):
        old, new = ({tile["id"]: tile["region"] for tile in each} for each in (before, after))
        return [(id, old.get(id, ""), new.get(id, "")) for id in {**old, **new}]
    if field[:1] != ("explored",) or isinstance(before, list):
        return []
    if field[2:]:
        return [(field[1], before, after)]
    return [(field[1], before["region"] if before else "", after["region"] if after else "")]
