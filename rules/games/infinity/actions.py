"""Who can act, and declaring an Action."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from rules.common.maps.seeing import require_line_of_sight
from rules.common.sheets.status import require_in_play
from rules.common.targeting import give_away, make_known
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.late_reveals import as_rolled_blind, has_changed
from rules.games.infinity import reading
from rules.games.infinity.attempts import Attempt, find_skill, require_weapon, skills_of
from rules.games.infinity.on_a_map import inches_between, notices
from rules.games.infinity.open_action import MayReact, NpcsMayReact, OpenAction, not_in_private
from rules.games.infinity.options import ActionSkill, InfinityOptions
from rules.games.infinity.rolls import MODIFIER
from rules.games.infinity.scene import STEP, Conflict, in_the_open, side_of
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.wounds import owes_armor
from rules.ui.cards import Card, Line, Who
from rules.ui.controls import Preview, percent
from rules.values import limits
from rules.values.audience import PUBLIC, Seat
from rules.values.model import Edit, Id, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures, possessive


def obstacles_to_reacting(state: State, sheet: Sheet) -> Iterator[Refusal]:
    if not state.current(Conflict).in_action(sheet):
        yield Refusal("out_of_action", f"{sheet.name} is out of action.")
    if owes_armor(state, sheet):
        yield Refusal("roll_owed", f"{possessive(sheet.name)} armor roll comes first.")


def obstacles_to_acting(state: State, seat: Seat, sheet: Sheet) -> Iterator[Refusal]:
    """The move refuses with these, and the panels offer no Action while there are any."""
    scene = state.current(Conflict)
    if not state.is_present(sheet):
        yield Refusal("not_there", f"{sheet.name} is not in this scene.")
    yield from obstacles_to_reacting(state, sheet)
    if any(seat.is_gm or not state.needed(Sheet, one.character).is_hidden for one in state.all(OpenAction)):
        yield Refusal("action_open", "Another Action is still waiting for its Reactions.")
    if scene.turn and scene.acting != side_of(sheet):
        yield Refusal("not_your_turn", f"It is not {possessive(sheet.side_name)} turn to act.")
    if any(side.id == side_of(sheet) and not scene.pool(state, side) for side in scene.sides):
        yield Refusal("pool_empty", "The side’s Action Pool is empty.")


def require_none(table: Table, obstacles: Iterable[Refusal]) -> None:
    for obstacle in obstacles:
        table.require(False, obstacle.code, obstacle.message)


def require_able(table: Table, sheet: Sheet, skills: Iterable[ActionSkill]) -> None:
    require_none(table, obstacles_to_reacting(table.state, sheet))
    for skill in skills:
        mastered = skill in skills_of(table.state, sheet)
        table.require(mastered, "no_mastery", f"{skill.name} needs the Mastery {skill.mastery}.")


def in_plain_sight(table: Table) -> Sheet:
    """The command's character, whom acting or reacting reveals."""
    return give_away(table, table.actor(Sheet))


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
    # The modifier for acting again when it was first declared, for a blind Action that outlasts its Turn.
    first_due: int = 0

    @property
    def repeatable(self) -> bool:
        """Another Action is declared afresh, since it costs one from the pool."""
        return False

    def sentence(self) -> str:
        return f"{self.who.name} declares {dotted(self.text, self.count)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, title="declares an Action", outcome=self.text, detail=self.count
        )


