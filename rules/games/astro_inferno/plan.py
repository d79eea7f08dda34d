"""What a character has lined up for their checks: a task, a claim and helpers."""

from collections.abc import Container
from typing import Annotated, Self

from pydantic import Field

from rules.values import limits
from rules.values.model import Id, Phrase, Value


class Plan(Value):
    # Every check counts for it, until it is done or another is chosen.
    task: Id | None = None
    # The claim and the assists are for the next check in `scene`.
    claim: Phrase = ""
    assists: Annotated[tuple[Id, ...], Field(max_length=limits.COMBATANTS)] = ()
    scene: Id | None = None

    def in_scene(self, scene: str) -> "Plan":
        return self if self.scene == scene else Plan(task=self.task, scene=scene)

    def after(self, used: "Plan") -> Self:
        """What is left once a check has used that claim and those assists."""
        return self.but(
            claim="" if self.claim == used.claim else self.claim,
            assists=tuple(id for id in self.assists if id not in used.assists),
        )

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(
            assists=tuple(id for id in self.assists if id in visible),
            scene=self.scene if self.scene in visible else None,
        )
