"""What a seat sends, and the moves it can name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field, JsonValue, StrictInt

from rules import limits
from rules.audience import Role
from rules.model import Id, Value
from rules.refusal import Refusal
from rules.validation import validated

if TYPE_CHECKING:
    from rules.controls import Preview
    from rules.fields import Field as FormField
    from rules.past import PastCommand
    from rules.table import Table
    from rules.view import View

Reach = Literal["all", "gm", "blind"]

GM_ONLY: frozenset[Role] = frozenset({"gm"})
PLAYERS: frozenset[Role] = frozenset({"gm", "player"})
ANYONE: frozenset[Role] = frozenset({"gm", "player", "spectator"})
DEEPEST = 12


def narrower(*reaches: Reach) -> Reach:
    """When two secrecies apply to one roll, the greater holds."""
    return max(reaches, key=get_args(Reach).index)


class Order(Value):
    """A move with its arguments, as kept by a request or by a roll that may be repeated."""

    move: Id
    args: dict[str, JsonValue] = Field(default_factory=dict)
    character: Id | None = None
    audience: Reach = "all"
    # The sender's roll mode. It holds for every die that the order rolls, and for nothing else.
    mode: Reach = "all"
    overrule: Annotated[tuple[Id, ...], Field(max_length=20)] = ()

    def named_ids(self) -> set[str]:
        """Every text in the order that could be the id of a document."""
        return {text for text in _texts([self.character, self.args]) if 0 < len(text) <= 64}


class Command(Order):
    id: Id
    dice: Annotated[tuple[StrictInt, ...], Field(max_length=limits.DICE_PER_COMMAND)] | None = None

    @classmethod
    def read(cls, body: object) -> "Command":
        if not isinstance(body, dict):
            raise Refusal("malformed", "A command is a JSON object with an id and a move.")
        require_storable(body)
        return validated(cls, {key: value for key, value in body.items() if value is not None}, "malformed")

    @property
    def order(self) -> Order:
        return Order.model_construct(**{name: getattr(self, name) for name in Order.model_fields})


def require_storable(value: object) -> None:
    """JSON can spell text that no database stores."""
    for text in _texts(value):
        if "\0" in text or (not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text)):
            raise Refusal("malformed", "The text contains a character that cannot be stored.")


def _texts(value: object, depth: int = 0) -> Iterator[str]:
    if depth > DEEPEST:
        raise Refusal("malformed", "That is nested too deeply.")
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for item in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from _texts(item, depth + 1)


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
    # It changes nothing that players see. So a blind roll takes effect at once, and a reveal only shows it.
    acts_in_secret: ClassVar[bool] = False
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

    def recalls(self) -> int | None:
        """The number of an event whose command this move needs from the log."""
        return None

    def order(self, **settings: Any) -> Order:
        return Order(move=self.slug, args=self.model_dump(mode="json", exclude_unset=True), **settings)
