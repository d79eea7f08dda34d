"""The turn, the scene and its cast, and a game's own panels."""

from dataclasses import dataclass

from rules.common.scenes import RemoveFromScene
from rules.common.sheets.creating import CreateNpc, SetHidden
from rules.core.characters import Character, Npc, Pc
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.values.audience import KNOWN
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared import map as maps
from tabletop.screens.shared import prompts


def game_panel(context: PageContext, name: str, **dials: str) -> Part:
    return context.recall(_game_panel, context.campaign, name, tuple(dials.items()))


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


@dataclass(frozen=True)
class Token:
    who: Who
    # Health out of BAR_STEPS, if this seat may see it.
    bar: int | None
    note: str
    hidden: bool
    menu: tuple[Control, ...]


def token(view: View, character: Character) -> Token:
    hidden, menu = False, []
    if isinstance(character, Npc):
        hidden = character.hidden
        menu.append(
            button("Reveal" if hidden else "Hide", SetHidden(hidden=not hidden), character=character.id)
        )
    menu.append(button("Remove from the scene", RemoveFromScene(), character=character.id))
    known = view.game.row(view, character).known if view.knows(character, KNOWN) else ""
    note = known if character.status == "active" else character.status.capitalize()
    return Token(
        view.who(character), view.bar(character), note, hidden, tuple(menu) if view.seat.is_gm else ()
    )


def scene(context: PageContext) -> list[Part]:
    board = game_panel(context, "board")
    around = context.recall(_around_the_board, bool(dict(board.values)["drawing"]))
    return [board, *around, *maps.parts(context, context.view.state.scene.id)]


def _around_the_board(view: View, drawn: bool) -> list[Part]:
    cast = () if drawn else (*view.state.present(Pc), *view.state.cast)
    return [
        part(
            "scene-title",
            "table/parts/scene_title.html",
            name=view.state.scene.name,
            description=view.state.scene.description,
            add=form_button("Add an NPC", CreateNpc, style="quiet", icon="plus") if view.seat.is_gm else None,
            add_map=maps.add(view, view.state.scene),
        ),
        part(
            "cast",
            "table/parts/cast.html",
            tokens=tuple(token(view, character) for character in cast),
            empty=not drawn and not cast,
            gm=view.seat.is_gm,
        ),
    ]


def asks(context: PageContext, shown: tuple[prompts.Shown, ...]) -> Part:
    return part("asks", "table/parts/asks.html", campaign=context.campaign, prompts=shown)
