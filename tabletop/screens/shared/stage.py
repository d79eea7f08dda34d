"""The stage: the turn, the scene and its cast, and a game's own panels."""

from collections.abc import Callable
from functools import cache

from rules.common.sheets.creating import CreateNpc
from rules.common.ui.acting import active
from rules.common.ui.tracker import Lineup
from rules.core.characters import Character, Pc
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.controls import form_button
from rules.ui.forms import Field, revision_of
from rules.ui.tokens import Token
from rules.values.audience import KNOWN
from tabletop.live.parts import Part, part
from tabletop.screens.shared import map as maps
from tabletop.screens.shared import prompts


def game_panel(view: View, campaign: str, name: str, **dials: str) -> Part:
    recall = view.on_stage if name in view.game.seatless else view.recall
    return recall(_game_panel, campaign, name, tuple(dials.items()))


@cache
def no_panel(name: str) -> Part:
    return part(name, "table/parts/panel.html", drawing="")


def _game_panel(view: View, campaign: str, name: str, dials: tuple[tuple[str, str], ...]) -> Part:
    view = view.turned_to({**view.dials, **dict(dials)}) if dials else view
    offered = name in view.game.panels and not (name == "actions" and view.plays_the_dead)
    value = view.game.panels[name](view) if offered else None
    template = "stage/order.html" if isinstance(value, Lineup) else f"games/{view.game.slug}/{name}.html"
    drawing = part("", template, campaign=campaign, **{name: value}) if value else ""
    return part(name, "table/parts/panel.html", drawing=drawing)


def turn(view: View) -> Part:
    return part("turn", "table/parts/turn.html", turn=view.recall(view.game.turn))


def counters(view: View, character: Character) -> tuple[Field, ...]:
    return fields_at(view, character, view.game.row(view, character).counters)


def scene(view: View, campaign: str, target: str = "") -> tuple[Part, ...]:
    """All of it but the `tokens`."""
    return (
        _board(view, campaign, target),
        game_panel(view, campaign, "stakes"),
        *view.on_stage(_setting, campaign),
        *view.on_stage(maps.under_the_tokens, campaign, view.state.scene.id),
    )


def tokens(view: View, campaign: str, target: str = "") -> tuple[Part, Part]:
    """The cast stands by itself, unless a board or a map has it."""
    scene = view.state.scene
    drawn = bool(scene.map or dict(_board(view, campaign, target).values)["drawing"])
    return view.recall(_cast, drawn), view.recall(maps.tokens, scene.id)


def _board(view: View, campaign: str, target: str) -> Part:
    return game_panel(view, campaign, "board", **({"target": target} if target else {}))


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
        add_map=maps.can_add(view, scene),
    )
    return backdrop, title


def _cast(view: View, drawn: bool) -> Part:
    tokens = {} if drawn else dict(view.on_stage(_staged))
    for own in () if view.seat.is_gm else view.playable:
        if own.id in tokens:
            tokens[own.id] = view.recall(_token, own.id, own.id == view.on_stage(active))
    return part("cast", "stage/cast.html", tokens=tuple(tokens.values()), drawn=drawn, gm=view.seat.is_gm)


def _staged(view: View) -> tuple[tuple[str, Part], ...]:
    up, characters = view.recall(active), (*view.state.present(Pc), *view.state.cast)
    return tuple((one.id, view.recall(_token, one.id, one.id == up)) for one in characters)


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


def asks(view: View, campaign: str, listing: Callable[[View], tuple[prompts.Shown, ...]]) -> Part:
    return part("asks", "table/parts/asks.html", campaign=campaign, prompts=listing(view))


def reader_title(view: View) -> Part:
    """The pane of notes is fetched again whenever this version changes."""
    scene = view.state.scene
    version = revision_of([scene.id, scene.name, scene.notes, [member.id for member in scene.cast]])
    return part("reader-title", "notes/parts/reader_title.html", name=scene.name, version=version)
