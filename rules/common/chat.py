"""Talking: plainly, in character or in whispers, with dice in double brackets."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, StringConstraints

from rules import dice
from rules.common.links import Linker, Mentioning, is_masked
from rules.common.rolling import roll_for
from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.game import Vocabulary
from rules.core.links import Directory, name_for
from rules.core.moves import ANYONE, Move
from rules.core.table import Table
from rules.dice.checks import fault_in
from rules.dice.text import PLAIN
from rules.engine.audiences import in_the_open_only
from rules.ui.cards import Card, Who
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC, Audience
from rules.values.links import Link
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import folded, listed

_LONGEST_INLINE = 600
# The closing pair is the last in a run of brackets, so that [[1d6[fire]]] keeps its label.
INLINE = re.compile(rf"\[\[(.{{0,{_LONGEST_INLINE}}}?)\]\](?!\])")
_CLOSING = re.compile(r"\]\](?!\])")

Message = Annotated[str, StringConstraints(max_length=limits.MESSAGE), Edit("Message", control="long")]

_STARTS_AS_DICE = re.compile(
    r"[-+({ ]*(?:(?:floor|ceil|round|abs|min|max)\( *)*(?:@|[0-9]*[dwкд][0-9%(]|[0-9]*df\b)"
)
_HAS_DICE = re.compile(r"(?<![a-z])d[0-9%f(]|@")
_A_WORD = re.compile(r"(?:^|[ |])[^\W\d]{2}")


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


def is_a_link(inside: str, directory: Directory, source: Document | None = None) -> bool:
    """“d6 Rumours” would do as dice with a label, but if something has that name, that is what is meant."""
    if not is_inline_roll(inside):
        return bool(inside.strip())
    return bool(_A_WORD.search(inside)) and directory.find(Link.read(inside), source) is not None


class Said(Mentioning):
    kind = "say"
    look = "say"

    who: Annotated[Who, PUBLIC]
    # With the working of any inline roll, as it was typed.
    text: Annotated[str, KNOWN] = ""
    # The text with each inline roll's result in its place.
    spoken: Annotated[str, PUBLIC]
    rolls: Annotated[tuple[dice.Rolled, ...], KNOWN] = ()
    to: Annotated[tuple[str, ...], PUBLIC] = ()
    emote: Annotated[bool, PUBLIC] = False
    # The player who speaks under a name of their choosing.
    voiced_by: Annotated[str, PUBLIC] = ""
    in_character: Annotated[bool, PUBLIC] = False

    @property
    def _manner(self) -> str:
        voice = f"(voiced by {self.voiced_by})" if self.voiced_by else ""
        return f"{voice} whispers to {listed(self.to)}".lstrip() if self.to else voice

    def sentence(self) -> str:
        if self.emote and not self._manner:
            return f"{self.who.name} {self.spoken}"
        return f"{self.who.name} {self._manner}".rstrip() + f": {self.spoken}"

    def draw(self, card: Card) -> Card:
        text = f"{self.who.name} {self.spoken}" if self.emote else self.spoken
        card = Card(look="say", who=self.who, title=self._manner, text=text, links=self.links)
        card = card.but(tone="accent" if self.emote else "")
        for rolled in self.rolls:
            faces = ", ".join(" ".join((str(f.value), *f.marks)) for term in rolled.terms for f in term.faces)
            card = card.noting(rolled.result, f"{rolled.reading}: {faces}" if faces else rolled.reading)
        return card


class Say(Move):
    """Say something. `to` lists the seats of a whisper, and `speaker` is any name to speak under.

    In the text, [[2d6]] is rolled and [[Name]] is a link.
    """

    slug = "say"
    caption = "Say"
    by = ANYONE
    rolls = True
    undoable = False
    while_paused = True

    text: Message
    to: Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)] = ()
    emote: bool = False
    speaker: Phrase = ""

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

    def _who(self, table: Table) -> Who:
        """The name of one of the sender's characters brings its face, if everyone can see that."""
        seat, state, name = table.seat, table.state, folded(self.speaker)
        if not name:
            return table.who
        if seat.role == "spectator":
            raise Refusal("forbidden", "Spectators speak only as themselves.")
        for one in state.all(Character):
            named = name in (folded(one.name), folded(name_for(seat, one)))
            if named and one.editable_by(seat) and state.aware_of(one).everyone:
                return Who.of(one, state)
            if named and seat.is_gm and one.is_hidden and not is_masked(one):
                table.warn_unless(False, "hidden", f"{one.name} is hidden, and players would read that name.")
        alias = dict(state.aliases).get(name) if seat.is_gm else None
        return Who(name=alias or self.speaker, colour=seat.colour_name)

    def play(self, table: Table) -> None:
        if not self.text.strip():
            raise Refusal("invalid", "Type a message first.", field="text")
        seats = [seat for seat in table.state.seats if seat.id in self.to]
        if len(seats) < len(set(self.to)):
            raise Refusal("not_found", "That person is not at this table.")
        who, linker = self._who(table), Linker(table, table.seat, map(Link.read, bracketed(self.text)))
        variables = table.character.variables_in(table.state) if table.character else {}
        for inside in bracketed(self.text):
            if is_inline_roll(inside) and not is_a_link(inside, linker.directory):
                dice.check(inside, variables)
        rolls: list[dice.Rolled] = []
        words: dict[str, str] = {}

        def result(match: re.Match[str]) -> str:
            if match[1] not in words and is_a_link(match[1], linker.directory):
                words[match[1]] = linker.words(Link.read(match[1]))
            if match[1] in words or not is_inline_roll(match[1]):
                return words.get(match[1], match[0])
            rolls.append(roll_for(table, match[1]))
            return rolls[-1].result

        spoken = INLINE.sub(result, self.text).strip()
        private = table.attempt.order.audience == "gm"
        to = tuple(seat.name for seat in seats) or (("the GM",) if private else ())
        event = Said(
            who=who,
            text=INLINE.sub(lambda match: words.get(match[1], match[0]), self.text),
            spoken=spoken,
            rolls=tuple(rolls),
            to=to,
            emote=self.emote,
            links=tuple(linker.mentions),
            voiced_by=table.seat.name if self.speaker and not (table.seat.is_gm or who.character) else "",
            in_character=bool(self.speaker or who.character),
        )
        if not seats:
            table.emit(event)
            return
        whisper = Audience(gms=private, seats=tuple(dict.fromkeys((table.seat.id, *self.to))))
        if table.character and not all(table.state.sees(seat, table.character.id) for seat in seats):
            raise Refusal("hidden", f"{table.character.name} is hidden. Reveal them, or whisper as yourself.")
        table.emit(event, to=whisper)


VOCABULARY = Vocabulary(moves=(Say,), events=(Said,))
