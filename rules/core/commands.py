"""What a seat sends."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field, JsonValue, StrictInt

from rules.values import limits
from rules.values.model import Id, Value
from rules.values.refusal import Refusal
from rules.values.validation import validated

Reach = Literal["all", "gm", "blind"]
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
        return {text for text in texts_in([self.character, self.args]) if 0 < len(text) <= 64}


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
        fields = {name: value for name, value in self.__dict__.items() if name not in ("id", "dice")}
        return Order(move=self.move).but(**fields)


def require_storable(value: object) -> None:
    """JSON can spell text that no database stores."""
    for text in texts_in(value):
        if "\0" in text or (not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text)):
            raise Refusal("malformed", "The text contains a character that cannot be stored.")


def texts_in(value: object, depth: int = 0) -> Iterator[str]:
    if depth > DEEPEST:
        raise Refusal("malformed", "That is nested too deeply.")
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for item in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from texts_in(item, depth + 1)
