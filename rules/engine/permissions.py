"""The gate that every order passes: who may give it, and whether it is blind or needs approval."""

from rules.core.characters import Character
from rules.core.commands import narrower
from rules.core.moves import Move
from rules.core.table import Table
from rules.engine import approval, blind
from rules.engine.audiences import in_the_open_only
from rules.values.refusal import Refusal


def perform(table: Table) -> None:
    order = table.attempt.order
    kind = table.game.move_named(order.move)
    if table.seat.role not in kind.by:
        who = "Spectators cannot" if "player" in kind.by else "Only a GM can"
        raise Refusal("forbidden", f"{who} do that.")
    for check in table.game.vocabulary.before_move:
        check(table, kind)
    if order.character:
        table.controlled(Character, order.character)
    if kind.relays:
        table.game.read(order).play(table)
        return

    order = order.but(args={**order.args, **(table.attempt.amendments or {})})
    move = table.game.read(order)
    if filled := move.filled_in(table.relay(order)):
        order = order.but(args={**order.args, **filled})
        move = table.game.read(order)
    move.require_listeners(table.relay(order))
    mode = order.mode
    if move.takes_dice:
        order = order.but(audience=narrower(order.audience, mode), mode="all")
    table.ledger.core = order
    table.ledger.undoable &= move.undoable
    table.ledger.typing |= move.typing
    try:
        _play(table.relay(order), move)
    except Refusal as refusal:
        if refusal.code == "not_in_the_open" and mode != "all":
            raise in_the_open_only(mode, "everyone must see this one") from None
        raise


def _play(table: Table, move: Move) -> None:
    order = table.attempt.order
    if order.audience == "blind" and table.seat.is_gm and not move.rolls:
        # The GM may see a blind die, so a move that rolls along the way need not wait for a reveal.
        move.play(table.relay(order.but(audience="all", mode="blind")))
        if not table.dice.faces:
            raise blind.not_a_roll()
    elif order.audience == "blind":
        blind.play(table, move)
    elif not table.has_gm_word and (proposal := move.proposal(table)):
        approval.play(table, move, proposal)
    else:
        move.play(table)
