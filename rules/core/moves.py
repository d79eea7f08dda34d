"""The moves that a command can name."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import ConfigDict, JsonValue

from rules.core.commands import Order
from rules.values.audience import Role
from rules.values.model import Value

if TYPE_CHECKING:
    from rules.core.past import PastCommand
    from rules.core.state import State
    from rules.core.table import Table
    from rules.core.view import View
    from rules.ui.controls import Preview
    from rules.ui.forms import Field as FormField


GM_ONLY: frozenset[Role] = frozenset({"gm"})
PLAYERS: frozenset[Role] = frozenset({"gm", "player"})
ANYONE: frozenset[Role] = frozenset({"gm", "player", "spectator"})


@dataclass(frozen=True)
class Proposal:
    """What the GM is asked to agree to. `wording` and `price` name the arguments they may change."""

    title: str
    text: str
    note: str = ""
    wording: str = ""
    price: str = ""
    # The open roll that this is a step of, if any.
    card: str = ""
    # Arguments with which the move stands after a veto. Without any, a veto undoes it.
    without: Mapping[str, JsonValue] = field(default_factory=dict)
    # What the rules make the price, for the GM to start from.
    usual_price: int | None = None


class Move(Value):
    """A move's fields are its arguments, and its docstring is its description in the API."""

    # An evening uses few of the hundreds of moves, so each one's validator is made when it is first needed.
    model_config = ConfigDict(defer_build=True)

    slug: ClassVar[str]
    caption: ClassVar[str]
    by: ClassVar[frozenset[Role]] = PLAYERS
    # Starts a roll, which can be made blind, repeated and amended.
    rolls: ClassVar[bool] = False
    # Only passes on to another move.
    relays: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    # Sets off a second command, and cannot be undone while that one stands.
    leads_on: ClassVar[bool] = False
    # Nothing is kept of who made it: not the seat, the character or the command's id.
    anonymous: ClassVar[bool] = False
    # Only saves text as someone types it, so the table's Undo passes over it.
    typing: ClassVar[bool] = False
    # Arguments that the log does without, since the documents that they become say the same.
    bulky: ClassVar[tuple[str, ...]] = ()
    # It changes nothing that players see. So a blind roll takes effect at once, and a reveal only shows it.
    acts_in_secret: ClassVar[bool] = False
    # It shows its sender something that they cannot unsee, so only a GM can take it back.
    reveals: ClassVar[bool] = False
    # It changes the game and not the story, so a recap passes over what it does to sheets.
    changes_rules: ClassVar[bool] = False
    # Still allowed after an X-card.
    while_paused: ClassVar[bool] = False
    # The argument that holds the fields of `value_fields`.
    carries: ClassVar[str] = "values"
    # Arguments that a roll has when it is the GM who asks for it.
    when_asked: ClassVar[Mapping[str, JsonValue]] = {}

    @property
    def summary(self) -> str:
        """What is being rolled, in a few words, for a request."""
        return self.caption

    def summary_in(self, state: "State") -> str:
        """The same, for a roll whose name the campaign defines."""
        return self.summary

    def filled_in(self, table: "Table") -> Mapping[str, JsonValue]:
        """Arguments that come from stored state. They join the order, so that a replay uses the same ones."""
        return {}

    @property
    def takes_dice(self) -> bool:
        """Whether it starts a roll with these arguments."""
        return self.rolls

    def require_listeners(self, table: "Table") -> None:
        """Refuse if those whom the sender means to reach would not hear of it."""

    def play(self, table: "Table") -> None:
        raise NotImplementedError

    def proposal(self, table: "Table") -> Proposal | None:
        """Set by moves that need the GM's approval. It refuses what `play` would refuse."""
        return None

    def preview(self, view: "View") -> "Preview | None":
        """The chance and the cost, shown in the move's form before anyone commits."""
        return None

    @classmethod
    def wraps(cls, view: "View", given: Mapping[str, Any], recalled: "PastCommand | None") -> Order | None:
        """For a move that carries another's arguments in `args`: that order, for its form."""
        return None

    @classmethod
    def value_fields(cls, view: "View", given: Mapping[str, Any]) -> "Iterable[FormField]":
        """For a move that takes a document's fields in `values`: those that its form asks for."""
        return ()

    @classmethod
    def idle_arguments(cls, state: "State") -> Container[str]:
        """Those that change nothing in this campaign, so that its forms do not ask for them."""
        return ()

    def recalls(self) -> int | None:
        """The number of an event whose command this move needs from the log."""
        return None

    def order(self, **settings: Any) -> Order:
        return Order(move=self.slug, args=self.model_dump(mode="json", exclude_unset=True), **settings)
