"""A scene's map as parts: what is drawn on it, its tokens, and the GM's menu."""

from collections.abc import Callable, Hashable

from django.urls import reverse

from rules.common.maps.drawing import AddMap
from rules.common.ui import map_layers
from rules.common.ui.acting import active
from rules.common.ui.map import figure, terrain
from rules.core.documents import Scene
from rules.core.maps import Map
from rules.core.view import View
from rules.ui.controls import form_button
from tabletop.live.feeds import MAP_TOKENS
from tabletop.live.parts import Part, part

_LAYERS: dict[str, Callable[[View, Map], Hashable]] = {
    "picture": map_layers.picture,
    "fog": map_layers.fog,
    "walls": map_layers.walls,
    "drawings": map_layers.drawings,
    "templates": map_layers.templates,
    "doors": map_layers.doors,
    "rooms": map_layers.rooms,
}


def parts(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    return *view.on_stage(under_the_tokens, campaign, scene), view.recall(tokens, scene)


def can_add(view: View, scene: Scene) -> bool:
    return view.seat.is_gm and not scene.map


def under_the_tokens(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    names = _LAYERS if view.seat.is_gm else [name for name in _LAYERS if name != "rooms"]
    return *view.recall(_terrain, campaign, scene), *(view.recall(_layer, scene, name) for name in names)


def _terrain(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    drawn = terrain(view, scene)
    ground = part("map-terrain", "maps/terrain.html", terrain=drawn)
    if not view.seat.is_gm:
        return (ground,)
    args = {"scene": scene, "unit": view.game.ground.unit}
    # A deleted scene's page stays open, for its Undo.
    addable = view.state.get(Scene, scene) and not drawn
    blank = form_button("Use a blank grid", AddMap, args=args, style="quiet") if addable else None
    address = reverse("maps:file", args=[campaign, scene, "upload", 0]).removesuffix("upload/0/")
    return (
        ground,
        part("map-menu", "maps/menu.html", terrain=drawn),
        part("map-file", "maps/file.html", address=address, blank=blank),
    )


def _layer(view: View, scene_id: str, name: str) -> Part:
    scene = view.state.get(Scene, scene_id)
    map = view.state.get(Map, scene.map) if scene else None
    return part(f"map-{name}", f"maps/{name}.html", layer=_LAYERS[name](view, map) if map else None)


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
    if not (looks and (token := map.by_id("tokens").get(id))):
        return None
    return part("", "maps/token.html", token=looks, at=token.at, size=token.size, active=up)
