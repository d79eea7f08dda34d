"""Who can act or react, and what doing so gives away."""

from collections.abc import Iterable, Iterator

from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.infinity.armor import owes_armor
from rules.games.infinity.attempts import skills_of
from rules.games.infinity.exchange import OpenAction
from rules.games.infinity.options import ActionSkill
from rules.games.infinity.scene import Conflict, side_of
from rules.games.infinity.sheet import Sheet
from rules.values.audience import Seat
from rules.values.refusal import Refusal
from rules.values.words import possessive


def obstacles_to_reacting(state: State, sheet: Sheet) -> Iterator[Refusal]:
    if not state.current(Conflict).in_action(sheet):
        yield Refusal("out_of_action", f"{sheet.name} is out of action.")
    if owes_armor(state, sheet):
        yield Refusal("roll_owed", f"{possessive(sheet.name)} armor roll comes first.")


def obstacles_to_acting(state: State, seat: Seat, sheet: Sheet) -> Iterator[Refusal]:
    """The move refuses with these, and the panels offer no Action while there are any."""
    scene = state.current(Conflict)
    if sheet not in state.present(Sheet):
        yield Refusal("not_there", f"{sheet.name} is not in this scene.")
    yield from obstacles_to_reacting(state, sheet)
    if any(seat.is_gm or not state.needed(Sheet, one.character).is_hidden for one in state.all(OpenAction)):
        yield Refusal("action_open", "Another Action is still waiting for its Reactions.")
    if scene.turn and scene.acting != side_of(sheet):
        yield Refusal("not_your_turn", f"It is not {possessive(sheet.side_name)} turn to act.")
    if any(side.id == side_of(sheet) and not scene.pool(state, side) for side in scene.sides):
        yield Refusal("pool_empty", "The side’s Action Pool is empty.")


def require_none(table: Table, obstacles: Iterable[Refusal]) -> None:
    for obstacle in obstacles:
        table.require(False, obstacle.code, obstacle.message)


def require_able(table: Table, sheet: Sheet, skills: Iterable[ActionSkill]) -> None:
    require_none(table, obstacles_to_reacting(table.state, sheet))
    for skill in skills:
        mastered = skill in skills_of(table.state, sheet)
        table.require(mastered, "no_mastery", f"{skill.name} needs the Mastery {skill.mastery}.")


def in_plain_sight(table: Table) -> Sheet:
    """The command's character. To act or react gives a hidden NPC away."""
    sheet = table.actor(Sheet)
    if sheet.is_hidden:
        table.put(sheet := sheet.but(hidden=False))
    return sheet


def run_by(view: View) -> list[Sheet]:
    """A seat's own characters, and for a GM those that nobody plays."""
    sheets = (sheet for sheet in view.playable if isinstance(sheet, Sheet))
    return [sheet for sheet in sheets if sheet.played_by(view.seat) or not view.state.players_of(sheet)]


def may_act(view: View, sheet: Sheet) -> bool:
    return not any(obstacles_to_acting(view.state, view.seat, sheet))
