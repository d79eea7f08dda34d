"""Making a check, with its claims."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from pydantic import JsonValue

from rules.astro_inferno.assists import Helpers, ally_choices
from rules.astro_inferno.check_card import Checked
from rules.astro_inferno.choices import CheckChoices
from rules.astro_inferno.offerings import decline_by_rolling
from rules.astro_inferno.open_check import OpenCheck, Reminder, let_points_lapse, remind, take_the_spotlight
from rules.astro_inferno.reading import SIDES, STEP, Reading
from rules.astro_inferno.scene import AstroScene
from rules.astro_inferno.sheet import Sheet
from rules.astro_inferno.skills import RATED, Score
from rules.astro_inferno.tasks import ComplexTask, advance
from rules.cards import Line
from rules.characters import Character
from rules.command import Move, Proposal
from rules.common.status import require_in_play
from rules.common.tasks import require_workable
from rules.controls import Preview, percent
from rules.dice.source import d
from rules.game import Vocabulary
from rules.model import Edit, Id, Number, Phrase
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import dotted, listed, signed

_KEYS = {name: key for key, (name, _) in RATED.items()}


def _skills(view: View) -> Iterable[tuple[str, str]]:
    sheets = view.state.present(Sheet)
    own = sorted({skill.name for sheet in sheets for skill in sheet.own_skills})
    return [*((key, name) for key, (name, _) in RATED.items()), *((name, name) for name in own)]


def _tasks(view: View) -> Iterable[tuple[str, str]]:
    return [(task.id, task.name) for task in view.state.all(ComplexTask) if not task.done]


class Check(Move):
    """Roll a d20 against a `goal`, or against one of the character's skills or qualities."""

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

    @property
    def summary(self) -> str:
        name = RATED[self.skill][0] if self.skill in RATED else self.skill or f"goal {self.goal}"
        needs = f"{self.required} required" if self.required and not self.panic else ""
        return dotted(name, signed(self.modifier) if self.modifier else "", needs, "panic" * self.panic)

    def _goal(self, sheet: Character | None) -> tuple[str, int]:
        rating = sheet.rating(self.skill) if self.skill and isinstance(sheet, Sheet) else None
        if self.goal is not None:
            return (rating.name if rating else self.skill or ""), self.goal
        if rating is None:
            reason = (
                f"{sheet.name} has no such skill."
                if sheet and self.skill
                else "Give a goal, or a character and a skill."
            )
            raise Refusal("invalid", reason, field="goal")
        return rating.name, rating.value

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
        lines = {
            "Goal": aim,
            "Repeat": f"+{repeat} for using {name} again" if repeat else "",
            "Claim": "" if self.panic else self.claim,
            "Assisted": f"by {listed(helpers)}" if helpers and not self.panic else "",
        }
        return reading, tuple(Line(label=label, text=text) for label, text in lines.items() if text)

    def preview(self, view: View) -> Preview:
        reading, working = self.unrolled(view.state, view.character)
        return Preview(f"{percent(reading.chance)}%", working)

    def proposal(self, table: Table) -> Proposal | None:
        scene, roller = table.state.current(AstroScene), table.attempt.order.character
        # An assist that was bought with a story point is already on record.
        unrecorded = [
            id for id in dict.fromkeys(self.assists) if not roller or scene.spot(id).assists != roller
        ]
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
        for helper in (table.find(Character, id) for id in self.assists):
            if not table.aware_of(helper).everyone:
                raise Refusal("unseen", f"The card would name {helper.name}, whom the players cannot see.")
            able = helper != sheet and helper in table.state.present(Character)
            table.require(able, "cannot_assist", "Only another character in the scene can have assisted.")
        if self.task:
            require_workable(table, table.find(ComplexTask, self.task))
        if not isinstance(sheet, Sheet):
            return
        for fact in sheet.facts:
            forbids = fact.effect == "forbids" and fact.detail.casefold() == name.casefold()
            table.require(not forbids, "forbidden_action", f"{sheet.name} cannot use {name}: “{fact.name}”.")
        table.require(
            not (self._is_main(scene) and scene.spot(sheet.id).verse == scene.verse),
            "main_check_made",
            f"{sheet.name} has made their one main check of this verse.",
            retry={"label": "This is not a main check", "args": {"aside": True}},
        )

    def _is_main(self, scene: AstroScene) -> bool:
        return bool(scene.verse) and scene.step == "main" and not self.aside

    def play(self, table: Table) -> None:
        self._require_allowed(table)
        sheet, (name, _) = table.character, self._goal(table.character)
        unrolled, working = self.unrolled(table.state, sheet)
        reading = unrolled.but(die=table.dice.roll(d(SIDES)))
        let_points_lapse(table)
        if isinstance(sheet, Sheet):
            table.put(sheet.but(skill_points=sheet.skill_points + reading.skill_points))
            take_the_spotlight(table, sheet, main=self._is_main(table.state.current(AstroScene)))
        gauge = None
        if task := table.state.get(ComplexTask, self.task):
            skills = tuple(dict.fromkeys((*task.skills, name.casefold()))) if name else task.skills
            gauge = advance(table, task.worked_by(sheet).but(skills=skills), reading.succeeded)
        id, title = table.new_id(), dotted(name or "a check", "panic" * self.panic, self.note)
        event = Checked(
            who=table.who,
            roll=id,
            title=title,
            die=reading.die,
            working=working,
            task=gauge,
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
        )
        table.ask(CheckChoices, check)
        remind(table, id, check.character, reading)


VOCABULARY = Vocabulary(moves=(Check,), events=(Checked,), documents=(OpenCheck, Reminder, CheckChoices))
