"""Writing a command's results: its events, its changes and the documents they left."""

from dataclasses import replace
from itertools import groupby

from django.utils import timezone

from rules.common.notes.records import Note
from rules.core.commands import Order
from rules.core.game import Game
from rules.core.past import RECENT
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.engine.running import ANNOUNCE, Step
from rules.engine.text_edits import SHORTEST, compact
from rules.engine.undo import name_of_several
from rules.values.audience import HOUSE
from rules.values.words import clipped
from tabletop.campaigns.stored import FORMAT
from tabletop.table import log, searchable, statements, store
from tabletop.table.log import Logged, Written
from tabletop.table.models import Command, Event, Revision
from tabletop.table.snapshots import OF_NOTES, Snapshot, Update

_AFFECTING_LINKS = (("name",), ("hidden",))


def append(before: Snapshot, steps: list[Step], client_id: str, digest: str) -> Update:
    """Call with the campaign locked."""
    last_seq = before.seq + sum(len(step.posted) for step in steps)
    snapshot, events, reworded = before, list[Logged](), set[int]()
    for step in steps:
        command = _command(snapshot, step, last_seq)
        key = statements.insert_one(Command, _row(snapshot.game, command, step, client_id, digest))
        client_id = digest = ""
        events += _events(command, key, step)
        _revisions(command, key, step)
        store.save(snapshot.game, snapshot.campaign, snapshot.state, step.state, step.changes)
        if any(one.kind in OF_NOTES or one.path[1:] in _AFFECTING_LINKS for one in step.changes):
            reworded.add(command.seq)
        snapshot = _after(snapshot, command, step)
    statements.advance(before.campaign, last_seq)
    removed = frozenset(before.state.documents.keys() - snapshot.state.documents.keys())
    cards = _cards(before, steps, events)
    reshared = _reshared(before.state, snapshot.state) if reworded else frozenset[str]()
    return Update(before.seq, snapshot, tuple(events), cards, removed, frozenset(reworded), reshared)


def _reshared(before: State, after: State) -> frozenset[str]:
    changed = [note.id for note in before.all(Note) if after.documents.get(note.id) is not note]
    return frozenset(
        seat.id for seat in after.seats for id in changed if before.sees(seat, id) != after.sees(seat, id)
    )


def _command(snapshot: Snapshot, step: Step, last_seq: int) -> Written:
    attempt = step.attempt
    move = snapshot.game.moves.get(step.core.move)
    caption = move.caption if move else ""
    return Written(
        campaign_id=snapshot.campaign,
        seq=snapshot.seq + 1,
        last_seq=last_seq,
        seat=attempt.seat.id,
        created=timezone.now(),
        faces=list(attempt.dice.faces),
        typed=attempt.dice.typed and bool(attempt.dice.faces),
        is_roll=bool(move and move.rolls and move.undoable),
        undoable=step.undoable,
        caption=caption,
        sentence=_sentence(snapshot, step) or caption,
        typing=step.typing,
    )


def _row(game: Game, command: Written, step: Step, client_id: str, digest: str) -> statements.Row:
    order = step.attempt.order
    return command._asdict() | {
        "format": FORMAT,
        "client_id": client_id,
        "digest": digest,
        "created": statements.as_time(command.created),
        "order": _stored(game, order, step),
        "core": None if step.core == order else _stored(game, step.core, step),
        "faces": statements.as_json(command.faces),
    }


def _stored(game: Game, order: Order, step: Step) -> str:
    """What was typed is in the document and its revision, so the order does without it."""
    if step.typing:
        short = {name: value for name, value in order.args.items() if len(str(value)) <= SHORTEST}
        order = order.but(args=short)
    elif (move := game.moves.get(order.move)) and move.bulky:
        order = order.but(args={name: value for name, value in order.args.items() if name not in move.bulky})
    return order.model_dump_json(exclude_defaults=True)


def _sentence(snapshot: Snapshot, step: Step) -> str:
    for_gm = [posted for posted in step.posted if posted.audience.includes(HOUSE)]
    if not (for_gm and step.undoable):
        return ""
    return clipped(name_of_several(snapshot.game, step.core, for_gm) or for_gm[0].event.sentence(), 100)


def _events(command: Written, key: int, step: Step) -> list[Logged]:
    events = [log.logged(command, command.seq + place, posted) for place, posted in enumerate(step.posted)]
    statements.insert(Event, [_event(command, key, event) for event in events])
    return events


def _event(command: Written, key: int, logged: Logged) -> statements.Row:
    posted = logged.posted
    look = log.card_of([logged], HOUSE).look if posted.starts_card else "quiet"
    return {
        "format": FORMAT,
        "campaign_id": command.campaign_id,
        "seq": logged.seq,
        "command_id": key,
        "card": posted.card,
        "kind": posted.event.kind,
        "data": posted.event.model_dump_json(),
        "look": "" if look == "quiet" else look,
        "seat": posted.seat,
        "typed": posted.typed,
        "for_everyone": posted.audience.everyone,
        "for_gms": posted.audience.gms,
        "for_seats": " ".join(posted.audience.seats),
        **searchable.columns(posted.event, posted.audience),
    }


def _revisions(command: Written, key: int, step: Step) -> None:
    rows = [
        {
            "format": FORMAT,
            "campaign_id": command.campaign_id,
            "command_id": key,
            "document": document,
            "changes": statements.as_json(list(map(compact, changes))),
        }
        for document, changes in groupby(step.changes, lambda change: change.document)
    ]
    statements.insert(Revision, rows)


def _after(snapshot: Snapshot, command: Written, step: Step) -> Snapshot:
    recent = snapshot.recent
    if step.undone or step.revealed:
        commands = Command.objects.filter(campaign_id=snapshot.campaign)
        commands.filter(seq__in=step.undone).update(undone_by=command.seq)
        commands.filter(seq__in=step.redone).update(undone_by=None)
        if step.revealed:
            commands.filter(seq=step.revealed).update(revealed_by=command.seq, undoable=False)
        recent = log.recent(snapshot.campaign)
    elif step.undoable and not step.typing:
        recent = (*recent, log.summary(command))[-RECENT:]
    active = snapshot.active if step.core.move == ANNOUNCE else command.created
    seq = snapshot.seq + len(step.posted)
    return replace(snapshot, seq=seq, state=step.state, recent=recent, active=active)


def _cards(before: Snapshot, steps: list[Step], events: list[Logged]) -> log.Cards:
    """A card that this command started is all here. Any other has to be read."""
    started = {event.posted.card for event in events if event.posted.starts_card}
    # Dice that were asked for land on the card that asked.
    started -= {*before.state.documents, *(prompt.card for prompt in before.state.all(Prompt))}
    older = {event.posted.card for event in events} - started
    if undone := [seq for step in steps for seq in step.undone]:
        commands = Command.objects.filter(campaign_id=before.campaign, seq__in=undone)
        older.update(commands.values_list("events__card", flat=True))
    return {**log.grouped(events), **log.cards(before.game, before.campaign, older)}
