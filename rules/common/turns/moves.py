"""Taking a place in the order, and passing the turn."""

from typing import Annotated, Literal

from pydantic import Field

from rules import dice
from rules.common.rolling import Rolled
from rules.common.turns.guards import require_own_turn
from rules.common.turns.holding import HoldTurn
from rules.common.turns.initiative import OrderedScene, Place, TurnBegan
from rules.core.characters import Character
from rules.core.documents import Member
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.ui.cards import Who
from rules.values.audience import GMS
from rules.values.model import LARGEST, Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import possessive


def _scene(table: Table) -> OrderedScene:
    return table.state.current(OrderedScene)


def _combatant(table: Table) -> Character:
    character = table.actor(Character)
    if not table.state.is_present(character):
        raise Refusal("not_there", f"{character.name} is not in this scene.")
    return character


def _placed(table: Table) -> tuple[Character, Place]:
    character = _combatant(table)
    for place in _scene(table).order:
        if place.id == character.id:
            return character, place
    raise Refusal("not_there", f"{character.name} is not in the order.")


def _entrant(table: Table, *, may_change: bool) -> Character:
    """The character to give an initiative. Only a GM brings back one who sits out."""
    if table.seat.is_gm:
        return _combatant(table)
    character, place = _placed(table)
    sentence = f"{character.name} already has an initiative. The GM can change it."
    table.require(may_change or place.initiative is None, "already_rolled", sentence)
    return character


def _rearrange(table: Table, scene: OrderedScene) -> None:
    passes = scene.active != _scene(table).active
    table.put(scene)
    if passes:
        scene.announce_turn(table)


def _formula(table: Table, character: Character) -> str:
    expression = _scene(table).initiative_of(character, table)
    try:
        dice.check(expression, character.variables_in(table.state))
    except Refusal as refusal:
        message = f"{possessive(character.name)} initiative cannot be rolled. {refusal.message}"
        raise Refusal(refusal.code, message) from None
    return expression


def _roll_for(table: Table, character: Character, expression: str) -> None:
    rolled = dice.roll(
        expression,
        table.dice,
        character.variables_in(table.state),
        purpose=f"{possessive(character.name)} initiative",
    )
    event = Rolled.of(Who.of(character, table.state), expression, rolled, "Initiative")
    # Only a GM may roll an initiative again.
    table.emit(event.but(once=not table.seat.is_gm), about=[character])
    _rearrange(table, _scene(table).placing(character.id, rolled.total))


class RollInitiative(Move):
    """Roll the character's initiative and take that place in the order."""

    slug = "roll_initiative"
    caption = "Roll initiative"
    rolls = True

    def play(self, table: Table) -> None:
        character = _entrant(table, may_change=False)
        _roll_for(table, character, _formula(table, character))


class SetInitiative(Move):
    """Type the character's initiative and take that place in the order."""

    slug = "set_initiative"
    caption = "Set initiative"

    initiative: Annotated[float, Field(ge=-LARGEST, le=LARGEST), Edit("Initiative")]

    def play(self, table: Table) -> None:
        # Once turns are under way, a lower number would be a second turn.
        character = _entrant(table, may_change=not _scene(table).round)
        value = int(self.initiative) if self.initiative.is_integer() else self.initiative
        table.tell(f"{character.name}: initiative {value}")
        _rearrange(table, _scene(table).placing(character.id, value))


class BeginTurns(Move):
    """Start round 1, rolling initiative for anyone who has none."""

    slug = "begin_turns"
    caption = "Begin turns"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = _scene(table)
        if scene.round:
            raise Refusal("already_begun", "The turns have already begun.")
        if not scene.order:
            raise Refusal("nobody", "Nobody is in the order yet. Add a character or an NPC first.")
        places = scene.order if scene.rolls_for_places(table) else ()
        unrolled = [table.find(Character, place.id) for place in places if place.initiative is None]
        formulas = [_formula(table, character) for character in unrolled]
        for character, formula in zip(unrolled, formulas, strict=True):
            _roll_for(table, character, formula)
        table.put(scene := _scene(table).begun())
        scene.announce_turn(table)


class EndTurn(Move):
    """Pass the turn on. `turn` is the one you saw: the scene's round and active id, joined by a colon."""

    slug = "end_turn"
    caption = "End turn"

    turn: Id | None = None

    def play(self, table: Table) -> None:
        scene = _scene(table)
        active = table.state.get(Character, scene.active)
        if table.seat.is_gm and active is None:
            raise Refusal("not_begun", "The turns have not begun. Add someone to the order, then begin.")
        over = "That turn is over, or is not yours to end."
        if table.seat.is_gm:
            over = "That turn has already ended."
        require_own_turn(table, self.turn, [active] if active else [], over)
        table.put(scene := scene.advanced(scene.ids))
        scene.announce_turn(table)


class GiveTurn(Move):
    """Make it the character's turn."""

    slug = "give_turn"
    caption = "Give the turn"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        (character, _), scene = _placed(table), _scene(table)
        _rearrange(table, scene.giving(character.id))


class Reorder(Move):
    """Move the character one place earlier or later."""

    slug = "reorder"
    caption = "Reorder"
    by = GM_ONLY

    direction: Literal["earlier", "later"]

    def play(self, table: Table) -> None:
        (character, place), scene = _placed(table), _scene(table)
        there = scene.order.index(place) + (1 if self.direction == "later" else -1)
        if not 0 <= there < len(scene.order):
            raise Refusal("no_room", f"{character.name} cannot go any {self.direction}.")
        table.note(f"{character.name} goes {self.direction}.", to=GMS)
        _rearrange(table, scene.moving(place, there))


class SitOut(Move):
    """Take the character out of the order, or with `out` off put them back."""

    slug = "sit_out"
    caption = "Sit out"
    by = GM_ONLY

    out: bool = True

    def play(self, table: Table) -> None:
        character, scene = _combatant(table), _scene(table)
        if self.out == (character.id not in scene.ids):
            return
        others = tuple(member for member in scene.sitting_out if member.id != character.id)
        table.put(scene.but(sitting_out=(*others, Member(id=character.id)) if self.out else others))
        table.tell(f"{character.name} {'leaves' if self.out else 'joins'} the order.")


class EndTurns(Move):
    """Stop taking turns, and clear everyone's initiative."""

    slug = "end_turns"
    caption = "End the encounter"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = _scene(table)
        if not scene.under_way:
            raise Refusal("not_begun", "There is no encounter to end.")
        order = tuple(Place(id=id) for id in scene.ids)
        table.put(scene.stopped().but(sitting_out=(), order=order, hold_next=False))
        table.notice("The encounter is over")


VOCABULARY = Vocabulary(
    moves=(RollInitiative, SetInitiative, BeginTurns, EndTurn, GiveTurn, Reorder, SitOut, EndTurns, HoldTurn),
    events=(TurnBegan,),
)
