"""The characters that a seat can pick as its target."""

from dataclasses import dataclass

from rules.common.targeting import Target, is_enemy
from rules.core.characters import Character, Npc
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button
from rules.values.audience import KNOWN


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
    opponent: bool = False
    out: bool = False


def is_opponent(actor: Character, other: Character) -> bool:
    return is_enemy(other) != is_enemy(actor)


def is_out(view: View, character: Character) -> bool:
    """Whether it is down, or is an enemy with no health left."""
    return character.status != "active" or (is_enemy(character) and view.bar(character) == 0)


def marks(view: View, actor: Character | None) -> tuple[Mark, ...]:
    """Everyone in the scene but the actor, opponents first."""
    others = [character for character in view.state.present(Character) if character != actor]
    others.sort(key=lambda other: actor is not None and not is_opponent(actor, other))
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
            opponent=actor is not None and is_opponent(actor, other),
            out=is_out(view, other),
        )
        for other in others
    )


def chosen_of(marks: tuple[Mark, ...]) -> Mark | None:
    return next((mark for mark in marks if mark.chosen), None)
