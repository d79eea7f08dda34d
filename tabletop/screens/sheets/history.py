"""A sheet's history, from the stored revisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Exists, OuterRef
from django.utils.text import slugify

from rules.common.editing import AddItem, Adjust, Edited, RemoveItem, SetField
from rules.common.sheets.history import Difference, Revert, describe
from rules.core.characters import Character
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.cards import Who
from rules.ui.controls import Control, button
from rules.values.audience import HOUSE, SHEET
from rules.values.words import clipped
from tabletop.table import log
from tabletop.table.log import Logged
from tabletop.table.models import Command, Revision
from tabletop.table.revisions import RevisionReader

# Commands to a page.
PAGE = 15
MOST_PAGES = 20
_PLAIN_EDITS = {move.caption for move in (SetField, Adjust, AddItem, RemoveItem)}


@dataclass(frozen=True)
class Entry:
    # Stays the same when the list is fetched again.
    key: str
    difference: Difference
    who: Who
    yours: bool
    why: str
    time: datetime
    revert: Control | None


def page(
    campaign_id: str, view: View, character: Character, before: int, pages: int = 1
) -> tuple[list[Entry], int | None]:
    """What commands before event `before` changed, newest first, and the `before` of the next page."""
    size = PAGE * pages
    found = list(islice(_visible(campaign_id, view, character, before), size + 1))
    commands = [command for command, _ in found[:size]]
    events = log.read(view.game, log.events(campaign_id, view.seat).filter(command__in=commands))
    entries = []
    for command, differences in found[:size]:
        heard = [event for event in events if event.command == command.seq]
        seat = view.state.seat(heard[0].posted.seat) if heard[0].posted.seat else HOUSE
        who, why = Who.seat(seat) if seat else Who(name="Someone who left"), _why(view, command, heard)
        for path, difference in differences:
            revert = None
            if difference.revertible:
                revert = button("Revert", Revert(seq=heard[0].seq, path=path), character=character.id)
            key = f"{heard[0].seq}-{slugify(path)}"
            entries.append(Entry(key, difference, who, seat == view.seat, why, command.created, revert))
    return entries, commands[-1].seq if len(found) > size else None


def _visible(
    campaign_id: str, view: View, character: Character, before: int
) -> Iterator[tuple[Command, list[tuple[str, Difference]]]]:
    """Secrets are dropped before the page is cut, so that a short page cannot hint at them."""
    if not view.knows(character, SHEET):
        return
    heard = log.events(campaign_id, view.seat).filter(command=OuterRef("command"))
    revisions = Revision.objects.filter(
        Exists(heard), campaign_id=campaign_id, document=character.id, command__seq__lt=before
    )
    fields, reader = fields_of(view, character), RevisionReader()
    for revision in revisions.select_related("command").order_by("-command_id").iterator(PAGE * 2):
        differences = [
            (".".join(change.path[1:]), difference)
            for change in reader.changes(revision)
            if (difference := describe(view, character, fields, change))
        ]
        if differences:
            yield revision.command, differences


def _why(view: View, command: Command, heard: list[Logged]) -> str:
    """In the words of an event that the reader was told. A plain edit is its own reason."""
    for logged in heard:
        event = logged.posted.event
        if not isinstance(event, Edited) and event.look != "quiet":
            return clipped(event.seen_by(view.seat).sentence(), 100).removesuffix(".")
    edited = all(isinstance(logged.posted.event, Edited) for logged in heard)
    return command.caption if edited and command.caption not in _PLAIN_EDITS else ""
