"""The one card that ranks a contest or a blow."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from rules.common.rolling import numbered
from rules.core.events import Event
from rules.games.afterhack import reading
from rules.games.afterhack.checks import Chance
from rules.games.afterhack.reading import Outcome, Reading
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Card, Handful, Line, Look, Tone, Who
from rules.values.audience import PUBLIC, Guarded
from rules.values.model import Value
from rules.values.words import dotted, in_figures, listed


class Entry(Value):
    """One contestant's roll."""

    name: str
    reading: Reading
    sum: str
    # An NPC that is kept secret shows only its die and its outcome.
    secret: bool = False

    @classmethod
    def of(cls, sheet: Sheet, chance: Chance, rolled: Reading) -> "Entry":
        return cls(name=sheet.name, reading=rolled, sum=chance.sum, secret=sheet.is_secret)


class Placing(Guarded):
    name: Annotated[str, PUBLIC]
    die: Annotated[int, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    text: Annotated[str, PUBLIC]
    # The same in full, where the contestant is kept secret.
    in_full: str = ""

    @classmethod
    def of(cls, entry: Entry) -> "Placing":
        rolled = entry.reading
        full = dotted(
            f"{rolled.outcome.capitalize()}, effect number {in_figures(rolled.effect_number)}", entry.sum
        )
        text = rolled.outcome.capitalize() if entry.secret else full
        return cls(
            name=entry.name, die=rolled.die, outcome=rolled.outcome, text=text, in_full=full * entry.secret
        )


class Contested(Event):
    """A contest as it now stands."""

    kind = "contest"
    look: ClassVar[Look] = "roll"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    # Best first.
    placings: Annotated[tuple[Placing, ...], PUBLIC] = ()
    waiting: Annotated[tuple[str, ...], PUBLIC] = ()
    # An index into the contestants, in the order that they rolled.
    winner: Annotated[int | None, PUBLIC] = None

    @classmethod
    def of(cls, who: Who, title: str, entries: Sequence[Entry], waiting: Iterable[str] = ()) -> "Contested":
        ranked, waiting = sorted(entries, key=lambda entry: entry.reading.rank, reverse=True), tuple(waiting)
        winner = None if waiting else reading.winner([entry.reading for entry in entries])
        # With no rival left, it is a plain check.
        if len(entries) == 1 and not entries[0].reading.succeeded:
            winner = None
        return cls(
            who=who, title=title, placings=tuple(map(Placing.of, ranked)), waiting=waiting, winner=winner
        )

    @property
    def repeatable(self) -> bool:
        """A blow or an invitation waits for others, and is not one person's to roll again."""
        return not self.waiting

    @property
    def _verdict(self) -> str:
        if self.waiting:
            return f"Waiting for {listed(self.waiting)}"
        if self.winner is not None:
            return f"{self.placings[0].name} wins"
        if len(self.placings) == 1:
            return f"{self.placings[0].name} fails"
        return "A tie" if self.placings else "Nobody rolled"

    @property
    def _tone(self) -> Tone:
        if self.waiting:
            return "accent"
        if self.winner is not None:
            return "good"
        return "bad" if len(self.placings) == 1 else ""

    def sentence(self) -> str:
        rolls = [f"{one.name} rolled {one.die}, {one.outcome}." for one in self.placings]
        return " ".join((f"{self.title}: {self._verdict}.", *rolls))

    def draw(self, card: Card) -> Card:
        beaten = 1 if self.winner is not None else len(self.placings)
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=tuple(
                Handful(
                    label=one.name,
                    faces=(numbered("d20", one.die, ("beaten",) * (place >= beaten)),),
                    rival=True,
                )
                for place, one in enumerate(self.placings)
            ),
            outcome="Contest" if self.waiting else self._verdict,
            detail=f"waiting for {listed(self.waiting)}" if self.waiting else "",
            tone=self._tone,
            working=tuple(Line(label=one.name, text=one.in_full or one.text) for one in self.placings),
        )


class Ranked(Contested):
    """A later state of the same card."""

    kind = "contest_ranked"
    look = "change"
    restates = True
