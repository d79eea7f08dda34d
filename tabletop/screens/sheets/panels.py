"""The parts of a sheet, and of the list of sheets."""

from collections.abc import Iterable

from django.urls import reverse

from rules.common.editing import label_of
from rules.common.sheets.creating import CreateCharacter, CreateNpc
from rules.common.sheets.sharing import names_of
from rules.common.sheets.spending import purses
from rules.common.ui.ready_made import on_offer
from rules.core.characters import Character, Npc, Pc
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.cards import Who
from rules.ui.controls import form_button
from rules.ui.forms import Field
from rules.values.audience import SHEET
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared import belongings, prompts, stage
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.pages import screen_of
from tabletop.screens.sheets import rail

_HEADING = ("name", "concept")
# Who has their cursor in each field, by its path.
Editors = tuple[tuple[str, Who], ...]


def paper(view: View, character: Character, fields: Field, upload: str = "") -> Part:
    """Shared code lays out every field but groups, which are the game's. A portrait goes to `upload`."""

    def having(*controls: str) -> tuple[Field, ...]:
        usual = (f for f in fields.children if f.name not in _HEADING and not f.own_screen)
        return tuple(field for field in usual if field.control in controls and field.applies)

    own = view.turned_to({**view.dials, "character": character.id})
    actions = (
        view.game.panels["actions"](own) if own.character == character and not own.plays_the_dead else None
    )
    drawn_by_the_game = any(field.control == "group" or field.own_screen for field in fields.children)
    custom = drawn_by_the_game and part(
        "", f"games/{view.game.slug}/sheet.html", sheet=fields, actions=actions
    )
    return part(
        "paper",
        "sheets/paper.html",
        who=view.who(character),
        upload=upload,
        status="archived" if character.archived else character.status,
        readable=view.knows(character, SHEET),
        name=fields.find("name"),
        concept=fields.find("concept"),
        counters=having("track", "counter"),
        points=tuple((label_of(purse), purse.value) for purse in purses(character, fields) if purse.value),
        custom=custom,
        scalars=having("number", "text", "dice", "flag", "choice"),
        lists=having("list"),
        texts=having("long"),
        players_write=character.players_write,
    )


def _sheet(context: PageContext) -> list[Part]:
    view = context.view
    character = view.state.get(Character, context.document)
    if character is None:
        return [*bar(context), part("paper", "sheets/gone.html"), *rail.absent()]
    editors = tuple(context.editors(character.id).items())
    return [
        *bar(context),
        view.recall(_paper, context.campaign, character.id, editors),
        *rail.parts(context, character, view.recall(_fields, character.id, editors)),
        *view.recall(prompts.choices),
        view.recall(stage.asks, context.campaign, prompts.asked),
        view.recall(belongings.stash),
    ]


def _fields(view: View, id: str, editors: Editors) -> Field:
    return fields_of(view, view.state.needed(Character, id), dict(editors))


def _paper(view: View, campaign: str, id: str, editors: Editors) -> Part:
    character = view.state.needed(Character, id)
    upload = reverse("pictures:upload", args=[campaign, id, "portrait"]) if view.may(character) else ""
    return paper(view, character, view.recall(_fields, id, editors), upload)


def _sheets(context: PageContext) -> list[Part]:
    view = context.view
    pcs = [pc for pc in view.state.all(Pc) if not pc.archived]
    npcs = [npc for npc in view.state.all(Npc) if not npc.archived and view.knows(npc, SHEET)]

    def tiles(characters: Iterable[Character]) -> tuple[object, ...]:
        return tuple(
            (view.who(c), c.concept, names_of(view.state, c.owners), c.status, rail.offers(view, c))
            for c in characters
        )

    playing = {owner for pc in pcs if pc.status != "dead" for owner in pc.owners}
    waiting = tuple(
        form_button(f"Set up {seat.name}", CreateCharacter, args={"owner": seat.id})
        for seat in view.state.seats
        if view.seat.is_gm and seat.role == "player" and seat.id not in playing
    )
    controls = []
    if view.seat.role != "spectator":
        controls.append(
            form_button(f"Make a {view.game.pc_noun}", CreateCharacter, style="primary", icon="plus")
        )
    if view.seat.is_gm:
        controls.append(form_button("Add an NPC", CreateNpc, icon="plus"))
    listing = part(
        "sheets",
        "sheets/tiles.html",
        campaign=context.campaign,
        pcs=tiles(pc for pc in pcs if not pc.unclaimed),
        unclaimed=tiles(pc for pc in pcs if pc.unclaimed),
        npcs=tiles(npcs),
        waiting=waiting,
        ready_made=on_offer(view),
        controls=tuple(controls),
    )
    return [*bar(context), listing, view.recall(belongings.stash)]


ONE_SHEET = screen_of("sheet", _sheet, log=True)
SHEETS = screen_of("sheets", _sheets)
