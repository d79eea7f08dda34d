"""Talking: plainly, in character or in whispers, with dice in double brackets."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, StringConstraints

from rules import dice
from rules.common.rolling import roll_for
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.moves import ANYONE, Move
from rules.core.table import Table
from rules.dice.checks import fault_in
from rules.dice.text import PLAIN
from rules.engine.audiences import in_the_open_only
from rules.ui.cards import Card, Who
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC, Audience
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import listed

_LONGEST_INLINE = 600
# The closing pair is the last in a run of brackets, so that [[1d6[fire]]] keeps its label.
INLINE = re.compile(rf"\[\[(.{{0,{_LONGEST_INLINE}}}?)\]\](?!\])")
_CLOSING = re.compile(r"\]\](?!\])")

Message = Annotated[str, StringConstraints(max_length=limits.MESSAGE), Edit("Message", control="long")]

_STARTS_AS_DICE = re.compile(
    r"[-+({ ]*(?:(?:floor|ceil|round|abs|min|max)\( *)*(?:@|[0-9]*[dwкд][0-9%(]|[0-9]*df\b)"
)
_HAS_DICE = re.compile(r"(?<![a-z])d[0-9%f(]|@")


def bracketed(text: str) -> Iterator[str]:
    """What `INLINE.findall` gives. Starting from the closing pairs, it is quick on a run of opening ones."""
    done = 0
    for closing in _CLOSING.finditer(text):
        earliest = max(done, closing.start() - _LONGEST_INLINE - 2)
        line = text[earliest : closing.start()].rpartition("\n")[2]
        _, opening, inside = line.partition("[[")
        if opening:
            done = closing.end()
            yield inside


def is_meant_as_dice(text: str) -> bool:
    """Mistyped dice count, so that they get an explanation. A die that is only mentioned does not."""
    plain = text.translate(PLAIN).strip().lower()
    if _STARTS_AS_DICE.match(plain) and not plain.endswith("?"):
        return True
    return bool(_HAS_DICE.search(plain)) and not fault_in(text)


def is_inline_roll(text: str) -> bool:
    is_a_sum = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
    return is_a_sum or is_meant_as_dice(text)


class Said(Event):
    kind = "say"
    look = "say"

    who: Annotated[Who, PUBLIC]
    # As typed, which includes the working of any inline roll.
    text: Annotated[str, KNOWN] = ""
    # The text with each inline roll's result in its place.
    spoken: Annotated[str, PUBLIC]
    rolls: Annotated[tuple[dice.Rolled, ...], KNOWN] = ()
    to: Annotated[tuple[str, ...], PUBLIC] = ()
    emote: Annotated[bool, PUBLIC] = False

    @property
    def _manner(self) -> str:
        return f"whispers to {listed(self.to)}" if self.to else ""

    def sentence(self) -> str:
        if self.emote and not self.to:
            return f"{self.who.name} {self.spoken}"
        return f"{self.who.name} {self._manner}".rstrip() + f": {self.spoken}"

    def draw(self, card: Card) -> Card:
        text = f"{self.who.name} {self.spoken}" if self.emote else self.spoken
        card = Card(
            look="say", who=self.who, title=self._manner, text=text, tone="accent" if self.emote else ""
        )
        for rolled in self.rolls:
            faces = ", ".join(" ".join((str(f.value), *f.marks)) for term in rolled.terms for f in term.faces)
            card = card.noting(rolled.result, f"{rolled.reading}: {faces}" if faces else rolled.reading)
        return card


class Say(Move):
    """Say something. `to` lists the seats of a whisper, and [[2d6]] in the text is rolled."""

    slug = "say"
    caption = "Say"
    by = ANYONE
    rolls = True
    undoable = False
    while_paused = True

    text: Message
    to: Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)] = ()
    emote: bool = False

    @property
    def takes_dice(self) -> bool:
        return any(map(is_inline_roll, bracketed(self.text)))

    def require_listeners(self, table: Table) -> None:
        order, speaker = table.attempt.order, table.character
        mode = order.mode if self.takes_dice else "all"
        if mode != "all" and any(seat.id in self.to and not seat.is_gm for seat in table.state.seats):
            raise in_the_open_only(mode, "this one is whispered to a player")
        to_everyone = not self.to and order.audience == mode == "all"
        if speaker and to_everyone and not table.audience.everyone:
            raise Refusal(
                "hidden",
                f"Players do not see {speaker.name}, so would not hear this. "
                "Reveal them, speak as yourself, or send it to the GMs only.",
            )

    def play(self, table: Table) -> None:
        if not self.text.strip():
            raise Refusal("invalid", "Type a message first.", field="text")
        seats = [seat for seat in table.state.seats if seat.id in self.to]
        if len(seats) < len(set(self.to)):
            raise Refusal("not_found", "That person is not at this table.")
        variables = table.character.variables() if table.character else {}
        for expression in filter(is_inline_roll, bracketed(self.text)):
            dice.check(expression, variables)
        rolls: list[dice.Rolled] = []

        def result(match: re.Match[str]) -> str:
            if not is_inline_roll(match[1]):
                return match[0]
            rolls.append(roll_for(table, match[1]))
            return rolls[-1].result

        spoken = INLINE.sub(result, self.text).strip()
        private = table.attempt.order.audience == "gm"
        to = tuple(seat.name for seat in seats) or (("the GM",) if private else ())
        event = Said(
            who=table.who, text=self.text, spoken=spoken, rolls=tuple(rolls), to=to, emote=self.emote
        )
        if not seats:
            table.emit(event)
            return
        whisper = Audience(gms=private, seats=tuple(dict.fromkeys((table.seat.id, *self.to))))
        if table.character and not all(table.state.sees(seat, table.character.id) for seat in seats):
            raise Refusal("hidden", f"{table.character.name} is hidden. Reveal them, or whisper as yourself.")
        table.emit(event, to=whisper)


VOCABULARY = Vocabulary(moves=(Say,), events=(Said,))
