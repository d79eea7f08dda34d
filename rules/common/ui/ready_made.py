"""The ready-made characters that a GM can bring into a campaign."""

from dataclasses import dataclass

from rules.common.sheets.ready_made import CopyReadyMade
from rules.core.characters import Pc
from rules.core.view import View
from rules.ui.controls import Control, button


@dataclass(frozen=True)
class ReadyMade:
    name: str
    concept: str
    controls: tuple[Control, ...]


def on_offer(view: View) -> tuple[ReadyMade, ...]:
    """Those that the party does not have already. Players see one only once a GM has added it."""
    if not view.seat.is_gm:
        return ()
    here = {pc.name for pc in view.state.all(Pc) if not pc.archived}
    return tuple(
        ReadyMade(data["name"], data["concept"], _controls(data["name"]))
        for data in view.game.sample.pcs
        if data["name"] not in here
    )


def _controls(name: str) -> tuple[Control, ...]:
    add = button("Add for a player", CopyReadyMade(name=name, unclaimed=True))
    return add, button(f"Play {name.split()[0]}", CopyReadyMade(name=name))
