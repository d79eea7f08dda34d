"""The table's centre, a character's skills, and the dashboard's row."""

from dataclasses import dataclass

from rules.afterhack import combat, tasks
from rules.afterhack.checks import Chance, Check, ratings_of
from rules.afterhack.contests import Contest, InviteContest
from rules.afterhack.countdown import Countdown
from rules.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.afterhack.reading import probability
from rules.afterhack.sheet import AfterhackNpc, Rating, Sheet, Survivor
from rules.audience import SHEET
from rules.cards import Who
from rules.characters import Character
from rules.common.durations import in_words, seconds_in
from rules.common.targeting import Mark, marks
from rules.common.tasks import TaskCard, task_card
from rules.controls import Control, button, form_button, percent
from rules.game import Row
from rules.view import View
from rules.words import counted, dotted


@dataclass(frozen=True)
class Board:
    marks: tuple[Mark, ...]
    actor: Who | None
    note: str
    # For each weapon: its name, and what can be done with it.
    weapons: tuple[tuple[str, tuple[Control, ...]], ...]
    tasks: tuple[TaskCard, ...]
    controls: tuple[Control, ...]
    presets: tuple[Control, ...]


def _actor(view: View) -> Sheet | None:
    """For a GM, whoever's action it is, unless a player is there to take it."""
    now = view.state.current(Countdown).now
    up = view.state.get(Sheet, now.character) if now else None
    if up and view.may(up) and (not up.owners or up.played_by(view.seat)):
        return up
    return view.character if isinstance(view.character, Sheet) else None


def board(view: View) -> Board:
    scene, actor, gm = view.state.current(Countdown), _actor(view), view.seat.is_gm
    tokens = marks(view, actor)
    able = bool(actor and actor.status == "active" and (not scene.round or scene.is_up(actor.id)))
    target = next((mark.who for mark in tokens if mark.chosen and not mark.hidden), None)
    contest = form_button("Start a contest", InviteContest, args={"characters": [actor.id] if actor else []})
    presets = (
        *(button(task.name, task) for task in tasks.PRESETS),
        form_button(tasks.SetPerimeter.caption, tasks.SetPerimeter),
    )
    return Board(
        marks=tokens,
        actor=view.who(actor) if actor else None,
        note="Tap someone to attack them." if able and tokens and not target else "",
        weapons=_weapons(view, actor, target.character or "") if actor and able and target else (),
        tasks=tuple(_task(view, job) for job in view.state.all(tasks.Job)),
        controls=(
            *[contest] * bool(tokens and (gm or actor)),
            *[form_button("Set a task", tasks.SetTask, icon="plus")] * gm,
        ),
        presets=presets if gm else (),
    )


def _weapons(view: View, actor: Sheet, target: str) -> tuple[tuple[str, tuple[Control, ...]], ...]:
    rows: list[tuple[str, tuple[Control, ...]]] = []
    for weapon in (*(one for one in actor.weapons if one.dice), *combat.hand_weapons(actor)):
        kinds = (combat.Shoot, combat.TakeAim) if weapon.dice else (combat.Strike,)
        moves = [kind(target=target, weapon=weapon.id) for kind in kinds]
        controls: list[Control] = []
        for move in moves:
            chance = view.preview(move.order(character=actor.id))
            first = not (rows or controls)
            controls.append(
                button(
                    move.caption,
                    move,
                    character=actor.id,
                    hint=chance.hint if chance else "",
                    style="primary" if first else "",
                )
            )
        controls.append(
            form_button(
                "With a modifier", kinds[0], args=moves[0].order().args, character=actor.id, style="quiet"
            )
        )
        rows.append((weapon.name, tuple(controls)))
    return tuple(rows)


