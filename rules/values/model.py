"""The frozen values that everything else is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from rules.values import limits

T = TypeVar("T")


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A changed copy. The engine validates whatever a move leaves in the state."""
        if not changes.keys() <= self.__pydantic_fields__.keys():
            unknown = sorted(changes.keys() - self.__pydantic_fields__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown[0]}")
        return self._holding({**self.__dict__, **changes}, self.__pydantic_fields_set__.union(changes))

    def _holding(self, fields: dict[str, Any], given: set[str]) -> Self:
        """`model_copy`, without the steps that a value never needs."""
        copy, private = object.__new__(type(self)), self.__pydantic_private__
        object.__setattr__(copy, "__dict__", fields)
        object.__setattr__(copy, "__pydantic_fields_set__", given)
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", private and dict(private))
        return copy

    def __eq__(self, other: object) -> bool:
        # Pydantic's own is slow to say no, since it allows for things that a value never holds.
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)


def altered(value: T, /, **changes: Any) -> T:
    """`dataclasses.replace` at a fifth of the cost, for a class that works nothing out."""
    copy = object.__new__(type(value))
    copy.__dict__.update(value.__dict__, **changes)
    copy.__dict__.pop("_hash", None)
    return copy


def hashed_once(kind: type[T]) -> type[T]:
    """For a frozen dataclass of which a page holds hundreds, each of them hashed at every drawing."""
    afresh = kind.__hash__

    def remembered(value: Any) -> int:
        found: int | None = value.__dict__.get("_hash")
        if found is None:
            found = value.__dict__["_hash"] = afresh(value)
        return found

    kind.__hash__ = remembered  # type: ignore[method-assign, assignment]
    return kind


@dataclass(frozen=True)
class Edit:
    """Marks a field that people fill in, on a sheet, in the options or in a move's form."""

    label: str
    help: str = ""
    # Overrides the control that the field's type suggests: "long", "counter" or "dice".
    control: str = ""
    provisional: bool = False
    gm_only: bool = False
    # One-tap answers.
    presets: tuple[str, ...] = ()
    # What a form starts with, for an argument that has no default.
    suggests: Any = None
    # An argument that a form asks for only with a "character", or only with "nobody".
    needs: str = ""
    # Left out of the usual layout, since a panel of the game's draws it.
    own_screen: bool = False
    # Kept out of the way in a form, behind "More".
    rare: bool = False
    # Gives the (value, label) pairs to pick from. Whoever draws the field passes it the seat's view.
    choices: Callable[[Any], Iterable[tuple[str, str]]] | None = None
    # The rulebook's abbreviation, which a pasted line may use in place of the label.
    short: str = ""
    # Given what holds the field, says whether the field means anything there. A sheet shows it only then.
    applies: Callable[[Any], bool] | None = None
    # A list of things that can be handed to someone else.
    carried: bool = False


def _one_line(text: str) -> str:
    return " ".join(text.split())


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME),
    AfterValidator(_one_line),
]
Phrase = Annotated[str, StringConstraints(max_length=limits.NAME), AfterValidator(_one_line)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
LongText = Annotated[str, StringConstraints(max_length=limits.LONG_TEXT)]

LARGEST = 999_999
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
EventNumber = Annotated[int, Field(ge=0, le=limits.EVENTS)]
Listed = Field(max_length=limits.LIST_ITEMS)
_T = TypeVar("_T")
ListOf = Annotated[tuple[_T, ...], Listed]


class Item(Value):
    """A named member of a list. Its id lets two people edit the list at once."""

    id: Id
    name: Annotated[Name, Edit("Name")]


class Thing(Item):
    """An item that someone carries."""

    # So that a plain `Item` will do for one.
    model_config = ConfigDict(from_attributes=True)

    description: Annotated[Sentence, Edit("Description", rare=True)] = ""


def described_in(item: Item) -> str:
    """The field that has what people have written of a carried item."""
    return next(name for name in ("description", "note", "notes") if name in item.__dict__)


def about(item: Item) -> str:
    text: str = getattr(item, described_in(item))
    return text


class Track(Value):
    """Something that is spent and refilled, between 0 and its maximum."""

    current: Annotated[Count, Edit("")] = 0
    maximum: Annotated[Count, Edit("maximum")] = 0

    @model_validator(mode="after")
    def _within_maximum(self) -> Self:
        if self.current > self.maximum:
            self.__dict__["current"] = self.maximum
        return self

    @classmethod
    def full(cls, maximum: int) -> Self:
        return cls(current=maximum, maximum=maximum)

    def plus(self, amount: int) -> Self:
        return self.but(current=max(0, min(self.maximum, self.current + amount)))

    def refilled(self) -> Self:
        return self.but(current=self.maximum)


class Derived(Track):
    """A track whose maximum follows from the rest of the sheet, and so is not typed in."""

    maximum: Count = 0

    def up_to(self, maximum: int) -> Self:
        """One that was full stays full."""
        full = self.current == self.maximum
        return self.but(maximum=maximum, current=maximum if full else min(self.current, maximum))
