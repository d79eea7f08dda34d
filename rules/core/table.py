"""What a move plays on: the state so far, the dice, and a way to report."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from rules.core.characters import Character, Npc
from rules.core.commands import Order, narrower
from rules.core.documents import Document
from rules.core.events import Event, Happened, Noted, Notice, Overruled, Posted
from rules.core.past import Past
from rules.core.prompts import OpenRoll, Pending, Prompt
from rules.core.state import State
from rules.dice.source import Dice
from rules.ui.cards import Who
from rules.values import limits
from rules.values.audience import EVERYONE, GMS, Audience, Seat
from rules.values.refusal import Refusal

if TYPE_CHECKING:
    from rules.core.game import Game


D = TypeVar("D", bound=Document)
C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Pending)


@dataclass(frozen=True)
class Sources:
    """Everything a command needs that is not a function of the state."""

    # The number that the command's first event will get.
    seq: int
    # Each id sorts after all earlier ones.
    new_id: Callable[[], str]
    # Picks one of some ids, uniformly, and the same one again on the same named occasion.
    choose: Callable[[Sequence[str], str], str]
    past: Past = field(default_factory=Past)
    # Characters in the campaign, those not at hand included.
    count_characters: Callable[[], int] = lambda: 0
    # Those of them that a seat made.
    count_made_by: Callable[[str], int] = lambda seat: 0
    # Whether the picture of that name was uploaded to the campaign and has been erased since.
    is_erased: Callable[[str], bool] = lambda name: False
    # The documents, at hand or not, that have any of these folded names, or had one before a rename.
    named: Callable[[Collection[str]], Iterable[Document]] = lambda names: ()
    # The ids of the documents whose texts have a link with that folded name.
    linking_to: Callable[[str], Iterable[str]] = lambda name: ()


@dataclass(frozen=True)
class Attempt:
    """An order to carry out, and on whose behalf."""

    seat: Seat
    order: Order
    dice: Dice
    # Arguments that the GM corrected, which also stands for their approval.
    amendments: dict[str, Any] | None = None


@dataclass
class Ledger:
    """What a command has done so far."""

    state: State
    posted: list[Posted] = field(default_factory=list)
    overruled: dict[str, str] = field(default_factory=dict)
    core: Order | None = None
    undoable: bool = True
    undone: list[int] = field(default_factory=list)
    revealed: int | None = None
    # A second command that follows from this one, and is stored and undone separately.
    sequel: Attempt | None = None
    # How many faces had been rolled at the last event.
    faces_reported: int = 0
    # It only saved text that someone was typing.
    typing: bool = False
    redone: list[int] = field(default_factory=list)
    # The last view that a move asked for, and the state that it was of.
    seen: tuple[State, Any] | None = None

    def __post_init__(self) -> None:
        self.first_state = self.state


@dataclass(frozen=True)
class Table:
    game: "Game"
    sources: Sources
    ledger: Ledger
    attempt: Attempt

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def seat(self) -> Seat:
        return self.attempt.seat

    @property
    def dice(self) -> Dice:
        return self.attempt.dice

    @property
    def has_gm_word(self) -> bool:
        return self.seat.is_gm or self.attempt.amendments is not None

    @property
    def character(self) -> Character | None:
        return self.state.get(Character, self.attempt.order.character)

    @property
    def who(self) -> Who:
        return Who.of(self.character, self.state) if self.character else Who.seat(self.seat)

    @property
    def audience(self) -> Audience:
        """Who learns of this command."""
        order = self.attempt.order
        reach = narrower(order.audience, order.mode) if self.dice.faces else order.audience
        audience = EVERYONE if reach == "all" else Audience(seats=(self.seat.id,))
        return audience.within(self.aware_of(self.character)) if self.character else audience

    def has_changed(self, *kinds: type[Document]) -> bool:
        """Whether the command has so far made, changed or removed any document of those kinds."""
        before, now = self.ledger.first_state, self.state
        return any(
            isinstance(now.documents.get(id) or before.documents[id], kinds) for id in now.differences(before)
        )

    def stirred(self, kind: type[C]) -> tuple[C, ...]:
        """Those whose derived numbers may be out of date: all but NPCs that the command left alone."""
        first, state = self.ledger.first_state, self.state
        played = self.seat.id and not self.ledger.undone
        if not (played and first.options is state.options and first.scene.id == state.scene.id):
            return state.all(kind)
        earlier, cast = first.documents, first.scene.by_id("cast")
        return tuple([one for one in state.all(kind) if earlier.get(one.id) is not one or one.id not in cast])

    def aware_of(self, document: Document) -> Audience:
        return self.state.aware_of(document)

    def new_id(self) -> str:
        return self.sources.new_id()

    def choose(self, ids: Sequence[str], occasion: str) -> str:
        return self.sources.choose(ids, occasion)

    def require(self, condition: object, code: str, sentence: str, **detail: Any) -> None:
        """A rule of the game, which a GM may overrule. Check these before the first die."""
        self.warn_unless(condition, code, sentence, **detail)
        if not condition:
            self.ledger.overruled.setdefault(code, sentence)

    def warn_unless(self, condition: object, code: str, sentence: str, **detail: Any) -> None:
        """A GM may go ahead all the same. That breaks no rule, so the log says nothing of it."""
        if not condition and code not in self.attempt.order.overrule:
            raise Refusal(code, sentence, overrulable=self.has_gm_word, **detail)

    def find(self, kind: type[D], id: str | None) -> D:
        """A document that the seat named. A hidden one is refused exactly like an unknown one."""
        document = self.state.get(kind, id)
        if document is None or not self.state.sees(self.seat, document.id):
            raise Refusal("not_found", "That is not at this table, or is no longer.")
        return document

    def controlled(self, kind: type[D], id: str | None) -> D:
        document = self.find(kind, id)
        if not document.editable_by(self.seat):
            raise Refusal("forbidden", f"{document.caption} is not yours to play or change.")
        return document

    def actor(self, kind: type[C]) -> C:
        """The command's character, for a move that cannot do without one."""
        if not isinstance(self.character, kind):
            raise Refusal("character_needed", "Choose a character who can do this.", field="character")
        return self.character

    def owed(self, kind: type[P], id: str) -> P:
        """The open roll or prompt that the seat is answering."""
        pending = self.state.get(kind, id)
        if pending is None or not self.state.sees(self.seat, id):
            raise Refusal("settled", "That has already been settled.")
        if not pending.answerable_by(self.seat, self.state):
            raise Refusal("forbidden", "That is someone else's decision.")
        return pending

    def ask(self, kind: type[Prompt], roll: OpenRoll) -> None:
        """Leave the roll open, with a prompt for whoever made it."""
        prompt = kind(
            id=self.new_id(), card=roll.id, character=roll.character, seat=roll.seat, audience=roll.audience
        )
        self.put(roll, prompt)

    def answer(self, kind: type[Prompt], roll: OpenRoll) -> None:
        """Close the roll's prompt of that kind, or refuse if it has none."""
        prompt = self.state.prompt(kind, roll.id)
        if prompt is None:
            raise Refusal("settled", "That choice is not open on this roll.")
        self.remove(prompt)

    def make_room(self, characters: int) -> None:
        if self.sources.count_characters() + characters > limits.CHARACTERS:
            raise Refusal("limit", f"A campaign has a limit of {limits.CHARACTERS:,} characters.")

    def put(self, *documents: Document) -> None:
        self.ledger.state = self.state.having(documents)

    def remove(self, *documents: Document) -> None:
        self.ledger.state = self.state.without(document.id for document in documents)

    def close(self, pending: Pending) -> None:
        """Remove an open roll or a prompt, with the prompts that belong to it."""
        prompts = self.state.all(Prompt)
        self.remove(pending, *(p for p in prompts if p.card == pending.id and not p.fleeting))

    @property
    def sender_only(self) -> Audience:
        return Audience(gms=False, seats=(self.seat.id,))

    def emit(
        self,
        event: Event,
        *,
        card: str | None = None,
        about: Iterable[Document] = (),
        to: Audience | None = None,
    ) -> str:
        """Report an event to the command's audience, less those who cannot see what it is `about`."""
        audience, about = to or self.audience, tuple(about)
        for document in about:
            audience = audience.within(self.aware_of(document))
            if isinstance(document, Npc) and document.secret:
                event = event.but(guarded=True)
        if self.character and self.character.is_secret:
            event = event.but(guarded=True)
        typed = self.dice.typed and bool(self.dice.faces)
        concerned = (*about, self.character) if self.character and not to else about
        posted = Posted(
            event,
            card or self.new_id(),
            audience,
            self.seat.id,
            typed,
            starts_card=not card or event.look == "roll",
            about=tuple(document.id for document in concerned),
            shows_dice=len(self.dice.faces) > self.ledger.faces_reported,
        )
        self.ledger.faces_reported = len(self.dice.faces)
        self.ledger.posted.append(posted)
        return posted.card

    def tell(self, text: str, *, about: Iterable[Document] = (), to: Audience | None = None) -> str:
        """A line in the log. Returns its card."""
        return self.emit(Happened(text=text), about=about, to=to)

    def note(self, text: str, *, about: Iterable[Document] = (), to: Audience | None = None) -> None:
        """A line that undo and a sheet's history show, and the log does not."""
        self.emit(Noted(text=text), about=about, to=to)

    def notice(self, text: str) -> None:
        """A heading in the log, for everyone."""
        self.emit(Notice(text=text), to=EVERYONE)

    def follow_up(self, pending: Pending, event: Event, *, about: Iterable[Document] = ()) -> None:
        """Add to the card of an open roll or a prompt, for those who saw it."""
        card = pending.card if isinstance(pending, Prompt) else pending.id
        character = self.state.get(Character, pending.character)
        self.emit(event, card=card, to=pending.audience, about=filter(None, (character, *about)))

    def log_overrules(self) -> None:
        first = self.ledger.posted[0] if self.ledger.posted else None
        for code, rule in self.ledger.overruled.items():
            self.emit(Overruled(code=code, rule=rule), to=first.audience if first else GMS)

    def relay(self, order: Order, *, seat: Seat | None = None, dice: Dice | None = None) -> "Table":
        """The same table, for an order that this one passes on to."""
        attempt = Attempt(seat or self.seat, order, dice or self.dice, self.attempt.amendments)
        return Table(self.game, self.sources, self.ledger, attempt)

    def trial(self) -> "Table":
        """A copy to play on without consequences."""
        return replace(self, ledger=Ledger(self.state))
