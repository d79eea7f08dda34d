"""The moves, events and documents that every game has."""

from rules.common import (
    chat,
    clocks,
    editing,
    nights,
    requests,
    rolling,
    safety,
    scenes,
    slash_commands,
    targeting,
)
from rules.common.maps import vocabulary as maps
from rules.common.notes import moves as notes
from rules.common.roll_tables import vocabulary as roll_tables
from rules.common.sheets import creating, ready_made, status
from rules.common.sheets import importing as files
from rules.common.sheets import vocabulary as sheets
from rules.common.ui.offers import OFFERS
from rules.core.events import Happened, Noted, Notice, Overruled, Remark
from rules.core.game import Vocabulary
from rules.engine import approval, blind, undo

_PLAYING = (chat, slash_commands, rolling, blind, requests, approval, undo, targeting)
_KEEPING = (editing, creating, status, scenes, sheets, files, ready_made, maps)
_AROUND = (safety, clocks, roll_tables, notes, nights)

COMMON = sum(
    (module.VOCABULARY for module in (*_PLAYING, *_KEEPING, *_AROUND)),
    Vocabulary(events=(Notice, Happened, Noted, Remark, Overruled), offers=OFFERS),
)
