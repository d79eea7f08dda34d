"""Working on a task: a check each period, and an effect die of progress."""

from typing import Annotated

from pydantic import Field

from rules.common import tasks
from rules.common.sheets.status import require_in_play
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.games.afterhack.checks import Checked
from rules.games.afterhack.effect_dice import PlainDice
from rules.games.afterhack.reading import Outcome
from rules.games.afterhack.sheet import Sheet
from rules.games.afterhack.tasks import Job, Stage
from rules.ui.cards import Card, Face, Gauge
from rules.ui.controls import Preview
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Id, Number
from rules.values.words import counted, dotted, in_figures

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


VOCABULARY = Vocabulary(moves=(Work,), events=(Progressed, EarlierPeriod))
