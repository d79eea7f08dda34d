"""Front matter is hidden only at the very top of a note, so a line typed above it would publish it."""

from rules.common.notes.records import Body
from rules.core.game import Vocabulary
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import GMS
from rules.values.passages import passages_in, without_passages


def _warn_if_pushed_down(table: Table, before: State) -> None:
    for old in () if table.ledger.undone else before.all(Body):
        new = table.state.get(Body, old.id)
        if new and new.text != old.text and not new.players_write and table.aware_of(new) != GMS:
            front = "".join(old.text[: one.end] for one in passages_in(old.text) if one.is_front_matter)
            table.warn_unless(
                not front or front.strip() not in without_passages(new.text),
                "front_matter",
                "Players would read the front matter, which is hidden only at the very top of a note.",
            )


VOCABULARY = Vocabulary(after_move=(_warn_if_pushed_down,))
