"""Holding a turn. Players see a held turn exactly as they see a hidden NPC's, so neither proves anything."""

from typing import Annotated, Self

from pydantic import model_validator

from rules.core.documents import Scene
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.values.audience import EVERYONE, GMS, PUBLIC, Audience
from rules.values.model import Count
from rules.values.refusal import Refusal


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
    def turn(self) -> str:
        """Names the turn, for `require_unchanged`."""
        raise NotImplementedError

    def holds_up(self, *, for_gm: bool) -> bool:
        """A held turn holds only the players."""
        return self.held and not for_gm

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
            table.note(f"The next turn will {'' if self.held else 'not '}be held.", to=GMS)
            return
        if not scene.round:
            raise Refusal("not_begun", "The turns have not begun.")
        if scene.held == self.held:
            return
        table.put(scene := scene.but(held=self.held))
        table.note("The turn is held." if self.held else "The turn goes on.", to=GMS)
        if not self.held:
            scene.announce_turn(table)
