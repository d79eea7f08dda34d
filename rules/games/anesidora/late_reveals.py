"""A blind roll is played again when the GM reveals it, which may be after its Turn."""

from rules.core.table import Table
from rules.engine.blind import BlindResult
from rules.games.anesidora.events import FateRolled


def _being_revealed(table: Table) -> BlindResult | None:
    recalled = table.sources.past.recalled
    events = (posted.event for posted in recalled.posted) if recalled else ()
    return next((event for event in events if isinstance(event, BlindResult)), None)


def changed_since_blind_roll(table: Table, document: str, field: str) -> bool:
    """False unless a blind roll is being revealed."""
    changes = (change for command in table.sources.past.later for change in command.changes)
    return bool(_being_revealed(table)) and any(change.path[:2] == (document, field) for change in changes)


def is_of_an_earlier_round(table: Table) -> bool:
    """Such a roll takes nothing from the present Turn."""
    return changed_since_blind_roll(table, table.state.scene.id, "shuffles")


def as_first_rolled(table: Table) -> FateRolled | None:
    """The roll that is being revealed, if the deck has moved on. Running and threats ended with its Turn."""
    blind = _being_revealed(table)
    if not (blind and changed_since_blind_roll(table, table.state.scene.id, "cards")):
        return None
    rolls = (FateRolled.model_validate(one.data) for one in blind.results if one.kind == FateRolled.kind)
    return next(rolls, None)
