"""A command as a pure function: a state and dice in, the new state and events out."""

from dataclasses import dataclass, replace

from rules.core.commands import Order
from rules.core.documents import Document
from rules.core.events import Notice, Posted
from rules.core.game import Game
from rules.core.past import Change
from rules.core.state import State
from rules.core.table import Attempt, Ledger, Sources, Table
from rules.dice.source import Dice, TypedDice
from rules.engine import changes
from rules.engine.audiences import settle_audiences
from rules.engine.housekeeping import tidy
from rules.engine.permissions import perform
from rules.engine.size_limits import require_room
from rules.values.audience import HOUSE, SOMEONE, Audience
from rules.values.model import Value
from rules.values.refusal import Refusal
from rules.values.validation import validated

# What the log has in place of a move, for something that happened outside the game.
ANNOUNCE = "announce"


@dataclass(frozen=True)
class Step:
    """One command's worth of the log."""

    attempt: Attempt
    core: Order
    state: State
    posted: tuple[Posted, ...]
    changes: tuple[Change, ...]
    undoable: bool
    undone: tuple[int, ...]
    revealed: int | None
    typing: bool = False
    redone: tuple[int, ...] = ()


def run(game: Game, state: State, attempt: Attempt, sources: Sources) -> list[Step]:
    """Raises a `Refusal`, or gives one step; two when a roll is undone and made again."""
    if game.move_named(attempt.order.move).anonymous:
        attempt = Attempt(SOMEONE, Order(move=attempt.order.move, args=attempt.order.args), TypedDice(()))
    elif attempt.order.overrule and not attempt.seat.is_gm:
        raise Refusal("forbidden", "Only a GM can overrule.")
    elif attempt.dice.typed and not (state.options.typed_dice or attempt.seat.is_gm):
        raise Refusal("typed_dice_off", "The GM has turned off typing in real dice.")
    steps: list[Step] = []
    next_up: Attempt | None = attempt
    while next_up:
        table = Table(game, sources, Ledger(state), next_up)
        perform(table)
        steps.append(finish(table, state))
        state, next_up = table.state, table.ledger.sequel
        if next_up:
            sources = replace(sources, seq=sources.seq + len(table.ledger.posted))
    attempt.dice.finish()
    return steps


def announce(game: Game, state: State, text: str, audience: Audience, sources: Sources) -> Step:
    """Log something that happened outside the game, such as a change of seats, and follow it through."""
    table = house_table(game, state, sources, ANNOUNCE)
    table.emit(Notice(text=text), to=audience)
    return finish(table, state)


def begin(game: Game, state: State, sources: Sources, *, sample: bool = False) -> Step:
    table = house_table(game, state, sources, "begin")
    table.put(game.options(), game.scene(id=table.new_id(), playing=True))
    table.note("The campaign begins.")
    if sample:
        game.sample.lay_out(table)
    return finish(table, state)


def house_table(game: Game, state: State, sources: Sources, name: str, dice: Dice | None = None) -> Table:
    """For what the server does by itself, which `name` stands for in the log. It cannot be undone."""
    attempt = Attempt(HOUSE, Order(move=name), dice or TypedDice(()))
    return Table(game, sources, Ledger(state, undoable=False), attempt)


def finish(table: Table, before: State) -> Step:
    """Run the steps that follow a move, validate what it left, and find what changed."""
    ledger = table.ledger
    tidy(table, before)
    table.log_overrules()
    settle_audiences(table, before)
    touched = [doc for id, doc in table.state.documents.items() if doc is not before.documents.get(id)]
    changed = [_checked(document, before.documents.get(document.id)) for document in touched]
    table.put(*changed)
    require_room(table, before, changed)
    made = changes.between(before, table.state)
    if not ledger.posted:
        sender = Audience(gms=bool(made), seats=(table.seat.id,))
        table.note("Done." if made else "Nothing changed.", to=sender)
        ledger.undoable &= bool(made)
    return Step(
        attempt=table.attempt,
        core=ledger.core or table.attempt.order,
        state=table.state,
        posted=tuple(ledger.posted),
        changes=made,
        undoable=ledger.undoable,
        undone=tuple(ledger.undone),
        revealed=ledger.revealed,
        typing=ledger.typing,
        redone=tuple(ledger.redone),
    )


def _checked(document: Document, earlier: Document | None) -> Document:
    """Validated. Whatever it already had is passed as it was, and stays the same object."""
    given = {}
    for name, was in earlier.__dict__.items() if earlier else ():
        now = getattr(document, name)
        if now is was or (type(now) is type(was) and now == was):
            given[name] = was
        elif type(now) is type(was) is tuple and was and isinstance(was[0], Value):
            had = set(map(id, was))
            given[name] = [item if id(item) in had else _plain(item) for item in now]
    checked = validated(type(document), document.model_dump(warnings=False, exclude=set(given)) | given)
    # Validation copies every tuple, and some caches know a long one only by its identity.
    same = {name: was for name, was in given.items() if was and type(was) is tuple}
    checked.__dict__.update({name: was for name, was in same.items() if was == checked.__dict__[name]})
    return checked


def _plain(item: object) -> object:
    return item.model_dump(warnings=False) if isinstance(item, Value) else item
