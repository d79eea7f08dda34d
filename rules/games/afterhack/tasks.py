"""Tasks, their stages, and setting them."""

from collections.abc import Container
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.common import tasks
from rules.common.durations import Duration
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.games.afterhack.checks import Chance, Numbers
from rules.games.afterhack.expectation import expected_periods
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sheet import Rating, Sheet
from rules.ui.cards import Gauge
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, Id, Item, Name, Number
from rules.values.refusal import Refusal
from rules.values.words import listed

MOST_POINTS = 99_999
MOST_STAGES = 10
Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]


class Stage(Item):
    """Its name lists its skills, with commas between. Several are averaged."""

    name: Annotated[Name, Edit("Skills")]
    points: Annotated[Points, Edit("points")]
    progress: Annotated[Count, Edit("progress")] = 0

    @property
    def skills(self) -> list[str]:
        return [name for part in self.name.split(",") if (name := part.strip())] or [self.name]

    @property
    def done(self) -> bool:
        return self.progress >= self.points

    def lacked_by(self, state: State, sheet: Sheet) -> list[str]:
        return [name for name in self.skills if sheet.rating(name, state.one(AfterhackOptions)) is None]


class Job(tasks.Task):
    stages: Annotated[tuple[Stage, ...], Field(min_length=1, max_length=MOST_STAGES), PUBLIC, Edit("Stages")]
    modifier: Annotated[Number, PUBLIC, Edit("Modifier")] = 0
    # Those who have rolled in the latest period. Anyone else can still work in it.
    crew: Annotated[tuple[Id, ...], PUBLIC] = ()

    @property
    def done(self) -> bool:
        return all(stage.done for stage in self.stages)

    @property
    def stage(self) -> Stage:
        return next((stage for stage in self.stages if not stage.done), self.stages[-1])

    def for_viewer(self, visible: Container[str]) -> Self:
        return super().for_viewer(visible).but(crew=tuple(id for id in self.crew if id in visible))

    def gauge(self, stage: Stage, before: int = 0) -> Gauge:
        place = [one.id for one in self.stages].index(stage.id) + 1
        text = f"Stage {place} of {len(self.stages)}: {stage.name}" if self.stages[1:] else ""
        note = "Done" if self.done else f"{stage.progress} of {stage.points} points"
        return Gauge(
            label=self.name, before=before, now=stage.progress, size=stage.points, note=note, text=text
        )

    def lacked_by(self, state: State, sheet: Sheet) -> str:
        """The skills of the present stage that the character does not have, in words."""
        return listed(self.stage.lacked_by(state, sheet))

    def chance(self, state: State, sheet: Sheet, stage: Stage, modifier: int = 0) -> Chance:
        """A skill that is lacking counts as 0, for when the GM lets someone try anyway."""
        options = state.one(AfterhackOptions)
        ratings = [
            sheet.rating(name, options) or Rating(name, 0, options.effect_die(0)) for name in stage.skills
        ]
        return Chance.of(ratings, (self.modifier + modifier, ""))

    def expected(self, state: State, sheet: Sheet) -> float | None:
        """The periods that this character would need alone, if they have the skills."""
        total = 0.0
        for stage in (stage for stage in self.stages if not stage.done):
            chance = self.chance(state, sheet, stage)
            periods = expected_periods(chance.value, chance.effect_die, stage.points)
            if periods is None or stage.lacked_by(state, sheet):
                return None
            total += periods[stage.progress]
        return total


class SetTask(Move):
    """Set a task. Several `skills`, with commas between, are averaged or are stages with their `points`."""

    slug = "set_task"
    caption = "Set a task"
    by = GM_ONLY

    name: Annotated[Name, Edit("Task")]
    skills: Annotated[
        Name, Edit("Skills", help="With commas between. An attribute’s name makes it an ability check.")
    ]
    several: Annotated[Literal["averaged", "in_stages"], Edit("Several skills are")] = "averaged"
    points: Annotated[
        Numbers,
        Field(min_length=1),
        Edit("Points", control="text", help="In stages: one number for each.", suggests="10"),
    ]
    period: Annotated[
        Duration, Edit("Time period", presets=("10 seconds", "10 minutes", "1 hour", "1 day"))
    ] = "1 hour"
    modifier: Annotated[Number, Edit("Modifier", rare=True)] = 0

    def play(self, table: Table) -> None:
        names = (
            Stage(id="-", name=self.skills, points=1).skills if self.several == "in_stages" else [self.skills]
        )
        points = self.points * len(names) if len(self.points) == 1 else self.points
        if len(names) > MOST_STAGES:
            raise Refusal("invalid", f"A task has a limit of {MOST_STAGES} stages.", field="skills")
        if len(points) != len(names):
            wanted = f"one number, or one for each of the {len(names)} stages" if names[1:] else "one number"
            raise Refusal("invalid", f"Give the points as {wanted}.", field="points")
        if not all(1 <= need <= MOST_POINTS for need in points):
            raise Refusal("invalid", f"Points must be from 1 to {MOST_POINTS:,}.", field="points")
        stages = tuple(
            Stage(id=table.new_id(), name=name, points=need) for name, need in zip(names, points, strict=True)
        )
        job = Job(
            id=table.new_id(), name=self.name, period=self.period, stages=stages, modifier=self.modifier
        )
        tasks.begin_task(table, job)


class SetPerimeter(Move):
    """Set the task of a defensive perimeter: Combat Engineer, 10 points per 10,000 m², 3 hours a period."""

    slug = "set_perimeter"
    caption = "A defensive perimeter"
    by = GM_ONLY

    area: Annotated[
        Count, Field(ge=1), Edit("Area in m²", presets=("2500", "10000", "40000"), suggests=10_000)
    ]

    def play(self, table: Table) -> None:
        SetTask(
            name=self.caption, skills="Combat Engineer", points=(ceil(self.area / 1_000),), period="3 hours"
        ).play(table)


PRESETS = (
    SetTask(name="A wrecked engine", skills="Auto Mechanic", points=(30,), period="1 hour"),
    SetTask(name="A fault in a well-kept engine", skills="Auto Mechanic", points=(10,), period="10 minutes"),
)


VOCABULARY = tasks.VOCABULARY + Vocabulary(moves=(SetTask, SetPerimeter), documents=(Job,))
