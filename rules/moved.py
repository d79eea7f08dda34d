"""Keeps the import paths of earlier releases working. Nothing in the project uses them."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# Each row has a released module and where it is now, both without "rules.". A row that goes on to list names
# is for those alone. Old=New is a name that changed, and Class.method=function a method that left its class.
TABLE = """
afterhack                              games.afterhack
afterhack.actions                      games.afterhack.actions
afterhack.arms                         games.afterhack.arms
afterhack.board                        games.afterhack.board
afterhack.bouts                        games.afterhack.bouts
afterhack.chart                        games.afterhack.chart
afterhack.checks                       games.afterhack.checks
afterhack.combat                       games.afterhack.combat
afterhack.contest_card                 games.afterhack.contest_card
afterhack.contests                     games.afterhack.contests
afterhack.countdown                    games.afterhack.countdown
afterhack.effect_dice                  games.afterhack.effect_dice
afterhack.expectation                  games.afterhack.expectation
afterhack.game                         games.afterhack.game
afterhack.joint_rolls                  games.afterhack.joint_rolls
afterhack.options                      games.afterhack.options
afterhack.reading                      games.afterhack.reading
afterhack.sample                       games.afterhack.sample
afterhack.scene                        games.afterhack.scene
afterhack.sheet                        games.afterhack.sheet
afterhack.tasks                        games.afterhack.tasks
afterhack.tracker                      games.afterhack.tracker
afterhack.work                         games.afterhack.work
anesidora                              games.anesidora
anesidora.acting                       games.anesidora.acting
anesidora.actions                      games.anesidora.actions
anesidora.attack                       games.anesidora.attack
anesidora.board                        games.anesidora.board
anesidora.challenge                    games.anesidora.challenge
anesidora.chart                        games.anesidora.chart
anesidora.damage                       games.anesidora.damage
anesidora.deck                         games.anesidora.deck
anesidora.dice_editor                  games.anesidora.dice_editor
anesidora.enemies                      games.anesidora.enemies
anesidora.faces                        games.anesidora.faces
anesidora.fate                         games.anesidora.fate
anesidora.fate_card                    games.anesidora.fate_card
anesidora.game                         games.anesidora.game
anesidora.grid                         games.anesidora.grid
anesidora.hands                        games.anesidora.hands
anesidora.healing                      games.anesidora.healing
anesidora.items                        games.anesidora.items
anesidora.layout                       games.anesidora.layout
anesidora.movement                     games.anesidora.movement
anesidora.odds                         games.anesidora.odds
anesidora.options                      games.anesidora.options
anesidora.prices                       games.anesidora.prices
anesidora.rows                         games.anesidora.rows
anesidora.sample                       games.anesidora.sample
anesidora.scene                        games.anesidora.scene
anesidora.sheet                        games.anesidora.sheet
anesidora.staging                      games.anesidora.staging
anesidora.supplies                     games.anesidora.supplies
anesidora.tracker                      games.anesidora.tracker
anesidora.turns                        games.anesidora.turns
anesidora.zones                        games.anesidora.zones
astro_inferno                          games.astro_inferno
astro_inferno.actions                  games.astro_inferno.actions
astro_inferno.asked                    games.astro_inferno.asked
astro_inferno.assists                  games.astro_inferno.assists
astro_inferno.board                    games.astro_inferno.board
astro_inferno.chart                    games.astro_inferno.chart
astro_inferno.check                    games.astro_inferno.check
astro_inferno.check_card               games.astro_inferno.check_card
astro_inferno.choices                  games.astro_inferno.choices
astro_inferno.effects                  games.astro_inferno.effects
astro_inferno.establishing             games.astro_inferno.establishing
astro_inferno.facts                    games.astro_inferno.facts
astro_inferno.game                     games.astro_inferno.game
astro_inferno.offerings                games.astro_inferno.offerings
astro_inferno.open_check               games.astro_inferno.open_check
astro_inferno.reading                  games.astro_inferno.reading
astro_inferno.research                 games.astro_inferno.research
astro_inferno.sample                   games.astro_inferno.sample
astro_inferno.scene                    games.astro_inferno.scene
astro_inferno.sheet                    games.astro_inferno.sheet
astro_inferno.skills                   games.astro_inferno.skills
astro_inferno.spending                 games.astro_inferno.spending
astro_inferno.strain                   games.astro_inferno.strain
astro_inferno.tasks                    games.astro_inferno.tasks
astro_inferno.tracker                  games.astro_inferno.tracker
astro_inferno.verses                   games.astro_inferno.verses
audience                               values.audience
cards                                  ui.cards
changes                                engine.changes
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
common.evening.roll_tables.drawing     common.roll_tables.drawing
common.evening.roll_tables.keeping     common.roll_tables.keeping
common.evening.roll_tables.lines       common.roll_tables.lines
common.evening.roll_tables.ranges      common.roll_tables.ranges
common.evening.roll_tables.record      common.roll_tables.record
common.evening.roll_tables.spreadsheets common.roll_tables.spreadsheets
common.evening.roll_tables.throws      common.roll_tables.throws
common.evening.roll_tables.vocabulary  common.roll_tables.vocabulary
common.evening.safety                  common.safety
common.files                           formats
common.files.cells                     formats.cells
common.files.character_file            formats.character_file
common.files.decoding                  formats.decoding
common.files.importing                 common.sheets.importing
common.files.pictures                  common.pictures
common.files.table_import              common.spreadsheets
common.files.tables                    formats.columns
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
common.slash                           common.slash_commands
common.status                          common.sheets.status
common.targeting                       common.ui.targets Mark marks
common.tasks                           common.ui.tasks TaskCard task_card
common.undo                            engine.undo
controls                               ui.controls
documents                              core.documents
engine                                 engine.running ANNOUNCE Step run announce begin end_night
events                                 core.events
fields                                 engine.forms
fields                                 ui.forms MOST_PIPS Field revision_of
flare_fall                             games.flare_fall
flare_fall.attack                      games.flare_fall.attack
flare_fall.chart                       games.flare_fall.chart
flare_fall.checks                      games.flare_fall.checks
flare_fall.costs                       games.flare_fall.costs
flare_fall.damage                      games.flare_fall.damage
flare_fall.damage_dice                 games.flare_fall.damage_dice
flare_fall.deeds                       games.flare_fall.deeds
flare_fall.edges                       games.flare_fall.edges
flare_fall.fumbles                     games.flare_fall.fumbles
flare_fall.game                        games.flare_fall.game
flare_fall.ground                      games.flare_fall.ground
flare_fall.harm                        games.flare_fall.harm
flare_fall.movement                    games.flare_fall.movement
flare_fall.open_attack                 games.flare_fall.open_attack
flare_fall.options                     games.flare_fall.options
flare_fall.palette                     games.flare_fall.palette
flare_fall.panels                      games.flare_fall.panels
flare_fall.positions                   games.flare_fall.positions
flare_fall.reactions                   games.flare_fall.reactions
flare_fall.rolling                     games.flare_fall.rolling
flare_fall.sample                      games.flare_fall.sample
flare_fall.scene                       games.flare_fall.scene
flare_fall.sheet                       games.flare_fall.sheet
flare_fall.shots                       games.flare_fall.shots
flare_fall.solo                        games.flare_fall.solo
flare_fall.tagging                     games.flare_fall.tagging
flare_fall.tags                        games.flare_fall.tags
flare_fall.targeted                    games.flare_fall.targeted
flare_fall.technique                   games.flare_fall.technique
forms                                  engine.forms
forms                                  ui.forms Form
freeform                               games.freeform
freeform.actions                       games.freeform.actions
freeform.chart                         games.freeform.chart
freeform.game                          games.freeform.game
freeform.sample                        games.freeform.sample
freeform.sheet                         games.freeform.sheet
game                                   core.game
geometry                               maps.geometry
ground                                 core.ground
infinity                               games.infinity
infinity.actions                       games.infinity.actions
infinity.armor                         games.infinity.armor
infinity.armoury                       games.infinity.armoury
infinity.armoury_page                  games.infinity.armoury_page
infinity.attempts                      games.infinity.attempts
infinity.board                         games.infinity.board
infinity.building                      games.infinity.building
infinity.chart                         games.infinity.chart
infinity.exchange                      games.infinity.exchange
infinity.game                          games.infinity.game
infinity.ground                        games.infinity.ground
infinity.initiative                    games.infinity.initiative
infinity.options                       games.infinity.options
infinity.panels                        games.infinity.panels
infinity.reaction_prompts              games.infinity.reaction_prompts
infinity.reactions                     games.infinity.reactions
infinity.reading                       games.infinity.reading
infinity.roll_cards                    games.infinity.roll_cards
infinity.rolls                         games.infinity.rolls
infinity.sample                        games.infinity.sample
infinity.scene                         games.infinity.scene
infinity.sheet                         games.infinity.sheet
infinity.skills                        games.infinity.skills
infinity.taking_part                   games.infinity.taking_part
infinity.tracker                       games.infinity.tracker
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
            owner, _, member = name.rpartition(".")
            setattr(getattr(module, owner) if owner else module, member, look_up(name))
