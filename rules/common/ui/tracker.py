"""The order as a seat sees it."""

from dataclasses import dataclass

from rules.common.turns import moves
from rules.common.turns.initiative import OrderedScene, Place
from rules.common.ui.waiting import held_turn, hold_controls
from rules.core.characters import Character
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.words import dotted, possessive


@dataclass(frozen=True)
class Standing:
    who: Who
    initiative: str
    active: bool
    next: bool
    hidden: bool
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]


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


def lineup(view: View) -> Lineup:
    scene = view.state.current(OrderedScene)
    following = scene.advanced(scene.ids).active if scene.active and len(scene.order) > 1 else None
    standings = tuple(
        _standing(view, scene, place, character, following)
        for place in scene.order
        if (character := view.state.get(Character, place.id))
    )
    if not view.seat.is_gm:
        return Lineup(standings, ())
    controls = [
        button(
            f"Add {character.name}",
            moves.SitOut(out=False),
            character=character.id,
            style="quiet",
            icon="plus",
        )
        for character in view.state.present(Character)
        if character.id not in scene.ids
    ]
    if scene.order:
        controls += hold_controls(view)
    if scene.under_way:
        controls.append(button("End the encounter", moves.EndTurns(), style="quiet"))
    return Lineup(standings, tuple(controls))


def _standing(
    view: View, scene: OrderedScene, place: Place, character: Character, following: str | None
) -> Standing:
    id, unrolled = character.id, place.initiative is None
    controls = [button("Roll", moves.RollInitiative(), character=id, icon="roll")] if unrolled else []
    may_type = view.seat.is_gm or unrolled or not scene.round
    menu = [form_button("Type initiative", moves.SetInitiative, character=id)] if may_type else []
    if view.seat.is_gm:
        if not unrolled:
            menu.append(button("Roll again", moves.RollInitiative(), character=id))
        if id != scene.ids[0]:
            menu.append(button("Move up", moves.Reorder(direction="earlier"), character=id))
        if id != scene.ids[-1]:
            menu.append(button("Move down", moves.Reorder(direction="later"), character=id))
        if id != scene.active:
            menu.append(button("Give the turn", moves.GiveTurn(), character=id))
        menu.append(button("Take out of the order", moves.SitOut(), character=id))
    mine = view.may(character)
    return Standing(
        who=view.who(character),
        initiative="" if unrolled else f"{place.initiative:g}",
        active=id == scene.active,
        next=id == following,
        hidden=character.is_hidden,
        controls=tuple(controls) if mine else (),
        menu=tuple(menu) if mine else (),
    )
