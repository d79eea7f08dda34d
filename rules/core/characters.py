"""What every game's characters have in common."""

from collections.abc import Callable, Container, Iterable, Mapping
from math import ceil
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from rules.core.documents import Document
from rules.values.audience import KNOWN, PUBLIC, SHEET, Seat, Secrecy
from rules.values.links import Aliases, for_players
from rules.values.model import Edit, Id, Item, LongText, Name, Phrase, Track, Value, about, described_in
from rules.values.validation import carried_lists

if TYPE_CHECKING:
    from rules.core.state import State


Access = Literal["hidden", "view", "edit"]
Status = Literal["active", "down", "fled", "dead"]
BAR_STEPS = 10


class Grant(Value):
    """One seat's access to a sheet; `id` is the seat's."""

    id: Id
    access: Access


class Character(Document):
    linked_as = "character"
    # The list of named values, if there is one, to which a pasted line with an unknown name is added.
    open_numbers: ClassVar[str] = ""
    open_tracks: ClassVar[str] = ""
    # Fields that are spent and refilled every turn, and so are no gain or loss in a recap.
    per_turn: ClassVar[frozenset[str]] = frozenset()

    name: Annotated[Name, PUBLIC, Edit("Name")]
    concept: Annotated[Phrase, PUBLIC, Edit("Concept")] = ""
    notes: Annotated[LongText, SHEET, Edit("Notes", control="long")] = ""
    gm_notes: Annotated[LongText, Edit("GM notes", control="long")] = ""
    portrait: Annotated[str, PUBLIC] = ""
    status: Annotated[Status, PUBLIC] = "active"
    archived: Annotated[bool, PUBLIC] = False
    owners: Annotated[tuple[Id, ...], PUBLIC] = ()
    # The access of every seat that is not an owner and has no grant of its own.
    shared: Annotated[Access, SHEET] = "hidden"
    grants: Annotated[tuple[Grant, ...], SHEET] = ()
    # The seat whose limit it counts towards. Where that is not known, it counts towards its owners'.
    made_by: Id | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        return (
            self.notes,
            self.gm_notes,
            *(about(item) for items in self.carried().values() for item in items),
        )

    def carried(self) -> Mapping[str, tuple[Item, ...]]:
        """The lists whose items can be handed over, by their paths."""
        return {name: getattr(self, name) for name in carried_lists(type(self))}

    def retold(self, change: Callable[[str], str]) -> Self:
        """With the texts changed that its players can read. It is the same object if none is."""
        changes: dict[str, object] = {"notes": change(self.notes)}
        for name in carried_lists(type(self)):
            items = getattr(self, name)
            if any(change(about(item)) != about(item) for item in items):
                changes[name] = tuple(item.but(**{described_in(item): change(about(item))}) for item in items)
        return self if changes == {"notes": self.notes} else self.but(**changes)

    @property
    def players_write(self) -> bool:
        return bool(self.owners) or "edit" in (self.shared, *(grant.access for grant in self.grants))

    @property
    def in_play(self) -> bool:
        return not self.archived and self.status in ("active", "down")

    @property
    def is_hidden(self) -> bool:
        """Whether players do not know of it, which only an NPC can be."""
        return False

    @property
    def is_secret(self) -> bool:
        """Whether players never learn its numbers, which only an NPC can be."""
        return False

    @property
    def health(self) -> Track | None:
        """The track that a health bar shows."""
        return None

    @property
    def dying(self) -> bool:
        """Whether the game's rules say this character is dead. The GM still confirms it."""
        return False

    def fresh(self, state: "State") -> Self:
        """A new character, with the starting values that the campaign's options give."""
        return self

    def variables(self) -> Mapping[str, int]:
        """The values that dice expressions can use as @names."""
        return {}

    def variables_in(self, state: "State") -> Mapping[str, int]:
        """With those that the campaign itself defines."""
        return self.variables()

    def essentials(self, state: "State") -> tuple[str, ...] | None:
        """The paths of the few numbers that make an NPC, where they are not the game's usual ones."""
        return None

    def points(self) -> tuple[str, ...]:
        """The paths of the numbers, such as experience, that can be spent to raise others."""
        return ()

    def managed_by(self, seat: Seat) -> bool:
        """Sharing, copying and archiving are for GMs and owners, not for those who edit or stand in."""
        return seat.is_gm or (seat.role == "player" and seat.id in self.owners)

    def played_by(self, seat: Seat) -> bool:
        owners = self.owners
        owns = seat.id in owners or not set(seat.stands_in_for).isdisjoint(owners)
        return owns and seat.role != "spectator"

    def access(self, seat: Seat) -> Access:
        if seat.is_gm or self.played_by(seat):
            return "edit"
        grant = self.by_id("grants").get(seat.id) if self.grants else None
        access: Access = grant.access if grant else self.shared
        return "view" if access == "edit" and seat.role == "spectator" else access

    def editable_by(self, seat: Seat) -> bool:
        return self.access(seat) == "edit"

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        return PUBLIC if self.access(seat) == "hidden" else SHEET


class Pc(Character):
    kind = "pc"

    shared: Annotated[Access, SHEET] = "view"

    @property
    def players_write(self) -> bool:
        return True

    @property
    def at_hand(self) -> bool:
        return not self.archived

    @property
    def unclaimed(self) -> bool:
        """Ready-made, and waiting for a player to take it."""
        return not self.owners and self.in_play


class Npc(Character):
    kind = "npc"

    enemy: Annotated[bool, PUBLIC, Edit("Enemy", gm_only=True)] = True
    hidden: bool = False
    # While this is set, `name` is an alias. So whatever speaks of the NPC uses the alias without knowing it.
    true_name: Annotated[
        Phrase,
        Edit("True name", help="Players know only the alias.", applies=lambda npc: bool(npc.true_name)),
    ] = ""
    # Earlier spellings of it, which links may still have.
    former_names: tuple[Phrase, ...] = ()
    # A sample's portrait is set aside meanwhile, since its address spells the true name.
    true_portrait: str = ""
    secret: Annotated[
        bool, Edit("Keep secret", help="Players never see its numbers, the working or the chance.")
    ] = False
    targeted: bool = False
    # The library NPC that this is a numbered copy of.
    copy_of: Id | None = None
    # Health in tenths. It is filled in for a player's view and never stored.
    bar: Annotated[int | None, PUBLIC] = None

    @property
    def is_hidden(self) -> bool:
        return self.hidden

    @property
    def is_secret(self) -> bool:
        return self.secret

    @property
    def at_hand(self) -> bool:
        is_shared = bool(self.owners or self.grants or self.shared != "hidden")
        return bool(self.true_name) or (is_shared and not self.archived)

    @property
    def words_to_come(self) -> Iterable[str]:
        """A weapon is named in the log when it is used."""
        return [item.name for items in self.carried().values() for item in items]

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        if self.players_write:
            return self
        return self.retold(lambda text: for_players(text, aliases, targets=targets))

    def clearance(self, seat: Seat, state: "State") -> Secrecy | None:
        if self.hidden:
            return None
        if self.access(seat) != "hidden":
            return SHEET
        if not state.scene.has(self.id):
            return None
        return KNOWN if self.targeted and not self.secret else PUBLIC

    def for_viewer(self, visible: Container[str]) -> Self:
        health = self.health
        if health is None or not health.maximum:
            return self
        return self.but(bar=ceil(BAR_STEPS * health.current / health.maximum))
