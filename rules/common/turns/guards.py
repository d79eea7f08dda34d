"""A control names the turn that it saw, so that two people who end it at once end only that one."""

from collections.abc import Iterable

from rules.common.turns.holding import TurnScene
from rules.core.characters import Character
from rules.core.table import Table
from rules.values.refusal import Refusal


def require_unchanged(seen: object, now: object, sentence: str) -> None:
    """A command that names no turn is taken to mean the present one."""
    if seen is not None and seen != now:
        raise Refusal("turn_over", sentence)


def require_own_turn(table: Table, seen: str | None, actors: Iterable[Character], sentence: str) -> None:
    """One refusal for every case, since a hidden or held turn must look like any other."""
    scene, seat = table.state.current(TurnScene), table.seat
    require_unchanged(seen, scene.turn, sentence)
    plays = any(table.state.sees(seat, actor.id) and actor.editable_by(seat) for actor in actors)
    if not seat.is_gm and (scene.held or not plays):
        raise Refusal("turn_over", sentence)
