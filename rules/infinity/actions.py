"""Declaring an Action."""

from typing import Annotated

from pydantic import Field

from rules import limits
from rules.audience import PUBLIC
from rules.cards import Card, Line, Who
from rules.command import Move
from rules.common.status import require_in_play
from rules.controls import Preview, percent
from rules.events import Event
from rules.game import Vocabulary
from rules.infinity import reading
from rules.infinity.exchange import Attempt, OpenAction, skills_of
from rules.infinity.options import ActionSkill, InfinityOptions
from rules.infinity.reactions import MODIFIER, MayReact, NpcsMayReact, carry_on, find_skill, make_known
from rules.infinity.scene import STEP, Conflict, in_the_open, side_of
from rules.infinity.sheet import InfinityNpc, Sheet
from rules.infinity.skills import ATTACKS
from rules.model import Edit, Id, Number, Phrase
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import dotted, signed


def fault_in(skills: list[ActionSkill]) -> str:
    """Why these do not make one Action, if they do not."""
    if skills[1:] and any(skill.length == "long" for skill in skills):
        return "An Action is one or two Short Skills, or one Long Skill."
    if skills[1:] and skills[0] == skills[1] and not skills[0].movement:
        return "Only a Movement skill can appear twice in an Action."
    return ""


class Declared(Event):
    kind = "action"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    action: Annotated[str, PUBLIC]
    text: Annotated[str, PUBLIC]
    count: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.who.name} declares {dotted(self.text, self.count)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, title="declares an Action", outcome=self.text, detail=self.count
        )


class Act(Move):
    """Take an Action of one or two `skills`. `seen_by` names who could react; by default, every opponent is asked."""

    slug = "act"
    caption = "Declare"
    rolls = True

    skills: Annotated[tuple[Id, ...], Field(min_length=1, max_length=2)]
    target: Id | None = None
    weapon: Id | None = None
    modifier: Annotated[Number, MODIFIER] = 0
    reserve: bool = False
    note: Annotated[Phrase, Edit("What for")] = ""
    seen_by: Annotated[tuple[Id, ...], Field(max_length=limits.COMBATANTS)] | None = None

    def _due(self, state: State, sheet: Sheet) -> int:
        scene = state.current(Conflict)
        return scene.tally(sheet).due + STEP * self.reserve if scene.turn else 0

    def attempts(self, state: State, sheet: Sheet) -> tuple[Attempt, ...]:
        """Both skills share one modifier."""
        modifiers = ((self._due(state, sheet), "for acting again"), (self.modifier, ""))
        skills, burst = (find_skill(state, sheet, id) for id in self.skills), state.one(InfinityOptions).burst
        return tuple(
            Attempt.of(sheet, s, modifiers, self.target, self.weapon, burst=burst) for s in skills if s.rolls
        )

    def preview(self, view: View) -> Preview | None:
        if not isinstance(view.character, Sheet):
            return None
        attempts = self.attempts(view.state, view.character)
        chances = [f"{percent(reading.chance(one.target, one.dice))}%" for one in attempts]
        lines = (
            Line(label=one.name, text=f"{one.sum}: {chance} if unopposed")
            for one, chance in zip(attempts, chances, strict=True)
        )
        return Preview(chances[0] if chances else "", tuple(lines))

    def _allow(self, table: Table, sheet: Sheet, skills: list[ActionSkill]) -> None:
        scene = table.state.current(Conflict)
        require_in_play(table)
        table.require(sheet in table.state.present(Sheet), "not_there", f"{sheet.name} is not in this scene.")
        table.require(scene.in_action(sheet), "out_of_action", f"{sheet.name} is out of action.")
        table.require(not fault_in(skills), "not_one_action", fault_in(skills))
        for skill in skills:
            table.require(
                skill in skills_of(table.state, sheet),
                "no_mastery",
                f"{skill.name} needs the Mastery {skill.mastery}.",
            )
        if any(skill.rolls in ATTACKS for skill in skills) and self.target in (None, sheet.id):
            raise Refusal("invalid", "An attack needs a target.", field="target")
        table.require(
            not table.state.all(OpenAction),
            "action_open",
            "Another Action is still waiting for its Reactions.",
        )
        if self.reserve:
            table.require(scene.turn, "no_conflict", "A reserve is held only in a conflict.")
            table.require(
                scene.tally(sheet).reserve is None, "one_reserve", "A character holds only one reserve."
            )
        if scene.turn:
            table.require(
                scene.acting == side_of(sheet), "not_your_turn", f"It is not {sheet.side_name}’s turn to act."
            )
            table.require(
                not scene.side or scene.pool(table.state, scene.side),
                "pool_empty",
                "The side’s Action Pool is empty.",
            )

    def _count(self, table: Table, sheet: Sheet) -> str:
        scene, due = table.state.current(Conflict), self._due(table.state, sheet)
        if not scene.turn:
            return ""
        tally = scene.tally(sheet)
        sides = tuple(side.but(used=side.used + (side.id == side_of(sheet))) for side in scene.sides)
        held = tally.due if self.reserve else tally.reserve
        table.put(scene.but(sides=sides).counting(sheet, count=tally.count + 1 + self.reserve, reserve=held))
        return dotted(
            f"at {signed(due)}" * bool(due), f"holding {signed(tally.due)} in reserve" * self.reserve
        )

    def play(self, table: Table) -> None:
        sheet, target = table.actor(Sheet), table.find(Sheet, self.target) if self.target else None
        if target and target not in in_the_open(table.state):
            raise Refusal("not_there", f"{target.name} is not in the open in this scene.")
        # An Action gives a hidden NPC away.
        if isinstance(sheet, InfinityNpc) and sheet.hidden:
            table.put(sheet := sheet.but(hidden=False))
        skills = [find_skill(table.state, sheet, id) for id in self.skills]
        self._allow(table, sheet, skills)
        attempts = self.attempts(table.state, sheet)
        count = self._count(table, sheet)
        make_known(table, sheet, target)
        id, text = (
            table.new_id(),
            dotted(" + ".join(skill.name for skill in skills), target.name if target else "", self.note),
        )
        table.emit(Declared(who=table.who, action=id, text=text, count=count), card=id)
        action = OpenAction(
            id=id, character=sheet.id, seat=table.seat.id, audience=table.audience, attempts=attempts
        )
        table.put(action)
        if table.audience.everyone:
            self._ask(table, action, sheet, text)
        carry_on(table, action.id)

    def _ask(self, table: Table, action: OpenAction, sheet: Sheet, text: str) -> None:
        """Each player is asked for their own character, and the GM once for all of theirs."""
        scene, state = table.state.current(Conflict), table.state
        able = [one for one in in_the_open(state) if side_of(one) != side_of(sheet) and scene.in_action(one)]
        able = [one for one in able if self.seen_by is None or one.id in self.seen_by]
        able.sort(key=lambda one: one.id != self.target)
        asked = {"card": action.id, "what": f"{sheet.name}: {text}", "actor": sheet.id}
        for one in (one for one in able if state.players_of(one)):
            table.put(
                MayReact.model_validate(
                    {"id": table.new_id(), "character": one.id, "reactors": [one.id], **asked}
                )
            )
        if npcs := [one.id for one in able if not state.players_of(one)]:
            table.put(NpcsMayReact.model_validate({"id": table.new_id(), "reactors": npcs, **asked}))


VOCABULARY = Vocabulary(moves=(Act,), events=(Declared,), documents=(OpenAction,))
