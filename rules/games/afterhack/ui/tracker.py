"""The countdown: each count, and who has still to act on it."""

from collections import defaultdict
from dataclasses import dataclass

from rules.common.ui.waiting import held_turn, hold_controls, waiting_for
from rules.core.characters import Character
from rules.core.view import View
from rules.games.afterhack.countdown import CountDown, EndCombat, JoinCount, NextRound
from rules.games.afterhack.hand_to_hand import Bout, DamageDue, Defence
from rules.games.afterhack.scene import AfterhackScene
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.model import hashed_once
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


@hashed_once
@dataclass(frozen=True)
class Step:
    """One action that is still to come, or is being taken."""

    who: Who
    now: bool
    hidden: bool


@hashed_once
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
    now, present = scene.now, {sheet.id for sheet in view.state.present(Sheet)}
    steps = defaultdict(list)
    # By initiative, so that each rung reads from left to right in the order of play.
    for one in sorted(scene.entrants, key=lambda entrant: -(entrant.initiative or 0)):
        taking = now.action if now and now.character == one.id else None
        if one.id in present and one.initiative is not None:
            for count, step in view.recall(_steps, one.id, taking):
                steps[count].append(step)
    return Ladder(
        rungs=tuple(Rung(count, tuple(steps[count])) for count in sorted(steps, reverse=True)),
        menu=(button("End the combat", EndCombat()), *hold_controls(view)) if view.seat.is_gm else (),
    )


def _steps(view: View, id: str, taking: int | None) -> tuple[tuple[int, Step], ...]:
    sheet, entrant = view.state.needed(Sheet, id), view.state.current(AfterhackScene).entrant(id)
    assert entrant
    who = view.who(sheet)
    return tuple(
        (count, Step(who, action == taking, sheet.is_hidden))
        for action, count in enumerate(entrant.counts)
        if action == taking or (action >= entrant.taken and sheet.status == "active")
    )


def _may_enter(view: View, sheet: Character) -> bool:
    """Whether the seat can give it initiative, which is only while the count runs."""
    scene = view.state.current(AfterhackScene)
    entered = (scene.now or scene.held) and scene.entrant(sheet.id) and view.state.is_present(sheet)
    return bool(entered) and sheet.status == "active" and view.may(sheet)


def joining(view: View) -> tuple[Control, ...]:
    entrants = view.state.current(AfterhackScene).entrants
    late = filter(None, [view.state.get(Sheet, one.id) for one in entrants if one.initiative is None])
    return tuple(
        button(f"{sheet.name} joins in", JoinCount(), character=sheet.id, icon="roll")
        for sheet in late
        if _may_enter(view, sheet)
    )


def menu(view: View, character: Character) -> tuple[Control, ...]:
    able = view.seat.is_gm and _may_enter(view, character)
    return (form_button("Set initiative", JoinCount, character=character.id),) if able else ()
