"""The characters that a seat can pick as its target."""

from dataclasses import dataclass

from rules.common.targeting import Target, is_enemy
from rules.core.characters import Character, Npc
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, button
from rules.values.audience import KNOWN
from rules.values.model import altered, hashed_once


@hashed_once
@dataclass(frozen=True)
class Mark:
    """A token that turns the page's "target" dial."""

    who: Who
    # Only `marks` fills this in.
    bar: int | None
    hidden: bool
    note: str
    chosen: bool
    # Makes its numbers known, if they are not yet.
    tap: Control | None
    opponent: bool = False
    out: bool = False
    # The keyboard stops at it, on its way through the page.
    stop: bool = False


def is_opponent(actor: Character, other: Character) -> bool:
    return is_enemy(other) != is_enemy(actor)


def is_out(view: View, character: Character) -> bool:
    """Whether it is down, or is an enemy with no health left."""
    return character.status != "active" or (is_enemy(character) and view.bar(character) == 0)


def marks(view: View, actor: Character | None) -> tuple[Mark, ...]:
    """`targets`, with their health. It is worked out again at every wound."""
    found = targets(view, actor)
    return tuple(
        altered(mark, bar=view.bar(view.state.needed(Character, mark.who.character))) for mark in found
    )


def targets(view: View, actor: Character | None) -> tuple[Mark, ...]:
    """Everyone in the scene but the actor, opponents first."""
    found = list(view.recall(_marks, None if actor is None else is_enemy(actor)))
    ids = [mark.who.character for mark in found]
    if actor and actor.id in ids:
        del found[ids.index(actor.id)], ids[ids.index(actor.id)]
    if (target := view.dials.get("target")) in ids:
        found[ids.index(target)] = altered(found[ids.index(target)], chosen=True, stop=True)
    if found:
        found[0] = altered(found[0], stop=True)
    return tuple(found)


def _marks(view: View, enemy_acts: bool | None) -> tuple[Mark, ...]:
    """`enemy_acts` is None with no actor."""
    found = [view.recall(_mark, one.id, enemy_acts) for one in view.state.present(Character)]
    return tuple(sorted(found, key=lambda mark: not mark.opponent))


def _mark(view: View, id: str, enemy_acts: bool | None) -> Mark:
    other, acting = view.state.needed(Character, id), enemy_acts is not None
    unknown = acting and isinstance(other, Npc) and not view.knows(other, KNOWN)
    return Mark(
        who=view.who(other),
        bar=None,
        hidden=other.is_hidden,
        note="" if other.status == "active" else other.status.capitalize(),
        chosen=False,
        tap=button("", Target(npc=id)) if unknown else None,
        opponent=acting and is_enemy(other) != enemy_acts,
        out=is_out(view, other),
    )


def standing_opponents(view: View, actor: Character) -> list[str]:
    found = view.recall(_marks, is_enemy(actor))
    return [mark.who.character or "" for mark in found if mark.opponent and not (mark.hidden or mark.out)]


def chosen_of(marks: tuple[Mark, ...]) -> Mark | None:
    return next((mark for mark in marks if mark.chosen), None)
