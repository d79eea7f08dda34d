"""The notice that returning players see first."""

from zlib import crc32

from rules.common.nights import last_night
from rules.core.view import View
from tabletop.nights.calendar import lines_button
from tabletop.table.parts import Part, part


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