def _task(view: View, job: tasks.Job) -> TaskCard:
    sheet = view.character if isinstance(view.character, Sheet) else None
    party = [sheet] if sheet else [pc for pc in view.state.present(Survivor) if view.knows(pc, SHEET)]
    forecasts = ((one, job.expected(view.state, one)) for one in party if not job.done)
    expected = [
        f"{view.who(one).short_name}: {_forecast(job, periods)}" for one, periods in forecasts if periods
    ]
    lacks = tasks.lacking(view.state, sheet, job) if sheet else ""
    facts = {
        "Skill": dotted(job.stage.name, "averaged" * bool(job.stage.skills[1:]), "you lack it" * bool(lacks)),
        "Period": job.period,
        "Expected": "; ".join(expected),
        "Periods": str(job.periods) * bool(job.periods),
    }
    controls: tuple[Control, ...] = ()
    if sheet and not job.done and not sheet.out and (not lacks or view.seat.is_gm):
        work = tasks.Work(task=job.id)
        chance = view.preview(work.order(character=sheet.id))
        controls = (
            button(
                "Work a period", work, character=sheet.id, hint=chance.hint if chance else "", style="primary"
            ),
            form_button("Roll on", tasks.Work, args={"task": job.id, "periods": 10}, character=sheet.id),
        )
    return task_card(view, job, job.gauge(job.stage), facts, controls)


def _forecast(job: tasks.Job, periods: float) -> str:
    if periods > 999:
        return "over 999 periods"
    time = in_words(round(periods) * seconds_in(job.period))
    return f"{periods:.1f} periods{f', about {time}' if time else ''}"


@dataclass(frozen=True)
class Rollable:
    name: str
    value: int
    effect_die: str
    chance: int
    roll: Control
    picked: bool
    # What the "skills" dial becomes when it is tapped while averaging.
    toggle: str


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...] = ()
    modifier: int = 0
    averaging: bool = False
    skills: tuple[Rollable, ...] = ()
    abilities: tuple[Rollable, ...] = ()
    # The sum of the skills that are picked.
    sum: str = ""


def actions(view: View) -> Actions | None:
    sheet, options = view.character, view.state.one(AfterhackOptions)
    if not isinstance(sheet, Sheet):
        return Actions("", (form_button(Contest.caption, Contest),)) if view.seat.is_gm else None
    modifier = view.dial("modifier", 0, -99, 99)
    ratings = [
        *ratings_of(view.state, sheet, (skill.name for skill in sheet.skills)),
        *(sheet.ability(key, options) for key in ATTRIBUTES),
    ]
    places = [
        int(word)
        for word in view.dials.get("skills", "").split()
        if word.isdecimal() and int(word) < len(ratings)
    ]

    def rollable(place: int, rating: Rating) -> Rollable:
        after = [other for other in places if other != place] if place in places else [*places, place]
        roll = button(rating.name, Check(using=(rating.name,), modifier=modifier), character=sheet.id)
        chance = percent(probability(rating.value + modifier))
        return Rollable(
            rating.name,
            rating.value,
            str(rating.effect_die),
            chance,
            roll,
            place in places,
            " ".join(map(str, after)),
        )

    rows = tuple(rollable(*pair) for pair in enumerate(ratings))
    averaging, picked = bool(view.dial("averaging", 0, 0, 1)), [ratings[place] for place in places]
    chance = Chance.of(picked, (modifier, "")) if averaging and picked else None
    check = Check(using=tuple(rating.name for rating in picked[:20]), modifier=modifier)
    controls = (
        (button("Roll the average", check, character=sheet.id, hint=chance.preview.hint, style="primary"),)
        if chance
        else ()
    )
    return Actions(
        sheet.id,
        controls,
        modifier,
        averaging,
        rows[: -len(ATTRIBUTES)],
        rows[-len(ATTRIBUTES) :],
        chance.sum if chance else "",
    )


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = dotted(
        f"Armour {sheet.armour}", f"Fighting {sheet.fighting}" if isinstance(sheet, AfterhackNpc) else ""
    )
    aim = next((aim for aim in view.state.current(Countdown).aims if aim.id == sheet.id), None)
    aimed = view.state.get(Sheet, aim.target) if aim else None
    note = dotted(known, counted(sheet.actions(view.state.one(AfterhackOptions)), "action"))
    return Row(
        counters=("hit_points",),
        note=note,
        known=known,
        tags=(f"Aim +{aim.bonus} at {aimed.name}",) if aim and aimed else (),
    )
