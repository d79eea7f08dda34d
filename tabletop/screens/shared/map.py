"""A scene's map as parts: what is drawn on it, its tokens, and the GM's menu."""

from rules.common.maps.drawing import AddMap
from rules.common.ui.acting import active
from rules.common.ui.map import figure, terrain
from rules.core.documents import Scene
from rules.core.maps import Map
from rules.core.view import View
from rules.ui.controls import Control, form_button
from tabletop.live.feeds import MAP_TOKENS
from tabletop.live.parts import Part, part


def parts(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    return *view.on_stage(_under_the_tokens, campaign, scene), view.recall(_tokens, scene)


def add(view: View, scene: Scene) -> Control | None:
    if scene.map or not view.seat.is_gm:
        return None
    args = {"scene": scene.id, "unit": view.game.ground.unit}
    return form_button(AddMap.caption, AddMap, args=args, style="quiet", icon="map")


def _under_the_tokens(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    drawn = terrain(view, scene)
    menu = [part("map-menu", "maps/menu.html", campaign=campaign, terrain=drawn)] if view.seat.is_gm else []
    return part("map-terrain", "maps/terrain.html", terrain=drawn), *menu


def _tokens(view: View, scene: str) -> Part:
    """Everyone's are the stage's, but for those that a player can move."""
    tokens = dict(view.on_stage(_staged, scene))
    for own in () if view.seat.is_gm else view.playable:
        if own.id in tokens:
            tokens[own.id] = _own(view, scene, own.id, own.id == view.on_stage(active)) or tokens[own.id]
    return part(MAP_TOKENS, "maps/tokens.html", tokens=tuple(tokens.values()))


def _map_of(view: View, scene_id: str) -> Map | None:
    scene = view.state.get(Scene, scene_id)
    return view.state.get(Map, scene.map) if scene else None


def _squares_in_a_unit(view: View, map: Map) -> float:
    return map.pixels(1, view.game.ground.unit) / map.square


def _staged(view: View, scene: str) -> tuple[tuple[str, Part], ...]:
    if (map := _map_of(view, scene)) is None:
        return ()
    up, squares = view.recall(active) if map is view.state.map else None, _squares_in_a_unit(view, map)
    drawn = ((t.id, view.recall(_token, t.id, t.at.x, t.at.y, squares, t.id == up)) for t in map.tokens)
    return tuple((id, token) for id, token in drawn if token)


def _own(view: View, scene: str, id: str, up: bool) -> Part | None:
    map = _map_of(view, scene)
    at = map.place_of(id) if map else None
    return view.recall(_token, id, at.x, at.y, _squares_in_a_unit(view, map), up) if map and at else None


def _token(view: View, id: str, x: float, y: float, squares: float, up: bool) -> Part | None:
    """Each is a part of its own, so that a move draws one token again and not all."""
    looks = figure(view, id, squares)
    return part("", "maps/token.html", token=looks, x=x, y=y, active=up) if looks else None
