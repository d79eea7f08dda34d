"""The parts of the GM's own screens."""

from rules.common.requests import Request
from rules.common.scenes import DeleteScene, PrepareScene, StartScene
from rules.core.characters import Npc, Pc
from rules.core.commands import Order
from rules.core.documents import Scene
from rules.core.view import View
from rules.engine.forms import fields_of, form_for
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.values.audience import Seat
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.dashboard.rosters import roster
from tabletop.screens.roll_tables import panels as roll_tables
from tabletop.screens.shared import clocks, dock, prompts, stage
from tabletop.screens.shared import map as maps
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.composer import log
from tabletop.screens.shared.pages import screen_of


def _dashboard(context: PageContext) -> list[Part]:
    view, state = context.view, context.view.state
    ask = form_for(view, Order(move=Request.slug))
    return [
        *bar(context),
        *dock.stage_and_dock(context, more=True),
        stage.asks(context, prompts.queue(view)),
        roster(context, "party", "Party", (pc for pc in state.all(Pc) if pc.owners), state.scene),
        roster(context, "npcs", "NPCs", state.cast, state.scene),
        *_under_more(context),
        part("ask", "dashboard/parts/ask.html", form=ask if state.present(Pc) else None),
        clocks.clocks(view),
        roll_tables.quick(context),
        _scenes(context),
        _notes(context, state.scene),
        _seats(context),
        *log(context),
    ]


def _under_more(context: PageContext) -> tuple[Part, Part]:
    if dock.is_open(context):
        return _acting(context.view), stage.game_panel(context, "actions")
    return stage.no_panel("acting"), stage.no_panel("actions")


def _acting(view: View) -> Part:
    check = view.game.check
    return part(
        "acting",
        "dashboard/parts/acting.html",
        chosen=view.character.id if view.character else "",
        playable=tuple((character.id, character.name) for character in view.playable),
        quick_roll=form_button(check.caption, check, icon="roll"),
    )


def _scenes(context: PageContext) -> Part:
    scenes = tuple(
        (scene.id, scene.name, len(scene.cast), None if scene.playing else _start(scene))
        for scene in context.view.state.all(Scene)
    )
    prepare = form_button("Prepare a scene", PrepareScene)
    return part(
        "scenes", "dashboard/parts/scenes.html", campaign=context.campaign, scenes=scenes, prepare=prepare
    )


def _start(scene: Scene) -> Control:
    return button("Start", StartScene(scene=scene.id), style="quiet")


def _notes(context: PageContext, scene: Scene) -> Part:
    fields = fields_of(context.view, scene, context.editors(scene.id))
    return part("scene-notes", "dashboard/parts/notes.html", notes=fields.find("notes"))


def _seats(context: PageContext) -> Part:
    seats = context.view.state.seats

    def line(seat: Seat) -> tuple[object, ...]:
        borrower = context.view.state.seat(seat.lent_to)
        away = f"away, lent to {borrower.name}" if borrower else "away tonight"
        able = tuple((s.id, s.name) for s in seats if s != seat and s.role != "spectator" and not s.away)
        return seat, Who.seat(seat), away if seat.away else context.presence(seat.id), able

    lines = tuple(line(seat) for seat in seats if not seat.is_gm)
    return part("seats", "dashboard/parts/seats.html", campaign=context.campaign, seats=lines)


def _scene(context: PageContext) -> list[Part]:
    view = context.view
    scene = view.state.get(Scene, context.document)
    if scene is None:
        gone = part("setup", "dashboard/parts/setup.html", fields=None)
        return [*bar(context), gone, *maps.parts(context, context.document)]
    controls = (
        button("Start this scene", StartScene(scene=scene.id), style="primary", icon="next"),
        button("Delete", DeleteScene(scene=scene.id), style="quiet"),
    )
    cast = filter(None, (view.state.get(Npc, member.id) for member in scene.cast))
    return [
        *bar(context),
        part(
            "setup",
            "dashboard/parts/setup.html",
            campaign=context.campaign,
            fields=fields_of(view, scene, context.editors(scene.id)),
            controls=() if scene.playing else controls,
            add_map=maps.add(view, scene),
            picture=scene.picture,
        ),
        *maps.parts(context, scene.id),
        roster(context, "npcs", "Cast", cast, scene),
        stage.game_panel(context, "layout", scene=scene.id),
    ]


def _options(context: PageContext) -> list[Part]:
    view = context.view
    fields = fields_of(view, view.state.options, context.editors(view.state.options.id))
    return [
        *bar(context),
        part(
            "options",
            "dashboard/parts/options.html",
            fields=tuple(f for f in fields.children if not f.own_screen),
            provisional=any(f.provisional for f in fields.walk()),
        ),
        stage.game_panel(context, "settings"),
        stage.game_panel(context, "chart"),
    ]


DASHBOARD = screen_of("dashboard", _dashboard, log=True, gm_only=True)
SCENE = screen_of("scene", _scene, gm_only=True)
OPTIONS = screen_of("options", _options, gm_only=True)
