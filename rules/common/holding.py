"""Holding a turn. Players see a held turn exactly as they see a hidden NPC's, so neither proves anything."""

from typing import Annotated, Self

from pydantic import model_validator

from rules.audience import EVERYONE, GMS, PUBLIC, Audience
from rules.command import GM_ONLY, Move
from rules.controls import Control, Turn, button
from rules.documents import Scene
from rules.events import Noted
from rules.model import Count
from rules.refusal import Refusal
from rules.table import Table
from rules.view import View

WAITING = "Waiting for the GM"


class TurnScene(Scene):
    """A scene in which characters take turns, round after round."""

    # 0 until the turns begin.
    round: Annotated[Count, PUBLIC] = 0
    # In a player's view it is also on during a hidden NPC's turn.
    held: Annotated[bool, PUBLIC] = False
    hold_next: bool = False

    @model_validator(mode="after")
    def _only_a_turn_is_held(self) -> Self:
        # Undoing the start of the turns would leave a later hold behind.
        if not self.round:
            self.__dict__["held"] = False
        return self

    @property
    def turn_audience(self) -> Audience:
        """Who is told that the turn has begun."""
        return GMS if self.held else EVERYONE

    def at_a_new_turn(self) -> Self:
        return self.but(held=self.hold_next, hold_next=False)

    def announce_turn(self, table: Table) -> None:
        raise NotImplementedError


class HoldTurn(Move):
    """Hold this turn, or with `next` the one to come, so that players wait. `held` off lets it go on."""

    slug = "hold_turn"
    caption = "Hold the turn"
    by = GM_ONLY

    held: bool = True
    next: bool = False

    def play(self, table: Table) -> None:
        scene = table.state.current(TurnScene)
        if self.next:
            table.put(scene.but(hold_next=self.held))
            table.emit(Noted(text=f"The next turn will {'' if self.held else 'not '}be held."), to=GMS)
            return
        if not scene.round:
            raise Refusal("not_begun", "The turns have not begun.")
        if scene.held == self.held:
            return
        table.put(scene := scene.but(held=self.held))
        table.emit(Noted(text="The turn is held." if self.held else "The turn goes on."), to=GMS)
        if not self.held:
            scene.announce_turn(table)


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
