"""Taking a place in the order, and passing the turn."""

from typing import Annotated, Literal

from pydantic import Field

from rules import dice
from rules.audience import EVERYONE, GMS
from rules.cards import Who
from rules.characters import Character
from rules.command import GM_ONLY, Move
from rules.common.order.scene import OrderedScene, Place, TurnBegan
from rules.common.rolling import Rolled
from rules.documents import Member
from rules.events import Happened, Noted, Notice
from rules.game import Vocabulary
from rules.model import LARGEST, Edit, Id
from rules.refusal import Refusal
from rules.table import Table


def _scene(table: Table) -> OrderedScene:
    return table.state.current(OrderedScene)


def _combatant(table: Table) -> Character:
    character = table.actor(Character)
    if character not in table.state.present(Character):
        raise Refusal("not_there", f"{character.name} is not in this scene.")
    return character


def _roll_for(table: Table, character: Character) -> None:
    expression = _scene(table).initiative_of(character, table)
    rolled = dice.roll(expression, table.dice, character.variables())
    table.put(_scene(table).placing(character.id, rolled.total))
    table.emit(Rolled.of(Who.of(character, table.state), expression, rolled, "Initiative"), about=[character])


class RollInitiative(Move):
    """Roll the character's initiative and take that place in the order."""

    slug = "roll_initiative"
    caption = "Roll initiative"
    rolls = True

    def play(self, table: Table) -> None:
        character = _combatant(table)
        rolled = any(p.id == character.id and p.initiative is not None for p in _scene(table).order)
        table.require(
            table.seat.is_gm or not rolled, "already_rolled", f"{character.name} has already rolled."
        )
        _roll_for(table, character)


class SetInitiative(Move):
    """Type the character's initiative and take that place in the order."""

    slug = "set_initiative"
    caption = "Set initiative"

    initiative: Annotated[float, Field(ge=-LARGEST, le=LARGEST), Edit("Initiative")]

    def play(self, table: Table) -> None:
        character = _combatant(table)
        value = int(self.initiative) if self.initiative.is_integer() else self.initiative
        table.put(_scene(table).placing(character.id, value))
        table.emit(Happened(text=f"{character.name}: initiative {value}"))


class BeginTurns(Move):
    """Start round 1, rolling initiative for anyone who has none."""

    slug = "begin_turns"
    caption = "Begin"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = _scene(table)
        if scene.round:
            raise Refusal("already_begun", "The turns have already begun.")
        if not scene.order:
            raise Refusal("nobody", "Nobody is in the order yet. Add a character or an NPC first.")
        for place in scene.order:
            if place.initiative is None:
                _roll_for(table, table.find(Character, place.id))
        table.put(scene := _scene(table).but(round=1, active=_scene(table).ids[0]))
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
        if self.turn not in (None, scene.turn) and table.seat.is_gm:
            raise Refusal("turn_over", "That turn has already ended.")
        # One answer for every case, since a hidden turn must look like any other.
        if not (active and active.editable_by(table.seat) and self.turn in (None, scene.turn)):
            raise Refusal("turn_over", "That turn is over, or is not yours to end.")
        table.put(scene := scene.advanced(scene.ids))
        scene.announce_turn(table)


class GiveTurn(Move):
    """Make it the character's turn."""

    slug = "give_turn"
    caption = "Give the turn"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        character, scene = _combatant(table), _scene(table)
        if character.id not in scene.ids:
            raise Refusal("not_there", f"{character.name} is not in the order.")
        table.put(scene := scene.but(active=character.id, round=max(1, scene.round)))
        scene.announce_turn(table)


class Reorder(Move):
    """Move the character one place earlier or later."""

    slug = "reorder"
    caption = "Reorder"
    by = GM_ONLY

    direction: Literal["earlier", "later"]

    def play(self, table: Table) -> None:
        character, scene = _combatant(table), _scene(table)
        order = list(scene.order)
        here = scene.ids.index(character.id) if character.id in scene.ids else -2
        there = here + (1 if self.direction == "later" else -1)
        if not 0 <= there < len(order):
            raise Refusal("no_room", f"{character.name} cannot go any {self.direction}.")
        order.insert(there, order.pop(here))
        table.put(scene.but(order=tuple(order)))
        table.emit(Noted(text=f"{character.name} goes {self.direction}."), to=GMS)


class SitOut(Move):
    """Take the character out of the order, or with `out` off put them back."""

    slug = "sit_out"
    caption = "Sit out"
    by = GM_ONLY

    out: bool = True

    def play(self, table: Table) -> None:
        character, scene = _combatant(table), _scene(table)
        others = tuple(member for member in scene.sitting_out if member.id != character.id)
        table.put(scene.but(sitting_out=(*others, Member(id=character.id)) if self.out else others))
        table.emit(Happened(text=f"{character.name} {'leaves' if self.out else 'joins'} the order."))


class EndTurns(Move):
    """Stop taking turns, and clear everyone's initiative."""

    slug = "end_turns"
    caption = "End the encounter"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = _scene(table)
        table.put(
            scene.but(round=0, active=None, sitting_out=(), order=tuple(Place(id=id) for id in scene.ids))
        )
        table.emit(Notice(text="The encounter is over"), to=EVERYONE)


VOCABULARY = Vocabulary(
    moves=(RollInitiative, SetInitiative, BeginTurns, EndTurn, GiveTurn, Reorder, SitOut, EndTurns),
    events=(TurnBegan,),
)
