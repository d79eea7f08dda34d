"""Keeps the import paths of earlier releases working. Nothing in the project uses them."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# Each row has a released module and where it is now, both without "rules.". A package's row covers its
# modules that kept their names. A row that goes on to list names is for those alone.
# Old=New is a name that changed, and Class.method=function is a method that left its class.
TABLE = """
afterhack -> games.afterhack
afterhack.actions -> games.afterhack.ui.buttons
afterhack.arms -> games.afterhack.weapons
afterhack.board -> games.afterhack.ui.board
afterhack.bouts -> games.afterhack.hand_to_hand
afterhack.chart -> games.afterhack.ui.chart
afterhack.contest_card -> games.afterhack.contests
afterhack.expectation -> games.afterhack.effect_dice
afterhack.joint_rolls -> games.afterhack.contests
afterhack.scene -> games.afterhack.scene: Moment=Slot
afterhack.tracker -> games.afterhack.ui.tracker
afterhack.work -> games.afterhack.tasks
anesidora -> games.anesidora
anesidora.acting -> games.anesidora.challenges
anesidora.actions -> games.anesidora.ui.buttons
anesidora.attack -> games.anesidora.attacks
anesidora.board -> games.anesidora.ui.board
anesidora.challenge -> games.anesidora.challenges
anesidora.chart -> games.anesidora.ui.chart
anesidora.damage -> games.anesidora.attacks
anesidora.damage -> games.anesidora.ui.offers: AttackRoll.acceptances=acceptances
anesidora.deck -> games.anesidora.chaos_deck
anesidora.dice_editor -> games.anesidora.ui.settings
anesidora.dice_editor -> games.anesidora.options: SetSide
anesidora.fate -> games.anesidora.fate_rolls
anesidora.fate -> games.anesidora.hubris: Bargain Hubris Sacrifice AcceptFailure HeroicUse
anesidora.fate -> games.anesidora.hubris: SpendHeroic
anesidora.fate -> games.anesidora.ui.offers: OpenFateRoll.acceptances=acceptances
anesidora.fate_card -> games.anesidora.events
anesidora.grid -> games.anesidora.ui.grid
anesidora.hands -> games.anesidora.ui.toolbar
anesidora.hands -> games.anesidora.ui.toolbar: Hand=Toolbar hand=toolbar_of
anesidora.items -> games.anesidora.supplies
anesidora.layout -> games.anesidora.ui.settings
anesidora.odds -> games.anesidora.faces
anesidora.prices -> games.anesidora.fate_rolls
anesidora.rows -> games.anesidora.ui.buttons
anesidora.staging -> games.anesidora.movement
anesidora.tracker -> games.anesidora.ui.tracker
astro_inferno -> games.astro_inferno
astro_inferno.actions -> games.astro_inferno.ui.buttons
astro_inferno.asked -> games.astro_inferno.claims
astro_inferno.asked -> games.astro_inferno.ui.tracker: claiming
astro_inferno.assists -> games.astro_inferno.claims
astro_inferno.board -> games.astro_inferno.ui.board
astro_inferno.chart -> games.astro_inferno.ui.chart
astro_inferno.check -> games.astro_inferno.checks
astro_inferno.check_card -> games.astro_inferno.events
astro_inferno.choices -> games.astro_inferno.open_check
astro_inferno.effects -> games.astro_inferno.aspects_and_truths
astro_inferno.establishing -> games.astro_inferno.aspects_and_truths
astro_inferno.research -> games.astro_inferno.tasks
astro_inferno.sheet -> games.astro_inferno.options: AstroOptions
astro_inferno.spending -> games.astro_inferno.story_points
astro_inferno.tracker -> games.astro_inferno.ui.tracker
audience -> values.audience
cards -> ui.cards
changes -> engine.changes
changes -> engine.changes: ORDER=SEQUENCE
changes -> core.past: Path Change
characters -> core.characters
chart -> ui.chart
command -> core.moves
command -> core.commands: Reach DEEPEST narrower Order Command require_storable
common.approval -> engine.approval
common.blind -> engine.blind
common.evening -> common
common.evening.notes -> common.notes.moves
common.evening.notes_merge -> common.notes.merging
common.evening.notes_records -> common.notes.records
common.evening.roll_tables -> common.roll_tables
common.evening.roll_tables.drawing -> common.roll_tables.rolling
common.evening.roll_tables.keeping -> common.roll_tables.editing
common.evening.roll_tables.throws -> common.roll_tables.dice
common.files -> formats
common.files.importing -> common.sheets.importing
common.files.pictures -> common.pictures
common.files.table_import -> common.spreadsheets
common.files.table_import -> common.spreadsheets: ImportTable=ImportSpreadsheet
common.files.table_import -> common.spreadsheets: TablePreview=SpreadsheetPreview
common.files.tables -> formats.columns
common.files.tables -> formats.columns: read_table=read_spreadsheet
common.files.vocabulary -> common.sheets.importing
common.housekeeping -> engine.housekeeping
common.maps.panel -> common.ui.map
common.order -> common.turns
common.order.panel -> common.ui.tracker
common.order.scene -> common.turns.initiative
common.performing -> engine.permissions
common.ready_made -> common.sheets.ready_made
common.ready_made -> common.ui.ready_made: ReadyMade on_offer
common.roster -> common.sheets.creating
common.sheets.keeping -> common.sheets.archiving
common.slash -> common.slash_commands
common.status -> common.sheets.status
common.targeting -> common.ui.targets: Mark marks
common.tasks -> common.ui.tasks: TaskCard task_card
common.undo -> engine.undo
controls -> ui.controls
documents -> core.documents
engine -> engine.running: ANNOUNCE Step run announce begin
engine -> common.nights: end_night
events -> core.events
fields -> engine.forms
fields -> ui.forms: MOST_PIPS Field revision_of
flare_fall -> games.flare_fall
flare_fall.attack -> games.flare_fall.attacks.declaring
flare_fall.chart -> games.flare_fall.ui.chart
flare_fall.checks -> games.flare_fall.actions.attribute_rolls
flare_fall.costs -> games.flare_fall.actions.costs
flare_fall.deeds -> games.flare_fall.actions.base
flare_fall.deeds -> games.flare_fall.actions.base: Deed=Action OpenDeed=OpenAction
flare_fall.edges -> games.flare_fall.rolls
flare_fall.edges -> games.flare_fall.advantage: MOST_ROLLS Reason net=net_advantage
flare_fall.edges -> games.flare_fall.advantage: rolls=times_rolled chance=chance_with
flare_fall.edges -> games.flare_fall.advantage: stated=stated_advantage shortfall
flare_fall.edges -> games.flare_fall.advantage: in_words=reasons_in_words on_a_roll on_an_attack use_up
flare_fall.fumbles -> games.flare_fall.conditions
flare_fall.ground -> games.flare_fall.on_a_map
flare_fall.harm -> games.flare_fall.wounds
flare_fall.movement -> games.flare_fall.actions.movement
flare_fall.open_attack -> games.flare_fall.attacks.open_attack
flare_fall.palette -> games.flare_fall.ui.board
flare_fall.panels -> games.flare_fall.ui.tracker
flare_fall.panels -> games.flare_fall.ui.buttons: Actions actions row
flare_fall.panels -> games.flare_fall.ui.settings: action_table
flare_fall.reactions -> games.flare_fall.attacks.reactions
flare_fall.rolling -> games.flare_fall.rolls
flare_fall.shots -> games.flare_fall.attacks.shots
flare_fall.solo -> games.flare_fall.actions.untargeted
flare_fall.tagging -> games.flare_fall.conditions
flare_fall.targeted -> games.flare_fall.actions.targeted
flare_fall.technique -> games.flare_fall.actions.technique
forms -> engine.forms
forms -> ui.forms: Form
freeform -> games.freeform
freeform.actions -> games.freeform.ui.buttons
freeform.chart -> games.freeform.ui.chart
freeform.game -> games.freeform.ui.buttons: row
freeform.sheet -> games.freeform.options: FreeformOptions
freeform.sheet -> games.freeform.scene: FreeformScene
game -> core.game
geometry -> maps.geometry
ground -> core.ground
infinity -> games.infinity
infinity.armor -> games.infinity.wounds
infinity.armoury_page -> games.infinity.ui.armoury
infinity.board -> games.infinity.ui.board
infinity.building -> games.infinity.making_a_character
infinity.building -> games.infinity.ui.buttons: Totals totals
infinity.chart -> games.infinity.ui.chart
infinity.exchange -> games.infinity.open_action
infinity.ground -> games.infinity.on_a_map
infinity.panels -> games.infinity.ui.buttons
infinity.reaction_prompts -> games.infinity.open_action
infinity.reaction_prompts -> games.infinity.ui.offers: MOST_PLACED
infinity.roll_cards -> games.infinity.rolls
infinity.taking_part -> games.infinity.actions
infinity.taking_part -> games.infinity.ui.board: run_by may_act
infinity.tracker -> games.infinity.ui.tracker
limits -> values.limits
maps -> maps.units: Unit METRES_IN IN_A_SQUARE SYMBOLS whole measure
maps -> core.maps: AreaKind MOST_AREAS MOST_FOG Token Area Map
model -> values.model
past -> core.past
prompts -> core.prompts
refusal -> values.refusal
sample -> core.sample
state -> core.state
table -> core.table
validation -> values.validation
view -> core.view
words -> values.words
"""

_homes: dict[str, str] = {}
_names: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)


def install() -> None:
    for row in TABLE.strip().splitlines():
        old, _arrow, new, *names = row.replace(":", "").split()
        if not names:
            _homes[f"rules.{old}"] = f"rules.{new}"
        for name in names:
            was, _, now = name.partition("=")
            _names[f"rules.{old}"][was] = f"rules.{new}", now or was
    sys.meta_path.insert(0, _Finder())
    # A module that is still there has only lost some names.
    for name in _names:
        if not _home_of(name):
            vars(import_module(name))["__getattr__"] = partial(_look_up, name)


def _home_of(name: str) -> str | None:
    package, _, module = name.rpartition(".")
    if name in _homes or package not in _homes:
        return _homes.get(name)
    beside = f"{_homes[package]}.{module}"
    return beside if find_spec(beside) else None


def _look_up(module: str, name: str) -> Any:
    if name not in _names[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, now = _names[module][name]
    return getattr(import_module(home), now)


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if home := _home_of(name):
            return ModuleSpec(name, self, is_package=hasattr(import_module(home), "__path__"))
        return None

    def exec_module(self, module: ModuleType) -> None:
        # A package gets its old modules by importing them, and not from its new home.
        if hasattr(module, "__path__"):
            return
        old, home = module.__name__, str(_home_of(module.__name__))
        public = vars(import_module(home)).items()
        vars(module).update((name, value) for name, value in public if not name.startswith("_"))
        if home.startswith("rules.games."):
            vars(module)["VOCABULARY"] = _vocabulary_of(home)
        for name in _names.get(old, ()):
            owner, _, member = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), member, _as_method(_look_up(old, name)))
            else:
                setattr(module, name, _look_up(old, name))


def _as_method(function: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda self: function(self)


def _vocabulary_of(chapter: str) -> object:
    """Each chapter used to list its part. The whole game's list stands in, since repeats do no harm."""
    game = import_module(".".join([*chapter.split(".")[:3], "game"])).GAME
    return replace(game.vocabulary, before_move=(), after_move=())
