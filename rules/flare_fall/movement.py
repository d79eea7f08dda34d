"""Move and Sprint."""

from typing import Annotated

from pydantic import Field

from rules.flare_fall.deeds import Deed, OpenDeed
from rules.flare_fall.options import FlareOptions
from rules.flare_fall.sheet import Sheet
from rules.game import Vocabulary
from rules.model import Count, Edit
from rules.state import State
from rules.table import Table


def require_mobile(table: Table, actor: Sheet) -> None:
    table.require(not actor.has("restrained"), "restrained", f"{actor.name} is Restrained, and cannot move.")


class MoveAbout(Deed):
    """Move some metres. Focus, a leg hit, crawling, climbing and difficult terrain make each one dearer."""

    slug = "move"
    caption = "Move"

    metres: Annotated[Count, Field(ge=1), Edit("Metres", presets=("1", "2", "3", "4", "5", "8"), suggests=1)]
    difficult: Annotated[bool, Edit("Difficult terrain")] = False
    crawling: Annotated[bool, Edit("Crawling")] = False
    climbing: Annotated[bool, Edit("Climbing")] = False
    # For a way that is only partly difficult.
    difficult_metres: Count = 0

    def ap(self, state: State, actor: Sheet) -> int:
        hindrances = self.crawling + self.climbing + actor.focused + actor.has("leg_hit")
        difficult = self.metres if self.difficult else min(self.metres, self.difficult_metres)
        extra = (self.metres * hindrances + difficult) * state.one(FlareOptions).numbers.hindrance
        return self.metres * super().ap(state, actor) + extra

    def title(self, state: State) -> str:
        return f"Move {self.metres} m"

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return ""


class Sprint(Deed):
    """Move a fixed distance for a fixed cost. Not with a leg hit."""

    slug = "sprint"
    caption = "Sprint"

    metres: Count | None = None

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)
        table.require(not actor.has("leg_hit"), "leg_hit", f"{actor.name} cannot Sprint with a leg hit.")
        most = table.state.one(FlareOptions).sprint_metres
        table.require((self.metres or 0) <= most, "too_far", f"A Sprint covers up to {most} m.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return f"Moves {self.metres or f'up to {table.state.one(FlareOptions).sprint_metres}'} m."


VOCABULARY = Vocabulary(moves=(MoveAbout, Sprint))
