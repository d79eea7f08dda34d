"""A map as one seat sees it."""

from dataclasses import dataclass

from rules.common.maps.drawing import RemoveMap, SetFog, SetMapGrid
from rules.common.maps.sketching import EraseDrawings, LetPlayersDraw
from rules.common.maps.walls import SetSight
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Scene
from rules.core.maps import Area, Map
from rules.core.view import View
from rules.maps.geometry import Point
from rules.maps.units import SYMBOLS, measure
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button


@dataclass(frozen=True)
class Terrain:
    """Its scale, grid and areas, and what the page lets this audience do on it."""

    scene: str
    map: str
    width: int
    height: int
    unit: str
    symbol: str
    pixels_per_unit: float
    square: float
    grid: bool
    origin: Point
    picture: bool
    areas: tuple[Area, ...]
    # Where the party starts, for a GM.
    start: Point | None
    # Sight is on, and no hero has been placed to see anything.
    unplaced: bool
    draws: bool
    charges: bool
    sight: Control | None
    menu: tuple[Control, ...]


def terrain(view: View, scene_id: str) -> Terrain | None:
    scene = view.state.get(Scene, scene_id)
    map = view.state.get(Map, scene.map) if scene else None
    if not (scene and map):
        return None
    gm, start = view.seat.is_gm, map.entrance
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
        origin=map.grid_origin,
        picture=bool(map.picture or map.fogged_picture),
        areas=map.areas,
        start=start.middle if start else None,
        unplaced=map.sight and not map.watchers and not start,
        draws=gm or map.players_draw,
        charges=scene.playing and view.game.ground.charges(view.state),
        sight=_sight(scene, map) if gm else None,
        menu=_menu(scene, map) if gm else (),
    )


def _sight(scene: Scene, map: Map) -> Control:
    """One tap turns it on. Turning it off can show the whole map, so that is a form."""
    if not map.sight:
        return button("Sight off", SetSight(scene=scene.id, automatic=True), icon="hidden")
    args = {"scene": scene.id, "automatic": True, "range": map.sight_range or 0}
    label = f"Sight {measure(map.sight_range, map.unit)}" if map.sight_range else "Sight on"
    return form_button(label, SetSight, args=args, icon="shown", ask="automatic range")


def _menu(scene: Scene, map: Map) -> tuple[Control, ...]:
    grid = "Hide the grid" if map.grid else "Show the grid"
    drawing = "Stop players drawing" if map.players_draw else LetPlayersDraw.caption
    erasing = [button("Erase all drawings", EraseDrawings(scene=scene.id))] if map.drawings else []
    return (
        button("Cover everything with fog", SetFog(scene=scene.id, fogged=True)),
        button("Uncover everything", SetFog(scene=scene.id, fogged=False)),
        button(grid, SetMapGrid(scene=scene.id, grid=not map.grid)),
        button(drawing, LetPlayersDraw(scene=scene.id, allowed=not map.players_draw)),
        *erasing,
        button(RemoveMap.caption, RemoveMap(scene=scene.id)),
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
