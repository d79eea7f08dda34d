"""The countdown: each count, and who has still to act on it."""

from collections import defaultdict
from dataclasses import dataclass

from rules.common.ui.waiting import held_turn, hold_controls, waiting_for
from rules.core.characters import Character
from rules.core.view import View
from rules.games.afterhack.countdown import CountDown, EndCombat, JoinCount, NextRound
from rules.games.afterhack.hand_to_hand import Bout, DamageDue, Defence
from rules.games.afterhack.scene import AfterhackScene, Entrant
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.words import dotted, possessive


def turn(view: View) -> Turn:
    scene = view.state.current(AfterhackScene)
    if scene.held:
        return held_turn(view)
    sheet = view.state.get(Sheet, scene.now.character) if scene.now else None
    if not (scene.now and sheet):
        return _between_rounds(view, scene)
    who, yours = view.who(sheet), sheet.played_by(view.seat)
    if not scene.is_up(sheet.id):
        title = waiting_for(view, (*view.state.all(Defence), *view.state.all(DamageDue)))
        return Turn(title, f"Round {scene.round} · {possessive(who.short_name)} blow", who=who)
    # The page puts "Your turn," before a seat's own.
    title = f"{who.short_name}{',' if yours else ' acts'} on {scene.now.count}"
    blow_waits = any(bout.who.character == sheet.id for bout in view.state.all(Bout))
    can_end = view.may(sheet) and not blow_waits
    controls = (button("Count down", CountDown(turn=scene.turn), icon="next"),) if can_end else ()
    advice = "attack, or count down to pass" if yours and can_end else ""
    return Turn(title, dotted(f"Round {scene.round}", advice), yours, who, controls)


def _between_rounds(view: View, scene: AfterhackScene) -> Turn:
    can_begin = view.seat.is_gm and any(sheet.status == "active" for sheet in view.state.present(Sheet))
    label = "Next round" if scene.round else "Begin combat"
    begin = (button(label, NextRound(after=scene.round), style="primary", icon="roll"),) if can_begin else ()
    if not scene.round:
        controls = (*begin, *hold_controls(view)) if begin else ()
        return Turn("Anyone may act", "No fight is on. Speak up, and roll low.", controls=controls)
    end = (button("End the combat", EndCombat(), style="quiet"),) if view.seat.is_gm else ()
    return Turn("Between counts", f"Round {scene.round}", controls=(*end, *begin))


@dataclass(frozen=True)
class Step:
    """One action that is still to come, or is being taken."""

    who: Who
    now: bool
    hidden: bool


@dataclass(frozen=True)
class Rung:
    count: int
    steps: tuple[Step, ...]

    @property
    def current(self) -> bool:
        return any(step.now for step in self.steps)


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]
    menu: tuple[Control, ...]


def ladder(view: View) -> Ladder | None:
    scene = view.state.current(AfterhackScene)
    if not scene.round:
        return None
    now = (scene.now.character, scene.now.action) if scene.now else None
    steps = defaultdict(list)
    # By initiative, so that each rung reads from left to right in the order of play.
    for entrant, sheet in sorted(_entered(view), key=lambda pair: -(pair[0].initiative or 0)):
        for action, count in enumerate(entrant.counts):
            taking = (entrant.id, action) == now
            if taking or (action >= entrant.taken and sheet.status == "active"):
                steps[count].append(Step(view.who(sheet), taking, sheet.is_hidden))
    return Ladder(
        rungs=tuple(Rung(count, tuple(steps[count])) for count in sorted(steps, reverse=True)),
        menu=(button("End the combat", EndCombat()), *hold_controls(view)) if view.seat.is_gm else (),
    )


def _entered(view: View) -> list[tuple[Entrant, Sheet]]:
    sheets = {sheet.id: sheet for sheet in view.state.present(Sheet)}
    return [(one, sheets[one.id]) for one in view.state.current(AfterhackScene).entrants if one.id in sheets]


def _able(view: View) -> list[tuple[Entrant, Sheet]]:
    """Those whom the seat can give initiative, which is only while the count runs."""
    scene = view.state.current(AfterhackScene)
    entered = _entered(view) if scene.now or scene.held else []
    return [(entrant, sheet) for entrant, sheet in entered if sheet.status == "active" and view.may(sheet)]


def joining(view: View) -> tuple[Control, ...]:
    return tuple(
        button(f"{sheet.name} joins in", JoinCount(), character=sheet.id, icon="roll")
        for entrant, sheet in _able(view)
        if entrant.initiative is None
    )


def menu(view: View, character: Character) -> tuple[Control, ...]:
    able = view.seat.is_gm and any(sheet == character for _, sheet in _able(view))
    return (form_button("Set initiative", JoinCount, character=character.id),) if able else ()
