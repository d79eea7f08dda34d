"""The moves, events and documents that every game has."""

from rules.common import (
    approval,
    blind,
    chat,
    editing,
    ready_made,
    requests,
    rolling,
    roster,
    scenes,
    slash,
    status,
    targeting,
    undo,
)
from rules.common.evening import clocks, nights, notes, safety
from rules.common.evening.roll_tables import vocabulary as roll_tables
from rules.common.files import vocabulary as files
from rules.common.maps import vocabulary as maps
from rules.common.sheets import vocabulary as sheets
from rules.events import Happened, Noted, Notice, Overruled, Remark
from rules.game import Vocabulary

_PLAYING = (chat, slash, rolling, blind, requests, approval, undo, targeting)
_KEEPING = (editing, roster, status, scenes, sheets, files, ready_made, maps)
_AROUND = (safety, clocks, roll_tables, notes, nights)

COMMON = sum(
    (module.VOCABULARY for module in (*_PLAYING, *_KEEPING, *_AROUND)),
    Vocabulary(events=(Notice, Happened, Noted, Remark, Overruled)),
)
