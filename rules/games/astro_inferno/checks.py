"""Making a check, with its claims."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import JsonValue

from rules.common.sheets.status import require_in_play
from rules.common.tasks import require_workable
from rules.core.characters import Character
from rules.core.moves import Move, Proposal
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import d
from rules.games.astro_inferno.claims import Helpers, ally_choices, plan_of, require_helper, use_up
from rules.games.astro_inferno.events import Checked
from rules.games.astro_inferno.offerings import decline_by_rolling
from rules.games.astro_inferno.open_check import (
    CheckChoices,
    OpenCheck,
    let_points_lapse,
    remind,
    take_the_spotlight,
)
from rules.games.astro_inferno.reading import SIDES, STEP, Reading
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Plan, Sheet
from rules.games.astro_inferno.skills import RATED, Score
from rules.games.astro_inferno.tasks import ComplexTask, advance, open_task
from rules.ui.cards import Line
from rules.ui.controls import Preview, percent
from rules.values.model import Edit, Id, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, listed, signed

_KEYS = {name: key for key, (name, _) in RATED.items()}


def _skills(view: View) -> Iterable[tuple[str, str]]:
    sheets = view.state.present(Sheet)
    own = sorted({skill.name for sheet in sheets for skill in sheet.own_skills})
    return [*((key, name) for key, (name, _) in RATED.items()), *((name, name) for name in own)]


def _tasks(view: View) -> Iterable[tuple[str, str]]:
    return [(task.id, task.name) for task in view.state.all(ComplexTask) if not task.done]


class Check(Move):
    """Roll a d20 against a `goal`, or a skill or quality. The character's task, claim and assists count."""

    slug = "check"
    caption = "Check"
    rolls = True
    when_asked: ClassVar[Mapping[str, JsonValue]] = {"aside": True}

    skill: Annotated[Phrase | None, Edit("Skill", needs="character", choices=_skills)] = None
    goal: Annotated[Number | None, Edit("Goal", needs="nobody")] = None
    modifier: Annotated[Number, Edit("Modifier", help="Added to the die, so a negative one helps.")] = 0
    required: Annotated[Score, Edit("Points required")] = 0
    panic: Annotated[
        bool, Edit("Panic", help="Trying the impossible, at a fifth of the goal.", rare=True)
    ] = False
    claim: Annotated[Phrase, Edit("Claim", rare=True)] = ""
    assists: Annotated[Helpers, Edit("Assisted by", choices=ally_choices, rare=True)] = ()
    task: Annotated[Id | None, Edit("For the task", choices=_tasks, rare=True)] = None
    note: Annotated[Phrase, Edit("What for")] = ""
    # Not the character's main check of a verse.
    aside: bool = False
    # Filled in by the server: what the check took from the character's plan.
    planned: Plan | None = None
    # Also filled in: its step of the verse, since the GM may reveal it or agree to it in a later one.
    moment: Id | None = None

    @property
    def summary(self) -> str:
        name = RATED[self.skill][0] if self.skill in RATED else self.skill or f"goal {self.goal}"
        needs = f"{self.required} required" if self.required and not self.panic else ""
        return dotted(
            name, signed(self.modifier) if self.modifier else "", needs, "panic" if self.panic else ""
        )

    def _goal(self, sheet: Character | None) -> tuple[str, int]:
        rating = sheet.rating(self.skill) if self.skill and isinstance(sheet, Sheet) else None
        if self.goal is not None:
            return (rating.name if rating else self.skill or ""), self.goal
        if rating:
            return rating.name, rating.value
        if sheet and self.skill:
            raise Refusal("invalid", f"{sheet.name} has no such skill.", field="goal")
        raise Refusal("invalid", "Give a goal, or a character and a skill.", field="goal")

    def following_plan(self, state: State, sheet: Character | None, *, private: bool = False) -> Self:
        """With the character's plan added. A task or a claim that the check names itself comes first."""
        # A repeated check leaves behind what it took from the plan of its time.
        earlier, plan = self.planned or Plan(), plan_of(state, sheet)
        task = None if self.task == earlier.task else self.task
        claim = "" if self.claim == earlier.claim else self.claim
        assists = tuple(id for id in self.assists if id not in earlier.assists)
        # The task may have been finished since the check that this repeats.
        if self.planned and not open_task(state, task):
            task = None
        if self.panic:
            plan = Plan(task=plan.task)
        return self.but(
            task=task or (None if private else plan.task),
            claim=claim or plan.claim,
            assists=tuple(dict.fromkeys((*assists, *plan.assists))),
            planned=plan,
        )

    def filled_in(self, table: Table) -> Mapping[str, JsonValue]:
        # What the GM agrees to or amends is the check as it was made.
        if self.planned and table.attempt.amendments is not None:
            return {}
        sheet, order = table.character, table.attempt.order
        unseen = sheet is not None and not table.aware_of(sheet).everyone
        check = self.following_plan(table.state, sheet, private=unseen or order.audience == "gm")
        check = check.but(moment=table.state.current(AstroScene).moment)
        return check.model_dump(mode="json", include={"task", "claim", "assists", "planned", "moment"})

    def unrolled(self, state: State, sheet: Character | None) -> tuple[Reading, tuple[Line, ...]]:
        name, goal = self._goal(sheet)
        task = state.get(ComplexTask, self.task)
        repeat = task.penalty_for(name) if task else 0
        helpers = [helper.name for id in dict.fromkeys(self.assists) if (helper := state.get(Character, id))]
        reading = Reading.of(
            goal,
            modifier=self.modifier + repeat,
            claims=bool(self.claim) + len(helpers),
            required=max(self.required, task.required if task else 0),
            panic=self.panic,
        )
        aim = f"{name} {goal}".strip() + (f" / {STEP} in panic = {reading.goal}" if self.panic else "")
        uncounted = None if task or not self.planned else state.get(ComplexTask, self.planned.task)
        lines = {
            "Goal": aim,
            "Task": f"This check does not count for {uncounted.name}" if uncounted else "",
            "Repeat": f"+{repeat} for using {name} again" if repeat else "",
            "Claim": "" if self.panic else self.claim,
            "Assisted": f"by {listed(helpers)}" if helpers and not self.panic else "",
        }
        return reading, tuple(Line(label=label, text=text) for label, text in lines.items() if text)

    def preview(self, view: View) -> Preview:
        check = self.following_plan(view.state, view.character, private=view.dials.get("audience") == "gm")
        reading, working = check.unrolled(view.state, view.character)
        return Preview(f"{percent(reading.chance)}%", working)

    def proposal(self, table: Table) -> Proposal | None:
        scene, roller = table.state.current(AstroScene), table.attempt.order.character
        # An assist that was bought with a story point is already on record.
        unrecorded = [id for id in dict.fromkeys(self.assists) if id not in scene.helpers_of(roller)]
        if not (self.panic or self.claim or unrecorded):
            return None
        self._require_allowed(table.trial())
        title = f"{table.who.name} rolls {self._goal(table.character)[0] or 'a check'}"
        if self.panic:
            return Proposal("Panic check", self.note or "Trying the impossible", title)
        helpers = listed(table.find(Character, id).name for id in unrecorded)
        text = dotted(self.claim, helpers and f"Assisted by {helpers}")
        without: dict[str, JsonValue] = {
            "claim": "",
            "assists": [id for id in self.assists if id not in unrecorded],
        }
        return Proposal("Claim", text, title, wording="claim" if self.claim else "", without=without)

    def _require_allowed(self, table: Table) -> None:
        require_in_play(table)
        sheet, scene = table.character, table.state.current(AstroScene)
        name, _ = self._goal(sheet)
        for id in self.assists:
            require_helper(table, sheet, id)
        if self.task:
            require_workable(table, table.find(ComplexTask, self.task))
        if not isinstance(sheet, Sheet):
            return
        ban = sheet.ban_on(name)
        table.require(not ban, "forbidden_action", f"{sheet.name} cannot use {name}: “{ban}”.")
        table.require(
            not (self._is_main(scene) and scene.has_acted(sheet.id)),
            "main_check_made",
            f"{sheet.name} has made their one main check of this verse.",
            retry={"label": "This is not a main check", "args": {"aside": True}},
        )

    def _is_main(self, scene: AstroScene) -> bool:
        made_in = self.moment or scene.moment
        return bool(scene.verse) and made_in == scene.but(step="main").moment and not self.aside

    def play(self, table: Table) -> None:
        self._require_allowed(table)
        sheet, (name, _) = table.character, self._goal(table.character)
        unrolled, working = self.unrolled(table.state, sheet)
        reading = unrolled.but(die=table.dice.roll(d(SIDES)))
        let_points_lapse(table)
        if isinstance(sheet, Sheet):
            table.put(sheet.but(skill_points=sheet.skill_points + reading.skill_points))
            use_up(table, sheet.id, self.planned or Plan())
            take_the_spotlight(table, sheet, main=self._is_main(table.state.current(AstroScene)))
        gauge = None
        if task := table.state.get(ComplexTask, self.task):
            skills = tuple(dict.fromkeys((*task.skills, name.casefold()))) if name else task.skills
            gauge = advance(table, task.worked_by(sheet).but(skills=skills), reading.succeeded)
        id, title = table.new_id(), dotted(name or "a check", "panic" if self.panic else "", self.note)
        event = Checked(
            who=table.who,
            roll=id,
            title=title,
            die=reading.die,
            working=working,
            task=gauge,
            aside=self.aside,
            **Checked.facts(reading),
        )
        table.emit(event, card=id)
        decline_by_rolling(table)
        check = OpenCheck(
            id=id,
            who=table.who,
            reading=reading,
            skill=_KEYS.get(name, ""),
            task=self.task,
            character=table.attempt.order.character,
            seat=table.seat.id,
            audience=table.audience,
            private=not table.audience.everyone,
        )
        table.ask(CheckChoices, check)
        remind(table, id, check.character, reading)
