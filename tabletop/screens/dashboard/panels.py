"""The parts of the GM's own screens."""

from rules.common.requests import Request
from rules.common.scenes import DeleteScene, PrepareScene, StartScene
from rules.core.characters import Pc
from rules.core.commands import Order
from rules.core.documents import Scene
from rules.core.view import View
from rules.engine.forms import fields_of, fields_towards, form_for
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.values.audience import Seat
from tabletop.live.page_context import Attendee, PageContext, Presences, presences
from tabletop.live.parts import Part, part
from tabletop.screens.cards import panels as cards
from tabletop.screens.dashboard import rosters
from tabletop.screens.roll_tables import panels as roll_tables
from tabletop.screens.shared import belongings, clocks, dock, prompts, stage
from tabletop.screens.shared import map as maps
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.composer import log
from tabletop.screens.shared.pages import screen_of


def _dashboard(context: PageContext) -> list[Part]:
    view, campaign, scene = context.view, context.campaign, context.view.state.scene.id
    return [
        *bar(context),
        *dock.stage_and_dock(view, campaign, more=True),
        view.recall(stage.asks, campaign, prompts.queue),
        *view.recall(_people, campaign, context.attendees),
        view.recall(rosters.cast, campaign, "NPCs", scene),
        *view.recall(_tools, campaign),
        view.recall(_notes, tuple(context.editors(scene).items())),
        *log(context),
    ]


def _tools(view: View, campaign: str) -> tuple[Part, ...]:
    return (
        *_under_more(view, campaign),
        view.recall(_ask),
        view.on_stage(clocks.clocks),
        view.recall(roll_tables.quick, campaign),
        view.recall(_scenes, campaign),
        view.recall(belongings.stash),
        view.recall(cards.at_the_table, campaign),
        view.recall(stage.reader_title),
    )


def _people(view: View, campaign: str, attendees: tuple[Attendee, ...]) -> tuple[Part, Part]:
    everyone = presences(view, attendees)
    return view.recall(rosters.party, campaign, everyone), view.recall(_seats, campaign, everyone)


def _ask(view: View) -> Part:
    form = form_for(view, Order(move=Request.slug)) if view.state.present(Pc) else None
    return part("ask", "dashboard/parts/ask.html", form=form)


def _under_more(view: View, campaign: str) -> tuple[Part, Part]:
    if dock.is_open(view):
        return view.recall(_acting), stage.game_panel(view, campaign, "actions")
    return stage.no_panel("acting"), stage.no_panel("actions")


def _acting(view: View) -> Part:
    check = view.game.check_in(view.state)
    return part(
        "acting",
        "dashboard/parts/acting.html",
        chosen=view.character.id if view.character else "",
        playable=tuple((character.id, character.name) for character in view.playable),
        quick_roll=form_button(check.caption, check, icon="roll"),
    )


def _scenes(view: View, campaign: str) -> Part:
    scenes = tuple(
        (scene.id, scene.name, len(scene.cast), None if scene.playing else _start(scene))
        for scene in view.state.all(Scene)
    )
    prepare = form_button("Prepare a scene", PrepareScene)
    return part("scenes", "dashboard/parts/scenes.html", campaign=campaign, scenes=scenes, prepare=prepare)


def _start(scene: Scene) -> Control:
    return button("Start", StartScene(scene=scene.id), style="quiet")


def _notes(view: View, editors: tuple[tuple[str, Who], ...]) -> Part:
    fields = fields_towards(view, view.state.scene, ["notes"], dict(editors))
    return part("scene-notes", "dashboard/parts/notes.html", notes=fields.find("notes"))


def _seats(view: View, campaign: str, everyone: Presences) -> Part:
    seats, presence = view.state.seats, dict(everyone)

    def line(seat: Seat) -> tuple[object, ...]:
        borrower = view.state.seat(seat.lent_to)
        away = f"away, lent to {borrower.name}" if borrower else "away tonight"
        able = tuple((s.id, s.name) for s in seats if s != seat and s.role != "spectator" and not s.away)
        return seat, Who.seat(seat), away if seat.away else presence[seat.id], able

    lines = tuple(line(seat) for seat in seats if not seat.is_gm)
    return part("seats", "dashboard/parts/seats.html", campaign=campaign, seats=lines)


def _scene(context: PageContext) -> list[Part]:
    view = context.view
    scene = view.state.get(Scene, context.document)
    if scene is None:
        gone = part("setup", "dashboard/parts/setup.html", fields=None)
        return [*bar(context), gone, *maps.parts(context.view, context.campaign, context.document)]
    controls = (
        button("Start this scene", StartScene(scene=scene.id), style="primary", icon="next"),
        button("Delete", DeleteScene(scene=scene.id), style="quiet"),
    )
    return [
        *bar(context),
        part(
            "setup",
            "dashboard/parts/setup.html",
            campaign=context.campaign,
            fields=fields_of(view, scene, context.editors(scene.id)),
            controls=() if scene.playing else controls,
            add_map=maps.can_add(view, scene),
            picture=scene.picture,
        ),
        *maps.parts(context.view, context.campaign, scene.id),
        context.view.recall(rosters.cast, context.campaign, "Cast", scene.id),
        stage.game_panel(view, context.campaign, "layout", scene=scene.id),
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
        stage.game_panel(context.view, context.campaign, "settings"),
        stage.game_panel(context.view, context.campaign, "chart"),
    ]


DASHBOARD = screen_of("dashboard", _dashboard, log=True, gm_only=True)
SCENE = screen_of("scene", _scene, gm_only=True)
OPTIONS = screen_of("options", _options, gm_only=True)
