"""The Chaos Deck as a seat sees it."""

from dataclasses import dataclass

from rules.common.editing import AddItem, RemoveItem
from rules.common.ui.waiting import held_turn, hold_controls
from rules.core.view import View
from rules.games.anesidora import enemies, turns
from rules.games.anesidora.chaos_deck import ChaosCard, DeckScene
from rules.games.anesidora.movement import Escape, may_escape
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.words import counted, dotted, listed, possessive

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
    # Every card has been played.
    spent: bool
    menu: tuple[Control, ...]


def _holds(view: View, card: ChaosCard) -> bool:
    return view.seat.is_gm or any(id in view.allowed for id in card.members)


def _plays(view: View, card: ChaosCard) -> bool:
    return any(member.played_by(view.seat) for member in card.characters(view.state))


def _face(view: View, card: ChaosCard) -> Who:
    return view.recall(_face_of, card.members, card.event)


def _face_of(view: View, members: tuple[str, ...], event: str) -> Who:
    return ChaosCard(id="any", members=members, event=event).face(view.state)


def turn(view: View) -> Turn:
    """While another's card is up, a player reads what a spectator does."""
    scene = view.state.current(AnesidoraScene)
    cards = scene.pile("drawn", "delayed") if scene.phase == "turns" and not scene.held else []
    waits = cards and not any(_holds(view, card) for card in cards)
    return view.on_stage(_turn) if waits else _turn(view)


def _turn(view: View) -> Turn:
    scene, gm = view.state.current(AnesidoraScene), view.seat.is_gm
    note = dotted(f"Round {scene.round}", "Combat" if scene.combat else "")
    if scene.phase == "idle":
        start = (
            button("Start a Round", turns.StartRound(after=0)),
            button("Start Combat", turns.StartRound(after=0, combat=True), icon="swords"),
        )
        return Turn("Anyone may act", scene.name, controls=start if gm else ())
    if scene.held:
        return held_turn(view)
    if scene.phase != "turns":
        return _end_of_round(view, scene, note)
    controls = _delayed_controls(view, scene)
    if card := scene.drawn:
        owed = turns.owed_on(view.state, card) if _holds(view, card) else None
        # While the GM has stepped in, the Turn may have nothing left that its player can do.
        yours = _plays(view, card) and owed not in (turns.ASKED, turns.AWAITS_APPROVAL)
        face = _face(view, card)
        # A GM can overrule what is owed.
        if _holds(view, card) and (gm or not owed):
            if card.members and not any(scene.doings_of(one).begun for one in card.characters(view.state)):
                controls.append(button("Delay", turns.Delay(turn=scene.turn), style="quiet"))
            controls.append(button("End Turn", turns.EndTurn(turn=scene.turn), icon="next"))
        title = (
            face.name if yours else f"{possessive(face.name)} Turn" if card.members else f"Event: {face.name}"
        )
        hint = owed.told_to(view.seat) if owed else _allowance(view, scene, card)
        return Turn(title, hint or note, yours, face, tuple(controls))
    delayed = scene.pile("delayed")
    if scene.pile("undrawn") and (gm or (delayed and all(_holds(view, card) for card in delayed))):
        controls.append(button("Draw next" if gm else "Keep waiting", turns.Draw(), icon="next"))
    names = listed(card.face(view.state).name for card in delayed)
    note = dotted(note, "" if scene.pile("undrawn") else "act or pass")
    return Turn(f"{names} may act now" if delayed else "The deck is shuffled", note, controls=tuple(controls))


def _allowance(view: View, scene: AnesidoraScene, card: ChaosCard) -> str:
    """What is left of the Turn of the Hero whose card is up."""
    heroes = [hero for hero in card.characters(view.state) if isinstance(hero, Hero)]
    if not heroes:
        return ""
    done = scene.doings_of(view.character if view.character in heroes else heroes[0])
    moving = "no move left" if done.stopped else counted(done.zones_left, "Zone")
    action = "Action used" if done.acted else "1 Action"
    # The player's own strip also holds buttons, and has no room for the Round on a phone.
    when = "" if _plays(view, card) else f"Round {scene.round}"
    return dotted(when, action, moving if scene.zones else "", "running" if done.running else "")


def _end_of_round(view: View, scene: AnesidoraScene, note: str) -> Turn:
    onward = turns.StartRound(after=scene.round, phase=scene.phase)
    gm = (
        form_button("End Combat", enemies.EndCombat, style="quiet"),
        button("Next Round", onward, style="primary", icon="next"),
    )
    if scene.phase == "enemies":
        return Turn("The enemies act", note, controls=gm if view.seat.is_gm else ())
    everyone = list(filter(scene.must_escape, view.state.present(Hero)))
    if not everyone:
        return Turn("The Round is over", note, controls=gm if view.seat.is_gm else ())
    beaten = list(filter(view.may, everyone))
    escapes = tuple(
        button(
            f"{view.who(hero).short_name} Escapes",
            Escape(),
            character=hero.id,
            style="" if view.seat.is_gm else "primary",
        )
        for hero in beaten
        if may_escape(view.state, hero)
    )
    hint = "no way out this Round" if beaten and not escapes else "no Morale left"
    title = f"{listed(view.who(hero).short_name for hero in everyone)} must Escape"
    return Turn(
        title, dotted(f"Round {scene.round}", hint), controls=escapes + gm if view.seat.is_gm else escapes
    )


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
        drawn=_face(view, scene.drawn) if scene.drawn else None,
        delayed=tuple((_face(view, card), card.pile == "next") for card in scene.pile("delayed", "next")),
        played=tuple(_face(view, card) for card in scene.pile("played")[-MOST_PLAYED:]),
        combat=scene.combat,
        foes=sum(npc.enemy for npc in state.present(AnesidoraNpc)),
        foes_act=scene.phase == "enemies",
        spent=scene.phase in ("enemies", "escapes"),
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
        menu.append(button("Shuffle a new Round", turns.StartRound(after=scene.round, phase=scene.phase)))
        if not scene.combat:
            menu.append(button("Start Combat", turns.StartRound(combat=True, after=scene.round)))
        end = form_button("End Combat", enemies.EndCombat)
        menu.append(end if scene.combat else button("Put the deck away", turns.StopRounds()))
    return (*menu, *hold_controls(view))
