"""The countdown as a ladder: a column for each combatant, and a rung for each count."""

from dataclasses import dataclass
from typing import Literal

from rules.common.ui.waiting import held_turn, hold_controls, waiting_for
from rules.core.view import View
from rules.games.afterhack.countdown import CountDown, EndCombat, JoinCount, NextRound
from rules.games.afterhack.hand_to_hand import Bout, DamageDue, Defence
from rules.games.afterhack.scene import AfterhackScene, Entrant
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.words import dotted, possessive

# More columns than this do not fit a phone, so the ladder folds into a line of counts.
MOST_COLUMNS = 5

Step = Literal["done", "now", "due", "lost"]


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
    advice = "attack, or count down" if yours and can_end else ""
    return Turn(title, dotted(f"Round {scene.round}", advice), yours, who, controls)


def _between_rounds(view: View, scene: AfterhackScene) -> Turn:
    can_begin = view.seat.is_gm and any(sheet.status == "active" for sheet in view.state.present(Sheet))
    label = "Next round" if scene.round else "Begin combat"
    begin = (button(label, NextRound(after=scene.round), style="primary", icon="roll"),) if can_begin else ()
    if not scene.round:
        controls = (*begin, *hold_controls(view)) if begin else ()
        return Turn("Anyone may act", "No fight is on. Speak up and roll.", controls=controls)
    end = (button("End the combat", EndCombat(), style="quiet"),) if view.seat.is_gm else ()
    return Turn("Between counts", f"Round {scene.round}", controls=(*end, *begin))


@dataclass(frozen=True)
class Column:
    who: Who
    hidden: bool
    out: bool
    yours: bool


@dataclass(frozen=True)
class Rung:
    count: int
    current: bool
    # For each combatant, their actions on this count.
    cells: tuple[tuple[Column, tuple[Step, ...]], ...]


@dataclass(frozen=True)
class Ladder:
    columns: tuple[Column, ...]
    rungs: tuple[Rung, ...]
    folded: bool
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]


def ladder(view: View) -> Ladder | None:
    scene = view.state.current(AfterhackScene)
    if not scene.round:
        return None
    sheets = {sheet.id: sheet for sheet in view.state.present(Sheet)}
    # By initiative, so that each rung reads from left to right in the order of play.
    entrants = sorted((e for e in scene.entrants if e.id in sheets), key=lambda e: -(e.initiative or 0))
    columns = {entrant: _column(view, sheets[entrant.id]) for entrant in entrants}
    counts = sorted({count for entrant in entrants for count in entrant.counts}, reverse=True)
    # Initiative can be given only while the count runs.
    running = scene.now or scene.held
    able = {e: sheets[e.id] for e in entrants if running and not columns[e].out and view.may(sheets[e.id])}
    typed = (
        form_button(f"Set {possessive(s.name)} initiative", JoinCount, character=s.id) for s in able.values()
    )
    return Ladder(
        columns=tuple(columns.values()),
        rungs=tuple(_rung(scene, count, columns) for count in counts),
        folded=len(columns) > MOST_COLUMNS,
        controls=tuple(
            button(f"{sheet.name} joins in", JoinCount(), character=sheet.id, icon="roll")
            for entrant, sheet in able.items()
            if entrant.initiative is None
        ),
        menu=(button("End the combat", EndCombat()), *hold_controls(view), *typed) if view.seat.is_gm else (),
    )


def _column(view: View, sheet: Sheet) -> Column:
    return Column(
        who=view.who(sheet),
        hidden=sheet.is_hidden,
        out=sheet.status != "active",
        yours=sheet.played_by(view.seat),
    )


def _rung(scene: AfterhackScene, count: int, columns: dict[Entrant, Column]) -> Rung:
    def step(entrant: Entrant, action: int) -> Step:
        if scene.now and (scene.now.character, scene.now.action) == (entrant.id, action):
            return "now"
        if action < entrant.taken:
            return "done"
        return "lost" if columns[entrant].out else "due"

    cells = tuple(
        (column, tuple(step(entrant, action) for action, its in enumerate(entrant.counts) if its == count))
        for entrant, column in columns.items()
    )
    return Rung(count, bool(scene.now and scene.now.count == count), cells)
