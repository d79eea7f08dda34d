"""A scene's map as parts: what is drawn on it, its tokens, and the GM's menu."""

from rules.common.maps.drawing import AddMap
from rules.common.ui.map import figure, terrain
from rules.core.documents import Scene
from rules.core.maps import Map
from rules.core.view import View
from rules.ui.controls import Control, form_button
from tabletop.live.feeds import MAP_TOKENS
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part


def parts(context: PageContext, scene_id: str) -> list[Part]:
    state = context.view.state
    map = state.get(Map, state.needed(Scene, scene_id).map) if scene_id in state.documents else None
    tokens = _tokens(context, map) if map else ()
    return [
        *context.on_stage(_under_the_tokens, context.campaign, scene_id),
        part(MAP_TOKENS, "maps/tokens.html", tokens=tokens),
    ]


def add(view: View, scene: Scene) -> Control | None:
    if scene.map or not view.seat.is_gm:
        return None
    args = {"scene": scene.id, "unit": view.game.ground.unit}
    return form_button(AddMap.caption, AddMap, args=args, style="quiet", icon="map")


def _under_the_tokens(view: View, campaign: str, scene: str) -> tuple[Part, ...]:
    drawn = terrain(view, scene)
    menu = [part("map-menu", "maps/menu.html", campaign=campaign, terrain=drawn)] if view.seat.is_gm else []
    return part("map-terrain", "maps/terrain.html", terrain=drawn), *menu


def _tokens(context: PageContext, map: Map) -> tuple[Part, ...]:
    """Each is a part of its own, so that a move draws one token again and not all."""
    game = context.view.game
    active = context.on_stage(game.turn).who if map is context.view.state.map else None
    squares = map.pixels(1, game.ground.unit) / map.square
    return tuple(
        part(
            "",
            "maps/token.html",
            token=looks,
            at=token.at,
            active=bool(active and active.character == token.id),
        )
        for token in map.tokens
        if (looks := context.of_character(token.id, figure, squares))
    )
