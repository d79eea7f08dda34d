"""Copying one of the game's ready-made characters into any campaign."""

from itertools import count
from typing import Annotated

from rules.core.characters import Pc
from rules.core.events import Happened
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.sample import ready_pc
from rules.core.table import Table
from rules.core.view import View
from rules.values.model import Edit, Name
from rules.values.refusal import Refusal


def _choices(view: View) -> list[tuple[str, str]]:
    return [(data["name"], f"{data['name']}: {data['concept']}") for data in view.game.sample.pcs]


class CopyReadyMade(Move):
    """Copy the game's ready-made character of that name as your own. A GM can leave it `unclaimed`."""

    slug = "copy_ready_made"
    caption = "Ready-made character"

    name: Annotated[Name, Edit("Character", choices=_choices)]
    unclaimed: bool = False

    def play(self, table: Table) -> None:
        ready = {data["name"]: data for data in table.game.sample.pcs}
        if self.name not in ready:
            raise Refusal("not_found", f"Choose one of these: {', '.join(ready)}.", field="name")
        if self.unclaimed and not table.seat.is_gm:
            raise Refusal("forbidden", "Only a GM can add a character for others to claim.")
        table.make_room(1)
        owners = () if self.unclaimed else (table.seat.id,)
        table.put(pc := ready_pc(table, ready[self.name]).but(name=self._free_name(table), owners=owners))
        news = "is ready to be claimed" if self.unclaimed else f"joins the party, played by {table.seat.name}"
        table.emit(Happened(text=f"{pc.name} {news}.", document=pc.id))

    def _free_name(self, table: Table) -> str:
        taken = {pc.name for pc in table.state.all(Pc) if not pc.archived}
        numbered = (f"{self.name} {number}" for number in count(2))
        return next(name for name in numbered if name not in taken) if self.name in taken else self.name


VOCABULARY = Vocabulary(moves=(CopyReadyMade,))
