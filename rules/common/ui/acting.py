"""Whom a board acts as. A GM who has chosen nobody acts as whoever is up, unless a player is there to."""

from collections.abc import Iterable
from typing import TypeVar

from rules.core.characters import Character
from rules.core.view import View

C = TypeVar("C", bound=Character)


def runs(view: View, character: Character) -> bool:
    """Whether it is the seat's own, or one that the seat may play and nobody else does tonight."""
    return view.may(character) and (character.played_by(view.seat) or not view.state.players_of(character))


def acting_as(view: View, kind: type[C], candidates: Iterable[Character | None]) -> C | None:
    """The first candidate that the seat has chosen or that it runs."""
    for candidate in candidates:
        if isinstance(candidate, kind) and (candidate is view.character or runs(view, candidate)):
            return candidate
    return None


def active(view: View) -> str | None:
    """The id of the character whose turn it is."""
    who = view.recall(view.game.turn).who
    return who.character if who else None
