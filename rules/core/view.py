"""One seat's view: the only thing that pages, frames and API replies are built from."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from rules.core.characters import BAR_STEPS, Character, Npc, Pc
from rules.core.commands import Order
from rules.core.documents import Document, Options, PublicRecord, Scene
from rules.core.prompts import Pending, Prompt
from rules.core.state import State
from rules.ui.cards import Who
from rules.ui.controls import Offer, Preview
from rules.values.audience import HOUSE, OUTSIDER, Seat, Secrecy
from rules.values.refusal import Refusal

if TYPE_CHECKING:
    from rules.core.game import Game

T = TypeVar("T")


@dataclass(frozen=True)
class View:
    game: "Game"
    seat: Seat
    # Holds only the documents and fields that the seat may see.
    state: State
    levels: Mapping[str, Secrecy]
    # Documents that the seat may change, and prompts that it may answer.
    allowed: frozenset[str]
    # Settings of the page that are not stored, such as the chosen difficulty.
    dials: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: "Game", state: State, seat: Seat, earlier: "Earlier | None" = None) -> "View":
        """With the seat's view of an `earlier` state, the characters that are as they were cost nothing."""
        return _project(game, state, seat, lambda document: state.clearance(seat, document), earlier)

    @classmethod
    def of_audience(
        cls, game: "Game", state: State, *, gms: bool, earlier: "Earlier | None" = None
    ) -> "View":
        """What every GM may see, or else what every seat may. It is no seat's own."""
        if gms:
            return cls.of(game, state, HOUSE, earlier)

        def for_everyone(document: Document) -> Secrecy | None:
            # A sheet that is shared with the table can still be kept from one seat.
            singled_out = state.seats if isinstance(document, Character) and document.grants else ()
            found = [state.clearance(seat, document) for seat in (OUTSIDER, *singled_out)]
            return None if None in found else min(level for level in found if level is not None)

        return _project(game, state, OUTSIDER, for_everyone, earlier)

    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, *args)`. A live page keeps the result until something that it read has changed.

        The result must be hashable. Pass ids, not documents, and do not count on dials that you turned.
        """
        return work(self, *args)

    def on_stage(self, work: Callable[..., T], *args: Hashable) -> T:
        """Like `recall`, but a live page gives `work` the view of its audience, which shares the result."""
        return work(self, *args)

    def turned_to(self, dials: Mapping[str, str]) -> "View":
        return type(self)(self.game, self.seat, self.state, self.levels, self.allowed, dials)

    def of_state(self, state: State) -> "View":
        return View(self.game, self.seat, state, self.levels, self.allowed, self.dials)

    def may(self, document: Document) -> bool:
        return document.id in self.allowed

    def knows(self, document: Document, level: Secrecy) -> bool:
        return self.levels[document.id] >= level

    def who(self, character: Character) -> Who:
        return Who.of(character, self.state)

    def bar(self, character: Character) -> int | None:
        """Health out of BAR_STEPS, if this seat may see it."""
        health = character.health if self.knows(character, Secrecy.SHEET) else None
        if health and health.maximum:
            return -(-BAR_STEPS * health.current // health.maximum)
        return character.bar if isinstance(character, Npc) else None

    def dial(self, name: str, default: int, low: int, high: int) -> int:
        try:
            return max(low, min(high, int(self.dials[name]))) if name in self.dials else default
        except ValueError:
            return default

    def can_play(self, character: Character) -> bool:
        ready = bool(character.owners) or not isinstance(character, Pc)
        return ready and self.may(character) and not character.archived

    @cached_property
    def playable(self) -> tuple[Character, ...]:
        """The characters this seat can act for, its own first."""
        return self._find_playable()

    def _find_playable(self) -> tuple[Character, ...]:
        characters = filter(self.can_play, self.state.all(Character))
        return tuple(
            sorted(characters, key=lambda c: (not c.played_by(self.seat), c.status == "dead", c.kind != "pc"))
        )

    @property
    def character(self) -> Character | None:
        """The character that the page is showing. A GM starts with none."""
        chosen = self.state.get(Character, self.dials.get("character"))
        if chosen and self.can_play(chosen):
            return chosen
        return None if self.seat.is_gm else next(iter(self.playable), None)

    @property
    def plays_the_dead(self) -> bool:
        """The rules refuse a dead character's rolls, and only a GM can overrule that."""
        return not self.seat.is_gm and self.character is not None and self.character.status == "dead"

    def preview(self, order: Order) -> Preview | None:
        """What the order would come to, if it is complete enough to tell."""
        view = self.turned_to({"character": order.character or "", "audience": order.audience})
        try:
            return self.game.read(order).preview(view)
        except Refusal:
            return None

    def hint(self, order: Order) -> str:
        """Its chance or cost, for a button."""
        preview = self.preview(order)
        return preview.hint if preview else ""

    def offer(self, prompt: Prompt) -> Offer | None:
        """The prompt's choices that are legal now; None if there is nothing to show."""
        return cast(Offer | None, prompt.offer(self))

    def is_asked(self, prompt: Prompt) -> bool:
        """Whether the prompt is this seat's own to answer, not merely one it could answer."""
        character = self.state.get(Character, prompt.character)
        if prompt.for_gm or (character and not self.state.players_of(character)):
            return self.seat.is_gm
        return character.played_by(self.seat) if character else prompt.seat == self.seat.id


# A state, and a view of it.
Earlier = tuple[State, View]


def _project(
    game: "Game",
    state: State,
    seat: Seat,
    clearance: Callable[[Document], Secrecy | None],
    earlier: Earlier | None,
) -> View:
    if earlier and earlier[0] is state and earlier[1].seat == seat:
        return earlier[1]
    levels, documents = dict[str, Secrecy](), dict[str, Document]()
    due, allowed = list(state.documents), set[str]()
    if earlier and _same_company(state, seat, earlier):
        before, view = earlier
        due = _unsettled(before, state)
        levels, documents = dict(view.levels), dict(view.state.documents)
        allowed = set(view.allowed.difference(due))
    for id in due:
        document = state.documents.get(id)
        if document is None or (level := clearance(document)) is None:
            levels.pop(id, None)
            documents.pop(id, None)
            continue
        levels[id] = level
        if document.editable_by(seat) or (
            isinstance(document, Pending) and document.answerable_by(seat, state)
        ):
            allowed.add(id)
    visible = None if seat.is_gm else levels
    # Any document may name one that has come into sight or left it.
    if earlier and visible is not None and levels.keys() != earlier[1].levels.keys():
        due = [*due, *(document.id for document in state.selection(_naming_others))]
    for id in filter(levels.__contains__, due):
        document = state.documents[id]
        if visible is not None:
            document = document.veiled(state.aliases)
        documents[id] = document.shown(levels[id], visible)
    return View(game, seat, State(documents, state.seats), levels, frozenset(allowed))


def _same_company(state: State, seat: Seat, earlier: Earlier) -> bool:
    before, view = earlier
    if (seat, state.seats) != (view.seat, before.seats) or state.scene.cast != before.scene.cast:
        return False
    return seat.is_gm or state.aliases == before.aliases


# These go by a document's own fields, the seats and the cast, and an open roll's by its character too.
_STEADY = {kind.clearance for kind in (Document, Character, Npc, Options, Pending, PublicRecord, Scene)}


def _unsettled(before: State, state: State) -> list[str]:
    """The documents that a seat may now see differently."""
    # Every seat at a table asks about the same two states.
    known: tuple[object, list[str]] | None = vars(state).get("_unsettled")
    if known is None or known[0] is not before.documents:
        changed = state.differences(before)
        changed.update([id for id, document in state.documents.items() if not _is_steady(type(document))])
        changed.update([each.id for each in state.all(Pending) if each.character in changed])
        known = vars(state)["_unsettled"] = before.documents, sorted(changed)
    return known[1]


def _naming_others(state: State) -> Iterable[Document]:
    plain = (Document.for_viewer, Npc.for_viewer)
    return [document for document in state.documents.values() if type(document).for_viewer not in plain]


@cache
def _is_steady(kind: type[Document]) -> bool:
    answers = getattr(kind, "answerable_by", Pending.answerable_by)
    return kind.clearance in _STEADY and answers in (Pending.answerable_by, Prompt.answerable_by)
