"""Claims, assists and the choice of a task. They are stored, so every way of making a check finds them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.common.requests import Answer, RollRequest
from rules.common.targeting import is_enemy
from rules.core.characters import Character
from rules.core.commands import Order
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Approval, Dismiss
from rules.games.astro_inferno.facts import AS_WE_SAID
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Plan, Sheet
from rules.games.astro_inferno.tasks import ComplexTask, open_task
from rules.ui.controls import Preview
from rules.values import limits
from rules.values.audience import SHEET
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal

Helpers = Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)]


def allies(view: View, sheet: Character | None) -> list[Sheet]:
    """The others in the open who are on that character's side."""
    seen = (other for other in view.state.present(Sheet) if not other.is_hidden)
    return [other for other in seen if sheet and other.id != sheet.id and is_enemy(other) == is_enemy(sheet)]


def ally_choices(view: View) -> Iterable[tuple[str, str]]:
    return [(ally.id, ally.name) for ally in allies(view, view.character)]


def unassisted(view: View, sheet: Character | None) -> list[Sheet]:
    """The allies whom that character has not already paid to assist."""
    helped = view.state.current(AstroScene).spot(sheet.id).helped if sheet else ()
    return [ally for ally in allies(view, sheet) if ally.id not in helped]


def unassisted_choices(view: View) -> Iterable[tuple[str, str]]:
    return [(ally.id, ally.name) for ally in unassisted(view, view.character)]


CLAIM = Edit("Claim", help="One aspect or truth that helps.", presets=(AS_WE_SAID,))


def plan_of(state: State, sheet: Character | None) -> Plan:
    """What counts on the character's next check, with any assists that friends have bought."""
    if not isinstance(sheet, Sheet):
        return Plan()
    scene = state.current(AstroScene)
    plan = sheet.plan.in_scene(scene.id)
    able = {other.id for other in state.present(Sheet) if not other.is_hidden}
    helpers = dict.fromkeys((*plan.assists, *scene.helpers_of(sheet.id)))
    return Plan(
        task=plan.task if open_task(state, plan.task) else None,
        claim=plan.claim,
        assists=tuple(id for id in helpers if id in able),
    )


def use_up(table: Table, id: str, used: Plan) -> None:
    """A claim and an assist last for one check, whatever comes of it."""
    sheet, scene = table.state.needed(Sheet, id), table.state.current(AstroScene)
    spots = tuple(
        spot.helping(other for other in spot.helped if other != id) if spot.id in used.assists else spot
        for spot in scene.spots
    )
    table.put(sheet.but(plan=sheet.plan.after(used)), scene.but(spots=spots))


def drop_refused_claims(table: Table, before: State) -> None:
    """Or the character's next check would put the same claim to the GM again."""
    order = table.attempt.order
    asked = before.get(Approval, str(order.args.get("prompt"))) if order.move == Dismiss.slug else None
    if asked and asked.order and (sheet := table.state.get(Sheet, asked.character)):
        refused = Plan.model_validate(asked.order.args.get("planned") or {})
        table.put(sheet.but(plan=sheet.plan.after(refused)))


def require_helper(table: Table, sheet: Character | None, id: str) -> Character:
    helper = table.find(Character, id)
    if not table.aware_of(helper).everyone:
        raise Refusal("unseen", f"The card would name {helper.name}, whom the players cannot see.")
    able = helper != sheet and table.state.is_present(helper)
    table.require(able, "cannot_assist", "Only another character in the scene can have assisted.")
    return helper


def _change(table: Table, news: str, **changes: object) -> None:
    sheet = table.actor(Sheet)
    table.put(sheet.but(plan=sheet.plan.in_scene(table.state.scene.id).but(**changes)))
    table.note(f"{sheet.name} {news}.", to=table.audience.within(sheet.readers(table.state, SHEET)))


class WorkOnTask(Move):
    """From now on, count the character's checks for a `task`; or with none, stop."""

    slug = "work_on_task"
    caption = "Work on a task"

    task: Id | None = None

    def play(self, table: Table) -> None:
        if self.task is None:
            _change(table, "works on no task", task=None)
            return
        task = table.find(ComplexTask, self.task)
        if task.done:
            raise Refusal("task_done", f"{task.name} is already done.")
        _change(table, f"works on {task.name}", task=task.id)


class MakeClaim(Move):
    """Claim an aspect or a truth on the character's next check; or with an empty `claim`, drop it."""

    slug = "make_claim"
    caption = "Claim"

    claim: Annotated[Phrase, CLAIM] = ""

    def play(self, table: Table) -> None:
        _change(table, f"claims “{self.claim}”" if self.claim else "claims nothing", claim=self.claim)


class ClaimAssist(Move):
    """Claim that a `helper` assists the character's next check; or with `assisted` off, drop that."""

    slug = "claim_assist"
    caption = "Claim an assist"

    helper: Id
    assisted: bool = True

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        others = tuple(id for id in sheet.plan.in_scene(table.state.scene.id).assists if id != self.helper)
        if not self.assisted:
            _change(table, "drops an assist", assists=others)
            return
        helper = require_helper(table, sheet, self.helper)
        _change(table, f"is assisted by {helper.name}", assists=(*others, helper.id))


class AnswerClaiming(Answer):
    """Make the check that a prompt asks for, adding a `claim` or `assists`."""

    slug = "answer_claiming"
    caption = "Roll with a claim"

    claim: Annotated[Phrase, CLAIM] = ""
    assists: Annotated[Helpers, Edit("Assisted by", choices=ally_choices)] = ()

    def _claiming(self, request: RollRequest) -> Order:
        claims = self.model_dump(mode="json", include={"claim", "assists"})
        return request.order.but(args=request.order.args | claims)

    def preview(self, view: View) -> Preview | None:
        request = view.state.get(RollRequest, self.prompt)
        return view.preview(self._claiming(request)) if request else None

    def play(self, table: Table) -> None:
        request = table.owed(RollRequest, self.prompt)
        table.put(request.but(order=self._claiming(request)))
        super().play(table)
