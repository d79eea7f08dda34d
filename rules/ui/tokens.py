"""A character as the stage shows it. One template draws every kind of token but the map's."""

from dataclasses import dataclass

from rules.ui.cards import Who
from rules.ui.controls import Control
from rules.values.model import hashed_once


@hashed_once
@dataclass(frozen=True)
class Token:
    who: Who
    # Health out of BAR_STEPS, for those who may see it.
    bar: int | None
    note: str
    hidden: bool
    active: bool
    chosen: bool = False
    aimed: bool = False
    # The move that dragging it makes.
    drag: str = ""
    # What tapping it does, in words; the dial that it turns to this character; the move that it makes.
    # With no verb, a tap opens the character's menu.
    verb: str = ""
    dial: str = ""
    tap: Control | None = None
