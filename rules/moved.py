"""Keeps the import paths of earlier releases working. Nothing in the project uses them."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# Each row has a released module and where it is now, both without "rules.". A row that goes on to list names
# is for those alone. Old=New is a name that changed, and Class.method=function a method that left its class.
TABLE = """
afterhack                              games.afterhack
afterhack.actions                      games.afterhack.ui.buttons
afterhack.arms                         games.afterhack.weapons
afterhack.board                        games.afterhack.ui.board
afterhack.bouts                        games.afterhack.hand_to_hand
afterhack.chart                        games.afterhack.ui.chart
afterhack.checks                       games.afterhack.checks
afterhack.combat                       games.afterhack.combat
afterhack.contest_card                 games.afterhack.contests
afterhack.contests                     games.afterhack.contests
afterhack.countdown                    games.afterhack.countdown
afterhack.effect_dice                  games.afterhack.effect_dice
afterhack.expectation                  games.afterhack.effect_dice
afterhack.game                         games.afterhack.game
afterhack.joint_rolls                  games.afterhack.contests
afterhack.options                      games.afterhack.options
afterhack.reading                      games.afterhack.reading
afterhack.sample                       games.afterhack.sample
afterhack.scene                        games.afterhack.scene
afterhack.scene                        games.afterhack.scene Moment=Slot
afterhack.sheet                        games.afterhack.sheet
afterhack.tasks                        games.afterhack.tasks
afterhack.tracker                      games.afterhack.ui.tracker
afterhack.work                         games.afterhack.tasks
anesidora                              games.anesidora
anesidora.acting                       games.anesidora.challenges
anesidora.actions                      games.anesidora.ui.buttons
anesidora.attack                       games.anesidora.attacks
anesidora.board                        games.anesidora.ui.board
anesidora.challenge                    games.anesidora.challenges
anesidora.chart                        games.anesidora.ui.chart
anesidora.damage                       games.anesidora.attacks
anesidora.damage                       games.anesidora.ui.offers AttackRoll.acceptances=acceptances
anesidora.deck                         games.anesidora.chaos_deck
anesidora.dice_editor                  games.anesidora.ui.settings
anesidora.dice_editor                  games.anesidora.options SetSide
anesidora.enemies                      games.anesidora.enemies
anesidora.faces                        games.anesidora.faces
anesidora.fate                         games.anesidora.fate_rolls
anesidora.fate                         games.anesidora.hubris Bargain Hubris Sacrifice AcceptFailure HeroicUse
anesidora.fate                         games.anesidora.hubris SpendHeroic VOCABULARY
anesidora.fate                         games.anesidora.ui.offers OpenFateRoll.acceptances=acceptances
anesidora.fate_card                    games.anesidora.events
anesidora.game                         games.anesidora.game
anesidora.grid                         games.anesidora.ui.grid
anesidora.hands                        games.anesidora.ui.toolbar
anesidora.hands                        games.anesidora.ui.toolbar Hand=Toolbar hand=toolbar_of
anesidora.healing                      games.anesidora.healing
anesidora.items                        games.anesidora.supplies
anesidora.layout                       games.anesidora.ui.settings
anesidora.movement                     games.anesidora.movement
anesidora.odds                         games.anesidora.faces
anesidora.options                      games.anesidora.options
anesidora.prices                       games.anesidora.fate_rolls
anesidora.rows                         games.anesidora.ui.buttons
anesidora.sample                       games.anesidora.sample
anesidora.scene                        games.anesidora.scene
anesidora.sheet                        games.anesidora.sheet
anesidora.staging                      games.anesidora.movement
anesidora.supplies                     games.anesidora.supplies
anesidora.tracker                      games.anesidora.ui.tracker
anesidora.turns                        games.anesidora.turns
anesidora.zones                        games.anesidora.zones
astro_inferno                          games.astro_inferno
astro_inferno.actions                  games.astro_inferno.ui.buttons
astro_inferno.asked                    games.astro_inferno.claims
astro_inferno.asked                    games.astro_inferno.ui.tracker claiming
astro_inferno.assists                  games.astro_inferno.claims
astro_inferno.board                    games.astro_inferno.ui.board
astro_inferno.chart                    games.astro_inferno.ui.chart
astro_inferno.check                    games.astro_inferno.checks
astro_inferno.check_card               games.astro_inferno.events
astro_inferno.choices                  games.astro_inferno.open_check
astro_inferno.effects                  games.astro_inferno.aspects_and_truths
astro_inferno.establishing             games.astro_inferno.aspects_and_truths
astro_inferno.facts                    games.astro_inferno.facts
astro_inferno.game                     games.astro_inferno.game
astro_inferno.offerings                games.astro_inferno.offerings
astro_inferno.open_check               games.astro_inferno.open_check
astro_inferno.reading                  games.astro_inferno.reading
astro_inferno.research                 games.astro_inferno.tasks
astro_inferno.sample                   games.astro_inferno.sample
astro_inferno.scene                    games.astro_inferno.scene
astro_inferno.sheet                    games.astro_inferno.sheet
astro_inferno.sheet                    games.astro_inferno.options AstroOptions
astro_inferno.skills                   games.astro_inferno.skills
astro_inferno.spending                 games.astro_inferno.story_points
astro_inferno.strain                   games.astro_inferno.strain
astro_inferno.tasks                    games.astro_inferno.tasks
astro_inferno.tracker                  games.astro_inferno.ui.tracker
astro_inferno.verses                   games.astro_inferno.verses
audience                               values.audience
cards                                  ui.cards
changes                                engine.changes
changes                                engine.changes ORDER=SEQUENCE
changes                                core.past Path Change
characters                             core.characters
chart                                  ui.chart
command                                core.moves
command                                core.commands Reach DEEPEST narrower Order Command require_storable
common.approval                        engine.approval
common.blind                           engine.blind
common.evening                         common
common.evening.clocks                  common.clocks
common.evening.nights                  common.nights
common.evening.notes                   common.notes.moves
common.evening.notes_merge             common.notes.merging
common.evening.notes_records           common.notes.records
common.evening.roll_tables             common.roll_tables
common.evening.roll_tables.drafts      common.roll_tables.drafts
common.evening.roll_tables.drawing     common.roll_tables.rolling
common.evening.roll_tables.keeping     common.roll_tables.editing
common.evening.roll_tables.lines       common.roll_tables.lines
common.evening.roll_tables.ranges      common.roll_tables.ranges
common.evening.roll_tables.record      common.roll_tables.record
common.evening.roll_tables.spreadsheets common.roll_tables.spreadsheets
common.evening.roll_tables.throws      common.roll_tables.dice
common.evening.roll_tables.vocabulary  common.roll_tables.vocabulary
common.evening.safety                  common.safety
common.files                           formats
common.files.cells                     formats.cells
common.files.character_file            formats.character_file
common.files.decoding                  formats.decoding
common.files.importing                 common.sheets.importing
common.files.pictures                  common.pictures
common.files.table_import              common.spreadsheets
common.files.table_import              common.spreadsheets ImportTable=ImportSpreadsheet
common.files.table_import              common.spreadsheets TablePreview=SpreadsheetPreview
common.files.tables                    formats.columns
common.files.tables                    formats.columns read_table=read_spreadsheet
common.files.vocabulary                common.sheets.importing
common.housekeeping                    engine.housekeeping
common.maps.panel                      common.ui.map
common.order                           common.turns
common.order.moves                     common.turns.moves
common.order.panel                     common.ui.tracker
common.order.scene                     common.turns.initiative
common.performing                      engine.permissions
common.ready_made                      common.sheets.ready_made
common.ready_made                      common.ui.ready_made ReadyMade on_offer
common.roster                          common.sheets.creating
common.sheets.keeping                  common.sheets.archiving
common.slash                           common.slash_commands
common.status                          common.sheets.status
common.targeting                       common.ui.targets Mark marks
common.tasks                           common.ui.tasks TaskCard task_card
common.undo                            engine.undo
controls                               ui.controls
documents                              core.documents
engine                                 engine.running ANNOUNCE Step run announce begin
engine                                 common.nights end_night
events                                 core.events
fields                                 engine.forms
fields                                 ui.forms MOST_PIPS Field revision_of
flare_fall                             games.flare_fall
flare_fall.attack                      games.flare_fall.attacks.declaring
flare_fall.chart                       games.flare_fall.ui.chart
flare_fall.checks                      games.flare_fall.actions.attribute_rolls
flare_fall.costs                       games.flare_fall.actions.costs
flare_fall.damage                      games.flare_fall.damage
flare_fall.damage_dice                 games.flare_fall.damage_dice
flare_fall.deeds                       games.flare_fall.actions.base
flare_fall.deeds                       games.flare_fall.actions.base Deed=Action OpenDeed=OpenAction
flare_fall.edges                       games.flare_fall.rolls
flare_fall.edges                       games.flare_fall.advantage MOST_ROLLS Reason net=net_advantage
flare_fall.edges                       games.flare_fall.advantage rolls=times_rolled chance=chance_with
flare_fall.edges                       games.flare_fall.advantage stated=stated_advantage shortfall
flare_fall.edges                       games.flare_fall.advantage in_words=reasons_in_words on_a_roll
flare_fall.edges                       games.flare_fall.advantage on_an_attack use_up
flare_fall.fumbles                     games.flare_fall.conditions
flare_fall.game                        games.flare_fall.game
flare_fall.ground                      games.flare_fall.on_a_map
flare_fall.harm                        games.flare_fall.wounds
flare_fall.movement                    games.flare_fall.actions.movement
flare_fall.open_attack                 games.flare_fall.attacks.open_attack
flare_fall.options                     games.flare_fall.options
flare_fall.palette                     games.flare_fall.ui.board
flare_fall.panels                      games.flare_fall.ui.tracker
flare_fall.panels                      games.flare_fall.ui.buttons Actions actions row
flare_fall.panels                      games.flare_fall.ui.settings action_table
flare_fall.positions                   games.flare_fall.positions
flare_fall.reactions                   games.flare_fall.attacks.reactions
flare_fall.rolling                     games.flare_fall.rolls
flare_fall.sample                      games.flare_fall.sample
flare_fall.scene                       games.flare_fall.scene
flare_fall.sheet                       games.flare_fall.sheet
flare_fall.shots                       games.flare_fall.attacks.shots
flare_fall.solo                        games.flare_fall.actions.untargeted
flare_fall.tagging                     games.flare_fall.conditions
flare_fall.tags                        games.flare_fall.tags
flare_fall.targeted                    games.flare_fall.actions.targeted
flare_fall.technique                   games.flare_fall.actions.technique
forms                                  engine.forms
forms                                  ui.forms Form
freeform                               games.freeform
freeform.actions                       games.freeform.ui.buttons
freeform.chart                         games.freeform.ui.chart
freeform.game                          games.freeform.game
freeform.game                          games.freeform.ui.buttons row
freeform.sample                        games.freeform.sample
freeform.sheet                         games.freeform.sheet
freeform.sheet                         games.freeform.options FreeformOptions
freeform.sheet                         games.freeform.scene FreeformScene
game                                   core.game
geometry                               maps.geometry
ground                                 core.ground
infinity                               games.infinity
infinity.actions                       games.infinity.actions
infinity.armor                         games.infinity.wounds
infinity.armoury                       games.infinity.armoury
infinity.armoury_page                  games.infinity.ui.armoury
infinity.attempts                      games.infinity.attempts
infinity.board                         games.infinity.ui.board
infinity.building                      games.infinity.making_a_character
infinity.building                      games.infinity.ui.buttons Totals totals
infinity.chart                         games.infinity.ui.chart
infinity.exchange                      games.infinity.open_action
infinity.game                          games.infinity.game
infinity.ground                        games.infinity.on_a_map
infinity.initiative                    games.infinity.initiative
infinity.options                       games.infinity.options
infinity.panels                        games.infinity.ui.buttons
infinity.reaction_prompts              games.infinity.open_action
infinity.reaction_prompts              games.infinity.ui.offers MOST_PLACED
infinity.reactions                     games.infinity.reactions
infinity.reading                       games.infinity.reading
infinity.roll_cards                    games.infinity.rolls
infinity.rolls                         games.infinity.rolls
infinity.sample                        games.infinity.sample
infinity.scene                         games.infinity.scene
infinity.sheet                         games.infinity.sheet
infinity.skills                        games.infinity.skills
infinity.taking_part                   games.infinity.actions
infinity.taking_part                   games.infinity.ui.board run_by may_act
infinity.tracker                       games.infinity.ui.tracker
limits                                 values.limits
maps                                   maps.units Unit METRES_IN IN_A_SQUARE SYMBOLS whole measure
maps                                   core.maps AreaKind MOST_AREAS MOST_FOG Token Area Map
model                                  values.model
past                                   core.past
prompts                                core.prompts
refusal                                values.refusal
sample                                 core.sample
state                                  core.state
table                                  core.table
validation                             values.validation
view                                   core.view
words                                  values.words
"""

_homes: dict[str, str] = {}
_names: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)


def install() -> None:
    for old, new, *names in map(str.split, TABLE.strip().splitlines()):
        if not names:
            _homes[f"rules.{old}"] = f"rules.{new}"
        for name in names:
            was, _, now = name.partition("=")
            _names[f"rules.{old}"][was] = f"rules.{new}", now or was
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in _homes:
            is_package = any(other.startswith(f"{name}.") for other in _homes)
            return ModuleSpec(name, _Loader(None), is_package=is_package)
        # A module that is still there, and has lost some names.
        spec = PathFinder.find_spec(name, path) if name in _names else None
        if spec:
            spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    def __init__(self, source: Loader | None) -> None:
        self.source = source

    def exec_module(self, module: ModuleType) -> None:
        moved, home = _names.get(module.__name__, {}), _homes.get(module.__name__)
        if self.source:
            self.source.exec_module(module)
        # A package gets its old modules by importing them, and not from its new home.
        elif home and not hasattr(module, "__path__"):
            public = vars(import_module(home)).items()
            vars(module).update((name, value) for name, value in public if not name.startswith("_"))

        def look_up(name: str) -> object:
            if name not in moved:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return getattr(import_module(moved[name][0]), moved[name][1])

        if self.source:
            # Looked up only on demand, since the new home may import this module.
            vars(module)["__getattr__"] = look_up
            return
        for name in moved:
            if "." in name:
                _restore_method(module, name, look_up(name))
            else:
                setattr(module, name, look_up(name))


def _restore_method(module: ModuleType, name: str, function: Any) -> None:
    owner, method = name.split(".")
    setattr(getattr(module, owner), method, lambda self: function(self))
