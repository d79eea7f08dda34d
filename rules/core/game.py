"""The interface that a game implements. Shared code knows games only through it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import walk_packages
from typing import Any, TypeVar

from rules.core.characters import Character, Npc, Pc
from rules.core.commands import Order
from rules.core.documents import Document, Options, Record, Scene
from rules.core.events import Event
from rules.core.ground import Ground
from rules.core.moves import Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.sample import Sample
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.ui.chart import Chart
from rules.ui.controls import Control, Offer, Turn
from rules.values.refusal import Refusal
from rules.values.validation import validated

T = TypeVar("T")
# For each kind of prompt, a function from one such prompt and a view to what it offers now, if anything.
Offers = Mapping[type[Prompt], Callable[[Any, View], Offer | None]]


@dataclass(frozen=True)
class Vocabulary:
    """What a game or a shared feature adds."""

    moves: tuple[type[Move], ...] = ()
    events: tuple[type[Event], ...] = ()
    documents: tuple[type[Document], ...] = ()
    offers: Offers = field(default_factory=dict, hash=False)
    # Each may refuse any move, before it is played.
    before_move: tuple[Callable[[Table, type[Move]], None], ...] = ()
    # Each runs after every move, in this order, and is given the state from before it.
    after_move: tuple[Callable[[Table, State], None], ...] = ()

    @classmethod
    def declared_in(cls, package: str) -> "Vocabulary":
        """What a package's modules define. A class with no `slug` or `kind` is only a base for others."""
        classes = [
            each
            for module in walk_packages(import_module(package).__path__, f"{package}.")
            for _, each in getmembers(import_module(module.name), isclass)
            if each.__module__ == module.name
        ]
        return cls(
            moves=tuple(c for c in classes if issubclass(c, Move) and hasattr(c, "slug")),
            events=tuple(c for c in classes if issubclass(c, Event) and hasattr(c, "kind")),
            documents=tuple(
                c for c in classes if issubclass(c, Record | OpenRoll | Prompt) and hasattr(c, "kind")
            ),
        )

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(
            self.moves + other.moves,
            self.events + other.events,
            self.documents + other.documents,
            {**self.offers, **other.offers},
            self.before_move + other.before_move,
            self.after_move + other.after_move,
        )


@dataclass(frozen=True)
class Row:
    """What the dashboard shows of a character, beside its name."""

    # Paths of the fields that get a stepper.
    counters: tuple[str, ...] = ()
    note: str = ""
    # An NPC's numbers that players learn by targeting it.
    known: str = ""
    tags: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class Page:
    """A live page of a game's own, with a link in the campaign's navigation."""

    # The panel that draws it, and the last step of its address.
    panel: str
    title: str
    # The id of the record that it is about. The panel is given it once it exists, at hand or not.
    document: str
    gm_only: bool = False


@dataclass(frozen=True, eq=False)
class Game:
    slug: str
    name: str
    tagline: str
    # What the game calls a player's character.
    pc_noun: str

    options: type[Options]
    scene: type[Scene]
    pc: type[Pc]
    npc: type[Npc]
    vocabulary: Vocabulary

    turn: Callable[[View], Turn]
    # Each panel's value is drawn by templates/games/<slug>/<name>.html. "tracker" is the turn order, "board"
    # fills the scene, "stakes" stands beside it, "actions" is what the chosen character can roll, and
    # "palette" is under the dock's More. "dock" gives a `Dock`. That and a `Lineup` need no template.
    panels: Mapping[str, Callable[[View], Hashable]]
    row: Callable[[View, Character], Row]
    # The roll that the GM can ask players for, and make from plain numbers.
    check: type[Move]
    sample: Sample
    # The odds under the state's options, for the reference page. A "chart" panel shows it beside them.
    chart: Callable[[State], Chart]
    # Paths of the few numbers that make an NPC.
    npc_essentials: tuple[str, ...] = ()
    pages: tuple[Page, ...] = ()
    ground: Ground = field(default_factory=Ground)
    # What each of its own terms means. A name may have another in brackets, as in "Action Points (AP)".
    glossary: Mapping[str, str] = field(default_factory=dict)
    # The panels that are given an audience and no seat: once for the GMs, and once for everyone else.
    seatless: tuple[str, ...] = ()
    # What the game adds to a character's menu, which is built only when someone opens it.
    menu: Callable[[View, Character], tuple[Control, ...]] | None = None
    # Where a campaign can define its own rules: its usual roll if it has one, and those rules as JSON.
    own_check: Callable[[State], type[Move] | None] = lambda state: None
    own_rules: Callable[[View], dict[str, Any] | None] | None = None
    # The name and a description of each set of rules that `use_starter` takes.
    starters: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    moves: Mapping[str, type[Move]] = field(init=False, repr=False)
    events: Mapping[str, type[Event]] = field(init=False, repr=False)
    documents: Mapping[str, type[Document]] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        documents = (self.options, self.scene, self.pc, self.npc, *self.vocabulary.documents)
        object.__setattr__(self, "moves", _by_name(self.vocabulary.moves, "slug"))
        object.__setattr__(self, "events", _by_name(self.vocabulary.events, "kind"))
        object.__setattr__(self, "documents", _by_name(documents, "kind"))

    def check_in(self, state: State, args: Iterable[str] = ()) -> type[Move]:
        """The campaign's usual roll, unless only the game's takes those arguments."""
        own = self.own_check(state)
        return own if own and own.model_fields.keys() >= {*args} else self.check

    def move_named(self, slug: str) -> type[Move]:
        if slug not in self.moves:
            raise Refusal("unknown_move", f"{self.name} has no move called “{slug}”.")
        return self.moves[slug]

    def read(self, order: Order) -> Move:
        return validated(self.move_named(order.move), order.args)


def _by_name(classes: Iterable[type[T]], attribute: str) -> dict[str, type[T]]:
    found: dict[str, type[T]] = {}
    for each in classes:
        name = getattr(each, attribute)
        if found.setdefault(name, each) is not each:
            raise ValueError(
                f"{found[name].__name__} and {each.__name__} both have the {attribute} “{name}”."
            )
    return found
