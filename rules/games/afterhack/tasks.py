"""Tasks: their stages, and a check and an effect die of progress for each period of work."""

from collections.abc import Container
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.common import tasks
from rules.common.durations import Duration
from rules.common.sheets.status import require_in_play
from rules.core.events import Event
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.afterhack.checks import Chance, Checked, Numbers
from rules.games.afterhack.effect_dice import PlainDice, expected_periods
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.reading import Outcome
from rules.games.afterhack.sheet import Rating, Sheet
from rules.ui.cards import Card, Face, Gauge
from rules.ui.controls import Preview
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Count, Edit, Id, Item, Name, Number
from rules.values.refusal import Refusal
from rules.values.words import counted, dotted, in_figures, listed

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

MOST_PERIODS = 100


class Progressed(Event):
    kind = "progressed"

    text: Annotated[str, PUBLIC]
    gauge: Annotated[Gauge, PUBLIC]

    def sentence(self) -> str:
        return f"{self.gauge.label}: {self.text} {self.gauge.note}."

    def draw(self, card: Card) -> Card:
        return card.noting("Progress", self.text).but(gauges=(self.gauge,))


class EarlierPeriod(Event):
    """One of the checks before the last, when someone rolls on."""

    kind = "earlier_period"

    period: Annotated[int, PUBLIC]
    die: Annotated[int, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    effect_number: Annotated[int | None, KNOWN] = None
    gain: Annotated[str, PUBLIC]

    @property
    def _result(self) -> str:
        effect = "" if self.effect_number is None else f", effect number {in_figures(self.effect_number)}"
        return f"{self.die}, {self.outcome}{effect}. {self.gain}"

    def sentence(self) -> str:
        return f"Period {self.period}: {self._result}"

    def draw(self, card: Card) -> Card:
        return card.noting(f"Period {self.period}", self._result)


class Work(Move):
    """Work on a task for up to that many `periods`, stopping when it is done or at a fumble."""

    slug = "work"
    caption = "Work"
    rolls = True

    task: Id
    periods: Annotated[
        int, Field(ge=1, le=MOST_PERIODS), Edit("At most this many periods", presets=("3", "5", "10", "24"))
    ] = 1
    modifier: Annotated[Number, Edit("Modifier")] = 0

    def preview(self, view: View) -> Preview | None:
        job, sheet = view.state.get(Job, self.task), view.character
        if not (job and isinstance(sheet, Sheet)):
            return None
        return job.chance(view.state, sheet, job.stage, self.modifier).preview

    def play(self, table: Table) -> None:
        sheet, job = table.actor(Sheet), table.find(Job, self.task)
        require_in_play(table)
        tasks.require_workable(table, job)
        table.require(sheet.status == "active", "out", f"{sheet.name} is out.")
        lacks = job.lacked_by(table.state, sheet)
        table.require(not lacks, "no_skill", f"{sheet.name} has no {lacks}.")
        earlier: list[EarlierPeriod] = []
        before = {stage.id: stage.progress for stage in job.stages}
        while True:
            job, check, gain, stage = self._period(table, sheet, job)
            handing_over = stage.done and (job.done or job.lacked_by(table.state, sheet))
            if len(earlier) + 1 == self.periods or check.outcome == "fumble" or handing_over:
                break
            rolled = check.model_dump(include={"die", "outcome", "effect_number"})
            earlier.append(EarlierPeriod(period=job.periods, gain=gain, **rolled))
        table.put(job)
        card = table.emit(check.but(once=True))
        for event in earlier:
            table.emit(event, card=card)
        text = f"{gain} Time used: {job.time_used}." if job.time_used else gain
        gauge = job.gauge(stage, min(before[stage.id], stage.progress))
        table.emit(Progressed(text=text, gauge=gauge), card=card)

    def _period(self, table: Table, sheet: Sheet, job: Job) -> tuple[Job, Checked, str, Stage]:
        chance = job.chance(table.state, sheet, job.stage, self.modifier)
        reading = chance.roll(table)
        gain, faces, text = _gain(table, reading.outcome, chance.effect_die)
        stage = job.stage.but(progress=max(0, job.stage.progress + gain))
        shared = bool(job.crew) and sheet.id not in job.crew
        crew = (*job.crew, sheet.id) if shared else (sheet.id,)
        job = job.worked_by(sheet, same_period=shared).but(
            stages=tuple(stage if one.id == stage.id else one for one in job.stages),
            # Stages come one after another, so the next cannot share this period.
            crew=() if stage.done else crew,
        )
        check = Checked.of(table.who, dotted(job.name, f"period {job.periods}"), chance, reading)
        return job, check.but(more_dice=faces), text, stage


def _gain(table: Table, outcome: Outcome, die: PlainDice) -> tuple[int, tuple[Face, ...], str]:
    if outcome == "failure":
        return 0, (), "No points."
    if outcome == "critical":
        return die.maximum, (), f"+{counted(die.maximum, 'point')}, the most that {die} can give."
    rolled, faces = die.roll(table.dice, "the points lost" if outcome == "fumble" else "the points gained")
    sign = "−" if outcome == "fumble" else "+"
    return -rolled if outcome == "fumble" else rolled, faces, f"{sign}{counted(rolled, 'point')} on {die}."
