"""What a game's author needs. With `rules.dice`, this is the documented interface."""

from rules import moved
from rules.common.rolling import numbered
from rules.common.targeting import give_away
from rules.common.turns.initiative import OrderedScene
from rules.common.turns.moves import VOCABULARY as TURNS
from rules.common.ui.dock import Dock, dock_of
from rules.common.vocabulary import COMMON
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Member, Options, Record, Scene
from rules.core.events import Event, Notice
from rules.core.game import Game, Page, Row, Vocabulary
from rules.core.ground import Ground
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.sample import Sample, cast
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.ui.cards import Card, Handful, Line, Who
from rules.ui.chart import Chart, Series
from rules.ui.controls import Control, Offer, Preview, Turn, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values.audience import KNOWN, PUBLIC, SHEET
from rules.values.model import Count, Edit, Id, Item, Name, Track, Value
from rules.values.refusal import Refusal

__all__ = [
    "COMMON", "GM_ONLY", "KNOWN", "PUBLIC", "SHEET", "TURNS", "Card", "Character", "Chart", "Control",
    "Count", "Dock", "Edit", "Event", "Game", "Ground", "Handful", "Id", "Item", "Line", "Member", "Move",
    "Name", "Notice", "Npc", "Offer", "OpenRoll", "Options", "OrderedScene", "Page", "Pc", "Preview",
    "Prompt", "Record", "Refusal", "Rollable", "Row", "Sample", "Scene", "Series", "State", "Table",
    "Track", "Turn", "Value", "View", "Vocabulary", "Who", "button", "cast", "dock_of", "form_button",
    "give_away", "numbered", "percent",
]  # fmt: skip

moved.install()
