"""The top bar and the notices under it, which every live page has."""

from collections.abc import Container
from functools import cache
from zlib import crc32

from rules.common.nights import Night, SetLeftOff, last_night
from rules.common.notes.records import Showing
from rules.common.safety import Safety
from rules.core.game import Game
from rules.core.prompts import Prompt
from rules.core.view import View
from rules.ui.cards import Who
from rules.ui.controls import Control, form_button
from rules.values.audience import Seat
from tabletop.live.page_context import Attendee, PageContext, Presences, presences
from tabletop.live.parts import Part, part
from tabletop.table.snapshots import Snapshot, WaitingKnock


def bar(context: PageContext) -> tuple[Part, ...]:
    return context.with_snapshot(undo), *context.view.recall(
        _bar, context.campaign, context.attendees, context.knocks
    )


def _bar(
    view: View, campaign: str, attendees: tuple[Attendee, ...], knocks: tuple[WaitingKnock, ...]
) -> tuple[Part, ...]:
    return (
        view.on_stage(_presence, presences(view, attendees)),
        part("knocks", "table/parts/knocks.html", campaign=campaign, knocks=knocks),
        *view.recall(_notices, campaign),
    )


def _presence(view: View, everyone: Presences) -> Part:
    seats, states = view.state.seats, dict(everyone)
    people = tuple((Who.seat(seat), "away tonight" if seat.away else states[seat.id]) for seat in seats)
    here = sum(state == "here" for _, state in people)
    return part("presence", "table/parts/presence.html", people=people, here=here)


def undo(snapshot: Snapshot, seat: Seat) -> Part:
    return part(
        "undo", "table/parts/undo.html", last=_undoable(snapshot, seat), undone=_redoable(snapshot, seat)
    )


def _undoable(snapshot: Snapshot, seat: Seat) -> tuple[int, str] | None:
    """The number and description of what this seat's undo button would take back."""
    if seat.is_gm:
        last = snapshot.last_commands.get(None)
        return (last.seq, last.sentence) if last else None
    last = snapshot.last_commands.get(seat.id)
    if not (last and last.diceless and seat.role == "player") or last.caption in _revealing(snapshot.game):
        return None
    return last.seq, last.caption


@cache
def _revealing(game: Game) -> set[str]:
    return {move.caption for move in game.moves.values() if move.reveals}


def _redoable(snapshot: Snapshot, seat: Seat) -> tuple[int, str] | None:
    """The number of the undo that this seat's redo button would reverse, and what it took back."""
    undone = snapshot.last_undone
    if undone and seat.is_gm:
        return undone.undone_by, undone.sentence
    mine = undone and undone.undoer == undone.seat == seat.id and seat.role == "player"
    return (undone.undone_by, undone.caption) if undone and mine else None


def summons(view: View, parts: Container[str]) -> str:
    """For a page that is not being drawn. Otherwise `static/js/your-turn.js` reads the same off the page."""
    if Safety.of(view.state).paused:
        return "Paused"
    owed = (prompt for prompt in view.state.all(Prompt) if not (prompt.optional or prompt.fleeting))
    if "voices" in parts and any(view.may(p) and view.is_asked(p) and view.offer(p) for p in owed):
        return "Waiting for you"
    return "Your turn" if "turn" in parts and view.game.turn(view).yours else ""


def _notices(view: View, campaign: str) -> tuple[Part, ...]:
    return *safety(view), left_off(view, campaign), _handouts(view)


def safety(view: View) -> list[Part]:
    record, gm = Safety.of(view.state), view.seat.is_gm
    # In the order of the alphabet, since the order of adding could tell who added what.
    listed = sorted(record.boundaries, key=lambda boundary: boundary.name.casefold())
    lines, veils = (tuple(one for one in listed if one.kind == kind) for kind in ("line", "veil"))
    return [
        part("pause", "table/parts/pause.html", paused=record.paused, gm=gm),
        part("boundaries", "table/parts/boundaries.html", groups=(("Lines", lines), ("Veils", veils)), gm=gm),
    ]


def left_off(view: View, campaign: str) -> Part:
    night, gm = last_night(view.state), view.seat.is_gm
    if night is None or not (night.left_off or gm):
        return part("left-off", "nights/left_off.html")
    return part(
        "left-off",
        "nights/left_off.html",
        campaign=campaign,
        number=night.number,
        lines=night.left_off,
        # Corrected lines are shown again to someone who dismissed the first ones.
        version=f"{night.id}-{crc32(night.left_off.encode())}",
        gm=gm,
        write=lines_button(night) if gm and not night.left_off else None,
    )


def _handouts(view: View) -> Part:
    showings = () if view.seat.is_gm else view.state.all(Showing)
    return part("showings", "notes/parts/showings.html", ids=tuple(showing.id for showing in showings))


def lines_button(night: Night) -> Control:
    label = "Edit where we left off" if night.left_off else "Say where we left off"
    return form_button(label, SetLeftOff, args={"night": night.id, "left_off": night.left_off})