class Act(Move):
    """Take an Action of one or two `skills`. Opponents who notice it may react, or a GM's `seen_by`."""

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
    ask_all: Annotated[bool, Edit("Everyone has Line of Fire, whatever the map says", rare=True)] = False

    def _due(self, state: State, sheet: Sheet) -> int:
        scene = state.current(Conflict)
        if not scene.turn:
            return 0
        return scene.tally(sheet).due + (STEP if self.reserve else 0)

    def attempts(self, state: State, sheet: Sheet, due: int | None = None) -> tuple[Attempt, ...]:
        """Both skills share one modifier."""
        due = self._due(state, sheet) if due is None else due
        modifiers = ((due, "for acting again"), (self.modifier, ""))
        skills, burst = [find_skill(state, id) for id in self.skills], state.one(InfinityOptions).burst
        require_weapon(sheet, skills, self.weapon)
        rolled = (skill for skill in skills if skill.rolls)
        return tuple(Attempt.of(sheet, s, modifiers, self.target, self.weapon, burst=burst) for s in rolled)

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
        require_none(table, obstacles_to_acting(table.state, table.seat, sheet))
        require_able(table, sheet, skills)
        table.require(not fault_in(skills), "not_one_action", fault_in(skills))
        attacks = any(skill.rolls in ATTACKS for skill in skills)
        if attacks and self.target in (None, sheet.id):
            raise Refusal("invalid", "An attack needs a target.", field="target")
        if attacks and not self.ask_all:
            require_line_of_sight(table, sheet, table.state.needed(Sheet, self.target))
        if self.reserve:
            table.require(scene.turn, "no_conflict", "A reserve is held only in a conflict.")
            table.require(
                scene.tally(sheet).reserve is None, "one_reserve", "A character holds only one reserve."
            )

    def _count(self, table: Table, sheet: Sheet) -> str:
        scene, due = table.state.current(Conflict), self._due(table.state, sheet)
        if not scene.turn:
            return ""
        tally = scene.tally(sheet)
        sides = tuple(side.after_action(sheet) if side.id == side_of(sheet) else side for side in scene.sides)
        held = tally.due if self.reserve else tally.reserve
        count = tally.count + (2 if self.reserve else 1)
        table.put(scene.but(sides=sides).counting(sheet, count=count, reserve=held))
        holding = f"holding {in_figures(tally.due)} in reserve" if self.reserve else ""
        return dotted(f"at {in_figures(due)}" if due else "", holding)

    def play(self, table: Table) -> None:
        if table.attempt.order.audience == "gm":
            raise not_in_private(
                "An Action is declared to everyone, so that opponents can react. "
                "For a private roll, roll the skill by itself.",
            )
        if self.seen_by is not None and not table.has_gm_word:
            raise Refusal("forbidden", "The GM and the opponents’ players say who can see an Action.")
        target = table.find(Sheet, self.target) if self.target else None
        if target and target not in in_the_open(table.state):
            raise Refusal("not_there", f"{target.name} is not in the open in this scene.")
        sheet = in_plain_sight(table)
        skills = [find_skill(table.state, id) for id in self.skills]
        self._allow(table, sheet, skills)
        blind = as_rolled_blind(table, Declared)
        first_due = blind.first_due if blind else self._due(table.state, sheet)
        if blind and has_changed(table, table.state.scene, "turn"):
            # It belongs to a Turn that is over, and takes nothing from this one.
            attempts, count = self.attempts(table.state, sheet, first_due), blind.count
        else:
            attempts = self.attempts(table.state, sheet)
            count = self._count(table, sheet)
        make_known(table, sheet, target)
        id = table.new_id()
        text = dotted(" + ".join(skill.name for skill in skills), target.name if target else "", self.note)
        table.emit(Declared(who=table.who, action=id, text=text, count=count, first_due=first_due), card=id)
        action = OpenAction(
            id=id,
            character=sheet.id,
            seat=table.seat.id,
            audience=table.audience,
            attempts=attempts,
            real_dice=table.dice.typed,
            from_a_pool=bool(table.state.current(Conflict).turn),
            in_plain_view=self.ask_all or self.seen_by is not None,
        )
        table.put(action)
        if table.audience.everyone:
            self._ask(table, action, sheet, f"{sheet.name}: {text}")
        if not action.awaited(table.state):
            action.resolve(table, card=id)

    def _ask(self, table: Table, action: OpenAction, sheet: Sheet, what: str) -> None:
        """Each player is asked for their own character, and the GM once for all of theirs."""
        scene, state = table.state.current(Conflict), table.state
        able = [one for one in in_the_open(state) if side_of(one) != side_of(sheet) and scene.in_action(one)]
        if self.seen_by is not None:
            able = [one for one in able if one.id in self.seen_by]
        elif not self.ask_all:
            able = [one for one in able if notices(state, one.id, sheet.id)]
        able.sort(key=lambda one: (one.id != self.target, inches_between(state, sheet.id, one.id) or 0))
        for id in (one.id for one in able if state.players_of(one)):
            table.put(MayReact(id=table.new_id(), card=action.id, character=id, reactors=(id,), what=what))
        if npcs := tuple(one.id for one in able if not state.players_of(one)):
            table.put(NpcsMayReact(id=table.new_id(), card=action.id, reactors=npcs, what=what))
