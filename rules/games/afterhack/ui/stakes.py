"""The tasks that are under way, beside the scene."""

from rules.common.durations import in_words, seconds_in
from rules.common.ui.tasks import TaskCard, task_card
from rules.core.view import View
from rules.games.afterhack import tasks
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import Sheet, Survivor
from rules.games.afterhack.tasks import Work
from rules.ui.controls import Control, button, form_button
from rules.values.audience import SHEET
from rules.values.words import dotted


def stakes(view: View) -> tuple[TaskCard, ...]:
    return tuple(_task(view, job) for job in view.state.all(tasks.Job))


def _task(view: View, job: tasks.Job) -> TaskCard:
    sheet = view.character if isinstance(view.character, Sheet) else None
    lacks = job.lacked_by(view.state, sheet) if sheet and not job.done else ""
    scene = view.state.current(AfterhackScene)
    if scene.round and not view.seat.is_gm and (sheet is None or scene.waits(sheet.id, for_gm=False)):
        # A phone needs the room for the fight, and work can wait for their count.
        return task_card(view, job, job.gauge(job.stage), {}, ())
    facts = {
        "Skill": dotted(job.stage.name, "averaged" if job.stage.skills[1:] else ""),
        "To work": "" if job.done else _hindrance(view, sheet, lacks),
        "Each period": "" if job.done else job.period,
        "Expected": "" if job.done else _expected(view, job, sheet),
        "Periods used": str(job.periods or ""),
    }
    able = sheet and sheet.status == "active" and view.state.aware_of(sheet).everyone
    can_work = able and not job.done and (not lacks or view.seat.is_gm)
    controls = _work(view, job, sheet) if sheet and can_work else ()
    return task_card(view, job, job.gauge(job.stage), facts, controls)


def _hindrance(view: View, sheet: Sheet | None, lacks: str) -> str:
    if sheet is None:
        return "Choose whom to act as." if view.seat.is_gm else ""
    if not view.state.aware_of(sheet).everyone:
        return f"Players do not see {sheet.name}, and would see the progress."
    way = "" if view.seat.is_gm else " The GM can allow a try."
    return f"{view.who(sheet).short_name} has no {lacks}.{way}" if lacks else ""


def _work(view: View, job: tasks.Job, sheet: Sheet) -> tuple[Control, ...]:
    work = Work(task=job.id)
    hint = view.hint(work.order(character=sheet.id))
    return (
        button("Work a period", work, character=sheet.id, hint=hint, style="primary"),
        form_button("Roll on", Work, args={"task": job.id, "periods": 10}, character=sheet.id),
    )


def _expected(view: View, job: tasks.Job, sheet: Sheet | None) -> str:
    """For the seat's character if they can do it all, or else for each survivor whose sheet it can read."""
    party = [pc for pc in view.state.present(Survivor) if view.knows(pc, SHEET)]
    own = sheet and job.expected(view.state, sheet)
    forecasts = ((one, job.expected(view.state, one)) for one in ([sheet] if sheet and own else party))
    lines = (f"{view.who(one).short_name}: {_forecast(job, n)}" for one, n in forecasts if n)
    return "; ".join(lines)


def _forecast(job: tasks.Job, periods: float) -> str:
    if periods > 999:
        return "over 999 periods"
    time = in_words(round(periods) * seconds_in(job.period))
    return f"{periods:.1f} periods{f', about {time}' if time else ''}"
