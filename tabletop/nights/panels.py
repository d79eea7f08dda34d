"""The notice that returning players see first."""

from zlib import crc32

from rules.common.evening.nights import last_night
from tabletop.nights.calendar import lines_button
from tabletop.table.parts import Part, part
from tabletop.table.sitting import Sitting


def left_off(sitting: Sitting) -> Part:
    night, gm = last_night(sitting.view.state), sitting.view.seat.is_gm
    if night is None or not (night.left_off or gm):
        return part("left-off", "nights/left_off.html")
    return part(
        "left-off",
        "nights/left_off.html",
        campaign=sitting.campaign,
        number=night.number,
        lines=night.left_off,
        # Corrected lines are shown again to someone who dismissed the first ones.
        version=f"{night.id}-{crc32(night.left_off.encode())}",
        gm=gm,
        write=lines_button(night) if gm and not night.left_off else None,
    )
