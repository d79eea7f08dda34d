"""Keeps the import paths of earlier releases working. Nothing in the project uses them."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

# Each row has a released module, then the modules that now hold its names, all without "rules.".
# A package's row covers its modules that kept their names.
# Old=New is a name that changed, and Class.method=function is a method that left its class.
TABLE = """
afterhack: games.afterhack
afterhack.actions: games.afterhack.ui.buttons
afterhack.arms: games.afterhack.weapons
afterhack.board: games.afterhack.ui.palette
afterhack.bouts: games.afterhack.hand_to_hand
afterhack.chart: games.afterhack.ui.chart
afterhack.contest_card: games.afterhack.contests
afterhack.expectation: games.afterhack.effect_dice
afterhack.joint_rolls: games.afterhack.contests
afterhack.scene: games.afterhack.scene Moment=Slot
afterhack.tracker: games.afterhack.ui.tracker
afterhack.work: games.afterhack.tasks
anesidora: games.anesidora
anesidora.acting: games.anesidora.challenges
anesidora.actions: games.anesidora.ui.buttons
anesidora.attack: games.anesidora.attacks
anesidora.board: games.anesidora.ui.board
anesidora.challenge: games.anesidora.challenges
anesidora.chart: games.anesidora.ui.chart
anesidora.damage: games.anesidora.attacks games.anesidora.ui.offers AttackRoll.acceptances=acceptances
anesidora.deck: games.anesidora.chaos_deck
anesidora.dice_editor: games.anesidora.ui.settings games.anesidora.options
anesidora.fate: games.anesidora.fate_rolls games.anesidora.hubris games.anesidora.ui.offers
anesidora.fate: OpenFateRoll.acceptances=acceptances
anesidora.fate_card: games.anesidora.events
anesidora.grid: games.anesidora.ui.grid
anesidora.hands: games.anesidora.ui.toolbar Hand=Toolbar hand=toolbar_of
anesidora.items: games.anesidora.supplies
anesidora.layout: games.anesidora.ui.settings
anesidora.odds: games.anesidora.faces
anesidora.prices: games.anesidora.fate_rolls
anesidora.rows: games.anesidora.ui.buttons
anesidora.staging: games.anesidora.movement
anesidora.tracker: games.anesidora.ui.tracker
astro_inferno: games.astro_inferno
astro_inferno.actions: games.astro_inferno.ui.buttons
astro_inferno.asked: games.astro_inferno.claims games.astro_inferno.ui.tracker
astro_inferno.assists: games.astro_inferno.claims
astro_inferno.board: games.astro_inferno.ui.stakes
astro_inferno.chart: games.astro_inferno.ui.chart
astro_inferno.check: games.astro_inferno.checks
astro_inferno.check_card: games.astro_inferno.events
astro_inferno.choices: games.astro_inferno.open_check
astro_inferno.effects: games.astro_inferno.aspects_and_truths
astro_inferno.establishing: games.astro_inferno.aspects_and_truths
astro_inferno.research: games.astro_inferno.tasks
astro_inferno.sheet: games.astro_inferno.sheet games.astro_inferno.options
astro_inferno.spending: games.astro_inferno.story_points
astro_inferno.tracker: games.astro_inferno.ui.tracker
audience: values.audience
cards: ui.cards
changes: engine.changes core.past ORDER=SEQUENCE
characters: core.characters
chart: ui.chart
command: core.moves core.commands
common.approval: engine.approval
common.blind: engine.blind
common.evening: common
common.evening.notes: common.notes.moves common.notes.vocabulary
common.evening.notes_merge: common.notes.merging
common.evening.notes_records: common.notes.records
common.evening.roll_tables: common.roll_tables
common.evening.roll_tables.drawing: common.roll_tables.rolling
common.evening.roll_tables.keeping: common.roll_tables.editing
common.evening.roll_tables.lines: common.roll_tables.reading common.roll_tables.drafts
common.evening.roll_tables.spreadsheets: common.roll_tables.reading common.roll_tables.drafts
common.evening.roll_tables.throws: common.roll_tables.dice
common.files: formats
common.files.importing: common.sheets.importing
common.files.pictures: common.pictures
common.files.table_import: common.spreadsheets ImportTable=ImportSpreadsheet
common.files.table_import: TablePreview=SpreadsheetPreview
common.files.tables: formats.columns read_table=read_spreadsheet
common.files.vocabulary: common.sheets.importing
common.housekeeping: engine.housekeeping
common.maps.panel: common.ui.map
common.order: common.turns
common.order.panel: common.ui.tracker
common.order.scene: common.turns.initiative
common.performing: engine.permissions
common.ready_made: common.sheets.ready_made common.ui.ready_made
common.roster: common.sheets.creating
common.sheets.keeping: common.sheets.archiving
common.slash: common.slash_commands
common.status: common.sheets.status
common.targeting: common.targeting common.ui.targets
common.tasks: common.tasks common.ui.tasks
common.undo: engine.undo
controls: ui.controls
documents: core.documents
engine: engine engine.running common.nights
events: core.events
fields: engine.forms ui.forms
flare_fall: games.flare_fall
flare_fall.attack: games.flare_fall.attacks.declaring
flare_fall.chart: games.flare_fall.ui.chart
flare_fall.checks: games.flare_fall.actions.attribute_rolls
flare_fall.costs: games.flare_fall.actions.costs
flare_fall.deeds: games.flare_fall.actions.base Deed=Action OpenDeed=OpenAction
flare_fall.edges: games.flare_fall.rolls games.flare_fall.advantage net=net_advantage rolls=times_rolled
flare_fall.edges: chance=chance_with stated=stated_advantage in_words=reasons_in_words
flare_fall.fumbles: games.flare_fall.conditions
flare_fall.ground: games.flare_fall.on_a_map
flare_fall.harm: games.flare_fall.wounds
flare_fall.movement: games.flare_fall.actions.movement
flare_fall.open_attack: games.flare_fall.attacks.open_attack
flare_fall.palette: games.flare_fall.ui.palette
flare_fall.panels: games.flare_fall.ui.tracker games.flare_fall.ui.buttons games.flare_fall.ui.settings
flare_fall.reactions: games.flare_fall.attacks.reactions
flare_fall.rolling: games.flare_fall.rolls
flare_fall.shots: games.flare_fall.attacks.shots
flare_fall.solo: games.flare_fall.actions.untargeted
flare_fall.tagging: games.flare_fall.conditions
flare_fall.targeted: games.flare_fall.actions.targeted
flare_fall.technique: games.flare_fall.actions.technique
forms: engine.forms ui.forms
freeform: games.freeform
freeform.actions: games.freeform.ui.buttons
freeform.chart: games.freeform.ui.chart
freeform.game: games.freeform.game games.freeform.ui.buttons
freeform.sheet: games.freeform.sheet games.freeform.options games.freeform.scene
game: core.game
geometry: maps.geometry
ground: core.ground
infinity: games.infinity
infinity.armor: games.infinity.wounds
infinity.armoury_page: games.infinity.ui.armoury
infinity.board: games.infinity.ui.palette
infinity.building: games.infinity.making_a_character games.infinity.ui.buttons
infinity.chart: games.infinity.ui.chart
infinity.exchange: games.infinity.open_action
infinity.ground: games.infinity.on_a_map
infinity.panels: games.infinity.ui.buttons
infinity.reaction_prompts: games.infinity.open_action games.infinity.ui.offers
infinity.roll_cards: games.infinity.rolls
infinity.taking_part: games.infinity.actions games.infinity.ui.palette
infinity.tracker: games.infinity.ui.tracker
limits: values.limits
maps: maps maps.units core.maps
model: values.model
past: core.past
prompts: core.prompts
refusal: values.refusal
sample: core.sample
state: core.state
table: core.table
validation: values.validation
view: core.view
words: values.words
"""

_homes: dict[str, list[str]] = defaultdict(list)
_renamed: dict[str, dict[str, str]] = defaultdict(dict)


def install() -> None:
    for old, *words in map(str.split, TABLE.replace(":", "").strip().splitlines()):
        _homes[f"rules.{old}"] += [f"rules.{word}" for word in words if "=" not in word]
        _renamed[f"rules.{old}"] |= dict(word.split("=") for word in words if "=" in word)
    # A module that lists itself is still there, and has only lost some names.
    for name in [name for name, homes in _homes.items() if name in homes]:
        _fill(import_module(name), _homes.pop(name))
    sys.meta_path.insert(0, _Finder())


def _homes_of(name: str) -> list[str]:
    package, _, module = name.rpartition(".")
    if name in _homes or package not in _homes:
        return _homes.get(name, [])
    return [beside for home in _homes[package] if find_spec(beside := f"{home}.{module}")]


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if homes := _homes_of(name):
            return ModuleSpec(name, self, is_package=hasattr(import_module(homes[0]), "__path__"))
        return None

    def exec_module(self, module: ModuleType) -> None:
        # A package gets its old modules by importing them, and not from its new home.
        if not hasattr(module, "__path__"):
            _fill(module, _homes_of(module.__name__))


def _fill(module: ModuleType, homes: list[str]) -> None:
    """Where two homes have one name, the first counts."""
    names = {name: value for home in reversed(homes) for name, value in vars(import_module(home)).items()}
    vars(module).update((name, value) for name, value in names.items() if not name.startswith("_"))
    for old, new in _renamed[module.__name__].items():
        owner, _, method = old.partition(".")
        if method:
            setattr(names[owner], method, _as_method(names[new]))
        else:
            setattr(module, old, names[new])
    if homes[0].startswith("rules.games."):
        # Each chapter used to list its own part. The whole game's list stands in, since repeats do no harm.
        game = import_module(".".join([*homes[0].split(".")[:3], "game"])).GAME
        vars(module)["VOCABULARY"] = replace(game.vocabulary, before_move=(), after_move=())


def _as_method(function: Callable[[object], object]) -> Callable[[object], object]:
    return lambda self: function(self)
