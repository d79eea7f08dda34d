"""What a character can roll, with the chances; and the dashboard's row."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.astro_inferno.aspects_and_truths import known_facts
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.claims import ClaimAssist, MakeClaim, WorkOnTask, allies, plan_of
from rules.games.astro_inferno.facts import AS_WE_SAID
from rules.games.astro_inferno.offerings import MakeOffering
from rules.games.astro_inferno.reading import Reading
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroPc, Plan, Rating, Sheet
from rules.games.astro_inferno.skills import QUALITIES
from rules.games.astro_inferno.tasks import ComplexTask, open_task
from rules.games.astro_inferno.ui.stakes import at_hand
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values.audience import SHEET
from rules.values.words import counted, dotted

BEST = 6


@dataclass(frozen=True)
class Toggle:
    control: Control
    on: bool
    # An assist that a friend has paid for cannot be turned off.
    fixed: bool = False


@dataclass(frozen=True)
class Actions:
    character: str
    qualities: tuple[Rollable, ...]
    # The best few, then the others that have a value, by name, and the rest.
    best: tuple[Rollable, ...]
    skills: tuple[Rollable, ...]
    untrained: tuple[Rollable, ...]
    modifier: int
    required: int
    panic: bool
    tasks: tuple[Toggle, ...]
    helpers: tuple[Toggle, ...]
    claims: tuple[Control, ...]
    own_words: Control
    # What counts on the next check. Tapping one drops it.
    planned: tuple[Toggle, ...]
    # Changes with each check, which folds the extras away again.
    latest: int
    # The verse's main check is made, so another is rolled only once the player says that it is `aside`.
    spent: bool
    aside: bool

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {one.key: one for one in (*self.qualities, *self.best, *self.skills, *self.untrained)}


@lru_cache(maxsize=4096)
def _chance(goal: int, modifier: int, claims: int, required: int, panic: bool) -> int:
    return percent(Reading.of(goal, modifier=modifier, claims=claims, required=required, panic=panic).chance)


def actions(view: View) -> Actions | None:
    sheet, scene = view.character, view.state.current(AstroScene)
    if not isinstance(sheet, Sheet):
        return None
    modifier = view.dial("modifier", 0, -99, 99)
    required = view.dial("required", 0, 0, 99)
    panic = bool(view.dial("panic", 0, 0, 1))
    plan = plan_of(view.state, sheet)
    claims, task = bool(plan.claim) + len(plan.assists), open_task(view.state, plan.task)
    needed = max(required, task.required if task else 0)
    spent = scene.has_acted(sheet.id)
    aside = spent and bool(view.dial("aside", 0, 0, 1))
    acted = "You have made your main check." if spent and not aside else ""
    waiting = f"{sheet.name} is dead." if sheet.status == "dead" else acted

    def rollable(rating: Rating) -> Rollable:
        penalty = task.penalty_for(rating.name) if task else 0
        check = Check(skill=rating.key, modifier=modifier, required=required, panic=panic, aside=aside)
        return Rollable(
            key=rating.key,
            roll=button(rating.name, check, character=sheet.id),
            chance=_chance(rating.value, modifier + penalty, claims, needed, panic),
            score=str(rating.value),
            # A GM can overrule any of these.
            barred="" if view.seat.is_gm else sheet.ban_on(rating.name) or waiting,
        )

    ratings = sheet.ratings().values()
    facts = (fact.name for holder, fact in known_facts(view.state) if at_hand(view, holder, fact))
    skills = sorted((one for one in ratings if one.key not in QUALITIES), key=lambda one: one.name)
    best = sorted((one for one in skills if one.value), key=lambda one: -one.value)[:BEST]
    return Actions(
        character=sheet.id,
        qualities=tuple(rollable(one) for one in ratings if one.key in QUALITIES),
        best=tuple(map(rollable, best)),
        skills=tuple(rollable(one) for one in skills if one.value and one not in best),
        untrained=tuple(rollable(one) for one in skills if not one.value),
        modifier=modifier,
        required=required,
        panic=panic,
        tasks=tuple(_task(sheet, one, plan) for one in view.state.all(ComplexTask) if not one.done),
        helpers=tuple(_helper(view, sheet, other, plan) for other in allies(view, sheet)),
        claims=tuple(
            button(name, MakeClaim(claim=name), character=sheet.id)
            for name in dict.fromkeys((*facts, AS_WE_SAID))
        ),
        own_words=form_button("Claim in your own words", MakeClaim, character=sheet.id),
        planned=tuple(_planned(view, sheet, plan)),
        latest=scene.spot(sheet.id).latest,
        spent=spent,
        aside=aside,
    )


def _task(sheet: Sheet, task: ComplexTask, plan: Plan) -> Toggle:
    on = plan.task == task.id
    return Toggle(button(task.name, WorkOnTask(task=None if on else task.id), character=sheet.id), on)


def _helper(view: View, sheet: Sheet, helper: Sheet, plan: Plan) -> Toggle:
    on = helper.id in plan.assists
    move = ClaimAssist(helper=helper.id, assisted=not on)
    bought = helper.id in view.state.current(AstroScene).helpers_of(sheet.id)
    return Toggle(button(view.who(helper).short_name, move, character=sheet.id), on, fixed=bought)


def _planned(view: View, sheet: Sheet, plan: Plan) -> Iterator[Toggle]:
    if task := open_task(view.state, plan.task):
        yield Toggle(button(f"Task: {task.name}", WorkOnTask(), character=sheet.id), on=True)
    if plan.claim:
        yield Toggle(button(f"Claim: {plan.claim}", MakeClaim(), character=sheet.id), on=True)
    for id in plan.assists:
        toggle = _helper(view, sheet, view.state.needed(Sheet, id), plan)
        yield replace(toggle, control=replace(toggle.control, label=f"Assisted by {toggle.control.label}"))


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    points = (
        counted(sheet.skill_points, "skill point") if view.knows(sheet, SHEET) and sheet.skill_points else ""
    )
    offering = form_button("Offering", MakeOffering, character=sheet.id, style="quiet")
    return Row(
        counters=("life", "sanity", "aura"),
        note=dotted(points, f"{sheet.experience} experience" if sheet.experience else ""),
        tags=tuple(fact.name for fact in sheet.facts if fact.negative),
        controls=(offering,) if view.seat.is_gm and isinstance(sheet, AstroPc) and sheet.in_play else (),
    )
