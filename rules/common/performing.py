"""The gate that every order passes: who may give it, and whether it is blind or needs approval."""

from rules.characters import Character
from rules.common import approval, blind
from rules.common.evening.safety import require_unpaused
from rules.refusal import Refusal
from rules.table import Table


def perform(table: Table) -> None:
    order = table.attempt.order
    kind = table.game.move_named(order.move)
    if table.seat.role not in kind.by:
        who = "Spectators cannot" if "player" in kind.by else "Only a GM can"
        raise Refusal("forbidden", f"{who} do that.")
    require_unpaused(table, kind)
    if order.character:
        table.controlled(Character, order.character)
    if kind.relays:
        table.game.read(order).play(table)
        return

    order = order.but(args={**order.args, **(table.attempt.amendments or {})})
    table = table.relay(order)
    move = table.game.read(order)
    if filled := move.filled_in(table):
        order = order.but(args={**order.args, **filled})
        table, move = table.relay(order), table.game.read(order)
    table.ledger.core = order
    table.ledger.undoable &= move.undoable
    if order.audience == "blind":
        blind.play(table, move)
    elif not table.has_gm_word and (proposal := move.proposal(table)):
        approval.play(table, move, proposal)
    else:
        move.play(table)
