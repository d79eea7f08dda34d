"""The table's centre: targets, weapons and tasks."""

from dataclasses import dataclass

from rules.common.durations import in_words, seconds_in
from rules.common.ui.acting import acting_as
from rules.common.ui.targets import Mark, marks
from rules.common.ui.tasks import TaskCard, task_card
from rules.core.view import View
from rules.games.afterhack import combat, tasks
from rules.games.afterhack.contests import InviteContest
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import Sheet, Survivor, hand_weapons
from rules.games.afterhack.tasks import Work
from rules.ui.cards import Who
from rules.ui.controls import Control, Style, button, form_button
from rules.values.audience import SHEET
from rules.values.words import dotted


@dataclass(frozen=True)
class Arm:
    """A weapon, and what can be done with it to the chosen target."""

    name: str
    # What it rolls, which shows up a weapon whose skill is misspelt.
    skill: str
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]


@dataclass(frozen=True)
class Board:
    marks: tuple[Mark, ...]
    actor: Who | None
    note: str
    weapons: tuple[Arm, ...]
    tasks: tuple[TaskCard, ...]
    controls: tuple[Control, ...]
    presets: tuple[Control, ...]


def _actor(view: View) -> Sheet | None:
    now = view.state.current(AfterhackScene).now
    return acting_as(view, Sheet, [view.state.get(Sheet, now.character) if now else None, view.character])


def board(view: View) -> Board:
    actor, gm = _actor(view), view.seat.is_gm
    tokens = marks(view, actor)
    chosen = next((mark for mark in tokens if mark.chosen), None)
    target = chosen.who.character if chosen and not _spared(view, chosen) else None
    attacker = actor if actor and tokens and _can_act(view, actor) else None
    controls = []
    if tokens and (gm or actor):
        starter = actor.id if actor and not actor.is_hidden else None
        args = {"characters": [starter] if starter else []}
        controls.append(
            form_button("Start a contest", InviteContest, args=args, character=None if gm else starter)
        )
    if gm:
        controls.append(form_button("Set a task", tasks.SetTask, icon="plus"))
    return Board(
        marks=tokens,
        actor=view.who(actor) if actor else None,
        note=_prompt(view, view.who(attacker), chosen) if attacker else "",
        weapons=_weapons(view, attacker, target) if attacker and target else (),
        tasks=tuple(_task(view, job) for job in view.state.all(tasks.Job)),
        controls=tuple(controls),
        presets=_presets() if gm else (),
    )


def _can_act(view: View, sheet: Sheet) -> bool:
    scene = view.state.current(AfterhackScene)
    in_play = sheet.status == "active" and sheet in view.state.present(Sheet)
    return in_play and not scene.waits(sheet.id, for_gm=view.seat.is_gm)


def _spared(view: View, mark: Mark) -> str:
    """Why they cannot be attacked, if they cannot."""
    sheet = view.state.get(Sheet, mark.who.character or "")
    if not (sheet and sheet.status == "active"):
        return f"{mark.who.short_name} is out of the fight."
    return f"{mark.who.short_name} is hidden, and cannot be attacked until revealed." if mark.hidden else ""


def _prompt(view: View, attacker: Who, chosen: Mark | None) -> str:
    if chosen is None:
        return f"Tap someone for {attacker.short_name} to attack."
    return _spared(view, chosen) or f"{attacker.short_name} attacks {chosen.who.short_name}"


def _presets() -> tuple[Control, ...]:
    perimeter = form_button(tasks.SetPerimeter.caption, tasks.SetPerimeter)
    return (*(button(task.name, task) for task in tasks.PRESETS), perimeter)


def _weapons(view: View, actor: Sheet, target: str) -> tuple[Arm, ...]:
    def attack(move: combat.CombatAction, style: Style = "") -> Control:
        hint = view.hint(move.order(character=actor.id))
        return button(move.caption, move, character=actor.id, hint=hint, style=style)

    def modified(move: combat.CombatAction) -> Control:
        label = f"{move.caption} with a modifier"
        return form_button(label, type(move), args=move.order().args, character=actor.id)

    rows: list[Arm] = []
    for weapon in (*(one for one in actor.weapons if one.dice), *hand_weapons(actor)):
        kinds = (combat.Shoot, combat.TakeAim) if weapon.dice else (combat.Strike,)
        first, *others = moves = [kind(target=target, weapon=weapon.id) for kind in kinds]
        controls = (attack(first, "" if rows else "primary"), *map(attack, others))
        rating = actor.skill_with(weapon, view.state.one(AfterhackOptions))
        rows.append(Arm(weapon.name, f"{rating.name} {rating.value}", controls, tuple(map(modified, moves))))
    return tuple(rows)


def _task(view: View, job: tasks.Job) -> TaskCard:
    sheet = view.character if isinstance(view.character, Sheet) else None
    lacks = job.lacked_by(view.state, sheet) if sheet and not job.done else ""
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
