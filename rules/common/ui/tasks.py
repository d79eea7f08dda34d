"""A task as the board shows it."""

from dataclasses import dataclass

from rules.common.tasks import ClearTask, Task
from rules.core.characters import Character
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.cards import Gauge, Line, Who
from rules.ui.controls import Control, button
from rules.ui.forms import Field


@dataclass(frozen=True)
class TaskCard:
    id: str
    gauge: Gauge
    facts: tuple[Line, ...]
    workers: tuple[Who, ...]
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]
    # What the GM can adjust.
    fields: tuple[Field, ...]
    # Whether a character's checks can count for it, whether they do, and the button that switches that.
    choosable: bool = False
    chosen: bool = False
    choice: Control | None = None


def task_card(
    view: View, task: Task, gauge: Gauge, facts: dict[str, str], controls: tuple[Control, ...]
) -> TaskCard:
    workers = filter(None, (view.state.get(Character, worker.id) for worker in task.workers))
    clear = button("Clear away" if task.done else "Give up", ClearTask(task=task.id))
    fields = fields_of(view, task).walk() if view.seat.is_gm else ()
    return TaskCard(
        id=task.id,
        gauge=gauge,
        facts=tuple(
            Line(label=label, text=text)
            for label, text in {**facts, "Time used": task.time_used}.items()
            if text
        ),
        workers=tuple(map(view.who, workers)),
        controls=controls,
        menu=(clear,) if view.seat.is_gm else (),
        fields=tuple(field for field in fields if field.control not in ("list", "item", "group")),
    )
