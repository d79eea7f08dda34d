"""A conflict: sides in initiative order, their Action Pools, and each character's count."""

from collections.abc import Container
from typing import Annotated, Any, Self

from rules.common.sheets.status import following_health
from rules.core.documents import Member, Scene
from rules.core.events import Happened
from rules.core.moves import Move
from rules.core.prompts import Pending, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.games.infinity.making_a_character import keep_to_budget
from rules.games.infinity.open_action import OpenAction
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.rolls import RolledNormally, throw
from rules.games.infinity.sheet import InfinityPc, Sheet
from rules.games.infinity.wounds import Hit
from rules.ui.cards import Who
from rules.values.audience import EVERYONE, GMS, PUBLIC
from rules.values.model import Count, Id, Value
from rules.values.words import possessive

STEP = -3


class Side(Value):
    id: Id
    name: str
    # Its highest success, if it had one.
    initiative: int | None = None
    used: Count = 0
    # Who has taken any of the Actions used.
    actors: tuple[Id, ...] = ()

    def after_action(self, actor: Sheet) -> Self:
        return self.but(used=self.used + 1, actors=tuple(dict.fromkeys((*self.actors, actor.id))))

    def for_viewer(self, visible: Container[str]) -> Self:
        """An actor who is out of sight is left out with their Action, so the pool comes to the same."""
        seen = tuple(id for id in self.actors if id in visible)
        return self.but(actors=seen, used=self.used - (len(self.actors) - len(seen)))


class Tally(Member):
    """One character's Turn."""

    # Actions, Reactions and reserves so far.
    count: Count = 0
    reserve: int | None = None
    # At 0 Wounds: whether their Valor has been called on this Turn, and whether it held.
    tested: bool = False
    valiant: bool = False

    @property
    def due(self) -> int:
        return STEP * self.count

    @property
    def reacting(self) -> int:
        return self.due if self.reserve is None else self.reserve


def side_of(sheet: Sheet) -> str:
    return _id_of(sheet.side_name)


def _id_of(side_name: str) -> str:
    return side_name.casefold()[:64]


def in_the_open(state: State) -> list[Sheet]:
    """A hidden NPC is on no side until it is revealed."""
    return list(state.selection(_in_the_open))


def _in_the_open(state: State) -> list[Sheet]:
    return [sheet for sheet in state.present(Sheet) if not sheet.is_hidden]


def on_side(state: State, side: str) -> list[Sheet]:
    return [sheet for sheet in in_the_open(state) if side_of(sheet) == side]


def _with_status(state: State, side: str, status: str) -> list[Sheet]:
    return [sheet for sheet in state.selection(on_side, side) if sheet.status == status]


