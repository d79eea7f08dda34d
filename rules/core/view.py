"""One seat's view: the only thing that pages, frames and API replies are built from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, cast

from rules.core.characters import BAR_STEPS, Character, Npc, Pc
from rules.core.commands import Order
from rules.core.documents import Document
from rules.core.prompts import Pending, Prompt
from rules.core.state import State
from rules.ui.cards import Who
from rules.ui.controls import Offer, Preview
from rules.values.audience import HOUSE, OUTSIDER, Seat, Secrecy
from rules.values.refusal import Refusal

if TYPE_CHECKING:
    from rules.core.game import Game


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
    def of(cls, game: "Game", state: State, seat: Seat) -> "View":
        levels = {
            id: level
            for id, document in state.documents.items()
            if (level := state.clearance(seat, document)) is not None
        }
        return cls._at(game, state, seat, levels)

    @classmethod
    def of_audience(cls, game: "Game", state: State, *, gms: bool) -> "View":
        """What every GM may see, or else what every seat may. It is no seat's own."""
        if gms:
            return cls.of(game, state, HOUSE)
        levels = {}
        for id, document in state.documents.items():
            # A sheet that is shared with the table can still be kept from one seat.
            singled_out = state.seats if isinstance(document, Character) and document.grants else ()
            found = [state.clearance(seat, document) for seat in (OUTSIDER, *singled_out)]
            if None not in found:
                levels[id] = min(level for level in found if level is not None)
        return cls._at(game, state, OUTSIDER, levels)

    @classmethod
    def _at(cls, game: "Game", state: State, seat: Seat, levels: Mapping[str, Secrecy]) -> "View":
        gm = seat.is_gm
        documents, allowed = {}, set()
        for id, level in levels.items():
            document = state.documents[id]
            answerable = isinstance(document, Pending) and document.answerable_by(seat, state)
            if answerable or document.editable_by(seat):
                allowed.add(id)
            documents[id] = document.shown(level, None if gm else levels)
        return cls(game, seat, State(documents, state.seats), levels, frozenset(allowed))

    def turned_to(self, dials: Mapping[str, str]) -> "View":
        return View(self.game, self.seat, self.state, self.levels, self.allowed, dials)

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
            return max(low, min(high, int(self.dials[name])))
        except (KeyError, ValueError):
            return default

    @cached_property
    def playable(self) -> tuple[Character, ...]:
        """The characters this seat can act for, its own first."""
        characters = [c for c in self.state.all(Character) if self.may(c) and not c.archived]
        ready = (c for c in characters if c.owners or not isinstance(c, Pc))
        return tuple(
            sorted(ready, key=lambda c: (not c.played_by(self.seat), c.status == "dead", c.kind != "pc"))
        )

    @cached_property
    def character(self) -> Character | None:
        """The character that the page is showing. A GM starts with none."""
        chosen = next((c for c in self.playable if c.id == self.dials.get("character")), None)
        if chosen or self.seat.is_gm:
            return chosen
        return self.playable[0] if self.playable else None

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
