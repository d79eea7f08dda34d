"""What a blind roll keeps when the GM reveals it after its Turn."""

from rules.core.table import Table
from rules.engine.late_reveals import as_rolled_blind, has_changed
from rules.games.anesidora.events import FateRolled


def is_of_an_earlier_round(table: Table) -> bool:
    """Such a roll takes nothing from the present Turn."""
    return has_changed(table, table.state.scene, "shuffles")


def as_first_rolled(table: Table) -> FateRolled | None:
    """The roll that is being revealed, if the deck has moved on. Running and threats ended with its Turn."""
    return as_rolled_blind(table, FateRolled) if has_changed(table, table.state.scene, "cards") else None
