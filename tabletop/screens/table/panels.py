"""The table page, and any page that a game has of its own."""

from rules.common.sheets.creating import CreateCharacter
from rules.common.sheets.sharing import Claim
from rules.core.characters import Pc
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.cards import panels as cards
from tabletop.screens.shared import belongings, clocks, prompts
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.composer import log
from tabletop.screens.shared.dock import stage_and_dock
from tabletop.screens.shared.pages import screen_of
from tabletop.screens.shared.stage import asks, counters, game_panel, reader_title


def _ready_to_play(view: View) -> tuple[tuple[Who, str, Control], ...]:
    unclaimed = (pc for pc in view.state.all(Pc) if pc.unclaimed)
    return tuple((view.who(pc), pc.concept, button("Play", Claim(character=pc.id))) for pc in unclaimed)


def _character(view: View, campaign: str) -> Part:
    character, check = view.character, view.game.check_in(view.state)
    may_play = view.seat.role != "spectator"
    seeking = view.seat.role == "player" and (character is None or character.status == "dead")
    row = view.game.row(view, character) if character else None
    return part(
        "character",
        "table/parts/character.html",
        campaign=campaign,
        noun=view.game.pc_noun,
        gm=view.seat.is_gm,
        who=view.who(character) if character else None,
        concept=character.concept if character else "",
        status=character.status if character else "",
        counters=counters(view, character) if character else (),
        row=row,
        playable=tuple((other.id, other.name) for other in view.playable),
        ready=_ready_to_play(view) if seeking else (),
        create=form_button(f"Make a {view.game.pc_noun}", CreateCharacter, icon="plus") if may_play else None,
        quick_roll=form_button(check.caption, check, icon="roll") if may_play else None,
    )


def _beside_the_stage(view: View, campaign: str) -> tuple[Part, ...]:
    return (
        view.on_stage(clocks.clocks),
        view.recall(_character, campaign),
        game_panel(view, campaign, "actions"),
        view.recall(belongings.carried),
        view.recall(belongings.stash),
        view.recall(cards.at_the_table, campaign),
        view.recall(reader_title),
    )


def _table(context: PageContext) -> list[Part]:
    view, campaign = context.view, context.campaign
    return [
        *bar(context),
        *stage_and_dock(view, campaign),
        view.recall(asks, campaign, prompts.asked),
        *view.recall(_beside_the_stage, campaign),
        *log(context),
    ]


TABLE = screen_of("table", _table, log=True)


def _game_page(context: PageContext) -> list[Part]:
    pages = (page for page in context.view.game.pages if page.document == context.document)
    pages = (page for page in pages if context.view.seat.is_gm or not page.gm_only)
    panels = (game_panel(context.view, context.campaign, page.panel) for page in pages)
    return [*bar(context), *(Part("game-page", panel.template, panel.values) for panel in panels)]


GAME_PAGE = screen_of("game_page", _game_page)
