"""The moves, events and documents that every game has."""

from rules.common import (
    chat,
    clocks,
    editing,
    links,
    nights,
    pictures,
    requests,
    rolling,
    safety,
    scenes,
    slash_commands,
    targeting,
    true_names,
)
from rules.common.cards import vocabulary as cards
from rules.common.maps import vocabulary as maps
from rules.common.notes import front_matter
from rules.common.notes import vocabulary as notes
from rules.common.roll_tables import vocabulary as roll_tables
from rules.common.sheets import importing, status
from rules.common.sheets import vocabulary as sheets
from rules.common.ui.offers import OFFERS
from rules.core.events import Happened, Noted, Notice, Overruled, Remark
from rules.core.game import Vocabulary
from rules.engine import approval, blind, housekeeping, undo

# These have steps that follow every move. Each step may leave work for a later one, so the order matters.
_FOLLOWING = (pictures, maps, housekeeping, requests, status, links, true_names, front_matter, cards)
_PLAYING = (chat, slash_commands, rolling, blind, approval, undo, targeting, scenes)
_KEEPING = (editing, sheets, importing, safety, clocks, roll_tables, notes, nights)

COMMON = sum(
    (module.VOCABULARY for module in (*_FOLLOWING, *_PLAYING, *_KEEPING)),
    Vocabulary(events=(Notice, Happened, Noted, Remark, Overruled), offers=OFFERS),
)
