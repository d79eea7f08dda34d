"""The part of a campaign that a move can see."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Document, Member, Options, Scene
from rules.core.maps import Map
from rules.core.prompts import Prompt
from rules.values.audience import EVERYONE, OUTSIDER, Audience, Seat, Secrecy
from rules.values.links import Aliases
from rules.values.words import folded

D = TypeVar("D", bound=Document)
S = TypeVar("S", bound=Scene)
C = TypeVar("C", bound=Character)
E = TypeVar("E", bound=Member)


@dataclass(frozen=True)
class State:
    documents: Mapping[str, Document]
    seats: tuple[Seat, ...]
    _selected: dict[Hashable, tuple[Any, ...]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    def all(self, kind: type[D]) -> tuple[D, ...]:
        """Oldest first, which is the order of their ids."""
        if (found := self._selected.get(kind)) is None:
            groups = (group for each, group in self._by_class.items() if kind in each.__mro__)
            found = self._selected[kind] = tuple(sorted(chain(*groups), key=attrgetter("id")))
        return found

    @cached_property
    def _by_class(self) -> dict[type, list[Any]]:
        groups = defaultdict(list)
        for document in self.documents.values():
            groups[type(document)].append(document)
        return groups

    def selection(self, work: Callable[..., Iterable[D]], *args: Hashable) -> tuple[D, ...]:
        """`work(self, *args)`, which picks some of the documents. It is worked out once."""
        if (found := self._selected.get(key := (work, args))) is None:
            found = self._selected[key] = tuple(work(self, *args))
        return found

    def get(self, kind: type[D], id: str | None) -> D | None:
        document = self.documents.get(id or "")
        return document if isinstance(document, kind) else None

    def needed(self, kind: type[D], id: str | None) -> D:
        """A document that must exist, such as the roll of a prompt."""
        document = self.get(kind, id)
        assert document, f"No {kind.__name__} {id}"
        return document

    def one(self, kind: type[D]) -> D:
        return self.all(kind)[0]

    def current(self, kind: type[S]) -> S:
        playing: tuple[S, ...] = self.selection(_playing, kind)
        return playing[0]

    @property
    def scene(self) -> Scene:
        return self.current(Scene)

    @property
    def map(self) -> Map | None:
        """That of the scene in play."""
        return self.get(Map, self.scene.map)

    @property
    def options(self) -> Options:
        return self.one(Options)

    @cached_property
    def aliases(self) -> Aliases:
        masked = [npc for npc in self.all(Npc) if npc.true_name]
        return tuple(
            (folded(name), npc.name) for npc in masked for name in (*npc.former_names, npc.true_name)
        )

    def prompt(self, kind: type[Prompt], card: str) -> Prompt | None:
        return next((prompt for prompt in self.all(kind) if prompt.card == card), None)

    def seat(self, id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == id:
                return seat
        return None

    def clearance(self, seat: Seat, document: Document) -> Secrecy | None:
        return Secrecy.GM if seat.is_gm else document.clearance(seat, self)

    def sees(self, seat: Seat, id: str) -> bool:
        return id in self.documents and self.clearance(seat, self.documents[id]) is not None

    def aware_of(self, document: Document) -> Audience:
        if document.clearance(OUTSIDER, self) is not None:
            return EVERYONE
        # GMs are never listed by seat, or one who stepped down would keep their secrets.
        others = (seat for seat in self.seats if not seat.is_gm)
        return Audience(seats=tuple(seat.id for seat in others if self.sees(seat, document.id)))

    def players_of(self, character: Character) -> tuple[Seat, ...]:
        """The seats that play it tonight: owners who are here, and those it is lent to."""
        found = []
        for id in character.owners:
            seat = self.seat(id)
            if seat and seat.away:
                seat = self.seat(seat.lent_to)
            if seat and not seat.away and seat.role != "spectator":
                found.append(seat)
        return tuple(found)

    def colour_of(self, character: Character) -> str:
        """An NPC has its side's colour, and a PC its first owner's."""
        if isinstance(character, Npc):
            return "foe" if character.enemy else "ally"
        owner = self.seat(character.owners[0]) if character.owners else None
        return owner.colour_name if owner else "gm"

    def party_in(self, scene: Scene) -> list[Pc]:
        """Its PCs, with those whose players are away, since they may come back at any time."""
        absent = {member.id for member in scene.absent}
        return [pc for pc in self.all(Pc) if pc.owners and not pc.archived and pc.id not in absent]

    def remaining(self, entries: Iterable[E]) -> tuple[E, ...]:
        """Drop a scene's entries for NPCs that have left its cast, and for PCs that are archived.

        A PC who steps out keeps their entry, so that coming back gains them nothing.
        """
        pcs, cast = {pc.id for pc in self.all(Pc) if not pc.archived}, self.scene.by_id("cast")
        return tuple(entry for entry in entries if entry.id in cast or entry.id in pcs)

    def present(self, kind: type[C]) -> tuple[C, ...]:
        """Who takes part in the scene: PCs, then the cast."""
        return self.selection(_present, kind)

    def is_present(self, character: Character) -> bool:
        if not character.in_play:
            return False
        if isinstance(character, Pc):
            return bool(character.id not in self.scene.by_id("absent") and self.players_of(character))
        return self.scene.has(character.id)

    @property
    def cast(self) -> tuple[Npc, ...]:
        return self.selection(_cast)

    def differences(self, before: "State") -> set[str]:
        """The ids of the documents that are new, gone or not the same objects."""
        earlier = before.documents
        changed = {id for id, document in self.documents.items() if earlier.get(id) is not document}
        return changed.union(earlier.keys() - self.documents.keys())

    def having(self, documents: Iterable[Document]) -> "State":
        new = {each.id: each for each in documents if self.documents.get(each.id) is not each}
        if not new:
            return self
        state = State({**self.documents, **new}, self.seats)
        kinds = {kind for document in new.values() for kind in type(document).__mro__}
        for kind, found in tuple(self._selected.items()):
            if isinstance(kind, type) and kind not in kinds:
                state._selected[kind] = found
        return state

    def without(self, ids: Iterable[str]) -> "State":
        if not (gone := {id for id in ids if id in self.documents}):
            return self
        return State({id: doc for id, doc in self.documents.items() if id not in gone}, self.seats)

    def at_hand(self, named: str = "") -> "State":
        """Drop the documents that were loaded for the last command, except `named`."""
        if named in self.documents:
            return self.without(self._not_at_hand - {named, *self.documents[named].refers()})
        return self._trimmed if self._not_at_hand else self

    @cached_property
    def _trimmed(self) -> "State":
        return self.without(self._not_at_hand)

    @cached_property
    def _not_at_hand(self) -> set[str]:
        # A whole cast is brought by its scene, so that is asked first.
        brought = {id for scene in self.all(Scene) for id in scene.brings()}
        rest = [document for id, document in self.documents.items() if id not in brought]
        brought.update(
            id for document in rest if document.at_hand for id in (document.id, *document.brings())
        )
        return self.documents.keys() - brought


def _playing(state: State, kind: type[S]) -> Iterable[S]:
    return (scene for scene in state.all(kind) if scene.playing)


def _cast(state: State) -> Iterable[Npc]:
    members = map(state.documents.get, state.scene.by_id("cast"))
    return [npc for npc in members if isinstance(npc, Npc)]


def _present(state: State, kind: type[C]) -> Iterable[C]:
    found: list[Character] = [pc for pc in state.all(Pc) if state.is_present(pc)]
    if not issubclass(kind, Pc):
        found += [npc for npc in state.cast if npc.in_play]
    return [character for character in found if isinstance(character, kind)]
