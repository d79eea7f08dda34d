"""The part of a campaign that a move can see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Document, Member, Options, Scene
from rules.core.maps import Map
from rules.core.prompts import Prompt
from rules.values.audience import EVERYONE, OUTSIDER, Audience, Seat, Secrecy

D = TypeVar("D", bound=Document)
S = TypeVar("S", bound=Scene)
C = TypeVar("C", bound=Character)
E = TypeVar("E", bound=Member)


@dataclass(frozen=True)
class State:
    documents: Mapping[str, Document]
    seats: tuple[Seat, ...]
    _by_type: dict[type, tuple[Any, ...]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        """Oldest first, which is the order of their ids."""
        if kind not in self._by_type:
            found = (document for document in self.documents.values() if kind in type(document).__mro__)
            self._by_type[kind] = tuple(sorted(found, key=lambda document: document.id))
        return self._by_type[kind]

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
        return next(scene for scene in self.all(kind) if scene.playing)

    @cached_property
    def scene(self) -> Scene:
        return self.current(Scene)

    @property
    def map(self) -> Map | None:
        """That of the scene in play."""
        return self.get(Map, self.scene.map)

    @property
    def options(self) -> Options:
        return self.one(Options)

    def prompt(self, kind: type[Prompt], card: str) -> Prompt | None:
        return next((prompt for prompt in self.all(kind) if prompt.card == card), None)

    def seat(self, id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == id), None)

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
        owners = filter(None, map(self.seat, character.owners))
        here = (self.seat(owner.lent_to) if owner.away else owner for owner in owners)
        return tuple(seat for seat in here if seat and not seat.away and seat.role != "spectator")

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
        pcs = (pc for pc in self.all(Pc) if not pc.archived)
        known = {pc.id for pc in pcs} | {member.id for member in self.scene.cast}
        return tuple(entry for entry in entries if entry.id in known)

    def present(self, kind: type[C]) -> tuple[C, ...]:
        """Who takes part in the scene: PCs, then the cast."""
        return tuple(character for character in self._present if isinstance(character, kind))

    @cached_property
    def _present(self) -> tuple[Character, ...]:
        absent = {member.id for member in self.scene.absent}
        pcs = [pc for pc in self.all(Pc) if pc.id not in absent and self.players_of(pc)]
        return tuple(character for character in (*pcs, *self.cast) if character.in_play)

    @property
    def cast(self) -> tuple[Npc, ...]:
        return tuple(filter(None, (self.get(Npc, member.id) for member in self.scene.cast)))

    def having(self, documents: Iterable[Document]) -> "State":
        return State({**self.documents, **{document.id: document for document in documents}}, self.seats)

    def without(self, ids: Iterable[str]) -> "State":
        gone = set(ids)
        return State({id: doc for id, doc in self.documents.items() if id not in gone}, self.seats)

    def at_hand(self, named: str = "") -> "State":
        """Drop the documents that were loaded for the last command, except `named`."""
        kept = {id for id, document in self.documents.items() if document.at_hand}
        kept.update([brought for id in kept for brought in self.documents[id].brings()])
        if named in self.documents:
            kept.update((named, *self.documents[named].refers()))
        return self if self.documents.keys() <= kept else self.without(self.documents.keys() - kept)
