"""Whose turn it is, and the sides with their pools."""

from dataclasses import dataclass
from itertools import takewhile

from rules.common.ui.waiting import waiting_for
from rules.core.prompts import Prompt
from rules.core.view import View
from rules.games.infinity.initiative import EndConflict, NextTurn, PassSide
from rules.games.infinity.open_action import Awaited, OpenAction, RollDue
from rules.games.infinity.scene import (
    Conflict,
    Side,
    ValorPrompt,
    in_the_open,
    on_side,
    owed_rolls,
    side_of,
)
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.ui.palette import may_act
from rules.games.infinity.wounds import Hit
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button
from rules.values.model import hashed_once
from rules.values.words import counted, dotted, in_figures

_OWED: dict[type[Prompt], str] = {
    Awaited: "Reactions",
    RollDue: "The Action’s roll",
    Hit: "Armor roll",
    ValorPrompt: "Valor roll",
}


def turn(view: View) -> Turn:
    scene, gm = view.state.current(Conflict), view.seat.is_gm
    end = (button("End the conflict", EndConflict(), style="quiet"),) if gm and scene.turn else ()
    if scene.side is None:
        label = "Next Turn" if scene.turn else "Roll initiative"
        begin = button(label, NextTurn(moment=scene.moment), style="primary", icon="roll")
        controls = (begin, *end) if gm and in_the_open(view.state) else end
        if scene.turn:
            return Turn("The Turn is over", f"Turn {scene.turn}", controls=controls)
        if view.state.all(OpenAction):
            return _waiting(view, scene.name, controls)
        return Turn("Anyone may act", scene.name, controls=controls)
    mine = takewhile(lambda one: one.played_by(view.seat), view.playable)
    fighting = (one for one in mine if isinstance(one, Sheet) and view.state.is_present(one))
    own = [sheet for sheet in fighting if side_of(sheet) == scene.side.id and not sheet.is_hidden]
    able = [view.who(sheet).short_name for sheet in own if may_act(view, sheet)]
    pool, owed = scene.pool(view.state, scene.side), owed_rolls(view.state)
    note = f"Turn {scene.turn} · {counted(pool, 'Action')} left"
    if not able and (owed or not pool):
        return _waiting(view, note, end)
    passing = button("Pass", PassSide(moment=scene.moment), icon="next")
    controls = (passing, *end) if (own or gm) and not owed else end
    return Turn(able[0] if able else f"{scene.side.name} to act", note, bool(able), controls=controls)


def _waiting(view: View, note: str, controls: tuple[Control, ...]) -> Turn:
    """For whom, and for what."""
    for kind, what in _OWED.items():
        if prompts := view.state.all(kind):
            return Turn(waiting_for(view, prompts), dotted(what, note), controls=controls)
    return Turn(waiting_for(view, ()), note, controls=controls)


@hashed_once
@dataclass(frozen=True)
class Member:
    who: Who
    # What their next roll takes, and what they hold in reserve.
    penalty: str
    reserve: str
    out: bool


@dataclass(frozen=True)
class Pool:
    name: str
    initiative: str
    acting: bool
    gems: tuple[bool, ...]
    members: tuple[Member, ...]

    @property
    def left(self) -> int:
        return sum(self.gems)


@dataclass(frozen=True)
class Tracker:
    pools: tuple[Pool, ...]


def tracker(view: View) -> Tracker | None:
    scene = view.state.current(Conflict)
    if not scene.turn:
        return None
    passed = list(takewhile(lambda side: side != scene.side, scene.sides))
    pools = tuple(_pool(view, scene, side, passed=side in passed) for side in scene.sides)
    return Tracker(pools)


def _pool(view: View, scene: Conflict, side: Side, *, passed: bool) -> Pool:
    """A side that has passed has lost what was left."""
    return Pool(
        name=side.name,
        initiative=f"Initiative {side.initiative}" if side.initiative else "No successful initiative roll",
        acting=side.id == scene.acting,
        gems=(not passed,) * scene.pool(view.state, side) + (False,) * side.used,
        members=view.recall(_members, side.id),
    )


def _members(view: View, side: str) -> tuple[Member, ...]:
    return tuple([view.recall(_member, sheet.id) for sheet in view.state.selection(on_side, side)])


def _member(view: View, id: str) -> Member:
    scene, sheet = view.state.current(Conflict), view.state.needed(Sheet, id)
    tally = scene.tally(sheet)
    return Member(
        who=view.who(sheet),
        penalty=in_figures(tally.due) if tally.due else "",
        reserve="" if tally.reserve is None else f"Reserve {in_figures(tally.reserve)}",
        out=not scene.in_action(sheet),
    )
