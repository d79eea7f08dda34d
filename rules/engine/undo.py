"""Taking commands back, and making a roll again with corrected arguments."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, JsonValue

from rules.core.commands import Order
from rules.core.documents import Scene
from rules.core.events import Event, Noted, Posted
from rules.core.game import Game, Vocabulary
from rules.core.links import Renamed
from rules.core.moves import GM_ONLY, Move
from rules.core.past import Change, PastCommand
from rules.core.prompts import Prompt
from rules.core.table import Attempt, Table
from rules.core.view import View
from rules.dice.source import ReplayedDice
from rules.engine import changes
from rules.ui.cards import Who
from rules.values.audience import OUTSIDER, PUBLIC
from rules.values.model import EventNumber
from rules.values.refusal import Refusal
from rules.values.validation import validated
from rules.values.words import clipped, counted


class Undone(Event):
    kind = "undone"

    who: Annotated[Who, PUBLIC]
    verb: Annotated[str, PUBLIC]
    what: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        # An amendment's new words are in the entry that follows.
        verb = "amended what had been" if self.verb == "amended" else self.verb
        return f"{self.who.name} {verb}: {self.what}"


class Undo(Move):
    """Reverse the command that made event `seq`. With `cascade`, later ones in the way go too."""

    slug = "undo"
    caption = "Undo"
    undoable = False

    seq: EventNumber
    cascade: bool = False
    # Only changes the wording in the log.
    veto: bool = False

    def recalls(self) -> int:
        return self.seq

    def play(self, table: Table) -> None:
        if not table.seat.is_gm:
            last, recalled = table.sources.past.last(table.seat.id), table.sources.past.recalled
            own_typing = recalled and recalled.typing and recalled.seat == table.seat.id
            if not (own_typing or (last and recalled and last.seq == recalled.seq and last.diceless)):
                raise Refusal("forbidden", "You can take back only your own last move, if it rolled no dice.")
            if recalled and table.game.moves[recalled.core.move].reveals:
                raise Refusal("forbidden", "You have seen those cards. Ask the GM to undo it.")
        _take_back(table, "vetoed" if self.veto else "undid", cascade=self.cascade and table.seat.is_gm)


class Redo(Move):
    """Bring back what the undo that made event `seq` took back, with the same dice."""

    slug = "redo"
    caption = "Redo"
    undoable = False

    seq: EventNumber

    def recalls(self) -> int:
        return self.seq

    def play(self, table: Table) -> None:
        past = table.sources.past
        undo = past.recalled
        mine = undo and (table.seat.is_gm or undo.seat == table.seat.id)
        if not (undo and mine and undo.core.move == Undo.slug):
            raise Refusal("not_found", "There is no undo to redo there.")
        if undo.closed:
            raise Refusal("settled", "That has already been redone.")
        if not table.seat.is_gm and any(not later.typing for later in past.later):
            raise Refusal("in_the_way", "The table has moved on since. Ask the GM to redo it.")
        # What the command removed may be mentioned elsewhere, as it was then. Only a new mention matters.
        changed_since = {change.document for later in past.later for change in later.changes}
        reverse(table, undo.changes, referrers=changed_since)
        for command in past.taken_back:
            _report(table, command, "redid")
        # An event on each card is what has open pages draw it again.
        cards = {(p.card, p.audience): p for command in past.taken_back for p in command.posted}
        for (card, audience), posted in cards.items():
            if posted.event.look != "quiet":
                table.emit(Noted(text="Redone."), card=card, to=audience)
        table.ledger.undone.append(undo.seq)
        table.ledger.redone.extend(command.seq for command in past.taken_back)


class Amend(Move):
    """Undo the command that made event `seq`, and run it again with other arguments and the same faces."""

    slug = "amend"
    caption = "Amend"
    by = GM_ONLY
    undoable = False

    seq: EventNumber
    args: dict[str, JsonValue] = Field(default_factory=dict)
    cascade: bool = False

    def recalls(self) -> int:
        return self.seq

    @classmethod
    def wraps(cls, view: View, given: Mapping[str, Any], recalled: PastCommand | None) -> Order | None:
        return recalled.core if recalled else None

    def play(self, table: Table) -> None:
        past = _take_back(table, "amended", cascade=self.cascade)
        dice = ReplayedDice(past.faces, typed=past.typed, extra=table.dice)
        seat = table.state.seat(past.seat) or table.seat
        # A repeated roll is amended as itself: the roll that it repeated is not at hand.
        order = past.core if past.order.args.get("seq") is not None else past.order
        order = order.but(overrule=(*order.overrule, *table.attempt.order.overrule))
        table.ledger.sequel = Attempt(seat, order, dice, {**past.core.args, **self.args})


def _take_back(table: Table, verb: str, *, cascade: bool) -> PastCommand:
    past = table.sources.past.recalled
    if past is None:
        raise Refusal("not_found", "There is nothing to undo there.")
    if past.closed:
        raise Refusal("settled", "That has already been undone or revealed.")
    if not past.undoable:
        raise Refusal("not_undoable", "That cannot be undone.")
    blockers = _in_the_way(table, past)
    commands = [past, *blockers] if cascade else [past]
    try:
        if not cascade and any(_set_off(table, past, blocker) for blocker in blockers):
            raise Refusal("in_the_way", "What it led to still stands.")
        for command in reversed(commands):
            if not command.undoable:
                raise Refusal("in_the_way", "Something that cannot be undone has happened since.")
            reverse(table, command.changes)
    except Refusal as refusal:
        raise _explained(table, refusal, blockers, offer=not cascade) from None
    for command in reversed(commands):
        _report(table, command, verb if command is past else "undid")
    table.ledger.undone.extend(command.seq for command in commands)
    return past


def reverse(table: Table, made: Sequence[Change], *, referrers: Container[str] | None = None) -> None:
    """Put changes back if each field still holds what they left, or refuse and change nothing.

    No document may still refer to one that this removes. `referrers` limits that check to some ids.
    """
    state = table.state
    kinds = {change.document: table.game.documents[change.kind] for change in made}
    tree = {
        id: state.documents[id].model_dump(mode="json") if id in state.documents else None for id in kinds
    }
    missed = [change for change in reversed(made) if not changes.reverse(tree, change)]
    if not all(_fleeting(table, change) for change in missed):
        raise Refusal("in_the_way", "Something that it changed has changed again since.")
    for id, data in tree.items():
        if data is not None:
            kinds[id].finish_undo(
                data, *([one for one in each if one.document == id] for each in (made, missed))
            )
    gone = [id for id, data in tree.items() if data is None]
    restored = {id: validated(kinds[id], data, "in_the_way") for id, data in tree.items() if data is not None}
    state = state.without(gone).having(restored.values())
    if sum(scene.playing for scene in state.all(table.game.scene)) != 1:
        raise Refusal("in_the_way", "The scene has changed since.")
    for document in state.documents.values() if gone else ():
        checked = (referrers is None or document.id in referrers) and not isinstance(document, Renamed)
        written = document.model_dump_json(exclude={"copy_of"}) if checked else ""
        if any(id in written for id in gone):
            if not (isinstance(document, Prompt) and document.fleeting):
                raise Refusal("in_the_way", "Something at the table still refers to what it made.")
            state = state.without([document.id])
    for scene in (document for document in restored.values() if isinstance(document, Scene)):
        earlier = table.state.get(Scene, scene.id)
        if {*scene.refers()} - {*(earlier.refers() if earlier else ())} - state.documents.keys():
            raise Refusal("in_the_way", "Someone whom it would bring back no longer exists.")
    table.ledger.state = state


def _fleeting(table: Table, change: Change) -> bool:
    kind = table.game.documents[change.kind]
    return (issubclass(kind, Prompt) and kind.fleeting) or not kind.incidental.isdisjoint(change.path[1:2])


def _in_the_way(table: Table, past: PastCommand) -> list[PastCommand]:
    """Later commands that touched what this one changed or made, and those in their way in turn."""

    def lasting(command: PastCommand) -> list[Change]:
        return [change for change in command.changes if not _fleeting(table, change)]

    blockers: list[PastCommand] = []
    touched = lasting(past)
    for later in table.sources.past.later:
        follows = any(_set_off(table, earlier, later) for earlier in (past, *blockers[-1:]))
        if follows or any(_depends(change, touched) for change in lasting(later)):
            blockers.append(later)
            touched += lasting(later)
    return blockers


def _set_off(table: Table, first: PastCommand, second: PastCommand) -> bool:
    move = table.game.moves.get(first.core.move)
    return bool(move and move.leads_on) and second.seq == first.seq + len(first.posted)


def _depends(change: Change, earlier: Iterable[Change]) -> bool:
    written = json.dumps([change.path, change.after])
    return any(
        change.overlaps(other)
        or (len(other.path) == 1 and other.before is None and other.document in written)
        for other in earlier
    )


def _explained(table: Table, refusal: Refusal, blockers: list[PastCommand], *, offer: bool) -> Refusal:
    if not table.seat.is_gm:
        return Refusal("in_the_way", "The table has moved on since. Ask the GM to undo it.")
    if not blockers:
        return refusal
    seen = [
        posted
        for command in blockers
        for posted in command.posted[:1]
        if posted.audience.includes(table.seat)
    ]
    names = " ".join(f"“{clipped(posted.event.sentence())}”" for posted in seen[:3])
    message = f"In the way: {counted(len(blockers), 'later move')}. {names}"
    if offer and all(command.undoable for command in blockers):
        label = "Undo that too" if len(blockers) == 1 else f"Undo those {len(blockers)} too"
        return Refusal("in_the_way", message, retry={"label": label, "args": {"cascade": True}})
    return Refusal("in_the_way", f"{message} {refusal.message}")


def _report(table: Table, command: PastCommand, verb: str) -> None:
    """Tell those who saw the command, in words that all of them could already read."""
    shown = [posted for posted in command.posted if posted.audience.everyone] or command.posted
    posted = shown[0]
    reader = OUTSIDER if posted.audience.everyone or posted.audience.seats else table.seat
    alike = [other for other in shown if other.audience == posted.audience]
    sentence = clipped(posted.event.seen_by(reader).sentence(), 120)
    what = name_of_several(table.game, command.core, alike) or sentence
    table.emit(Undone(who=Who.seat(table.seat), verb=verb, what=what), to=posted.audience)


def name_of_several(game: Game, order: Order, posted: Sequence[Posted]) -> str:
    """The name of a command that made several entries, where that of its first roll would mislead."""
    entries = [one.event for one in posted if one.starts_card and one.event.look != "quiet"]
    rolls, move = sum(event.look == "roll" for event in entries), game.moves[order.move]
    if rolls > 1 or (rolls and len(entries) > 1 and not move.rolls):
        return f"{move.caption} ({len(entries)} entries)"
    return ""


VOCABULARY = Vocabulary(moves=(Undo, Redo, Amend), events=(Undone,))
