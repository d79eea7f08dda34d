"""Targeting an NPC, which makes known the numbers that a roll against it would show."""

from dataclasses import dataclass

from rules.audience import KNOWN
from rules.cards import Who
from rules.characters import Character, Npc
from rules.command import Move
from rules.controls import Control, button
from rules.events import Noted
from rules.game import Vocabulary
from rules.model import Id
from rules.table import Table
from rules.view import View


def make_known(table: Table, *characters: Character | None) -> None:
    """From now on, players see the numbers of any NPCs among these that a roll against them would show."""
    npcs = (table.state.get(Npc, character.id) for character in characters if character)
    table.put(*(npc.but(targeted=True) for npc in npcs if npc))


class Target(Move):
    """Size up an NPC. Unless the GM keeps it secret, everyone learns what it takes to hit it."""

    slug = "target"
    caption = "Target"

    npc: Id

    def play(self, table: Table) -> None:
        npc = table.find(Npc, self.npc)
        make_known(table, npc)
        table.emit(Noted(text=f"{table.who.name} targets {npc.name}."), about=[npc])


@dataclass(frozen=True)
class Mark:
    """A token that turns the page's "target" dial."""

    who: Who
    bar: int | None
    hidden: bool
    note: str
    chosen: bool
    # Makes its numbers known, if they are not yet.
    tap: Control | None


def is_enemy(character: Character) -> bool:
    return isinstance(character, Npc) and character.enemy


def marks(view: View, actor: Character | None) -> tuple[Mark, ...]:
    """Everyone in the scene but the actor, opponents first."""
    others = [character for character in view.state.present(Character) if character != actor]
    others.sort(key=lambda other: actor is not None and is_enemy(other) == is_enemy(actor))
    return tuple(
        Mark(
            who=view.who(other),
            bar=view.bar(other),
            hidden=other.is_hidden,
            note="" if other.status == "active" else other.status.capitalize(),
            chosen=other.id == view.dials.get("target"),
            tap=button("", Target(npc=other.id))
            if actor and isinstance(other, Npc) and not view.knows(other, KNOWN)
            else None,
        )
        for other in others
    )


VOCABULARY = Vocabulary(moves=(Target,))
