"""The moves, events and documents that every game has."""

from rules.common import (
    approval,
    blind,
    chat,
    editing,
    requests,
    rolling,
    roster,
    scenes,
    slash,
    status,
    undo,
)
from rules.events import Happened, Noted, Notice, Overruled, Remark
from rules.game import Vocabulary

COMMON = sum(
    (
        module.VOCABULARY
        for module in (chat, slash, rolling, blind, requests, editing, roster, status, scenes, approval, undo)
    ),
    Vocabulary(events=(Notice, Happened, Noted, Remark, Overruled)),
)
