"""The Chaos Deck as a seat sees it."""

from dataclasses import dataclass

from rules.anesidora import turns
from rules.anesidora.deck import ChaosCard, DeckScene
from rules.anesidora.sheet import AnesidoraNpc
from rules.cards import Who
from rules.common.editing import AddItem, RemoveItem
from rules.controls import Control, Turn, button, form_button
from rules.view import View
from rules.words import dotted, listed

MOST_PLAYED = 3


@dataclass(frozen=True)
class Deck:
    running: bool
    undrawn: int
    drawn: Who | None
    # Each with whether its player has said "I go next".
    delayed: tuple[tuple[Who, bool], ...]
    played: tuple[Who, ...]
    combat: bool
    foes: int
    foes_act: bool
    menu: tuple[Control, ...]


def _holds(view: View, card: ChaosCard) -> bool:
    return view.seat.is_gm or any(view.may(member) for member in card.characters(view.state))


def _plays(view: View, card: ChaosCard) -> bool:
    return any(member.played_by(view.seat) for member in card.characters(view.state))


def turn(view: View) -> Turn:
    scene, gm = view.state.current(DeckScene), view.seat.is_gm
    note = dotted(f"Round {scene.round}", "Combat" if scene.combat else "")
    if scene.phase == "idle":
        start = (
            button("Start a Round", turns.StartRound(after=0)),
            button("Start Combat", turns.StartRound(after=0, combat=True), icon="swords"),
        )
        return Turn("Anyone may act", scene.name, controls=start if gm else ())
    if scene.phase == "enemies":
        onward = button("Next Round", turns.StartRound(after=scene.round), style="primary", icon="next")
        return Turn("The enemies act", note, controls=(onward,) if gm else ())
    controls = _delayed_controls(view, scene)
    if card := scene.drawn:
        face, yours = card.face(view.state), _plays(view, card)
        if _holds(view, card):
            controls += [button("Delay", turns.Delay(turn=scene.turn), style="quiet")] if card.members else []
            controls.append(button("End Turn", turns.EndTurn(turn=scene.turn), icon="next"))
        title = face.name if yours else f"{face.name}’s Turn" if card.members else f"Event: {face.name}"
        return Turn(title, note, yours, face, tuple(controls))
    if waiting := scene.pile("next"):
        return Turn(f"{waiting[0].face(view.state).name} goes next", note, controls=tuple(controls))
    delayed = scene.pile("delayed")
    if scene.pile("undrawn") and (gm or (delayed and all(_holds(view, card) for card in delayed))):
        controls.append(button("Draw next" if gm else "Keep waiting", turns.Draw(), icon="next"))
    names = listed(card.face(view.state).name for card in delayed)
    title = f"{names} may act now" if delayed else "The deck is shuffled"
    return Turn(title, dotted(note, "" if scene.pile("undrawn") else "act or pass"), controls=tuple(controls))


def _delayed_controls(view: View, scene: DeckScene) -> list[Control]:
    controls = []
    for card in scene.pile("delayed"):
        if not _holds(view, card) or (scene.drawn and not _plays(view, card)):
            continue
        name = "" if _plays(view, card) else card.face(view.state).name
        label = f"{name} acts" if name else "I go next" if scene.drawn else "Act now"
        controls.append(
            button(label, turns.GoNext(card=card.id), style="" if scene.drawn or name else "primary")
        )
        if not scene.drawn and not scene.pile("undrawn"):
            controls.append(
                button(f"{name} passes" if name else "Pass", turns.Pass(card=card.id), style="quiet")
            )
    return controls


def deck(view: View) -> Deck:
    state, scene = view.state, view.state.current(DeckScene)
    running = scene.phase != "idle"
    return Deck(
        running=running,
        undrawn=len(scene.pile("undrawn")),
        drawn=scene.drawn.face(state) if scene.drawn else None,
        delayed=tuple((card.face(state), card.pile == "next") for card in scene.pile("delayed", "next")),
        played=tuple(card.face(state) for card in scene.pile("played")[-MOST_PLAYED:]),
        combat=scene.combat,
        foes=sum(npc.enemy for npc in state.present(AnesidoraNpc)),
        foes_act=scene.phase == "enemies",
        menu=_menu(view, scene) if view.seat.is_gm else (),
    )


def _menu(view: View, scene: DeckScene) -> tuple[Control, ...]:
    menu = [form_button("Add an Event card", AddItem, args={"document": scene.id, "path": "events"})]
    menu += [
        button(f"Remove “{event.name}”", RemoveItem(document=scene.id, path=f"events.{event.id}"))
        for event in scene.events
    ]
    menu += [
        button(f"{card.face(view.state).name} goes next", turns.GoNext(card=card.id))
        for card in scene.pile("delayed")
        if scene.drawn
    ]
    if scene.phase != "idle":
        menu.append(button("Shuffle a new Round", turns.StartRound(after=scene.round)))
        menu += (
            [] if scene.combat else [button("Start Combat", turns.StartRound(combat=True, after=scene.round))]
        )
        menu.append(button("Put the deck away", turns.StopRounds()))
    return tuple(menu)
