"""The last word on who hears of a command: the state that it leaves, and the sender's roll mode."""

from dataclasses import replace

from rules.core.commands import Reach
from rules.core.events import Notice, Posted
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import Audience
from rules.values.refusal import Refusal

_ROLLS_ARE = {"gm": "Your rolls are for the GM only", "blind": "Your rolls are blind"}


def settle_audiences(table: Table, before: State) -> None:
    table.ledger.posted[:] = [_narrowed(posted, before, table.state) for posted in table.ledger.posted]
    mode = table.attempt.order.mode
    rolled_in_secret = mode != "all" and table.dice.faces
    if rolled_in_secret and any(_breaks(mode, posted, table) for posted in table.ledger.posted):
        raise in_the_open_only(mode, "others would see this one")


def in_the_open_only(mode: Reach, reason: str) -> Refusal:
    retry = {"label": "Roll it openly", "args": {}, "mode": "all"}
    return Refusal("not_in_the_open", f"{_ROLLS_ARE[mode]}, but {reason}.", retry=retry)


def _narrowed(posted: Posted, before: State, after: State) -> Posted:
    """Nobody hears of something that they could see neither before the command nor after it."""
    audience = posted.audience
    for id in posted.about:
        audience = audience.within(_aware(before, id).together_with(_aware(after, id)))
    return posted if audience == posted.audience else replace(posted, audience=audience)


def _aware(state: State, id: str) -> Audience:
    return state.aware_of(state.documents[id]) if id in state.documents else Audience()


def _breaks(mode: Reach, posted: Posted, table: Table) -> bool:
    """A notice says where play stands, and shows no die."""
    if not posted.shows_dice or isinstance(posted.event, Notice):
        return False
    allowed = (table.seat.id,) if mode == "gm" else ()
    players = (seat for seat in table.state.seats if not seat.is_gm and seat.id not in allowed)
    return posted.audience.everyone or any(map(posted.audience.includes, players))
