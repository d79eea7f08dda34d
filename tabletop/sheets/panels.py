"""The parts of a sheet, and of the list of sheets."""

from rules.audience import SHEET as SHEET_LEVEL
from rules.characters import Character, Npc, Pc
from rules.common.roster import CreateCharacter, CreateNpc
from rules.controls import form_button
from rules.fields import Field, fields_of
from rules.view import View
from rules.words import listed
from tabletop.table import panels, prompts
from tabletop.table.parts import Part, part
from tabletop.table.sitting import Screen, Sitting

_HEADING = ("name", "concept")


def paper(view: View, character: Character, fields: Field) -> Part:
    """Shared code lays out every field but groups, which are the game's own to draw."""

    def having(*controls: str) -> tuple[Field, ...]:
        return tuple(f for f in fields.children if f.control in controls and f.name not in _HEADING)

    own = view.turned_to({**view.dials, "character": character.id})
    actions = view.game.panels["actions"](own) if own.character == character else None
    custom = having("group") and part("", f"games/{view.game.slug}/sheet.html", sheet=fields, actions=actions)
    return part(
        "paper",
        "sheets/paper.html",
        who=view.who(character),
        status="archived" if character.archived else character.status,
        readable=view.knows(character, SHEET_LEVEL),
        name=fields.find("name"),
        concept=fields.find("concept"),
        counters=having("track", "counter"),
        custom=custom,
        scalars=having("number", "text", "dice", "flag", "choice"),
        lists=having("list"),
        texts=having("long"),
    )


def _sheet(sitting: Sitting) -> list[Part]:
    view = sitting.view
    character = view.state.get(Character, sitting.document)
    if character is None:
        return [*panels.bar(sitting), part("paper", "sheets/gone.html")]
    return [
        *panels.bar(sitting),
        paper(view, character, fields_of(view, character, sitting.editors(character.id))),
        *prompts.choices(view),
    ]


def _sheets(sitting: Sitting) -> list[Part]:
    view = sitting.view

    def tiles(kind: type[Character]) -> tuple[object, ...]:
        return tuple(
            (
                view.who(c),
                c.concept,
                listed(seat.name for seat in filter(None, map(view.state.seat, c.owners))),
                c.status,
            )
            for c in view.state.all(kind)
            if isinstance(c, Pc) or view.knows(c, SHEET_LEVEL)
        )

    noun = view.game.pc_noun
    may_play = view.seat.role != "spectator"
    controls = (
        *([form_button(f"Make a {noun}", CreateCharacter, style="primary", icon="plus")] if may_play else []),
        *([form_button("Add an NPC", CreateNpc, icon="plus")] if view.seat.is_gm else []),
    )
    listing = part(
        "sheets",
        "sheets/tiles.html",
        campaign=sitting.campaign,
        pcs=tiles(Pc),
        npcs=tiles(Npc),
        controls=controls,
    )
    return [*panels.bar(sitting), listing]


SHEET = Screen(_sheet, has_log=True)
SHEETS = Screen(_sheets)
