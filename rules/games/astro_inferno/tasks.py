"""Complex tasks, in which the party gathers successes; and research, which pays out once."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.common import tasks
from rules.common.durations import Duration
from rules.common.editing import rewritten
from rules.common.requests import RollRequest
from rules.core.documents import Member
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.facts import Lore
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.skills import RATED, Score
from rules.ui.cards import Gauge
from rules.values.audience import EVERYONE, PUBLIC
from rules.values.model import Count, Edit, Id, Item, Name, Sentence
from rules.values.refusal import Refusal
from rules.values.words import counted, dotted, listed

Positive = Annotated[int, Field(ge=1, le=999)]


class ComplexTask(tasks.Task):
    difficulty: Annotated[Positive, PUBLIC, Edit("Successes needed")] = 1
    successes: Annotated[Count, PUBLIC, Edit("Successes so far")] = 0
    minimum: Annotated[Score, PUBLIC, Edit("Fewest checks")] = 0
    penalty: Annotated[Score, PUBLIC, Edit("Penalty for a repeat")] = 0
    required: Annotated[Score, PUBLIC, Edit("Points required")] = 0
    # The names of the skills used so far, in lower case.
    skills: Annotated[tuple[str, ...], PUBLIC] = ()
    research: Annotated[bool, PUBLIC] = False
    # What is left of the rewards. Players learn them when the task is done.
    information: Annotated[Sentence, PUBLIC] = ""
    experience: Annotated[Score, PUBLIC] = 0
    increase: Annotated[Score, PUBLIC] = 0
    raises: Annotated[Id | None, PUBLIC] = None
    # Someone has taken a share, so the subject has paid out even if the task is reopened.
    paid: Annotated[bool, PUBLIC] = False
    # Who has had a share of each reward.
    took_experience: Annotated[tuple[Member, ...], PUBLIC] = ()
    took_increase: Annotated[tuple[Member, ...], PUBLIC] = ()

    @property
    def done(self) -> bool:
        return self.successes >= self.difficulty and self.periods >= self.minimum

    def for_viewer(self, visible: Container[str]) -> Self:
        task = super().for_viewer(visible)
        task = task.but(
            took_experience=tuple(taker for taker in self.took_experience if taker.id in visible),
            took_increase=tuple(taker for taker in self.took_increase if taker.id in visible),
        )
        return task if self.done else task.but(information="", experience=0, increase=0, raises=None)

    def fair_share(self, reward: str) -> int:
        """What is left of "experience" or "increase", divided among those who have had none, rounded up."""
        left: int = getattr(self, reward)
        waiting = [worker for worker in self.workers if worker not in getattr(self, f"took_{reward}")]
        return -(-left // max(1, len(waiting)))

    def wind_up(self, table: Table) -> None:
        """The findings go in the log. Research whose rewards nobody took has not paid out."""
        if not (self.research and self.done):
            return
        # The GM may have finished it by changing its numbers.
        advance(table, self, 0)
        lore = Lore.of(table.state)
        left = {"experience": self.experience, "of lasting increase": self.increase}
        untaken = listed(f"{amount} {reward}" for reward, amount in left.items() if amount)
        if untaken and is_recorded(lore, self):
            warning = f"{self.name} still has {untaken} to share, which would be lost."
            table.require(False, "rewards_left", warning)
            if not self.paid:
                table.put(lore.but(researched=tuple(one for one in lore.researched if one.id != self.id)))
        if self.information:
            table.tell(f"Learned from {self.name}: {self.information}", to=EVERYONE)

    def penalty_for(self, skill: str) -> int:
        return self.penalty if skill.casefold() in self.skills else 0

    def gauge(self, added: int = 0) -> Gauge:
        short = max(0, self.minimum - self.periods)
        more = f"At least {counted(short, 'more check')}." if short else ""
        note = "Done" if self.done else f"{self.successes} of {self.difficulty}"
        return Gauge(
            label=self.name,
            before=self.successes - added,
            now=self.successes,
            size=self.difficulty,
            note=note,
            text=more,
        )


def open_task(state: State, id: str | None) -> ComplexTask | None:
    task = state.get(ComplexTask, id)
    return task if task and not task.done else None


def free_requests(table: Table) -> None:
    """A check that the GM asked for can still be rolled after its task is done or cleared away."""
    for request in table.state.all(RollRequest):
        task = request.order.args.get("task")
        if task and not open_task(table.state, str(task)):
            table.put(request.but(order=request.order.but(args={**request.order.args, "task": None})))


def advance(table: Table, task: ComplexTask, successes: int) -> Gauge:
    """Store the task with that many more successes, or fewer."""
    task = task.but(successes=max(0, task.successes + successes))
    table.put(task)
    lore = Lore.of(table.state)
    recorded = is_recorded(lore, task)
    if task.research and task.done and not (recorded or paid_by(lore, task.name)):
        table.put(lore.but(researched=(*lore.researched, Item(id=task.id, name=task.name))))
    elif recorded and not (task.done or task.paid):
        table.put(lore.but(researched=tuple(subject for subject in lore.researched if subject.id != task.id)))
    return task.gauge(max(0, successes))


def is_recorded(lore: Lore, task: ComplexTask) -> bool:
    return any(subject.id == task.id for subject in lore.researched)


def paid_by(lore: Lore, subject: str) -> str | None:
    return next((paid.id for paid in lore.researched if paid.name.casefold() == subject.casefold()), None)


class SetTask(Move):
    """Set the party a complex task."""

    slug = "set_task"
    caption = "Set a task"
    by = GM_ONLY

    name: Annotated[Name, Edit("Task")]
    difficulty: Annotated[Positive, Edit("Successes needed", presets=("2", "3", "5", "8"), suggests=3)]
    period: Annotated[Duration, Edit("Time for each check", rare=True)] = ""
    minimum: Annotated[Score, Edit("Fewest checks", rare=True)] = 0
    penalty: Annotated[Score, Edit("Penalty for repeating a skill", rare=True)] = 0
    required: Annotated[Score, Edit("Story points required", rare=True)] = 0

    def play(self, table: Table) -> None:
        tasks.begin_task(table, ComplexTask(id=table.new_id(), **self.model_dump()))


_STATS = {"life": "Life", "sanity": "Sanity", "aura": "Aura"}
RAISABLE = {key: name for key, (name, _) in RATED.items()} | _STATS


def _raisable(view: View) -> Iterable[tuple[str, str]]:
    own = view.character.own_skills if isinstance(view.character, Sheet) else ()
    return [*RAISABLE.items(), *((skill.id, skill.name) for skill in own)]


class SetResearch(SetTask):
    """Set a research task. Its `name` is its subject, which pays out once in a campaign."""

    slug = "set_research"
    caption = "Set research"

    name: Annotated[Name, Edit("Subject")]
    information: Annotated[Sentence, Edit("What they learn")] = ""
    experience: Annotated[Score, Edit("Experience to share")] = 0
    increase: Annotated[Score, Edit("Points of lasting increase")] = 0
    raises: Annotated[
        Id | None,
        Edit("They raise", help="With none, each player chooses.", choices=lambda view: RAISABLE.items()),
    ] = None

    def play(self, table: Table) -> None:
        if self.raises not in (None, *RAISABLE):
            raise Refusal("invalid", "Choose a quality, a skill or a stat to raise.", field="raises")
        lore = Lore.of(table.state)
        paid = paid_by(lore, self.name)
        table.require(not paid, "researched", f"{self.name} has already paid out in this campaign.")
        # Overruled, the subject is open again.
        table.put(lore.but(researched=tuple(subject for subject in lore.researched if subject.id != paid)))
        tasks.begin_task(table, ComplexTask(id=table.new_id(), research=True, **self.model_dump()))


class TakeReward(Move):
    """Take a share of finished research: some experience, or points of increase on `raises`."""

    slug = "take_reward"
    caption = "Take a share"

    task: Id
    reward: Literal["experience", "increase"]
    amount: Annotated[Positive, Edit("How much")] = 1
    raises: Annotated[Id | None, Edit("Raise", choices=_raisable, needs="character")] = None

    def play(self, table: Table) -> None:
        sheet, task = table.actor(Sheet), table.find(ComplexTask, self.task)
        if not (task.research and task.done):
            raise Refusal("not_done", f"{task.name} has no reward to take yet.")
        # The GM may have finished it by changing its numbers.
        advance(table, task, 0)
        if not is_recorded(Lore.of(table.state), task):
            raise Refusal("researched", f"{task.name} has already paid out in this campaign.")
        table.require(
            Member(id=sheet.id) in task.workers,
            "not_a_participant",
            "Only those who took part share the reward.",
        )
        if self.amount > (left := getattr(task, self.reward)):
            raise Refusal("taken", f"Only {left} is left to share." if left else "That has all been taken.")
        takers = tuple(dict.fromkeys((*getattr(task, f"took_{self.reward}"), Member(id=sheet.id))))
        table.put(task.but(paid=True, **{self.reward: left - self.amount, f"took_{self.reward}": takers}))
        gain = self._raise(table, sheet, task) if self.reward == "increase" else "experience"
        if self.reward == "experience":
            table.put(sheet.but(experience=sheet.experience + self.amount))
        table.tell(dotted(f"{sheet.name} gains {self.amount} {gain}", task.name), to=EVERYONE, about=[sheet])

    def _raise(self, table: Table, sheet: Sheet, task: ComplexTask) -> str:
        key = task.raises or self.raises or ""
        if key in _STATS:
            track = getattr(sheet, key)
            table.put(sheet.but(**{key: track.but(maximum=track.maximum + self.amount).plus(self.amount)}))
            return _STATS[key]
        if (rating := sheet.rating(key)) is None:
            raise Refusal("invalid", "Choose a quality, a skill or a stat to raise.", field="raises")
        table.put(rewritten(sheet, {rating.path: rating.value + self.amount}))
        return rating.name
