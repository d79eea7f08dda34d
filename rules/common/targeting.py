"""Targeting an NPC, which makes known the numbers that a roll against it would show."""

from rules.characters import Npc
from rules.command import Move
from rules.events import Noted
from rules.game import Vocabulary
from rules.model import Id
from rules.table import Table


class Target(Move):
    """Size up an NPC. Unless the GM keeps it secret, everyone learns what it takes to hit it."""

    slug = "target"
    caption = "Target"

    npc: Id

    def play(self, table: Table) -> None:
        npc = table.find(Npc, self.npc)
        table.put(npc.but(targeted=True))
        table.emit(Noted(text=f"{table.who.name} targets {npc.name}."), about=[npc])


VOCABULARY = Vocabulary(moves=(Target,))
