"""The part that draws the clocks."""

from dataclasses import dataclass
from math import cos, sin, tau

from rules.common.clocks import AddClock, ChangeClock, Clock, RemoveClock, TickClock
from rules.core.view import View
from rules.ui.controls import Control, button, form_button
from tabletop.live.parts import Part, part

RADIUS = 20


@dataclass(frozen=True)
class ClockFace:
    clock: Clock
    # Each segment's SVG path, and whether it is filled.
    segments: tuple[tuple[str, bool], ...]
    tick: Control | None
    menu: tuple[Control, ...]


def clocks(view: View) -> Part:
    add = form_button(AddClock.caption, AddClock) if view.seat.is_gm else None
    faces = tuple(_face(view, clock) for clock in view.state.all(Clock))
    return part("clocks", "table/parts/clocks.html", faces=faces, add=add)


def _face(view: View, clock: Clock) -> ClockFace:
    def point(place: int) -> str:
        angle = tau * place / clock.segments
        return f"{RADIUS * sin(angle):.2f} {-RADIUS * cos(angle):.2f}"

    segments = tuple(
        (f"M0 0L{point(place)}A{RADIUS} {RADIUS} 0 0 1 {point(place + 1)}z", place < clock.filled)
        for place in range(clock.segments)
    )
    if not view.seat.is_gm:
        return ClockFace(clock, segments, None, ())
    id, present = clock.id, {"name": clock.name, "segments": clock.segments}
    menu = (
        *([button("Back one", TickClock(clock=id, amount=-1))] if clock.filled else []),
        button("Show to players" if clock.hidden else "Hide", ChangeClock(clock=id, hidden=not clock.hidden)),
        form_button("Rename or resize", ChangeClock, args={"clock": id, **present}),
        button("Remove", RemoveClock(clock=id)),
    )
    return ClockFace(
        clock, segments, button("Tick", TickClock(clock=id)) if clock.filled < clock.segments else None, menu
    )
