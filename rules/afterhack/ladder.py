"""The countdown as a ladder: a column for each combatant, and a rung for each count."""

from dataclasses import dataclass

from rules.afterhack.countdown import CountDown, Countdown, EndCombat, Entrant, JoinCount, NextRound
from rules.afterhack.sheet import Sheet
from rules.cards import Who
from rules.controls import Control, Turn, button, form_button
from rules.view import View


def turn(view: View) -> Turn:
    scene, gm = view.state.current(Countdown), view.seat.is_gm
    sheet = view.state.get(Sheet, scene.now.character) if scene.now else None
    if not (scene.now and sheet):
        begin = button(
            "Next round" if scene.round else "Begin combat",
            NextRound(after=scene.round),
            style="primary",
            icon="roll",
        )
        end = [button("End the combat", EndCombat(), style="quiet")] * bool(scene.round)
        title, note = (
            ("Between counts", f"Round {scene.round}") if scene.round else ("Anyone may act", scene.name)
        )
        return Turn(title, note, controls=(*end, begin) if gm and view.state.present(Sheet) else ())
    who, yours = view.who(sheet), sheet.played_by(view.seat)
    done = button("Count down", CountDown(turn=scene.turn), icon="next")
    return Turn(
        f"{who.short_name}, on {scene.now.count}" if yours else f"{who.short_name} acts on {scene.now.count}",
        f"Round {scene.round}",
        yours,
        who,
        (done,) if view.may(sheet) and scene.is_up(sheet.id) else (),
    )


@dataclass(frozen=True)
class Rung:
    count: int
    current: bool
    # For each combatant: who they are, and "done", "now" or "due" for each action on this count.
    cells: tuple[tuple[Who, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Ladder:
    # Each with whether they are hidden, and whether they are out.
    columns: tuple[tuple[Who, bool, bool], ...]
    rungs: tuple[Rung, ...]
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]


def ladder(view: View) -> Ladder | None:
    scene = view.state.current(Countdown)
    if not scene.round:
        return None
    present = {sheet.id: sheet for sheet in view.state.present(Sheet)}
    entrants = [(entrant, present[entrant.id]) for entrant in scene.entrants if entrant.id in present]
    counts = sorted({count for entrant, _ in entrants for count in entrant.counts}, reverse=True)
    rungs = tuple(
        Rung(
            count,
            bool(scene.now and scene.now.count == count),
            tuple((view.who(s), _actions(scene, e, count)) for e, s in entrants),
        )
        for count in counts
    )
    joining = (
        s for e, s in entrants if e.initiative is None and scene.now and view.may(s) and s.status == "active"
    )
    typed = (
        form_button(f"Set {s.name}’s initiative", JoinCount, character=s.id) for _, s in entrants if scene.now
    )
    return Ladder(
        columns=tuple((view.who(s), getattr(s, "hidden", False), s.status != "active") for _, s in entrants),
        rungs=rungs,
        controls=tuple(
            button(f"{sheet.name} joins in", JoinCount(), character=sheet.id, icon="roll")
            for sheet in joining
        ),
        menu=(*typed, button("End the combat", EndCombat())) if view.seat.is_gm else (),
    )


def _actions(scene: Countdown, entrant: Entrant, count: int) -> tuple[str, ...]:
    now = scene.now.action if scene.now and scene.now.character == entrant.id else None
    mine = (action for action, its in enumerate(entrant.counts) if its == count)
    return tuple("now" if action == now else "done" if action < entrant.taken else "due" for action in mine)
