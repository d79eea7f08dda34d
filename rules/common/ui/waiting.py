"""Saying whom the table is waiting for, and holding a turn."""

from collections.abc import Iterable

from rules.common.turns.holding import HoldTurn, TurnScene
from rules.core.characters import Character
from rules.core.prompts import Prompt
from rules.core.view import View
from rules.ui.controls import Control, Turn, button
from rules.values.words import listed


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


WAITING = "Waiting for the GM"


def held_turn(view: View) -> Turn:
    """What a seat is shown while the scene in its view is held."""
    round = f"Round {view.state.current(TurnScene).round}"
    if not view.seat.is_gm:
        return Turn(WAITING, round)
    go_on = button("Go on", HoldTurn(held=False), style="primary", icon="next")
    return Turn("You are holding the turn", f"{round} · Players see “{WAITING}”", controls=(go_on,))


def hold_controls(view: View) -> tuple[Control, ...]:
    """For a GM."""
    scene = view.state.current(TurnScene)
    which = "next" if scene.round else "first"
    label = f"Do not hold the {which} turn" if scene.hold_next else f"Hold the {which} turn"
    later = button(label, HoldTurn(held=not scene.hold_next, next=True), style="quiet")
    if scene.held or not scene.round:
        return (later,)
    return button("Hold this turn", HoldTurn(), style="quiet"), later
