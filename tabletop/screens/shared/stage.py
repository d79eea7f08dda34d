"""The stage: the turn, the scene and its cast, and a game's own panels."""

from rules.common.sheets.creating import CreateNpc
from rules.core.characters import Character, Pc
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.controls import form_button
from rules.ui.forms import Field
from rules.ui.tokens import Token
from rules.values.audience import KNOWN
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared import map as maps
from tabletop.screens.shared import prompts


def game_panel(context: PageContext, name: str, **dials: str) -> Part:
    recall = context.on_stage if name in context.view.game.seatless else context.recall
    return recall(_game_panel, context.campaign, name, tuple(dials.items()))


def no_panel(name: str) -> Part:
    return part(name, "table/parts/panel.html", drawing="")


def _game_panel(view: View, campaign: str, name: str, dials: tuple[tuple[str, str], ...]) -> Part:
    view = view.turned_to({**view.dials, **dict(dials)}) if dials else view
    offered = name in view.game.panels and not (name == "actions" and view.plays_the_dead)
    value = view.game.panels[name](view) if offered else None
    template = f"games/{view.game.slug}/{name}.html"
    drawing = part("", template, campaign=campaign, **{name: value}) if value else ""
    return part(name, "table/parts/panel.html", drawing=drawing)


def turn(context: PageContext) -> list[Part]:
    now = context.recall(context.view.game.turn)
    return [part("turn", "table/parts/turn.html", turn=now), game_panel(context, "tracker")]


def counters(view: View, character: Character) -> tuple[Field, ...]:
    return fields_at(view, character, view.game.row(view, character).counters)


def scene(context: PageContext, **dials: str) -> list[Part]:
    state, board = context.view.state, game_panel(context, "board", **dials)
    drawn = bool(dict(board.values)["drawing"] or state.map)
    return [
        board,
        game_panel(context, "stakes"),
        *context.on_stage(_setting, context.campaign),
        _cast(context, () if drawn else (*state.present(Pc), *state.cast), drawn=drawn),
        *maps.parts(context, state.scene.id),
    ]


def _setting(view: View, campaign: str) -> tuple[Part, Part]:
    scene = view.state.scene
    backdrop = part(
        "backdrop", "stage/backdrop.html", scene=scene.id, picture="" if scene.map else scene.picture
    )
    title = part(
        "scene-title",
        "stage/title.html",
        campaign=campaign,
        scene=scene.id,
        name=scene.name,
        description=scene.description,
        add=form_button("Add an NPC", CreateNpc, style="quiet", icon="plus") if view.seat.is_gm else None,
        add_map=maps.add(view, scene),
    )
    return backdrop, title


def _cast(context: PageContext, characters: tuple[Character, ...], *, drawn: bool) -> Part:
    active = context.on_stage(context.view.game.turn).who
    tokens = tuple(
        context.of_character(one.id, _token, bool(active and active.character == one.id))
        for one in characters
    )
    return part("cast", "stage/cast.html", tokens=tokens, drawn=drawn, gm=context.view.seat.is_gm)


def _token(view: View, id: str, active: bool) -> Part:
    character = view.state.needed(Character, id)
    # The GM has these numbers beside the stage.
    learnt = view.knows(character, KNOWN) and not (view.seat.is_gm or isinstance(character, Pc))
    known = view.game.row(view, character).known if learnt else ""
    token = Token(
        who=view.who(character),
        bar=view.bar(character),
        note=known if character.status == "active" else character.status.capitalize(),
        hidden=character.is_hidden,
        active=active,
    )
    return part("", "stage/token.html", token=token)


def asks(context: PageContext, shown: tuple[prompts.Shown, ...]) -> Part:
    return part("asks", "table/parts/asks.html", campaign=context.campaign, prompts=shown)
