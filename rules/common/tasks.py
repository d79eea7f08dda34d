"""Tasks: work that takes several checks. They belong to the campaign, and so outlast scenes."""

from collections.abc import Container
from typing import Annotated, Self

from rules.common.durations import Duration, in_words, seconds_in
from rules.core.characters import Character
from rules.core.documents import Member, PublicRecord
from rules.core.events import Happened
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.values.audience import EVERYONE, PUBLIC
from rules.values.model import Count, Edit, Id, Name
from rules.values.refusal import Refusal

MOST_TASKS = 30


class Task(PublicRecord):
    kind = "task"

    name: Annotated[Name, PUBLIC, Edit("Name")]
    period: Annotated[Duration, PUBLIC, Edit("Time for each check")] = ""
    periods: Annotated[Count, PUBLIC] = 0
    # Added up period by period, since the GM may change a period's length along the way.
    seconds: Annotated[int, PUBLIC] = 0
    workers: Annotated[tuple[Member, ...], PUBLIC] = ()

    @property
    def done(self) -> bool:
        raise NotImplementedError

    @property
    def time_used(self) -> str:
        return in_words(self.seconds)

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(workers=tuple(worker for worker in self.workers if worker.id in visible))

    def wind_up(self, table: Table) -> None:
        """Settle whatever it still owes, just before it is cleared away."""

    def worked_by(self, character: Character | None, *, same_period: bool = False) -> Self:
        """After one more check, which takes a period unless it shares the last one."""
        task = self
        if character and Member(id=character.id) not in self.workers:
            task = task.but(workers=(*self.workers, Member(id=character.id)))
        if same_period:
            return task
        return task.but(periods=self.periods + 1, seconds=self.seconds + seconds_in(self.period))


def begin_task(table: Table, task: Task) -> None:
    if len(table.state.all(Task)) >= MOST_TASKS:
        raise Refusal("limit", f"A campaign has a limit of {MOST_TASKS} tasks. Clear one away first.")
    table.put(task)
    table.emit(Happened(text=f"A new task: {task.name}.", document=task.id), to=EVERYONE)


def require_workable(table: Table, task: Task) -> None:
    if task.done:
        raise Refusal("task_done", f"{task.name} is already done.")
    if not table.audience.everyone:
        raise Refusal(
            "not_in_the_open", "Everyone sees a task’s progress, so roll for it in the open, or blind."
        )


class ClearTask(Move):
    """Take a task off the table, done or not."""

    slug = "clear_task"
    caption = "Clear a task away"
    by = GM_ONLY

    task: Id

    def play(self, table: Table) -> None:
        task = table.find(Task, self.task)
        task.wind_up(table)
        table.remove(task)
        table.tell(f"{task.name} is {'cleared away' if task.done else 'given up'}.", to=EVERYONE)


VOCABULARY = Vocabulary(moves=(ClearTask,))
