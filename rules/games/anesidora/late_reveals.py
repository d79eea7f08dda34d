"""A blind roll is played again when the GM reveals it, which may be after its Turn."""

from rules.core.table import Table
from rules.engine.blind import BlindResult
from rules.games.anesidora.events import FateRolled


def changed_since_blind_roll(table: Table, document: str, field: str) -> bool:
    """False unless a blind roll is being revealed."""
    changes = (change for command in table.sources.past.later for change in command.changes)
    return table.sources.past.revealing and any(change.path[:2] == (document, field) for change in changes)


def is_of_an_earlier_round(table: Table) -> bool:
    """Such a roll takes nothing from the present Turn."""
    return changed_since_blind_roll(table, table.state.scene.id, "shuffles")


def as_first_rolled(table: Table) -> FateRolled | None:
    """The roll that is being revealed, if the deck has moved on. Running and threats ended with its Turn."""
    past = table.sources.past.recalled
    if not (past and changed_since_blind_roll(table, table.state.scene.id, "cards")):
        return None
    blind = (posted.event for posted in past.posted if isinstance(posted.event, BlindResult))
    rolls = (one.data for event in blind for one in event.results if one.kind == FateRolled.kind)
    return next(map(FateRolled.model_validate, rolls), None)
