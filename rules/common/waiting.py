"""Saying whom the table is waiting for."""

from collections.abc import Iterable

from rules.characters import Character
from rules.prompts import Prompt
from rules.view import View
from rules.words import listed


def waiting_for(view: View, prompts: Iterable[Prompt]) -> str:
    """With no prompt that this seat can see, it is the GM."""
    names = sorted(
        dict.fromkeys(_owed_by(view, prompt) for prompt in prompts), key=lambda name: name != "you"
    )
    if len(names) > 2:
        names = [names[0], f"{len(names) - 1} others"]
    return f"Waiting for {listed(names) or 'the GM'}"


def _owed_by(view: View, prompt: Prompt) -> str:
    if view.is_asked(prompt):
        return "you"
    character = view.state.get(Character, prompt.character)
    if character and view.state.players_of(character) and not prompt.for_gm:
        return view.who(character).short_name
    return "the GM"
