"""What a campaign stores: everything in the state is a document."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from rules.ui.cards import Who
from rules.ui.forms import Field
from rules.values.audience import GMS, PUBLIC, Audience, Guarded, Seat, Secrecy
from rules.values.links import Aliases, for_players
from rules.values.model import Edit, Id, LongText, Name, Sentence, Value

if TYPE_CHECKING:
    from rules.core.past import Change
    from rules.core.state import State
    from rules.core.table import Table
    from rules.core.view import View


class Building(NamedTuple):
    """What a document's fields are being built for."""

    view: "View"
    root: Field
    editors: Mapping[str, Who]
    # The only fields that are wanted, each with the only items. An empty id stands for all of them.
    only: Mapping[str, Container[str]] | None = None


class _Asking(Container[str]):
    """Stands in for the visible ids, and notes every answer that it gives."""

    def __init__(self, visible: Container[str]) -> None:
        self.visible = visible
        self.answers: dict[object, bool] = {}

    def __contains__(self, id: object) -> bool:
        return self.answers.setdefault(id, id in self.visible)


class Document(Guarded):
    # In a slot, which is neither copied, compared nor stored.
    __slots__ = ("_indexes", "_shown", "_size")

    # Stored with the document, to find its class again.
    kind: ClassVar[str]
    # In characters of JSON, for a kind that needs more than the usual limit.
    largest: ClassVar[int | None] = None
    # Fields that only follow from others. An undo puts back what it can of them, and is never held up by one.
    incidental: ClassVar[frozenset[str]] = frozenset()
    # What it is called where a link leads to it. A kind that has no such name cannot be linked to.
    linked_as: ClassVar[str] = ""

    id: Annotated[Id, PUBLIC]

    @property
    def caption(self) -> str:
        """Its name, if it has one."""
        return getattr(self, "name", f"The {self.kind.replace('_', ' ')}")

    @property
    def size(self) -> int:
        """In characters of JSON."""
        try:
            size: int = object.__getattribute__(self, "_size")
        except AttributeError:
            object.__setattr__(self, "_size", size := len(self.as_json()))
        return size

    def as_json(self) -> str:
        """As it is stored."""
        return self.model_dump_json(warnings=False)

    def by_id(self, field: str) -> Mapping[str, Any]:
        """The items of one of its lists."""
        items = getattr(self, field)
        try:
            indexes: dict[str, Mapping[str, Any]] = object.__getattribute__(self, "_indexes")
        except AttributeError:
            object.__setattr__(self, "_indexes", indexes := {})
        if field not in indexes:
            indexes[field] = {item.id: item for item in items or ()}
        return indexes[field]

    @property
    def at_hand(self) -> bool:
        """Whether every command is given this document, and not only those that name it."""
        return True

    @property
    def texts(self) -> tuple[str, ...]:
        """Those in which people may write links."""
        return ()

    @property
    def subject(self) -> str:
        """The id of the document whose texts these are, as people see it."""
        return self.id

    @property
    def shelf(self) -> str:
        """The folder that it is in, which tells it from another of the same name."""
        return ""

    @property
    def players_write(self) -> bool:
        """Whether any player may edit its text, which can then hide nothing."""
        return False

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        """With its texts as a player may read them. `targets` are only for finding where links lead."""
        return self

    @property
    def words_to_come(self) -> Iterable[str]:
        """Texts that reach players when they are drawn, rolled or found, too late to warn a GM of them."""
        return ()

    @property
    def inner_pictures(self) -> Iterable[str]:
        """Uploads that it holds other than in a `portrait` or `picture` field."""
        return ()

    def refers(self) -> Iterable[str]:
        """Ids of documents that are needed by whoever names this one."""
        return ()

    def brings(self) -> Iterable[str]:
        """Ids of documents that are at hand whenever this one is."""
        return self.refers()

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        """How much a seat other than a GM's may see; None if not even that it exists."""
        return None

    def editable_by(self, seat: Seat) -> bool:
        return seat.is_gm

    def require_room(self, earlier: Self | None) -> None:
        """Refuse a change that takes it past a limit of its own kind, or further past one."""

    @classmethod
    def finish_undo(cls, data: dict[str, Any], made: "Sequence[Change]", missed: "Sequence[Change]") -> None:
        """Mend its JSON after an undo. `missed` has the incidental changes that could not be put back."""

    def usual_numbers(self, path: str, given: Mapping[str, object], state: "State") -> Mapping[str, int]:
        """What a new item of the list at `path` takes for numbers that are left blank."""
        return {}

    def fitted(self, state: "State") -> Self:
        """With a place for every field that the campaign itself defines."""
        return self

    def arranged(self, fields: tuple[Field, ...], building: "Building") -> tuple[Field, ...]:
        """Its declared fields, with any that the campaign defines."""
        return fields

    def for_viewer(self, visible: Container[str]) -> Self:
        """A copy for a player, with no trace of documents whose ids are not in `visible`."""
        return self

    def shown(self, level: Secrecy, visible: Container[str] | None) -> Self:
        """What a seat is given, which is one object for all who see the same. A GM has no `visible`."""
        try:
            made: dict[object, tuple[dict[object, bool], Self]] = object.__getattribute__(self, "_shown")
        except AttributeError:
            object.__setattr__(self, "_shown", made := {})
        key, ids = (level, visible is None), visible or ()
        kept = made.get(key)
        if kept is None or (kept[0] and any((id in ids) != was for id, was in kept[0].items())):
            asking = _Asking(ids)
            source = self if visible is None else self.for_viewer(asking)
            made[key] = kept = asking.answers, source.at_level(level)
        return kept[1]

    def readers(self, state: "State", level: Secrecy) -> Audience:
        """Who sees this document's fields of that level now."""
        levels = {seat.id: self.clearance(seat, state) for seat in state.seats if not seat.is_gm}
        seats = tuple(seat for seat, has in levels.items() if has is not None and has >= level)
        return Audience(seats=seats) if seats else GMS


