"""Who can act or react, and what doing so gives away."""

from collections.abc import Iterable

from rules.infinity.attempts import skills_of
from rules.infinity.exchange import OpenAction
from rules.infinity.options import ActionSkill
from rules.infinity.scene import Conflict, side_of
from rules.infinity.sheet import Sheet
from rules.table import Table
from rules.view import View


def require_able(table: Table, sheet: Sheet, skills: Iterable[ActionSkill]) -> None:
    in_action = table.state.current(Conflict).in_action(sheet)
    table.require(in_action, "out_of_action", f"{sheet.name} is out of action.")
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
    state, scene = view.state, view.state.current(Conflict)
    if state.all(OpenAction) or sheet not in state.present(Sheet) or not scene.in_action(sheet):
        return False
    if not scene.turn:
        return True
    return scene.side is not None and scene.acting == side_of(sheet) and scene.pool(state, scene.side) > 0
