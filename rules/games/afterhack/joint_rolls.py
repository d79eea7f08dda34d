"""Rolls that several characters make together, and that so belong to none of them."""

from typing import Annotated

from rules.core.prompts import OpenRoll
from rules.core.table import Table
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Who
from rules.values.audience import PUBLIC


class JointRoll(OpenRoll):
    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]

    def is_action_of(self, character: str) -> bool:
        """Whether the count, if it is that character's, waits for this roll."""
        return False

    def follow(self, table: Table) -> None:
        """Stop waiting for anyone who has gone. Runs after every move."""
        raise NotImplementedError


def in_the_open(table: Table, id: str | None) -> bool:
    """Whether everyone can see the character. A player who has left does not take theirs with them."""
    sheet = table.state.get(Sheet, id)
    return bool(sheet and sheet.in_play and table.aware_of(sheet).everyone)
