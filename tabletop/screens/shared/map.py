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
    return *view.on_stage(under_the_tokens, campaign, scene), view.recall(tokens, scene)


def add(view: View, scene: Scene) -> Control | None:
    if scene.map or not view.seat.is_gm:
        return None
    args = {"scene": scene.id, "unit": view.game.ground.unit}
    return form_button(AddMap.caption, AddMap, args=args, style="quiet", icon="map")


def under_the_tokens(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    drawn = terrain(view, scene)
    menu = [part("map-menu", "maps/menu.html", campaign=campaign, terrain=drawn)] if view.seat.is_gm else []
    return part("map-terrain", "maps/terrain.html", terrain=drawn), *menu


def tokens(view: View, scene: str) -> Part:
    """Everyone's are the stage's, but for those that a player can move."""
    tokens = dict(view.on_stage(_staged, scene))
    for own in () if view.seat.is_gm else view.playable:
        if own.id in tokens:
            map = view.state.needed(Scene, scene).map
            tokens[own.id] = view.recall(_token, map, own.id, own.id == view.on_stage(active))
    return part(MAP_TOKENS, "maps/tokens.html", tokens=tuple(filter(None, tokens.values())))


def _staged(view: View, scene_id: str) -> tuple[tuple[str, Part | None], ...]:
    scene = view.state.get(Scene, scene_id)
    if not (scene and (map := view.state.get(Map, scene.map))):
        return ()
    up = view.recall(active) if scene.playing else None
    return tuple([(token.id, view.recall(_token, map.id, token.id, token.id == up)) for token in map.tokens])


def _token(view: View, map_id: str, id: str, up: bool) -> Part | None:
    """Each is a part of its own, so that a move draws one token again and not all."""
    map = view.state.needed(Map, map_id)
    looks = view.recall(figure, id, map.pixels(1, view.game.ground.unit) / map.square)
    return part("", "maps/token.html", token=looks, at=map.place_of(id), active=up) if looks else None