class Record(Document):
    """A document that is not a character, a scene, a roll or a prompt."""


class PublicRecord(Record):
    """One that every seat knows of. Its fields still say who sees each."""

    def clearance(self, seat: Seat, state: "State") -> Secrecy:
        return PUBLIC


class Options(Document):
    kind = "options"

    id: Annotated[Id, PUBLIC] = "options"
    typed_dice: Annotated[
        bool, PUBLIC, Edit("Real dice", help="Players may roll their own dice and type in the faces.")
    ] = True
    approval_first: Annotated[
        bool,
        PUBLIC,
        Edit(
            "Approval first",
            help="Prices and purchases wait for the GM. Otherwise they pass at once and can be vetoed.",
        ),
    ] = False

    def clearance(self, seat: Seat, state: "State") -> Secrecy:
        return PUBLIC


class Member(Value):
    """An entry in one of a scene's lists. Its id is a character's."""

    id: Id


class Scene(Document):
    """Holds the cast and the turn order. A game adds the fields of its own tracker and board."""

    kind = "scene"
    linked_as = "scene"

    name: Annotated[Name, PUBLIC, Edit("Name")] = "Opening scene"
    description: Annotated[Sentence, PUBLIC, Edit("What the players see")] = ""
    notes: Annotated[LongText, Edit("GM notes", control="long")] = ""
    # The backdrop.
    picture: Annotated[str, PUBLIC] = ""
    playing: Annotated[bool, PUBLIC] = False
    # The NPCs in the scene. Every PC is in it unless listed in `absent`.
    cast: Annotated[tuple[Member, ...], PUBLIC] = ()
    absent: Annotated[tuple[Member, ...], PUBLIC] = ()
    map: Annotated[Id | None, PUBLIC] = None

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.notes,)

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        words = for_players(self.description, aliases)
        return self if words == self.description else self.but(description=words)

    def has(self, npc: str) -> bool:
        return npc in self.by_id("cast")

    def refers(self) -> Iterable[str]:
        return [*self.by_id("cast"), *filter(None, [self.map])]

    def brings(self) -> Iterable[str]:
        return self.refers() if self.playing else ()

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        return PUBLIC if self.playing else None

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(
            cast=tuple(member for member in self.cast if member.id in visible),
            absent=tuple(member for member in self.absent if member.id in visible),
        )

    def reconcile(self, table: "Table") -> None:
        """Bring the turn order in line with who is present. Runs after every move."""
