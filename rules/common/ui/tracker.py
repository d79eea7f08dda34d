"""The order as a seat sees it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.common.turns import moves
from rules.common.turns.initiative import OrderedScene
from rules.common.ui.waiting import held_turn, hold_controls
from rules.core.characters import Character
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.model import hashed_once
from rules.values.words import dotted, possessive


@hashed_once
@dataclass(frozen=True)
class Standing:
    who: Who
    initiative: str
    active: bool
    next: bool
    hidden: bool
    # Beneath the name, such as the points that are left.
    note: str = ""
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lineup:
    standings: tuple[Standing, ...]
    controls: tuple[Control, ...]


def turn(view: View) -> Turn:
    scene = view.state.current(OrderedScene)
    if scene.held:
        return held_turn(view)
    active = view.state.get(Character, scene.active)
    if active is None:
        begin = button("Begin turns", moves.BeginTurns(), style="primary", icon="next")
        return Turn(
            "Anyone may act", scene.name, controls=(begin,) if view.seat.is_gm and scene.order else ()
        )
    yours = active.played_by(view.seat)
    end = button("End turn" if yours else "Next turn", moves.EndTurn(turn=scene.turn), icon="next")
    return Turn(
        view.who(active).short_name if yours else f"{possessive(view.who(active).short_name)} turn",
        dotted(f"Round {scene.round}", scene.name),
        yours,
        view.who(active),
        (end,) if view.may(active) else (),
    )


def standing(view: View, id: str, initiative: float | None, active: bool, next: bool) -> Standing | None:
    if (character := view.state.get(Character, id)) is None:
        return None
    number = "" if initiative is None else f"{initiative:g}"
    return Standing(view.who(character), number, active, next, character.is_hidden)


def lineup(view: View, draw: Callable[..., Standing | None] = standing) -> Lineup:
    """A game's own `draw` takes what `standing` does."""
    scene = view.state.current(OrderedScene)
    up, following = scene.active, scene.following
    drawn = [view.recall(draw, p.id, p.initiative, p.id == up, p.id == following) for p in scene.order]
    standings = tuple(filter(None, drawn))
    if not view.seat.is_gm:
        return Lineup(standings, ())
    places = set(scene.ids)
    left_out = tuple(one.id for one in view.state.present(Character) if one.id not in places)
    return Lineup(standings, view.recall(_controls, left_out, bool(places), scene.under_way))


def _controls(view: View, left_out: tuple[str, ...], ordered: bool, under_way: bool) -> tuple[Control, ...]:
    names = ((id, view.state.needed(Character, id).name) for id in left_out)
    controls = [
        button(f"Add {name}", moves.SitOut(out=False), character=id, style="quiet", icon="plus")
        for id, name in names
    ]
    if ordered:
        controls += hold_controls(view)
    if under_way:
        controls.append(button("End the encounter", moves.EndTurns(), style="quiet"))
    return tuple(controls)


def menu(view: View, character: Character) -> tuple[Control, ...]:
    """What the seat can do about the character's place in the order."""
    scene, id = view.state.current(OrderedScene), character.id
    place = next((place for place in scene.order if place.id == id), None)
    if place is None or not view.may(character):
        return ()
    controls = []
    if place.initiative is None:
        controls.append(button("Roll initiative", moves.RollInitiative(), character=id, icon="roll"))
    elif view.seat.is_gm:
        controls.append(button("Roll again", moves.RollInitiative(), character=id))
    if view.seat.is_gm or place.initiative is None or not scene.round:
        controls.append(form_button("Type initiative", moves.SetInitiative, character=id))
    return (*controls, *_reordering(scene, id)) if view.seat.is_gm else tuple(controls)


def _reordering(scene: OrderedScene, id: str) -> Iterator[Control]:
    if id != scene.ids[0]:
        yield button("Move up", moves.Reorder(direction="earlier"), character=id)
    if id != scene.ids[-1]:
        yield button("Move down", moves.Reorder(direction="later"), character=id)
    if id != scene.active:
        yield button("Give the turn", moves.GiveTurn(), character=id)
    yield button("Take out of the order", moves.SitOut(), character=id)