class Conflict(Scene):
    # 0 outside a conflict.
    turn: Annotated[Count, PUBLIC] = 0
    sides: Annotated[tuple[Side, ...], PUBLIC] = ()
    # None between Turns.
    acting: Annotated[Id | None, PUBLIC] = None
    tallies: Annotated[tuple[Tally, ...], PUBLIC] = ()

    @property
    def moment(self) -> str:
        """Names a side's part of a Turn, for `require_unchanged`."""
        return f"{self.turn}:{self.acting}"[:64]

    @property
    def side(self) -> Side | None:
        return next((side for side in self.sides if side.id == self.acting), None)

    def tally(self, sheet: Sheet) -> Tally:
        return self.by_id("tallies").get(sheet.id) or Tally(id=sheet.id)

    def counting(self, sheet: Sheet, **changes: Any) -> Self:
        tallies = {tally.id: tally for tally in self.tallies} | {sheet.id: self.tally(sheet).but(**changes)}
        return self.but(tallies=tuple(tallies.values()))

    def after_reaction(self, sheet: Sheet) -> Self:
        """A reserve is spent without advancing the count."""
        tally = self.tally(sheet)
        if tally.reserve is None:
            return self.counting(sheet, count=tally.count + 1)
        return self.counting(sheet, reserve=None)

    def in_action(self, sheet: Sheet) -> bool:
        return sheet.status == "active" or (sheet.status == "down" and self.tally(sheet).valiant)

    def members(self, state: State, side: Side) -> list[Sheet]:
        return list(state.selection(on_side, side.id))

    def pool(self, state: State, side: Side) -> int:
        """One Action for each member who is in action or has acted, less those used."""
        active, down = (state.selection(_with_status, side.id, status) for status in ("active", "down"))
        able = {sheet.id for sheet in (*active, *filter(self.in_action, down))}
        return max(0, len(able.union(side.actors)) - side.used)

    def for_viewer(self, visible: Container[str]) -> Self:
        # `tested` would tell that a secret NPC has Valor before it rolls.
        seen = (tally.but(tested=False) for tally in self.tallies if tally.id in visible)
        tallies = tuple(tally for tally in seen if tally != Tally(id=tally.id))
        sides = tuple(side.for_viewer(visible) for side in self.sides)
        return super().for_viewer(visible).but(tallies=tallies, sides=sides)

    def begin_turn(self, table: Table, sides: tuple[Side, ...]) -> None:
        """Pools refill, counts reset, and unused reserves are lost."""
        table.notice(f"Turn {self.turn + 1}")
        table.remove(*table.state.all(ValorPrompt))
        refilled = tuple(side.but(used=0, actors=()) for side in sides)
        self.but(turn=self.turn + 1, sides=refilled, tallies=()).hand_to(table, 0)

    def hand_to(self, table: Table, index: int) -> None:
        anyone_left = any(map(self.in_action, in_the_open(table.state)))
        if index < len(self.sides):
            table.put(self.but(acting=self.sides[index].id))
            table.notice(f"{self.sides[index].name} to act")
        elif table.state.one(InfinityOptions).initiative_every_turn or not anyone_left:
            table.put(self.but(acting=None))
        else:
            self.begin_turn(table, self.sides)

    def pass_on(self, table: Table) -> None:
        self.hand_to(table, [side.id for side in self.sides].index(self.acting or "") + 1)

    def reconcile(self, table: Table) -> None:
        _follow_wounds(table)
        keep_to_budget(table)
        self._stop_waiting(table)
        if not self.turn:
            return
        self._follow_the_cast(table)
        while (scene := _call_on_valor(table)).side:
            if scene.pool(table.state, scene.side) or owed_rolls(table.state):
                break
            scene.pass_on(table)
        # A side that had left and has now passed goes at once, not with whatever move comes next.
        table.state.current(type(self))._follow_the_cast(table)

    def _stop_waiting(self, table: Table) -> None:
        """An Action waits for nobody who has left or fallen. The GM answers for a player who is away."""
        if not table.state.all(OpenAction):
            return
        here = (*in_the_open(table.state), *table.state.all(InfinityPc))
        able = {sheet.id for sheet in here if self.in_action(sheet) and not sheet.archived}
        able -= {member.id for member in self.absent}
        for action in table.state.all(OpenAction):
            for prompt in action.awaited(table.state):
                prompt.excuse(table, set(prompt.reactors) - able)
            action.offer_roll(table)

    def _follow_the_cast(self, table: Table) -> None:
        """A side that arrives goes last. One that has left keeps its place only until it has passed."""
        names = [sheet.side_name for sheet in in_the_open(table.state)]
        here = {_id_of(name): name for name in dict.fromkeys(names)}
        kept = [side for side in self.sides if side.id in here or side.id == self.acting]
        new = [Side(id=id, name=name) for id, name in here.items() if all(side.id != id for side in kept)]
        scene = self.but(sides=(*kept, *new), tallies=table.state.remaining(self.tallies))
        if scene != self:
            table.put(scene)


def owed_rolls(state: State) -> tuple[Pending, ...]:
    """The side keeps the floor until its last Action, and the armor and Valor rolls after it, are done."""
    return (*state.all(OpenAction), *state.all(Hit), *state.all(ValorPrompt))


def _follow_wounds(table: Table) -> None:
    options = table.state.one(InfinityOptions)
    for sheet in table.stirred(Sheet):
        wounds = sheet.wounds.up_to(sheet.most_wounds(options))
        new = following_health(
            sheet.but(wounds=wounds, out=not wounds.current), was_out=sheet.out, out=not wounds.current
        )
        if new != sheet:
            table.put(new)


def _call_on_valor(table: Table) -> Conflict:
    scene, state = table.state.current(Conflict), table.state
    applies = state.one(InfinityOptions).valor
    fallen = {one.id: one for one in in_the_open(state) if applies and one.out and one.levels("Valor")}
    for prompt in state.all(ValorPrompt):
        if prompt.character not in fallen:
            table.remove(prompt)
    for sheet in fallen.values():
        if scene.acting and not scene.tally(sheet).tested:
            table.put(scene := scene.counting(sheet, tested=True))
            news = Happened(text=f"{sheet.name} is at 0 Wounds, and has Valor.")
            card = table.emit(news, to=GMS if sheet.is_secret else EVERYONE)
            table.put(ValorPrompt(id=table.new_id(), card=card, character=sheet.id))
    return scene


class RollValor(Move):
    """At 0 Wounds, a successful Willpower roll keeps a character with Valor acting for this Turn."""

    slug = "roll_valor"
    caption = "Roll Valor"

    prompt: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(ValorPrompt, self.prompt)
        sheet = table.find(Sheet, prompt.character)
        table.close(prompt)
        throws = throw(table, sheet.wip, f"{possessive(sheet.name)} Valor")
        table.put(table.state.current(Conflict).counting(sheet, valiant=throws[0].succeeds))
        event = RolledNormally.of(Who.of(sheet, table.state), "Valor", throws, f"Willpower {sheet.wip}")
        detail = "Keeps acting this Turn" if event.good else "Out of action this Turn"
        table.emit(event.but(detail=detail, level=None), to=EVERYONE, about=[sheet])


class ValorPrompt(Prompt):
    kind = "valor"
    dismissal = "They stay out of action this Turn."
