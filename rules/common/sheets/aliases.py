"""An NPC that players know by another name, until the GM reveals the true one."""

from typing import Annotated

from rules.core.characters import Npc
from rules.core.events import Notice
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.values import limits
from rules.values.art import art_file
from rules.values.audience import GMS
from rules.values.model import Edit, Name
from rules.values.refusal import Refusal
from rules.values.words import folded


def masked(npc: Npc, alias: str) -> Npc:
    true_name = npc.true_name or npc.name
    if folded(alias) == folded(true_name):
        raise Refusal("invalid", "An alias must differ from the true name.", field="alias")
    if art_file(npc.portrait):
        npc = npc.but(portrait="", true_portrait=npc.portrait)
    return npc.but(name=alias, true_name=true_name)


class SetAlias(Move):
    """Show the NPC to players under an `alias`. Its own name is kept for GMs, as `true_name`."""

    slug = "set_alias"
    caption = "Give an alias"
    by = GM_ONLY

    alias: Annotated[Name, Edit("Players know it as", help="The log keeps what they have already read.")]

    def play(self, table: Table) -> None:
        before = table.actor(Npc)
        table.put(npc := masked(before, self.alias))
        for copy in table.state.all(Npc):
            stem, _, number = copy.name.rpartition(" ")
            if copy.copy_of == npc.id and stem == before.name:
                table.put(masked(copy, f"{self.alias[: limits.NAME - 4]} {number}"))
        table.tell(f"Players know {npc.true_name} as {npc.name}.", to=GMS)


class RevealName(Move):
    """Drop the NPC's alias. Those who can see the NPC are told its true name."""

    slug = "reveal_name"
    caption = "Reveal the name"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        npc = table.actor(Npc)
        if not npc.true_name:
            raise Refusal("settled", f"{npc.name} has no alias.")
        portrait = npc.portrait or npc.true_portrait
        table.put(npc.but(name=npc.true_name, true_name="", portrait=portrait, true_portrait=""))
        table.emit(Notice(text=f"{npc.name} is {npc.true_name}"))
