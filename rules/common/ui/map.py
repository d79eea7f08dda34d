"""A map as one seat sees it."""

from dataclasses import dataclass

from rules.common.maps.drawing import RemoveMap, SetFog, SetMapGrid
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Scene
from rules.core.maps import Area, Map
from rules.core.view import View
from rules.maps.geometry import Box
from rules.maps.units import SYMBOLS
from rules.ui.cards import Who
from rules.ui.controls import Control, button


@dataclass(frozen=True)
class Terrain:
    """Everything but the tokens."""

    scene: str
    map: str
    width: int
    height: int
    unit: str
    symbol: str
    pixels_per_unit: float
    square: float
    grid: bool
    picture: str
    areas: tuple[Area, ...]
    fog: tuple[Box, ...]
    # A GM sees through the fog.
    gm: bool
    charges: bool
    menu: tuple[Control, ...]


def terrain(view: View, scene_id: str) -> Terrain | None:
    scene = view.state.get(Scene, scene_id)
    map = view.state.get(Map, scene.map) if scene else None
    if not (scene and map):
        return None
    menu = (
        button("Cover everything with fog", SetFog(scene=scene.id, fogged=True)),
        button("Uncover everything", SetFog(scene=scene.id, fogged=False)),
        button(
            "Hide the grid" if map.grid else "Show the grid", SetMapGrid(scene=scene.id, grid=not map.grid)
        ),
        button(RemoveMap.caption, RemoveMap(scene=scene.id)),
    )
    return Terrain(
        scene=scene.id,
        map=map.id,
        width=map.width,
        height=map.height,
        unit=map.unit,
        symbol=SYMBOLS[map.unit],
        pixels_per_unit=map.pixels_per_unit,
        square=map.square,
        grid=map.grid,
        picture=map.picture or map.fogged_picture,
        areas=map.areas,
        fog=map.fog,
        gm=view.seat.is_gm,
        charges=scene.playing and view.game.ground.charges(view.state),
        menu=menu if view.seat.is_gm else (),
    )


@dataclass(frozen=True)
class Figure:
    """A token's looks, which do not depend on where it stands."""

    who: Who
    bar: int | None
    conditions: tuple[str, ...]
    # "hidden" or "shown" for an NPC that this seat could reveal or hide.
    secrecy: str
    dead: bool
    movable: bool
    own: bool
    # Each with its radius in squares.
    rings: tuple[tuple[str, float], ...]


def figure(view: View, id: str, squares_in_a_unit: float) -> Figure | None:
    """None for someone who has left the scene for now: fled, or their player is away."""
    character, ground = view.state.get(Character, id), view.game.ground
    if character is None or character.archived or character.status == "fled":
        return None
    if isinstance(character, Pc) and not view.state.players_of(character):
        return None
    status = () if character.status == "active" else (character.status.capitalize(),)
    rings = ground.rings(view, character) if view.may(character) else ()
    secrecy = ("hidden" if character.hidden else "shown") if isinstance(character, Npc) else ""
    return Figure(
        who=view.who(character),
        bar=view.bar(character),
        conditions=(*status, *ground.conditions(view, character)),
        secrecy=secrecy if view.seat.is_gm else "",
        dead=character.status == "dead",
        movable=view.may(character),
        own=character.played_by(view.seat),
        rings=tuple((ring.label, round(ring.distance * squares_in_a_unit, 2)) for ring in rings),
    )
