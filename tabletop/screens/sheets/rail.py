"""The parts beside a sheet: who shares it, what can be done with it, and when its history is stale."""

from dataclasses import dataclass
from typing import get_args

from rules.common.editing import label_of
from rules.common.sheets.archiving import Archive, DeleteCharacter
from rules.common.sheets.pasting import Paste
from rules.common.sheets.sharing import (
    WORDS,
    Claim,
    Give,
    Share,
    ShareByDefault,
    Standing,
    leaves_no_owner,
    readable_by_link,
)
from rules.common.sheets.spending import purses, raisable
from rules.common.sheets.status import SetStatus
from rules.core.characters import Access, Character, Pc, Status
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field, revision_of
from rules.values.audience import SHEET, Seat, shown_json
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part

_STANDINGS: dict[str, tuple[Standing, ...]] = {
    "gm": ("owner", "edit"),
    "player": ("owner", "edit", "view", "hidden", "default"),
    "spectator": ("view", "hidden", "default"),
}
_EMPTY = "sheets/rail/empty.html"


@dataclass(frozen=True)
class Sharer:
    who: Who
    note: str
    standing: str
    menu: tuple[Control, ...]


def absent() -> list[Part]:
    return [part(id, _EMPTY) for id in ("sharing", "sheet-tools", "spending", "history-mark")]


def parts(context: PageContext, character: Character, fields: Field) -> list[Part]:
    if not context.view.knows(character, SHEET):
        return absent()
    return [
        _sharing(context, character),
        _tools(context, character),
        _spending(character, fields),
        # History needs the database. The page asks for it again whenever this mark changes.
        part(
            "history-mark",
            "sheets/rail/history_mark.html",
            campaign=context.campaign,
            character=character.id,
            mark=revision_of(shown_json(character)),
        ),
    ]


def offers(view: View, character: Character) -> tuple[Control, ...]:
    """The way for a ready-made character to get a player."""
    if not (isinstance(character, Pc) and character.unclaimed and view.knows(character, SHEET)):
        return ()
    if view.seat.is_gm:
        return (form_button(Give.caption, Give, character=character.id, icon="person"),)
    claim = button(f"Play {character.name}", Claim(character=character.id), style="primary")
    return (claim,) if view.seat.role == "player" else ()


def _sharing(context: PageContext, character: Character) -> Part:
    view = context.view
    manages = character.managed_by(view.seat)
    editing = {who.name for who in context.editors(character.id).values()}

    def sharer(seat: Seat) -> Sharer:
        notes = {"you": seat.id == view.seat.id, "editing now": seat.name in editing, "away": seat.away}
        menu = (
            button(WORDS[access], Share(seat=seat.id, access=access), character=character.id)
            for access in _STANDINGS[seat.role]
            if not leaves_no_owner(view.state, view.seat, character, seat)
        )
        return Sharer(
            Who.seat(seat),
            next((note for note, holds in notes.items() if holds), "GM" if seat.is_gm else ""),
            WORDS["owner" if seat.id in character.owners else character.access(seat)],
            tuple(menu) if manages else (),
        )

    seats = sorted(view.state.seats, key=lambda seat: (seat.id not in character.owners, not seat.is_gm))
    defaults = (
        button(WORDS[access], ShareByDefault(access=access), character=character.id)
        for access in reversed(get_args(Access))
    )
    return part(
        "sharing",
        "sheets/rail/sharing.html",
        campaign=context.campaign,
        character=character.id,
        sharers=tuple(map(sharer, seats)),
        default=WORDS[character.shared],
        defaults=tuple(defaults) if manages else (),
        offers=offers(view, character),
        links=manages and readable_by_link(character),
    )


def _tools(context: PageContext, character: Character) -> Part:
    view, id = context.view, character.id
    editable = view.may(character)
    keeps = character.managed_by(view.seat) and (view.seat.is_gm or isinstance(character, Pc))
    statuses = (
        button(status.capitalize(), SetStatus(status=status), character=id)
        for status in get_args(Status)
        if view.seat.is_gm or "dead" not in (status, character.status)
    )
    archive = button(
        "Restore" if character.archived else "Archive", Archive(archived=not character.archived), character=id
    )
    delete = button("Delete", DeleteCharacter(), character=id)
    return part(
        "sheet-tools",
        "sheets/rail/tools.html",
        campaign=context.campaign,
        who=view.who(character),
        editable=editable,
        status=character.status.capitalize(),
        statuses=tuple(statuses) if editable else (),
        paste=form_button(Paste.caption, Paste, character=id) if editable else None,
        archive=archive if keeps else None,
        delete=delete if view.seat.is_gm and character.archived else None,
    )


def _spending(character: Character, fields: Field) -> Part:
    def options(among: tuple[Field, ...]) -> tuple[tuple[str, str], ...]:
        return tuple((field.path, f"{label_of(field)} ({field.value})") for field in among)

    if not (points := purses(character, fields)):
        return part("spending", _EMPTY)
    return part(
        "spending",
        "sheets/spending.html",
        character=character.id,
        points=options(points),
        numbers=options(raisable(character, fields)),
    )
