"""What a fight tells the players of an NPC: that it is there, and the numbers that a roll would show."""

from typing import TypeVar

from rules.core.characters import Character, Npc
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.values.model import Id

C = TypeVar("C", bound=Character)


def make_known(table: Table, *characters: Character | None) -> None:
    """From now on, players see the numbers of any NPCs among these that a roll against them would show."""
    npcs = (table.state.get(Npc, character.id) for character in characters if character)
    table.put(*(npc.but(targeted=True) for npc in npcs if npc))


def give_away(table: Table, actor: C) -> C:
    """Acting in the open reveals a hidden NPC. Returns the actor as it now is."""
    if actor.is_hidden:
        table.put(actor := actor.but(hidden=False))
    return actor


class Target(Move):
    """Size up an NPC. Unless the GM keeps it secret, everyone learns what it takes to hit it."""

    slug = "target"
    caption = "Target"

    npc: Id

    def play(self, table: Table) -> None:
        npc = table.find(Npc, self.npc)
        make_known(table, npc)
        table.note(f"{table.who.name} targets {npc.name}.", about=[npc])


def is_enemy(character: Character) -> bool:
    return isinstance(character, Npc) and character.enemy


VOCABULARY = Vocabulary(moves=(Target,))
